"""A whole game, with undo and redo."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pigstation.engine.commands import Command, Correction, Redo, Undo
from pigstation.engine.corrections import corrected, corrected_moves
from pigstation.engine.errors import IllegalMove, NothingToRedo, NothingToUndo
from pigstation.engine.play import opening
from pigstation.engine.sheet import Move, Sheet, add_up
from pigstation.engine.state import Rules, State
from pigstation.languages.text import gettext


@dataclass(frozen=True)
class _Swap:
    """The moves as they stand on the other side of a correction, for undo and redo."""

    id: int
    """The number of the command that made the correction."""
    moves: Sequence[Move]

    def is_newer_than(self, last: Move) -> bool:
        return self.id >= last.id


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

    opening: State
    sheet: Sheet = field(repr=False)
    # An ordinary move is undone by dropping its line, so only corrections are remembered.
    _corrections: tuple[_Swap, ...] = field(default=(), repr=False)
    _undone: tuple[_Swap | Move, ...] = field(default=(), repr=False)
    commands: int = 0
    """How many commands it has taken. A move's id is the number of the command that made it."""

    @classmethod
    def start(cls, names: Iterable[str], *, first: int = 0, rules: Rules | None = None) -> "Game":
        state = opening(tuple(names), first, rules or Rules())
        return cls(state, Sheet(state))

    @property
    def state(self) -> State:
        return self.sheet.state

    @property
    def can_undo(self) -> bool:
        return bool(self.sheet.lines)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def after(self, command: Command) -> "Game":
        if isinstance(command, Undo):
            return self._undo()
        if isinstance(command, Redo):
            return self._redo()
        number, corrections = self.commands + 1, self._corrections
        if isinstance(command, Correction):
            sheet = corrected(self.opening, self.sheet, command, number)
            corrections += (_Swap(number, tuple(self.sheet.moves)),)
        else:
            sheet = self.sheet.with_move(number, command)
        return Game(self.opening, sheet, corrections, (), number)

    def allows(self, command: Command) -> bool:
        try:
            self.after(command)
        except IllegalMove:
            return False
        return True

    def _undo(self) -> "Game":
        if not self.can_undo:
            raise NothingToUndo(gettext("There is nothing to undo."))
        corrections, last = self._corrections, self.sheet.lines[-1]
        undone: _Swap | Move = last.move
        if corrections and corrections[-1].is_newer_than(last.move):
            sheet = add_up(self.opening, corrections[-1].moves)
            undone = _Swap(corrections[-1].id, tuple(self.sheet.moves))
            corrections = corrections[:-1]
        else:
            sheet = Sheet(last.before, self.sheet.lines[:-1])
        return Game(self.opening, sheet, corrections, (*self._undone, undone), self.commands + 1)

    def _redo(self) -> "Game":
        if not self.can_redo:
            raise NothingToRedo(gettext("There is nothing to redo."))
        corrections, step = self._corrections, self._undone[-1]
        if isinstance(step, Move):
            sheet = self.sheet.with_move(step.id, step.action)
        else:
            sheet = add_up(self.opening, step.moves)
            corrections += (_Swap(step.id, tuple(self.sheet.moves)),)
        return Game(self.opening, sheet, corrections, self._undone[:-1], self.commands + 1)


def replay(start: State, log: Iterable[tuple[Command, int, int]]) -> Game:
    """The game that `Game.after` made of these commands, each with its seat and its turn.

    Knowing whose turn each command came in, it need not add the sheet up after every correction,
    so its time grows only with the game's length.
    """
    moves: list[Move] = []
    corrections: list[_Swap] = []
    undone: list[_Swap | Move] = []

    def swap(step: _Swap) -> _Swap:
        other, moves[:] = _Swap(step.id, tuple(moves)), step.moves
        return other

    number = 0
    for number, (command, seat, turn) in enumerate(log, 1):
        if isinstance(command, Undo):
            if not moves:
                raise NothingToUndo(gettext("There is nothing to undo."))
            is_correction = corrections and corrections[-1].is_newer_than(moves[-1])
            undone.append(swap(corrections.pop()) if is_correction else moves.pop())
        elif isinstance(command, Redo):
            if not undone:
                raise NothingToRedo(gettext("There is nothing to redo."))
            step = undone.pop()
            if isinstance(step, Move):
                moves.append(step)
            else:
                corrections.append(swap(step))
        elif isinstance(command, Correction):
            corrections.append(swap(_Swap(number, corrected_moves(start, moves, command, number))))
            undone.clear()
        else:
            moves.append(Move(number, command, seat, turn))
            undone.clear()
    return Game(start, add_up(start, moves), tuple(corrections), tuple(undone), number)
