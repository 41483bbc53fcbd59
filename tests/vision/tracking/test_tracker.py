"""Recordings in which no hand is ever seen. `tests/integration` has those with hands."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from pigstation.vision.images.frame import Frame
from pigstation.vision.recognition.reading import Doubt
from pigstation.vision.tracking.landing import Movement
from pigstation.vision.tracking.tracker import Tracker
from tests.support.staging import flight, pair, still, toss
from tests.support.throws import DOT, FIVE, PIG_OUT, SIDER, TWENTY

LYING = pair(FIVE)
STEP = 0.05


@pytest.fixture
def watch(reader):
    def watch(*scenes):
        """A picture that is None never arrives."""
        tracker, pictures = Tracker(reader), [picture for scene in scenes for picture in scene]
        frames = (Frame.of(n * STEP, x) for n, x in enumerate(pictures) if x is not None)
        landings = [tracker.see(frame) for frame in frames]
        return [
            landing for landing in landings if landing and landing.change is not Movement.NOTHING
        ]

    return watch


def told(landings):
    return [
        (
            landing.change.name,
            landing.reading.throw.label if landing.reading.throw else len(landing.reading.pigs),
        )
        for landing in landings
    ]


def test_one_score_a_toss_soon_after_the_pigs_stop(watch):
    before = still([]) + flight(LYING)
    landings = watch(before, still(LYING, 100))
    assert told(landings) == [("TOSS", "Trotter")]
    assert 0.2 < landings[0].time - len(before) * STEP <= 0.4


def test_pigs_that_are_there_at_the_start_were_not_tossed(watch):
    assert watch(still(LYING, 30)) == []


def test_a_toss_with_no_still_empty_mat_before_it(watch):
    assert told(watch(still(LYING), toss(pair(TWENTY, 500, 200)))) == [("TOSS", "Double Razorback")]


def test_two_like_throws_in_nearly_one_place(watch):
    again = pair(FIVE, 410, 285, turn=60)
    assert told(watch(still([]), toss(LYING), toss(again))) == [("TOSS", "Trotter")] * 2


def test_a_fall_revises_the_toss(watch):
    fallen = [replace(LYING[0], pose=DOT, x=LYING[0].x + 20), LYING[1]]
    landings = watch(still([]), toss(LYING), still(fallen))
    assert told(landings) == [("TOSS", "Trotter"), ("FALL", "Sider")]


def test_fidgeting_at_the_edge_of_the_view_does_not_stop_a_score(watch):
    scene = [picture.copy() for picture in flight(pair(PIG_OUT)) + still(pair(PIG_OUT), 90)]
    for number, picture in enumerate(scene):
        picture[:60, : 40 + 25 * (number % 3)] = 230
    assert told(watch(still([]), scene)) == [("TOSS", "Pig Out")]


def test_noise_and_flicker_are_not_motion(reader):
    tracker, rng, (lying,) = Tracker(reader), np.random.default_rng(0), still(pair(SIDER), 1)
    landings = []
    for number in range(15):
        picture = lying * (1 + 0.1 * (number < 5 and number % 2)) + rng.normal(0, 6, lying.shape)
        landings.append(tracker.see(Frame.of(number * STEP, cv2.convertScaleAbs(picture))))
    assert landings[1:] == [None] * 14


def test_the_same_throw_over_again_scores_again_once_the_mat_has_been_bare(watch):
    assert told(watch(still([]), toss(LYING), still([]), toss(LYING))) == [("TOSS", "Trotter")] * 2


def test_pigs_that_slide_as_one_with_no_hand_were_bumped(watch):
    slide = [still(pair(FIVE, 400 + 20 * step), 1)[0] for step in range(10)]
    assert told(watch(still(LYING), slide, still(pair(FIVE, 600)))) == [("BUMPED", "Trotter")]


def test_each_change_of_state_and_each_verdict_has_a_reason(reader):
    tracker, decisions = Tracker(reader), []
    for number, picture in enumerate(still([]) + toss(LYING)):
        tracker.see(Frame.of(number * STEP, picture))
        decisions += tracker.decisions
    names = [decision.name for decision in decisions]
    assert names[:2] == ["Ready", "Pigs moving"]
    assert names[-2:] == ["Toss, Trotter", "Ready"]
    assert "flew" in decisions[-2].reason
    assert all(decision.reason for decision in decisions)


def missing(seconds):
    return [None] * round(seconds / STEP)


@pytest.mark.parametrize("before", [[], pair(TWENTY, 500, 200)], ids=["bare", "pigs"])
@pytest.mark.parametrize("seconds", [0.4, 1.2, 6])
@pytest.mark.parametrize("gap", ["missing", "frozen"])
def test_pigs_that_lie_somewhere_new_after_a_gap_are_a_question(watch, before, seconds, gap):
    between = missing(seconds) if gap == "missing" else still(before, round(seconds / STEP))
    (landing,) = watch(still(before), between, still(LYING, 40))
    assert told([landing]) == [("TOSS", "Trotter")]
    assert landing.reading.doubt is Doubt.TOSS


def test_a_gap_in_which_nothing_happened_is_nothing(watch):
    assert watch(still(LYING), missing(2), still(LYING)) == []


def test_flight_that_is_seen_after_a_gap_scores(watch):
    (landing,) = watch(still([]), missing(1), toss(LYING))
    assert landing.reading.sure


def turned(degrees, shift=(0, 0)):
    def turn(picture):
        move = cv2.getRotationMatrix2D(np.divide(picture.shape[1::-1], 2) - 0.5, degrees, 1)
        move[:, 2] += shift
        return cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)

    return turn


@pytest.mark.parametrize(
    "turn",
    [turned(180), turned(90), turned(35), turned(0, (160, 90)), np.fliplr, np.rot90],
    ids=["half", "quarter", "askew", "shifted", "flipped", "upright"],
)
@pytest.mark.parametrize("seconds", [0, 0.6])
def test_nothing_was_thrown_if_the_whole_picture_turned_or_moved(watch, turn, seconds):
    after = [np.ascontiguousarray(turn(picture)) for picture in still(LYING, 40)]
    landings = watch(still([]), toss(LYING), still(LYING, 50), missing(seconds), after)
    assert [landing.change for landing in landings].count(Movement.TOSS) == 1


@pytest.mark.parametrize(("seconds", "doubt"), [(0.7, None), (3, Doubt.BLURRED)])
def test_a_blurred_landing_gets_a_second_to_sharpen(watch, seconds, doubt):
    before, count = still([]) + flight(LYING), round(seconds / STEP)
    blurred = [cv2.GaussianBlur(still(LYING, 1)[0], (0, 0), 4)] * count
    (landing,) = watch(before, blurred, still(LYING, 30))
    assert landing.reading.doubt is doubt
    assert landing.time - len(before) * STEP == pytest.approx(min(seconds, 1), abs=0.3)
