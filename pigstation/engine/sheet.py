"""The score sheet: every move with its player and turn, and the state that they add up to."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from pigstation.engine.commands import Action, Hold, OutOfTurn
from pigstation.engine.errors import IllegalMove
from pigstation.engine.play import pass_the_pigs, play
from pigstation.engine.state import State


@dataclass(frozen=True)
class Move:
    """An action, with the player and the turn that it belongs to."""

    id: int
    action: Action
    player: int
    """Whose turn it was made in."""
    turn: int
    struck: bool = False
    """Struck out by a correction."""


@dataclass(frozen=True)
class Line:
    """A move with its outcome. One that does not count leaves the state as it was."""

    move: Move
    counts: bool
    before: State
    after: State
    is_implied: bool = False
    """A hold that nobody made: after a correction, the next move is someone else's.

    Its id is minus that of the move before it.
    """


@dataclass(frozen=True)
class Sheet:
    """The lines of a game so far, and how it stands after them."""

    state: State
    lines: tuple[Line, ...] = ()

    @property
    def moves(self) -> list[Move]:
        """The moves that players made, without any implied holds."""
        return [line.move for line in self.lines if not line.is_implied]

    def with_move(self, move_id: int, action: Action) -> "Sheet":
        move = Move(move_id, action, self.state.current, self.state.turn)
        after = play(self.state, action)
        return Sheet(after, (*self.lines, Line(move, True, self.state, after)))


def add_up(opening: State, moves: Iterable[Move], *, reseat_after: int | None = None) -> Sheet:
    """Plays corrected moves again, each in its own player's turn.

    A move that no longer fits stays on the sheet and does not count, so a second correction can
    bring it back. Turns numbered above `reseat_after` go to whoever is next, not to who had them.
    """
    state, under_way = opening, None
    lines: list[Line] = []
    for (turn, player), group in groupby(moves, lambda move: (move.turn, move.player)):
        if state.turn == under_way and not state.winners:
            if state.has_thrown:
                hold = Move(-lines[-1].move.id, Hold(), state.current, state.turn)
                lines.append(Line(hold, True, state, play(state, Hold()), is_implied=True))
            state = lines[-1].after if state.has_thrown else pass_the_pigs(state)
        reseated = reseat_after is not None and turn > reseat_after and not state.winners
        seat = state.current if reseated else player
        state = _turn_to(state, seat, turn)
        under_way = turn if state.current == seat else None
        for move in group:
            before = state
            in_time = state.turn == under_way or isinstance(move.action, OutOfTurn)
            if in_time and not move.struck:
                with suppress(IllegalMove):
                    state = play(state, move.action)
            seated = move if seat == player else replace(move, player=seat)
            lines.append(Line(seated, state is not before, before, state))
    return Sheet(state, tuple(lines))


def _turn_to(state: State, seat: int, turn: int) -> State:
    """Passes over anyone who has no turn here, as when a correction lets them back in."""
    while not state.winners and seat in state.still_in:
        if state.current == seat:
            return state if state.turn == turn else replace(state, turn=turn)
        state = pass_the_pigs(state)
    return state
