"""Notices that the pigs were passed with no hold, by where each thrower's arm came from."""

import cmath
import math
from collections import defaultdict, deque
from dataclasses import dataclass

from pigstation.engine import Toss
from pigstation.engine.state import State
from pigstation.station.games.pass_the_pigs.match import Match

_TURNS_ON_OFFER = 2
"""An offer that nobody takes goes once this many more turns have ended."""
_REMEMBERED_THROWS = 8
_MIN_AGREEMENT = 0.8
"""The length of the mean of a player's directions, which is 1 if they are all the same."""
_SAME_PLACE, _OTHER_PLACE = 40, 50
"""Degrees. One player's arm strays by less than the first, and a neighbour's is further off."""


@dataclass(frozen=True)
class Pass:
    """A throw that the next player seems to have made."""

    move: int
    holder: int
    thrower: int


class Sides:
    """Where each player sits, learnt from their throws in one game."""

    def __init__(self, match: Match) -> None:
        self._computers = match.computer_seats
        self._seen = defaultdict[int, deque[int]](lambda: deque(maxlen=_REMEMBERED_THROWS))
        self.passes: list[Pass] = []
        """Those that are still on offer, oldest first."""
        for line in match.game.sheet.lines:
            seen = match.evidence.get(line.move.id)
            if not (line.counts and isinstance(line.move.action, Toss) and seen):
                continue
            if (thrower := self.passed_to(line.before, seen.arm)) is not None:
                if match.game.state.turn - line.move.turn <= _TURNS_ON_OFFER:
                    self.passes.append(Pass(line.move.id, line.move.player, thrower))
            elif seen.arm is not None and not self.passes:
                # Until an offer is settled, the sheet may have the wrong throwers.
                self._seen[line.move.player].append(seen.arm)

    def _degrees_from(self, seat: int, arm: int) -> float | None:
        """None for someone who has not thrown, or whose arm comes now from here, now from there."""
        seen = self._seen[seat]
        total = sum(cmath.rect(1, math.radians(each - arm)) for each in seen)
        if not seen or abs(total) < _MIN_AGREEMENT * len(seen):
            return None
        return abs(math.degrees(cmath.phase(total)))

    def passed_to(self, state: State, arm: int | None) -> int | None:
        """The next person, if a toss from there would be theirs and points are at risk."""
        people = set(state.still_in) - set(self._computers)
        if not state.turn_points or arm is None or len(people) < 2:
            return None
        known = {seat: self._degrees_from(seat, arm) for seat in people}
        if (known.get(state.current) or 0) < _OTHER_PLACE:
            return None
        following = min(people, key=lambda seat: (seat - state.current - 1) % len(state.players))
        near = {seat for seat, off in known.items() if off is not None and off < _SAME_PLACE}
        # Someone who has not thrown yet can sit anywhere that nobody else does.
        is_theirs = following in near if self._seen[following] else not near
        return following if is_theirs else None
