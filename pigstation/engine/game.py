"""A whole game, with undo and redo."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from pigstation.engine.commands import Command, Mend, Redo, Undo
from pigstation.engine.errors import IllegalMove, NothingToRedo, NothingToUndo
from pigstation.engine.mending import mended
from pigstation.engine.play import opening
from pigstation.engine.sheet import Sheet
from pigstation.engine.state import Rules, State


@dataclass(frozen=True)
class Game:
    """A game never changes: `after` returns the next one, or raises `IllegalMove`.

    >>> from pigstation.engine import Hold, Pose, Throw, Toss
    >>> game = Game.start(["Ann", "Bo"])
    >>> game = game.after(Toss(Throw((Pose.SNOUTER, Pose.SIDE_DOT)))).after(Hold())
    >>> game.state.players[0].total, game.state.thrower.name
    (10, 'Bo')
    >>> game.after(Undo()).state.turn_points
    10
    """

    _sheets: tuple[Sheet, ...] = field(repr=False)
    _showing: int = 0
    commands: int = 0
    """How many commands it has taken. A move's id is the number of the command that made it."""

    @classmethod
    def start(cls, names: Iterable[str], *, first: int = 0, rules: Rules | None = None) -> "Game":
        return cls((Sheet(opening(tuple(names), first, rules or Rules())),))

    @property
    def opening(self) -> State:
        return self._sheets[0].state

    @property
    def sheet(self) -> Sheet:
        return self._sheets[self._showing]

    @property
    def state(self) -> State:
        return self.sheet.state

    def after(self, command: Command) -> "Game":
        number = self.commands + 1
        if isinstance(command, Undo):
            if self._showing == 0:
                raise NothingToUndo("There is nothing to undo.")
            return replace(self, _showing=self._showing - 1, commands=number)
        if isinstance(command, Redo):
            if self._showing == len(self._sheets) - 1:
                raise NothingToRedo("There is nothing to redo.")
            return replace(self, _showing=self._showing + 1, commands=number)
        if isinstance(command, Mend):
            sheet = mended(self.opening, self.sheet, command, number)
        else:
            sheet = self.sheet.extended(number, command)
        return Game((*self._sheets[: self._showing + 1], sheet), self._showing + 1, number)

    def allows(self, command: Command) -> bool:
        try:
            self.after(command)
        except IllegalMove:
            return False
        return True
