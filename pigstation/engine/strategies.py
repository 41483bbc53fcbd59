"""Plays one way of choosing when to hold against another, exactly, in a game for two."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

import numpy as np

from pigstation.engine.errors import IllegalMove
from pigstation.engine.turns import Choose, Die, Floats, openings
from pigstation.languages.text import gettext

Strategy = int | Literal["best"]
"""The points at risk at which to hold, or the best play."""
TARGET = 100
_SETTLED, _MAX_ROUNDS = 1e-5, 250


class CannotCompare(IllegalMove):
    """With these odds, a game would hardly ever end."""

    code = "cannot_compare"


def gain_of_a_throw(die: Die, at_risk: float) -> float:
    """What one more throw adds to a turn on average. An Oinker counts as costing only the turn.

    >>> gain_of_a_throw(Die(((10, 0.75),), 0.25), 20)
    2.5
    """
    won = sum(points * chance for points, chance in die.scores)
    return won - (die.loses_turn + die.loses_all) * at_risk


def break_even(die: Die) -> float | None:
    """The points at risk at which one more throw gains nothing. None if no throw is a bust."""
    busts = die.loses_turn + die.loses_all
    return gain_of_a_throw(die, 0) / busts if busts else None


def _settle(improve: Callable[[Floats], Floats]) -> Floats:
    wins: Floats = np.full((TARGET, TARGET), 0.5)
    for _ in range(_MAX_ROUNDS):
        before, wins = wins, improve(wins)
        if np.abs(wins - before).max() < _SETTLED:
            return wins
    raise CannotCompare(
        gettext("With these odds, a game would hardly ever end. Count more throws.")
    )


def _turn(die: Die, other: Floats, choose: Choose) -> Floats:
    """The thrower's chances by their total and the other's, given the other's when they throw."""
    return openings(die, np.ascontiguousarray(1 - other.T), 1, choose)


@lru_cache(maxsize=4)
def _best_play(die: Die) -> Choose:
    holds = {}

    def note(reached: int, roll: Floats, hold: Floats) -> Floats:
        holds[reached] = hold > roll
        return np.maximum(roll, hold)

    _settle(lambda wins: _turn(die, wins, note))
    return lambda reached, roll, hold: np.where(holds[reached], hold, roll)


def _choices(die: Die, strategy: Strategy) -> Choose:
    if strategy == "best":
        return _best_play(die)
    banked, enough = np.arange(TARGET)[:, None], strategy
    return lambda reached, roll, hold: np.where(
        reached - banked[: reached + 1] >= enough, hold, roll
    )


@lru_cache(maxsize=64)
def chance_to_win(die: Die, first: Strategy, second: Strategy) -> float:
    """The first strategy's, if each begins half of the games."""
    if not die.scores:
        raise CannotCompare(gettext("No throw has scored yet. Count more throws."))
    ours, theirs = _choices(die, first), _choices(die, second)
    wins = _settle(lambda wins: _turn(die, _turn(die, wins, theirs), ours))
    return float(wins[0, 0] + 1 - _turn(die, wins, theirs)[0, 0]) / 2
