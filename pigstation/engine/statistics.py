"""Intervals and tests for counts of poses. They are few enough not to need SciPy on a Pi."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pigstation.engine.turns import Floats

_Z = 1.959963984540054
"""95% of a normal distribution lies within this many standard deviations of its middle."""
_MIN_EXPECTED = 5
"""A chi-squared test misleads if it expects fewer than this in any cell."""


class ChiSquared(NamedTuple):
    """`p` is how often chance alone would give a statistic at least this large."""

    statistic: float
    degrees_of_freedom: int
    p: float


def wilson(count: int, total: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share.

    >>> [round(end, 3) for end in wilson(3, 10)], wilson(0, 0)
    ([0.108, 0.603], (0.0, 1.0))
    """
    middle, whole = count + _Z**2 / 2, total + _Z**2
    reach = _Z * math.sqrt(count * (total - count) / max(total, 1) + _Z**2 / 4)
    low, high = (middle - reach) / whole, (middle + reach) / whole
    return low if count else 0.0, high if count < total else 1.0


def chi_squared_tail(statistic: float, degrees: int) -> float:
    half, is_odd = statistic / 2, degrees % 2
    total = math.erfc(math.sqrt(half)) if is_odd else 0.0
    for step in range(degrees // 2):
        total += math.exp(-half) * half ** (step + is_odd / 2) / math.gamma(step + 1 + is_odd / 2)
    return min(total, 1.0)


def _test(seen: Floats, expected: Floats, degrees: int) -> ChiSquared:
    statistic = float(((seen - expected) ** 2 / expected).sum())
    return ChiSquared(statistic, degrees, chi_squared_tail(statistic, degrees))


def _merging_the_two_rarest(totals: Floats) -> Floats:
    """A matrix that adds their columns together."""
    rarest, next_rarest = np.argsort(totals, kind="stable")[:2]
    merge = np.eye(len(totals))
    merge[rarest, next_rarest] = 1
    return np.delete(merge, rarest, axis=1)


def difference_test(first: ArrayLike, second: ArrayLike) -> ChiSquared | None:
    """Whether two counts of each pose could come from the same pigs. None if they are too few."""
    seen = np.array([first, second], float)
    while seen.shape[1] > 1 and seen.any():
        expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
        if expected.min() >= _MIN_EXPECTED:
            return _test(seen, expected, seen.shape[1] - 1)
        seen = seen @ _merging_the_two_rarest(seen.sum(axis=0))
    return None


def unordered(pairs: Floats) -> Floats:
    """Each pair of poses once, in the upper triangle, whichever pig had which."""
    return np.triu(pairs + pairs.T) - np.diag(pairs.diagonal())


def independence_test(pairs: ArrayLike) -> ChiSquared | None:
    """Whether pairs of poses come as often as two separate pigs would make them.

    Nobody can tell the pigs apart, and people tap the better one first, so the order is ignored.
    """
    seen = np.array(pairs, float)
    while len(seen) > 1 and seen.any():
        pigs, cells = seen.sum(axis=0) + seen.sum(axis=1), np.triu_indices(len(seen))
        expected = unordered(np.outer(pigs, pigs) / (4 * seen.sum()))[cells]
        if expected.min() >= _MIN_EXPECTED:
            return _test(unordered(seen)[cells], expected, len(expected) - len(seen))
        merge = _merging_the_two_rarest(pigs)
        seen = merge.T @ seen @ merge
    return None
