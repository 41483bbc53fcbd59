"""The best way to play one turn, given what each total at its end would be worth."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pigstation.engine.throws import Throw, ThrowKind

Floats = NDArray[np.float64]
Choose = Callable[[int, Floats, Floats], Floats]
"""Takes a total that has been reached and the worth of rolling and of holding, and picks."""


@dataclass(frozen=True)
class Die:
    """What one throw can do, and how likely each is."""

    scores: tuple[tuple[int, float], ...]
    loses_turn: float
    loses_all: float = 0

    @classmethod
    def of(cls, counts: Mapping[Throw, float], *, oinker_costs_turn: bool = False) -> "Die":
        whole, shares = sum(counts.values()), defaultdict[int, float](float)
        for throw, count in counts.items():
            wipes = throw.is_bust and throw.kind is not ThrowKind.PIG_OUT and not oinker_costs_turn
            shares[-1 if wipes else throw.points] += count
        scores = tuple((points, n / whole) for points, n in sorted(shares.items()) if points > 0)
        return cls(scores, shares[0] / whole, shares[-1] / whole)


def _the_better(reached: int, roll: Floats, hold: Floats) -> Floats:
    return np.maximum(roll, hold)


def openings(die: Die, worth: Floats, win: float, choose: Choose = _the_better) -> Floats:
    """What it is worth to begin a turn on each total. Each column of `worth` is its own case."""
    target, opening = len(worth), np.empty_like(worth)
    bust, ahead = die.loses_turn * worth + die.loses_all * worth[0], dict[int, Floats]()
    for reached in reversed(range(target)):
        winning = sum(chance for points, chance in die.scores if reached + points >= target)
        roll = bust[: reached + 1] + winning * win  # A row for each total that was banked.
        for points, chance in die.scores:
            if reached + points < target:
                roll += chance * ahead[reached + points][: reached + 1]
        opening[reached], ahead[reached] = roll[reached], choose(reached, roll, worth[reached])
        ahead.pop(reached + die.scores[-1][0], None)
    return opening


def endings(
    die: Die, worth: Sequence[float], win: float, *, total: int, points: int, may_hold: bool
) -> tuple[Floats, bool, float]:
    """The chance that this turn ends on each total, or last in a win.

    Also whether to hold now, and what it is worth to roll now.
    """
    target, now = len(worth), total + points
    bust = die.loses_turn * worth[total] + die.loses_all * worth[0]
    value, holds = [win] * (target + die.scores[-1][0]), [False] * target
    for reached in reversed(range(now, target)):
        roll = bust + sum(chance * value[reached + more] for more, chance in die.scores)
        holds[reached] = worth[reached] > roll and (may_hold or reached > now)
        value[reached] = worth[reached] if holds[reached] else roll
    passes, ends = [0.0] * len(value), [0.0] * target
    passes[now] = 1
    for reached in range(now, target):
        if holds[reached]:
            ends[reached] += passes[reached]
        elif here := passes[reached]:
            ends[total] += here * die.loses_turn
            ends[0] += here * die.loses_all
            for more, chance in die.scores:
                passes[reached + more] += here * chance
    return np.array([*ends, sum(passes[target:])]), holds[now], roll
