"""Chooses what the lights and the buzzer say about the station."""

from collections.abc import Callable

from pigstation.station.gpio.outputs import Display, Outputs
from pigstation.station.state.session import Session
from pigstation.station.state.signals import Light, Signal

_PATIENCE_SECONDS = 3.0
"""A camera that is slow to start, or drops out for a moment, is not worth the fault signal."""


class StatusLights:
    """Turns the station's state into lights and signals. It runs on the loop's thread."""

    def __init__(self, outputs: Outputs, clock: Callable[[], float]) -> None:
        self._outputs, self._clock = outputs, clock
        self._health: Signal | None = None
        self._failing_since: float | None = None
        self._warnings: tuple[str, ...] = ()

    def show(
        self,
        session: Session,
        signal: Signal | None,
        *,
        camera: str,
        warnings: tuple[str, ...],
        asking: bool,
    ) -> None:
        """`camera` is its status, and `asking` is whether a device is asking to be paired."""
        if camera != "failed":
            self._failing_since = None
        elif self._failing_since is None:
            self._failing_since = self._clock()
        self._outputs.show(_display(session, camera, asking))
        if not signal and not self._outputs.is_playing:
            signal = self._news(camera, warnings)
        if signal:
            self._outputs.play(signal)

    def _news(self, camera: str, warnings: tuple[str, ...]) -> Signal | None:
        health, since = self._health, self._failing_since
        if camera in ("ready", "none"):
            health = Signal.READY
        elif since is not None and self._clock() - since >= _PATIENCE_SECONDS:
            health = Signal.FAULT
        if health is not self._health:
            self._health = health
            return health
        new, self._warnings = set(warnings) - set(self._warnings), warnings
        return Signal.FAULT if new else None


def _display(session: Session, camera: str, asking: bool) -> Display:
    muted, question = session.options.muted, session.question
    if session.shutting_down:
        return Display(frozenset(Light), frozenset(Light), muted)
    if asking:
        return Display(frozenset({Light.GREEN}), frozenset({Light.YELLOW}), muted)
    is_on = {
        Light.GREEN: session.game_state.expects_a_toss,
        Light.YELLOW: question is not None,
        Light.RED: camera == "failed" or bool(question and question.is_blocking),
    }
    steady = frozenset(light for light in Light if is_on[light])
    return Display(steady | {Light.GREEN} if session.waiting else steady, steady, muted)
