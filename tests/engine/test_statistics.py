"""The tally's statistics, against SciPy's."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pigstation.engine import statistics
from pigstation.engine.odds import POSE_SHARES

SHARES = list(POSE_SHARES.values())


@given(st.integers(0, 10**6), st.integers(1, 10**6))
def test_the_wilson_interval(count, total):
    count %= total + 1
    theirs = stats.binomtest(count, total).proportion_ci(method="wilson")
    assert statistics.wilson(count, total) == pytest.approx(tuple(theirs), abs=1e-9)


@given(st.floats(0, 5000), st.integers(1, 15))
def test_the_chi_squared_tail(statistic, degrees):
    theirs = stats.chi2.sf(statistic, degrees)
    assert statistics.chi_squared_tail(statistic, degrees) == pytest.approx(theirs, abs=1e-12)


@pytest.mark.parametrize(
    ("first", "second", "as_tested"),
    [
        ([300, 350, 220, 90, 30, 20], [600, 690, 450, 170, 65, 25], None),
        (
            [60, 70, 44, 18, 7, 1],
            [50, 80, 40, 22, 6, 2],
            [[60, 70, 44, 18, 8], [50, 80, 40, 22, 8]],
        ),
    ],
    ids=["plenty", "the two rarest are merged"],
)
def test_the_difference_between_two_counts(first, second, as_tested):
    theirs = stats.chi2_contingency(as_tested or [first, second], correction=False)
    ours = statistics.difference_test(first, second)
    assert ours == pytest.approx((theirs.statistic, theirs.dof, theirs.pvalue))


def test_independence_ignores_which_pig_came_first():
    pairs = np.array([[30, 50, 8], [10, 40, 25], [12, 5, 20]])
    a, b, c = (pairs.sum(axis=0) + pairs.sum(axis=1)) / 400
    expected = 200 * np.array([a * a, 2 * a * b, 2 * a * c, b * b, 2 * b * c, c * c])
    theirs = stats.chisquare([30, 60, 20, 40, 30, 20], expected, ddof=2)
    for either in (pairs, pairs.T):
        assert statistics.independence_test(either) == pytest.approx((theirs[0], 3, theirs[1]))


@pytest.mark.parametrize("throws", [60, 2000])
def test_fair_pigs_raise_a_false_alarm_about_one_time_in_twenty(throws):
    random, alarms = np.random.default_rng(1), []
    for _ in range(400):
        pairs = random.multinomial(throws, np.outer(SHARES, SHARES).ravel()).reshape(6, 6)
        poses, others = pairs.sum(axis=0) + pairs.sum(axis=1), random.multinomial(12000, SHARES)
        tests = statistics.independence_test(pairs), statistics.difference_test(poses, others)
        alarms.append([test.p < 0.05 for test in tests])
    assert np.mean(alarms, axis=0) == pytest.approx([0.05, 0.05], abs=0.03)


@pytest.mark.parametrize("throws", [0, 3])
def test_too_few_throws_get_no_test(throws):
    assert statistics.difference_test([throws, throws, 0, 0, 0, 0], [1000] * 6) is None
    assert statistics.independence_test(np.diag([throws, throws, 0, 0, 0, 0])) is None
