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
        """`camera` is its status, and `asking` is whether an offer is open that can be ignored."""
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
            health = Signal.DONE
        elif since is not None and self._clock() - since >= _PATIENCE_SECONDS:
            health = Signal.NOT_COUNTED
        if health is not self._health:
            self._health = health
            return health
        new, self._warnings = set(warnings) - set(self._warnings), warnings
        return Signal.NOT_COUNTED if new else None


def _display(session: Session, camera: str, asking: bool) -> Display:
    """Green says toss, yellow has a question, and red has a fault."""
    is_on = {
        Light.GREEN: session.game_state.expects_a_toss,
        Light.YELLOW: session.question is not None or session.waiting,
        Light.RED: camera == "failed",
    }
    steady = frozenset(light for light in Light if is_on[light] or session.shutting_down)
    return Display(steady | {Light.YELLOW} if asking else steady, steady, session.options.muted)
