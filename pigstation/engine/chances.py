"""Each player's chance of winning, and whether to roll or hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pigstation.engine.state import State
from pigstation.engine.turns import Die, Floats, endings, openings

MAX_TARGET = 200
_SETTLED = 1e-9
_CASES_AT_ONCE = 50
"""This bounds the memory that solving takes."""


@dataclass(frozen=True)
class Chances:
    """Each seat's chance to win, and whether the thrower does best to hold."""

    win: tuple[float, ...]
    hold: bool
    choice: tuple[float, float] | None = None
    """The thrower's chance if they roll and if they hold. It is not known in a final round."""


def _settle(table: Floats, improve: Callable[[Floats], None]) -> Floats:
    while True:
        before = table.copy()
        improve(table)
        if np.abs(table - before).max() < _SETTLED:
            return table


class Solution:
    """Solves the game when it is made, which takes a moment. Asking it is quick."""

    def __init__(self, die: Die, target: int) -> None:
        self._die, self._target = die, target
        self._duel = _settle(np.full((target, target), 0.5), self._improve_duel)
        """The chance of the one about to throw, by their total and then the other's."""
        self._unfinished = self._race()
        """The least chance of not having reached the target, by turns left and then total."""

    def _improve_duel(self, wins: Floats) -> None:
        for end in range(self._target, 0, -_CASES_AT_ONCE):
            others = slice(max(0, end - _CASES_AT_ONCE), end)
            wins[:, others] = openings(self._die, np.ascontiguousarray(1 - wins[others].T), 1)

    def _race(self) -> Floats:
        finished = [np.zeros((self._target, 1))]
        while finished[-1][0, 0] < 1 - _SETTLED:
            finished.append(openings(self._die, finished[-1], 1))
        return 1 - np.array(finished)[..., 0]

    def chances(self, state: State) -> Chances:
        seats = sorted(state.still_in, key=lambda seat: (seat < state.current, seat))
        totals, hold, choice = [state.players[seat].total for seat in seats], False, None
        if state.winners:
            seats, wins = list(state.winners), [1 / len(state.winners)] * len(state.winners)
        elif state.last_turns is not None or totals[0] + state.turn_points >= self._target:
            wins, hold = self._last_round(state, seats, totals)
        else:
            wins, hold, choice = self._in_play(state, totals)
        by_seat = dict(zip(seats, wins, strict=True))
        everyone = tuple(by_seat.get(seat, 0.0) for seat in range(len(state.players)))
        return Chances(everyone, hold, choice if state.has_thrown else None)

    def _in_play(
        self, state: State, totals: list[int]
    ) -> tuple[list[float], bool, tuple[float, float]]:
        outcomes = self.outcomes(totals[1:])
        ends, hold, if_rolled = endings(
            self._die,
            outcomes[0].tolist(),
            1,
            total=totals[0],
            points=state.turn_points,
            may_hold=state.has_thrown,
        )
        wins = (outcomes * ends[:-1]).sum(axis=1)
        wins[0] += ends[-1]
        return wins.tolist(), hold, (if_rolled, float(outcomes[0, totals[0] + state.turn_points]))

    def outcomes(self, others: Sequence[int]) -> Floats:
        """Everyone's chances, the thrower's first, for each total on which this turn could end."""
        if len(others) == 1:
            return np.array([1 - self._duel[others[0]], self._duel[others[0]]])
        before, after = self._unfinished[:-1], self._unfinished[1:]
        wins, ahead = [], np.ones(len(before))
        for place, total in enumerate(others):
            behind = before[:, list(others[place + 1 :])].prod(axis=1)
            finishes = ahead * (before - after)[:, total] * behind
            wins.append((finishes[:, None] * before).sum(axis=0))
            ahead = ahead * after[:, total]
        return np.array([1 - np.sum(wins, axis=0), *wins])

    def _last_round(
        self, state: State, seats: list[int], totals: list[int]
    ) -> tuple[list[float], bool]:
        """Each throws until they pass the present lead, and the last to do so wins."""
        totals = [totals[0] + state.turn_points, *totals[1:]]
        best = max(totals)
        leaders = [at for at, total in enumerate(totals) if total == best]
        hold = leaders == [0] and state.has_thrown
        gains, wins = [1.0], [(at in leaders) / len(leaders) for at in range(len(seats))]
        for gap in range(1, best + 2):
            gains.append(sum(p * gains[max(0, gap - more)] for more, p in self._die.scores))
        for at, seat in enumerate(seats):
            due = at == 0 or state.last_turns is None or seat in state.last_turns
            if due and leaders != [at]:
                passes = gains[best + 1 - totals[at]]
                wins = [(1 - passes) * win + passes * (at == n) for n, win in enumerate(wins)]
        return wins, hold


solve = lru_cache(maxsize=6)(Solution)
