"""Recordings in which no hand is ever seen. `tests/scenarios` has those with hands."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from pigstation.vision.images.frame import Frame
from pigstation.vision.tracking.table import Change
from pigstation.vision.tracking.watcher import Watcher
from tests.staging import flight, pair, still, toss
from tests.throws import DOT, FIVE, PIG_OUT, SIDER, TWENTY

LYING = pair(FIVE)
STEP = 0.05


@pytest.fixture
def watch(reader):
    def watch(*scenes):
        watcher, pictures = Watcher(reader), [picture for scene in scenes for picture in scene]
        rests = [watcher.see(Frame.of(n * STEP, picture)) for n, picture in enumerate(pictures)]
        return [rest for rest in rests if rest and rest.change is not Change.NOTHING]

    return watch


def told(rests):
    return [
        (
            rest.change.name,
            rest.reading.throw.label if rest.reading.throw else len(rest.reading.pigs),
        )
        for rest in rests
    ]


def test_one_score_a_toss_soon_after_the_pigs_rest(watch):
    before = still([]) + flight(LYING)
    rests = watch(before, still(LYING, 100))
    assert told(rests) == [("TOSS", "Trotter")]
    assert 0.2 < rests[0].time - len(before) * STEP <= 0.4


def test_pigs_that_are_there_at_the_start_were_not_tossed(watch):
    assert watch(still(LYING, 30)) == []


def test_a_toss_with_no_still_empty_mat_before_it(watch):
    assert told(watch(still(LYING), toss(pair(TWENTY, 500, 200)))) == [("TOSS", "Double Razorback")]


def test_two_like_throws_in_nearly_one_place(watch):
    again = pair(FIVE, 410, 285, turn=60)
    assert told(watch(still([]), toss(LYING), toss(again))) == [("TOSS", "Trotter")] * 2


def test_a_fall_revises_the_toss(watch):
    fallen = [replace(LYING[0], pose=DOT, x=LYING[0].x + 20), LYING[1]]
    rests = watch(still([]), toss(LYING), still(fallen))
    assert told(rests) == [("TOSS", "Trotter"), ("FALL", "Sider")]


def test_fidgeting_at_the_edge_of_the_view_does_not_stop_a_score(watch):
    scene = [picture.copy() for picture in flight(pair(PIG_OUT)) + still(pair(PIG_OUT), 90)]
    for number, picture in enumerate(scene):
        picture[:60, : 40 + 25 * (number % 3)] = 230
    assert told(watch(still([]), scene)) == [("TOSS", "Pig Out")]


def test_noise_and_flicker_are_not_motion(reader):
    watcher, rng, (lying,) = Watcher(reader), np.random.default_rng(0), still(pair(SIDER), 1)
    rests = []
    for number in range(15):
        picture = lying * (1 + 0.1 * (number < 5 and number % 2)) + rng.normal(0, 6, lying.shape)
        rests.append(watcher.see(Frame.of(number * STEP, cv2.convertScaleAbs(picture))))
    assert rests[1:] == [None] * 14
