import numpy as np
import pytest

from pigstation.engine import Pose
from pigstation.vision.recognition.confidence import unclear_poses
from tests.support.throws import DOT, PLAIN, SNOUTER, TROTTER


def chances(pose, other=None, doubt=0):
    return np.array([1 - doubt if x is pose else doubt * (x is other) for x in Pose])


@pytest.mark.parametrize(
    ("first", "second", "unclear"),
    [
        (chances(DOT, PLAIN, 0.03), chances(DOT), [True, False]),  # A Sider, or a Pig Out.
        (chances(DOT, PLAIN, 0.03), chances(TROTTER), [False, False]),  # A Trotter either way.
        (chances(SNOUTER, TROTTER, 0.03), chances(DOT), [False, False]),  # 10 points, or 5.
        (chances(SNOUTER, TROTTER, 0.03), chances(SNOUTER), [True, False]),  # 40 points, or 15.
        (chances(SNOUTER, TROTTER, 0.2), chances(DOT), [True, False]),
        (chances(DOT, PLAIN, 0.015), chances(DOT, PLAIN, 0.015), [True, True]),
    ],
)
def test_the_more_a_mistake_would_cost_the_smaller_the_doubt_that_is_asked(first, second, unclear):
    assert unclear_poses([first, second]) == unclear
