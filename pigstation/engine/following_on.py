"""Deals the later moves out again, each to whoever has the turn once a correction is made."""

from collections import deque
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from pigstation.engine.commands import Hold, OutOfTurn
from pigstation.engine.errors import CannotCorrect, IllegalMove
from pigstation.engine.play import pass_the_pigs, play
from pigstation.engine.sheet import Line, Move, add_up
from pigstation.engine.state import State
from pigstation.languages.text import gettext


def follow_on(
    opening: State,
    kept: Sequence[Move],
    later: Sequence[Line],
    computers: Collection[int],
    thrower: int | None = None,
) -> list[Move]:
    """The `kept` moves, and then the `later` ones in their new turns. `thrower` has the first.

    The computer keeps its own turns, in order, and each is played when the pigs next reach it. If
    it has none left it is passed over, and any that it never reaches are dropped.
    """
    dealer = _Dealer(add_up(opening, kept).state, list(kept), computers)
    theirs = []
    for (_, seat), turn in groupby(later, lambda line: (line.move.turn, line.move.player)):
        lines = list(turn)
        if seat in computers:
            theirs += [line for line in lines if isinstance(line.move.action, OutOfTurn)]
            if own := [line for line in lines if line not in theirs]:
                dealer.computers_turns[seat].append(own)
        else:
            theirs += lines
    if thrower is not None:
        dealer.hand_to(thrower)
        if dealer.state.winners or dealer.state.current != thrower:
            raise CannotCorrect(gettext("The game would have been over before their turn."))
    for line in theirs:
        # A hold is never the first move of a turn, so it has no need to wait for the computer.
        if _is_live(line) and not isinstance(line.move.action, OutOfTurn | Hold):
            dealer.let_computers_play(must_reach_a_person=True)
        dealer.deal(line)
    dealer.let_computers_play(must_reach_a_person=False)
    return dealer.moves


def _is_live(line: Line) -> bool:
    """What an earlier correction struck out stays so, but not what only came after the win."""
    return line.counts or (bool(line.before.winners) and not line.move.struck)


class _Dealer:
    """Plays moves one by one, and notes the player and the turn that each then belongs to."""

    def __init__(self, state: State, moves: list[Move], computers: Collection[int]) -> None:
        self.state, self.moves = state, moves
        self.computers_turns = {seat: deque[list[Line]]() for seat in computers}

    def hand_to(self, seat: int) -> None:
        while not self.state.winners and seat in self.state.still_in and self.state.current != seat:
            self._end_turn()

    def let_computers_play(self, *, must_reach_a_person: bool) -> None:
        while not self.state.winners and (seat := self.state.current) in self.computers_turns:
            if turns := self.computers_turns[seat]:
                for line in turns.popleft():
                    self.deal(line)
            elif must_reach_a_person and set(self.state.still_in) - self.computers_turns.keys():
                self._end_turn()
            else:
                return

    def _end_turn(self) -> None:
        """`add_up` does the same, when it finds that the next move is someone else's."""
        seat, turn = self.state.current, self.state.turn
        for line in self.computers_turns[seat].popleft() if self.computers_turns.get(seat) else ():
            self.deal(line)
        if self.state.turn == turn and not self.state.winners:
            self.state = (
                play(self.state, Hold()) if self.state.has_thrown else pass_the_pigs(self.state)
            )

    def deal(self, line: Line) -> None:
        before, move = self.state, line.move
        if _is_live(line):
            with suppress(IllegalMove):
                self.state = play(before, move.action)
        if line.is_implied:
            return
        if self.state is not before:
            self.moves.append(replace(move, player=before.current, turn=before.turn))
        elif before.winners and _is_live(
            line
        ):  # It comes back if a later correction undoes the win.
            self.moves.append(replace(move, turn=before.turn + 1 + move.turn))
        else:
            last = self.moves[-1] if self.moves else Move(0, Hold(), before.current, before.turn)
            self.moves.append(replace(move, player=last.player, turn=last.turn, struck=True))
