"""Focuses a Pi camera, and locks its exposure. Controls lag by some frames, so both take steps."""

from typing import Any

from pigstation.station.settings import MAX_STOPS
from pigstation.vision.recognition.light import WASHED_OUT_SHARE, Brightness

_LAG_FRAMES = 8
_SETTLING_FRAMES = 20
_MAX_METERING_FRAMES = 120
_MAX_FOCUS_FRAMES = 150
_RELIGHT_FRAMES = 45
"""A second and a half: longer than a hand takes to pass."""
_RELIGHT_RATIO = 1.4
_GLINTS_SHARE, _DULL_LEVEL, _BRIGHTEST_STOPS = 0.1, 150, 1

# libcamera's numbers for AfMode, AfRange, AfTrigger and AfState, and then for AeState.
_MANUAL, _AUTO, _FULL_RANGE, _START, _FOCUSED, _FAILED = 0, 1, 2, 0, 2, 3
_CONVERGED = 2


def set_controls(device: Any, **controls: object) -> None:
    """Sets those controls that this camera has: Module 2, for one, cannot focus."""
    device.set_controls({k: v for k, v in controls.items() if k in device.camera_controls})


class Exposure:
    """Lets the camera meter, locks it so that a hand cannot sway it, and redoes it in new light.

    The camera meters the whole mat, and burns out pale pigs on a dark one. `stops` corrects that.
    """

    def __init__(self, device: Any, stops: float, flicker_period: int) -> None:
        self._device, self.stops, self._period = device, stops, flicker_period
        self._locked: dict[str, Any] | None = None
        self._level: float | None = None
        self.unlock()

    @property
    def is_locked(self) -> bool:
        return self._locked is not None

    @property
    def is_steady(self) -> bool:
        """It has been locked for long enough that the frames show it."""
        return self._level is not None

    def unlock(self) -> None:
        automatic = {"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True}
        set_controls(self._device, ExposureValue=self.stops, **automatic)
        self._locked, self._level, self._frames = None, None, 0

    def correct_for(self, pigs: Brightness) -> None:
        """Scales the locked exposure. Metering again could be swayed by the next hand."""
        stops = min(max(self.stops + _correction(pigs), -MAX_STOPS), _BRIGHTEST_STOPS)
        if not self._locked or not self.is_steady or stops == self.stops:
            return
        if {"ExposureTime", "AnalogueGain"} <= self._locked.keys():
            time, gain = self._locked["ExposureTime"], self._locked["AnalogueGain"]
            wanted = time * gain * 2 ** (stops - self.stops)
            # The gain changes first, because a longer time would blur. A gain cannot go under 1,
            # so then the time is cut, to whole periods of the lamps' flicker if it can be.
            if wanted < time:
                time = int(wanted // self._period * self._period or wanted)
            self.stops = stops
            self._lock(self._locked | {"ExposureTime": time, "AnalogueGain": wanted / time})

    def step(self, metadata: dict[str, Any], level: float) -> None:
        self._frames += 1
        if self._locked is None:
            # Until the controls take effect, the state is still that of the last metering.
            has_settled = metadata.get("AeState", _CONVERGED) == _CONVERGED
            if self._frames >= (_SETTLING_FRAMES if has_settled else _MAX_METERING_FRAMES):
                keys = ("ExposureTime", "AnalogueGain", "ColourGains")
                self._lock({key: metadata[key] for key in keys if key in metadata})
        elif self._level is None:
            if self._frames >= _LAG_FRAMES:
                self._level, self._frames = level, 0
        elif 1 / _RELIGHT_RATIO < (level + 5) / (self._level + 5) < _RELIGHT_RATIO:
            self._frames = 0
        elif self._frames >= _RELIGHT_FRAMES:
            self.unlock()

    def _lock(self, controls: dict[str, Any]) -> None:
        set_controls(self._device, AwbEnable=False, **controls)
        self._locked, self._level, self._frames = controls, None, 0


def _correction(pigs: Brightness) -> float:
    """In stops. The limits lie far enough apart that one step never calls for a step back."""
    if pigs.clipped > WASHED_OUT_SHARE:
        return -1
    if pigs.clipped > _GLINTS_SHARE:
        return -0.5
    return 0.5 if pigs.level < _DULL_LEVEL else 0


class Lens:
    """Stays in manual focus but for a sweep that is asked for. It starts focused at a metre."""

    def __init__(self, device: Any, position: float) -> None:
        self._device, self.position = device, position
        self._frames: int | None = None
        self.has_failed = False
        """Whether the last sweep found nothing to focus on."""
        self._hold()

    @property
    def is_sweeping(self) -> bool:
        return self._frames is not None

    def sweep(self) -> None:
        if "AfMode" in self._device.camera_controls:
            set_controls(self._device, AfMode=_AUTO, AfRange=_FULL_RANGE, AfTrigger=_START)
            self._frames = 0

    def step(self, metadata: dict[str, Any]) -> None:
        if self._frames is None:
            return
        self._frames += 1
        state = metadata.get("AfState") if self._frames >= _SETTLING_FRAMES else None
        if state == _FOCUSED:
            self.position = metadata["LensPosition"]
        if state in (_FOCUSED, _FAILED) or self._frames >= _MAX_FOCUS_FRAMES:
            self.has_failed = state != _FOCUSED
            self._hold()

    def _hold(self) -> None:
        set_controls(self._device, AfMode=_MANUAL, LensPosition=self.position)
        self._frames = None
