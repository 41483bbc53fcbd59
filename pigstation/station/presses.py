"""Turns the raw ups and downs of the buttons into taps and long presses."""

from dataclasses import dataclass
from enum import StrEnum

LONG_SECONDS = 0.8
_BOUNCE_SECONDS = 0.03
"""A contact that opens for less than this was not released."""
_MASH_SECONDS = 0.25
"""A press that comes this soon after the same button's last release is part of the same one."""


class Button(StrEnum):
    ROLL = "roll"
    HOLD = "hold"
    UNDO = "undo"


@dataclass(frozen=True)
class Edge:
    button: Button
    down: bool
    time: float


@dataclass(frozen=True)
class Press:
    button: Button
    long: bool
    turn: object
    """The turn in which the button went down."""


@dataclass
class _Touch:
    began: float
    turn: object
    spent: bool
    ended: float | None = None


class Presses:
    def __init__(self) -> None:
        self._touches: dict[Button, _Touch] = {}
        self._released: dict[Button, float] = {}

    @property
    def busy(self) -> bool:
        return bool(self._touches)

    def note(self, edge: Edge, turn: object) -> None:
        """Call `due` with the edge's time first."""
        touch = self._touches.get(edge.button)
        if touch:
            touch.ended = None if edge.down else edge.time
        elif edge.down:
            mashed = edge.time - self._released.get(edge.button, -1e9) < _MASH_SECONDS
            self._touches[edge.button] = _Touch(edge.time, turn, spent=mashed)
            together = [each for each in self._touches.values() if each.ended is None]
            for each in together:
                each.spent |= len(together) > 1

    def due(self, now: float) -> list[Press]:
        """A tap is due on release, and a long press while the button is still down."""
        presses = []
        for button, touch in list(self._touches.items()):
            long = (now if touch.ended is None else touch.ended) - touch.began >= LONG_SECONDS
            over = touch.ended is not None and now - touch.ended >= _BOUNCE_SECONDS
            if (long or over) and not touch.spent:
                touch.spent = True
                presses.append(Press(button, long, touch.turn))
            if touch.ended is not None and over:
                self._released[button] = touch.ended
                del self._touches[button]
        return presses
