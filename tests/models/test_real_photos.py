"""Floors under the shipped models' results on real photos."""

import cv2
import pytest

from pigstation.models.training.measuring import real_results
from pigstation.models.training.scoring import by_pose_odds
from pigstation.vision.images.photos import load_photo, photos_in


@pytest.fixture(scope="module")
def results(reader, real_data):
    return list(real_results(reader, real_data / "pigs"))


@pytest.mark.parametrize(
    ("groups", "count", "floor"),
    [(["check/above-b"], 61, 0.95), (["check/wood", "check/foam"], 62, 0.93)],
)
def test_pigs_right_counting_missed_and_extra_as_wrong(results, groups, count, floor):
    pigs = [pig for result in results if result.group in groups for pig in result.pigs]
    assert len(pigs) >= count
    assert sum(pig.right for pig in pigs) / len(pigs) >= floor


def test_it_is_seldom_unsure_and_almost_never_sure_and_wrong(results):
    above = [pig for result in results if result.group == "check/above-b" for pig in result.pigs]
    assert by_pose_odds(above, lambda pig: pig.sure) >= 0.9
    assert sum(pig.sure and not pig.right for result in results for pig in result.pigs) <= 1
    assert [each.name for each in results if each.sure and each.throw_right is False] == []


def test_pigs_in_contact_are_never_a_sure_score(results):
    assert [result.sure for result in results if result.group == "in contact"] == [False] * 3


def test_mirrored_photos_read_nearly_as_well_and_are_never_sure_and_wrong(
    reader, real_data, results
):
    mirrored = real_results(reader, real_data / "pigs", seen="mirrored")
    plain, pigs = ([pig for each in read for pig in each.pigs] for read in (results, mirrored))
    assert sum(pig.right for pig in pigs) >= sum(pig.right for pig in plain) - 2
    assert [pig for pig in pigs if pig.sure and not pig.right] == []


def test_a_hand_is_not_a_pig(reader, real_data):
    photos = photos_in(real_data / "hands/check")
    assert len(photos) > 100
    assert sum(bool(reader.read(load_photo(path)).pigs) for path in photos) <= 1


def test_a_pig_with_a_long_shadow_is_framed_whole_in_every_frame(reader, real_data):
    video = cv2.VideoCapture(str(real_data / "pigs/check/toss.mp4"))
    at_rest = [video.read()[1] for _ in range(125)][72:]
    assert [number for number, frame in enumerate(at_rest) if not reader.read(frame).sure] == []
