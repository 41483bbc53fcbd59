from dataclasses import replace

import cv2
import numpy as np
import pytest

from pigstation.engine import Contact, Pose, Throw
from pigstation.station.cameras.virtual.tumble import Sprite
from pigstation.vision.recognition.reading import Doubt
from tests.support.staging import mat, pair, with_hand
from tests.support.throws import DOT, FIVE, PIG_OUT, PLAIN, SIDER, TEN, TROTTER


@pytest.mark.parametrize("pose", Pose)
def test_names_each_pose_and_boxes_its_pig(reader, pose):
    pigs = pair(throw := Throw((pose, DOT)))
    reading = reader.read(mat().draw(pigs))
    assert reading.throw == throw
    for read, drawn in zip(reading.pigs, pigs, strict=True):
        assert read.box.centre == pytest.approx((drawn.x, drawn.y), abs=10)


@pytest.mark.parametrize("zoom", [0.6, 2, 10])
def test_reads_a_photo_of_any_size(reader, zoom):
    close = mat().draw(pair(FIVE))[170:350, 330:660]
    assert reader.read(cv2.resize(close, None, fx=zoom, fy=zoom)).throw == FIVE


def test_finds_pigs_that_are_greyer_than_their_table(reader):
    picture = mat().draw(pair(FIVE))
    grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    is_pig = picture[..., 2:] > picture[..., 1:2]
    pink_table = cv2.transform(grey, np.diag((1.1, 1.2, 2.0)))
    reading = reader.read(np.where(is_pig, cv2.addWeighted(grey, 0.8, picture, 0.2, 0), pink_table))
    assert reading.throw == FIVE


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (576, 1024)])
def test_no_pigs_is_no_throw(reader, shape):
    reading = reader.read(with_hand(mat().draw([]), 500, 300)[: shape[0], : shape[1]])
    assert reading.as_json() == {
        "pigs": [],
        "contact": None,
        "throw": None,
        "points": None,
        "sure": False,
    }


@pytest.mark.parametrize("count", [1, 3])
def test_only_two_pigs_make_a_throw(reader, count):
    reading = reader.read(mat().draw([Sprite(TROTTER, 200 + 200 * n, 300) for n in range(count)]))
    assert len(reading.pigs) == count
    assert reading.throw is None
    assert not reading.sure


def test_contact_goes_by_the_gap(reader):
    first, second = pair(FIVE)
    second = replace(second, y=first.y)
    while mat().overlap(first, second) < 15:
        second = replace(second, x=second.x - 2)
    touching = reader.read(mat().draw([first, second]))
    assert touching.contact == Contact.TOUCHING
    assert not touching.sure
    assert first.x < touching.nearest.centre[0] < second.x
    apart = reader.read(mat().draw([first, replace(second, x=second.x + 24)]))
    assert apart.contact == Contact.APART
    assert apart.surely_apart


def test_a_pig_cut_by_the_edge_is_never_sure(reader):
    reading = reader.read(mat().draw(pair(FIVE, 18)))
    assert reading.pigs
    assert not reading.sure


def test_a_hidden_or_blurred_pig_is_never_sure(reader):
    picture = mat().draw(pair(FIVE))
    fingered = with_hand(picture, 415, 295, radius=25)
    assert reader.read(fingered).pigs[0].doubt is Doubt.HIDDEN
    assert reader.read(cv2.GaussianBlur(picture, (0, 0), 3.6)).doubt is Doubt.BLURRED


@pytest.mark.parametrize("throw", [PIG_OUT, SIDER, Throw((PLAIN, PLAIN)), TEN])
def test_a_mirrored_picture_reads_the_same(reader, throw):
    assert reader.read(cv2.flip(mat().draw(pair(throw)), 1)).throw.same_as(throw)


def station_frame(picture):
    """With the pigs the size that a Pi's camera sees them."""
    return cv2.resize(picture, None, fx=1.7, fy=1.7)


@pytest.mark.parametrize("frame", [np.copy, station_frame])
def test_a_dark_third_pig_is_not_missed(reader, frame):
    pigs, dark = pair(FIVE), Sprite(TROTTER, 800, 420)
    without, lit = mat().draw(pigs), mat().draw([*pigs, dark])
    is_pig = lit[..., 2:] > without[..., 2:] + 15
    assert len(reader.read(frame(np.where(is_pig, lit // 2, lit))).pigs) == 3


@pytest.mark.parametrize("zoom", [0.7, 1.7, 6])
def test_a_large_frame_is_read_whatever_the_size_of_its_pigs(reader, zoom):
    close = cv2.resize(mat().draw(pair(FIVE))[170:350, 330:660], None, fx=zoom, fy=zoom)
    below, beside = 1296 - len(close), 2304 - close.shape[1]
    frame = cv2.copyMakeBorder(close, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    assert reader.read(frame).throw == FIVE


@pytest.mark.parametrize("faded", [0.5, 0.8, 1])
@pytest.mark.parametrize("other", [[], [Sprite(PLAIN, 620, 260)]])
def test_a_faded_dot_is_read_or_asked_about(reader, faded, other):
    picture = mat().draw([Sprite(DOT, 400, 280), *other])
    dot = np.zeros(picture.shape[:2], np.uint8)
    dot[265:295, 385:415] = picture[265:295, 385:415].max(axis=2) < 80
    assert dot.any()
    without = cv2.inpaint(picture, cv2.dilate(dot, np.ones((5, 5))), 3, cv2.INPAINT_TELEA)
    pig = reader.read(cv2.addWeighted(picture, 1 - faded, without, faded, 0)).pigs[0]
    assert pig.pose is DOT or (pig.doubt is Doubt.POSE and not other)
