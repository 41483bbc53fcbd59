"""Learning the camera's angle, from made-up evidence with no models."""

import numpy as np
import pytest

from pigstation.engine import Pose
from pigstation.vision.images.geometry import Box
from pigstation.vision.images.viewpoint import Viewpoint
from pigstation.vision.recognition.angle import CameraAngle, PoseEvidence

PICTURE = Box(0, 0, 1600, 900)
TROTTER, SNOUTER = map(list(Pose).index, (Pose.TROTTER, Pose.SNOUTER))


def pig(place, leans):
    """It is equally likely to be in each of those poses, and each implies that lean."""
    chances, implied = np.full((2, 6), 1e-6), np.full((2, 6, 3), np.log(0.06))
    for pose, lean in leans.items():
        chances[0, pose], implied[:, pose, :2] = 1 / len(leans), lean
    return PoseEvidence(place, chances, implied)


def after_tosses(angle, tilt, count):
    rng = np.random.default_rng(0)
    for places in rng.uniform((300, 200), (1300, 700), (count, 2, 2)):
        leans = (Viewpoint(tilt=tilt).lean_at(x, PICTURE) + rng.normal(0, 0.05, 2) for x in places)
        angle = angle.read(
            [pig(x, {TROTTER: y}) for x, y in zip(places, leans, strict=True)], PICTURE
        )[1]
    return angle


UNKNOWN = CameraAngle.of(Viewpoint())
EITHER = pig((800, 450), {TROTTER: (0, 0), SNOUTER: (0, -0.7)})
"""A Trotter if the camera looks straight down, and a Snouter if it is tilted by 45 degrees."""


@pytest.mark.parametrize("tilt", [0, 20, 45, 60])
def test_three_tosses_give_the_tilt(tilt):
    assert after_tosses(UNKNOWN, tilt, 3).tilt == pytest.approx(tilt, abs=6)


@pytest.mark.parametrize(("tilt", "pose"), [(0, TROTTER), (45, SNOUTER)])
def test_the_angle_settles_a_pose_that_one_crop_leaves_open(tilt, pose):
    assert UNKNOWN.read([EITHER], PICTURE)[0][0].max() < 0.7
    for angle in (after_tosses(UNKNOWN, tilt, 3), CameraAngle.of(Viewpoint(tilt=tilt))):
        assert angle.read([EITHER], PICTURE)[0][0][pose] > 0.95


def test_so_does_the_other_pig_of_the_pair():
    partner = pig((900, 450), {TROTTER: (0.03, -0.7)})
    assert UNKNOWN.read([EITHER, partner], PICTURE)[0][0][SNOUTER] > 0.85


@pytest.mark.parametrize("start", [after_tosses(UNKNOWN, 0, 30), CameraAngle.of(Viewpoint(tilt=0))])
def test_a_camera_that_is_moved_unseen_is_learnt_again_even_if_it_was_set_up(start):
    assert after_tosses(start, 45, 2).read([EITHER], PICTURE)[0][0][SNOUTER] > 0.95


def test_leans_that_never_agree_are_not_gone_by():
    angle = UNKNOWN
    for leans in np.random.default_rng(0).uniform(-0.65, 0.65, (10, 2, 2)):
        angle = angle.read([pig((800, 450), {TROTTER: lean}) for lean in leans], PICTURE)[1]
    assert angle.read([EITHER], PICTURE)[0][0].max() < 0.8
