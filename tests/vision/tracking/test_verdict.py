"""The verdict on episodes that are written out by hand, with no pictures and no models."""

from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from pigstation.vision.images.geometry import Box
from pigstation.vision.tracking.episode import Arrival, Departure, Episode, LastToss
from pigstation.vision.tracking.landing import Movement
from pigstation.vision.tracking.verdict import judge
from tests.support.throws import FIVE, SIDER

HERE, THERE = Box.square(100, 100, 20), Box.square(180, 90, 20)
PICKED_UP = tuple(Departure(Box.square(x, 40, 20), True, True) for x in (30, 250))


def pair(first=None, second=None, **episode):
    arrivals = Arrival(HERE, (9.7, 9.7)), Arrival(THERE, (9.7, 9.7))
    changed = (replace(a, **b or {}) for a, b in zip(arrivals, (first, second), strict=True))
    return replace(Episode(10, PICKED_UP, tuple(changed), 2, FIVE), **episode)


FLEW, FAR_FROM_A_HAND = {"flight": 3}, {"appeared": 3}


@pytest.mark.parametrize(
    ("episode", "change", "is_doubtful"),
    [
        (pair(FLEW, FLEW), Movement.TOSS, False),
        (pair(FLEW), Movement.TOSS, False),
        (pair(FLEW, {"stopped": (5, 5)}), Movement.ONE_MOVED, False),
        (pair(FLEW, FLEW | {"stopped": (8.7, 8.7)}, hand_seen_at=8.5), Movement.TOSS, False),
        (pair(FLEW, FLEW | {"stopped": (8.7, 8.7)}, hand_seen_at=9.2), Movement.TOSS, True),
        (pair(), Movement.PUT_DOWN, False),
        (pair({"flight": 0.6}), Movement.TOSS, True),
        (pair({"flight": 0.6}, roll_time=8), Movement.TOSS, False),
        (pair({"flight": 0.6}, roll_time=1), Movement.TOSS, True),
        (pair(FAR_FROM_A_HAND, FAR_FROM_A_HAND), Movement.TOSS, True),
        (pair(FAR_FROM_A_HAND, FAR_FROM_A_HAND, roll_time=8), Movement.TOSS, True),
        (pair({"appeared": 0.2}), Movement.PUT_DOWN, False),
        (pair({"appeared": 0.2}, gaps=((8.5, 9.7),)), Movement.TOSS, True),
        (pair({"appeared": 0.2}, gaps=((3, 4),)), Movement.PUT_DOWN, False),
        (pair(FLEW | {"rolled_on": True}, FLEW | {"rolled_on": True}), Movement.BUMPED, False),
    ],
)
def test_only_flight_that_was_seen_scores_and_a_saved_episode_is_judged_alike(
    episode, change, is_doubtful
):
    verdict, saved = judge(episode), TypeAdapter(Episode)
    assert (verdict.change, verdict.is_doubtful) == (change, is_doubtful)
    assert judge(saved.validate_json(saved.dump_json(episode))) == verdict


def test_a_pig_that_moves_by_itself_into_another_pose_has_fallen():
    fallen = Arrival(HERE, (9.7, 9.7), rolled_on=True)
    lying = Departure(HERE, has_left=True), Departure(THERE)
    episode = Episode(10, lying, (fallen,), 2, FIVE, last_toss=LastToss(5, SIDER, False))
    assert judge(episode).change is Movement.FALL
    assert judge(replace(episode, throw=SIDER)).change is Movement.NOTHING


def test_one_thrown_pig_waits_for_the_other_for_a_while():
    episode = Episode(10, PICKED_UP, (Arrival(HERE, (9.7, 9.7), flight=3),), 1)
    assert judge(episode).must_wait
    assert judge(replace(episode, time=60, has_hand=True)).change is Movement.HIDDEN
    assert judge(replace(episode, time=12)).change is Movement.TOSS
