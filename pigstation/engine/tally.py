"""A count of throws, with no players and no end."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from pigstation.engine.commands import Command, Correct, Redo, Strike, Toss, Undo
from pigstation.engine.errors import CannotCorrect, IllegalMove, NothingToRedo, NothingToUndo
from pigstation.engine.throws import Contact, Pose, Throw
from pigstation.languages.text import gettext

THROWS = tuple(Throw((a, b), contact) for contact, a, b in product(Contact, Pose, Pose))
"""Stored counts are in this order. Those in which the pigs lie apart come first."""
APART = len(Pose) ** 2
_CODES, _NOTHING = {throw: code for code, throw in enumerate(THROWS)}, 255


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class _Step:
    """Puts a code in a move's place. Steps are chained, so that keeping one more costs nothing."""

    move: int
    code: int
    earlier: "_Step | None"


@dataclass(frozen=True)
class ThrowCount:
    """It never changes: `after` returns the next one, or raises `IllegalMove`.

    >>> sider = Throw((Pose.SIDE_DOT, Pose.SIDE_DOT))
    >>> count = ThrowCount().after(Toss(sider), Toss(sider), Strike(1))
    >>> [move for move, throw in count.throws()], len(list(count.after(Undo()).throws()))
    ([2], 2)
    """

    codes: bytes = b""
    """A byte for each command, so that a long count is quick to copy and to add up."""
    _undo: _Step | None = None
    _redo: _Step | None = None

    @property
    def can_undo(self) -> bool:
        return self._undo is not None

    @property
    def can_redo(self) -> bool:
        return self._redo is not None

    def after(self, *commands: Command) -> "ThrowCount":
        codes, undo, redo = bytearray(self.codes), self._undo, self._redo

        def swap(move: int, code: int, earlier: _Step | None) -> _Step:
            was, codes[move - 1] = codes[move - 1], code
            return _Step(move, was, earlier)

        for command in commands:
            codes.append(_NOTHING)
            if isinstance(command, Undo):
                if not undo:
                    raise NothingToUndo(gettext("There is nothing to undo."))
                step, undo = undo, undo.earlier
                redo = swap(step.move, step.code, redo)
            elif isinstance(command, Redo):
                if not redo:
                    raise NothingToRedo(gettext("There is nothing to redo."))
                step, redo = redo, redo.earlier
                undo = swap(step.move, step.code, undo)
            else:
                undo, redo = swap(*_change(codes, command), undo), None
        return ThrowCount(bytes(codes), undo, redo)

    def throws(self, *, newest_first: bool = False) -> Iterator[tuple[int, Throw]]:
        """Each with its move's id, which is the number of the command that made it."""
        moves = range(1, len(self.codes) + 1)
        for move in reversed(moves) if newest_first else moves:
            if (code := self.codes[move - 1]) != _NOTHING:
                yield move, THROWS[code]

    def running_counts(self, lengths: Iterable[int]) -> NDArray[np.int64]:
        """A row for each length: how often each of `THROWS` comes in that many first throws."""
        parts = np.split(self._counted(), list(lengths))[:-1]
        return np.cumsum([np.bincount(part, minlength=len(THROWS)) for part in parts], axis=0)

    def __len__(self) -> int:
        return len(self.codes) - self.codes.count(_NOTHING)

    def _counted(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.codes.replace(bytes([_NOTHING]), b""), np.uint8)


def _change(codes: bytearray, command: Command) -> tuple[int, int]:
    """Which move a command changes, and to what."""
    match command:
        case Toss(throw):
            return len(codes), _CODES[throw]
        case Correct(move) | Strike(move) if (
            not 0 < move <= len(codes) or codes[move - 1] == _NOTHING
        ):
            raise CannotCorrect(gettext("That throw is not in the tally."))
        case Correct(move, throw):
            return move, _CODES[throw]
        case Strike(move):
            return move, _NOTHING
    raise IllegalMove(gettext("A tally has no players and no turns. It only counts throws."))
