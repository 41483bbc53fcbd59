import time
from concurrent.futures import ThreadPoolExecutor

import cv2
import pytest

from pigstation.station.cameras.setups import Setup
from pigstation.station.errors import Refusal
from tests.support.card_view import card_view
from tests.support.staging import pair, still, with_hand
from tests.support.throws import FIVE


@pytest.fixture
def mirrored_card(rig):
    rig.show(picture := cv2.flip(card_view(20, 30), 1))
    return picture


@pytest.fixture
def measure(rig):
    """Starts to measure the camera on another thread, as a request from the page does."""
    with ThreadPoolExecutor() as pool:
        yield lambda: pool.submit(rig.station.camera_adjuster.calibrate)


def setup_after(measurements, rig, picture):
    while not all(each.done() for each in measurements):
        rig.show(picture)
    for each in measurements:
        each.result()
    return rig.station.camera_adjuster.describe()["setup"]


def test_two_devices_that_measure_at_once_both_find_the_mirroring(rig, mirrored_card, measure):
    setup = setup_after([measure(), measure()], rig, mirrored_card)
    assert setup["mirrored"]
    assert setup["tilt_direction"] == pytest.approx(30, abs=3)


def test_a_frame_from_before_the_mirroring_was_known_is_not_measured(
    rig, mirrored_card, measure, monkeypatch
):
    tracker, measurements = rig.station.camera_worker._tracker, []

    def see_slowly(frame):
        monkeypatch.undo()
        rig.station.camera_adjuster.set_up(Setup(mirrored=True))
        measurements.append(measure())
        time.sleep(0.2)
        return tracker.see(frame)

    monkeypatch.setattr(tracker, "see", see_slowly)
    rig.show(mirrored_card)
    setup = setup_after(measurements, rig, mirrored_card)
    assert setup["mirrored"]
    assert setup["tilt_direction"] == pytest.approx(30, abs=3)


def test_a_silent_camera_cannot_be_measured(rig, mirrored_card):
    rig.wait(3)
    with pytest.raises(Refusal, match="stopped sending pictures"):
        rig.station.camera_adjuster.calibrate()


def test_a_wider_lens_means_that_the_card_was_nearer(rig):
    rig.station.camera_adjuster.set_up(Setup(field_of_view=60, height_cm=40))
    rig.station.camera_adjuster.set_up(Setup(field_of_view=90, height_cm=40))
    assert rig.station.camera_adjuster.describe()["setup"]["height_cm"] == 23.1


def test_the_pigs_boxes_go_while_a_hand_takes_them_away(rig):
    def boxes():
        return (rig.station.camera_adjuster.describe()["reading"] or {}).get("pigs", [])

    rig.show(still(pair(FIVE))[0], 1)
    assert len(boxes()) == 2
    for step in range(20):
        rig.show(with_hand(still([])[0], 500, 300 + 12 * step))
    assert boxes() == []


@pytest.mark.parametrize("has_stand", [False, True])
def test_a_stand_in_the_picture_is_pointed_out(rig, has_stand):
    (picture := still(pair(FIVE))[0].copy())[:, : 90 * has_stand] = (30, 200, 240)
    rig.show(picture, 1)
    advice = " ".join(rig.station.camera_adjuster.describe()["advice"])
    assert ("in view at the left" in advice) == has_stand
