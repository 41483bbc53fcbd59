"""Notices that the pigs were passed with no hold, by where each thrower's arm came from."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from pigstation.engine import Toss
from pigstation.engine.state import State
from pigstation.station.games.pass_the_pigs.match import Match

_TURNS_ON_OFFER = 2
"""An offer that nobody takes goes once this many more turns have ended."""
_MIN_SHARE = 0.7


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
        self._seen = defaultdict[int, Counter[str]](Counter)
        self.passes: list[Pass] = []
        """Those that are still on offer, oldest first."""
        for line in match.game.sheet.lines:
            seen = match.evidence.get(line.move.id)
            if not (line.counts and isinstance(line.move.action, Toss) and seen and seen.arm):
                continue
            if (thrower := self.passed_to(line.before, seen.arm)) is not None:
                if match.game.state.turn - line.move.turn <= _TURNS_ON_OFFER:
                    self.passes.append(Pass(line.move.id, line.move.player, thrower))
            elif not self.passes:  # Until that is settled, the sheet may have the wrong throwers.
                self._seen[line.move.player][seen.arm] += 1

    def _side_of(self, seat: int) -> str | None:
        """None for someone who has not thrown, or whose arm comes now from here, now from there."""
        seen = self._seen[seat]
        return next((side for side, n in seen.items() if n >= _MIN_SHARE * seen.total()), None)

    def passed_to(self, state: State, arm: str | None) -> int | None:
        """The next person, if a toss from that side would be theirs and points are at risk."""
        own, people = self._side_of(state.current), set(state.still_in) - set(self._computers)
        if not state.turn_points or not arm or own in (None, arm) or len(people) < 2:
            return None
        following = min(people, key=lambda seat: (seat - state.current - 1) % len(state.players))
        if self._seen[following]:
            return following if self._side_of(following) == arm else None
        # Someone who has not thrown yet can sit on any side that is nobody else's.
        return None if arm in map(self._side_of, people) else following
