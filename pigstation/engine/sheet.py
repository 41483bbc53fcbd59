"""The score sheet: every move with its player and turn, and the state that they add up to."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from pigstation.engine.commands import Action, Hold, Join, Leave
from pigstation.engine.errors import IllegalMove
from pigstation.engine.play import pass_the_pigs, play
from pigstation.engine.state import State


@dataclass(frozen=True)
class Move:
    id: int
    action: Action
    player: int
    """Whose turn it was made in."""
    turn: int
    struck: bool = False
    """Struck out by the swineherd."""


@dataclass(frozen=True)
class Line:
    """A move with its outcome. One that does not count leaves the state as it was."""

    move: Move
    counts: bool
    before: State
    after: State


@dataclass(frozen=True)
class Sheet:
    state: State
    lines: tuple[Line, ...] = ()

    @property
    def moves(self) -> list[Move]:
        return [line.move for line in self.lines]

    def next_line(self, move_id: int, action: Action) -> Line:
        move = Move(move_id, action, self.state.current, self.state.turn)
        return Line(move, True, self.state, play(self.state, action))


def add_up(opening: State, moves: Iterable[Move], *, reseat_after: int | None = None) -> Sheet:
    """Replays mended moves, each in its own player's turn.

    What no longer fits stays on the sheet and does not count, so a second mend can bring it
    back. Turns numbered above `reseat_after` go to whoever is next, not to who had them.
    """
    state, lines, under_way = opening, [], None
    for (turn, player), group in groupby(moves, lambda move: (move.turn, move.player)):
        if state.turn == under_way and not state.winners:
            state = play(state, Hold()) if state.has_thrown else pass_the_pigs(state)
        reseated = reseat_after is not None and turn > reseat_after and not state.winners
        seat = state.current if reseated else player
        state, under_way = _turn_to(state, seat, turn), None
        if state.current == seat:
            under_way = turn
        for move in group:
            before = state
            in_time = state.turn == under_way or isinstance(move.action, Join | Leave)
            if in_time and not move.struck:
                with suppress(IllegalMove):
                    state = play(state, move.action)
            lines.append(Line(replace(move, player=seat), state is not before, before, state))
    return Sheet(state, tuple(lines))


def _turn_to(state: State, seat: int, turn: int) -> State:
    """Passes over anyone who has no turn on the sheet here, as when a mend lets them back in."""
    while not state.winners and seat in state.still_in:
        if state.current == seat:
            return replace(state, turn=turn)
        state = pass_the_pigs(state)
    return state
