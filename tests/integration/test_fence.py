"""Tosses inside the printed fence, as its own camera would see them. These are renders."""

import cv2
import pytest

from pigstation.station.cameras.virtual.tumble import Sprite
from tests.support import stand
from tests.support.scenes import props
from tests.support.scenes.player import ScenePlayer
from tests.support.scenes.props import HEIGHT, MARGIN, PIG, WIDTH
from tests.support.throws import DOT, RAZORBACK, SNOUTER, TROTTER

pytestmark = pytest.mark.slow


@pytest.fixture
def table(rig, monkeypatch):
    view = stand.camera_view(props.surface("felt")[-HEIGHT:, -WIDTH:])
    padded = cv2.copyMakeBorder(view, *[MARGIN] * 4, cv2.BORDER_REPLICATE)
    monkeypatch.setattr(props, "surface", lambda name: padded)
    return ScenePlayer(rig.start(), surface="fenced").wait(0.5)


@pytest.mark.parametrize(("across", "down"), [(-1, -1), (-1, 1), (1, -1), (1, 1)])
def test_pigs_score_in_a_corner_and_against_a_wall(rig, table, across, down):
    at = stand.sizes()
    x, y = stand.in_picture((at.reach + down * at.mat[0] / 2, across * at.mat[1] / 2, 0), WIDTH)
    assert (rig.notice, rig.state["station"]["camera_advice"]) == (None, None)
    table.change_player(seat=90 * (1 + down))
    for poses in ((TROTTER, RAZORBACK), (SNOUTER, DOT)):
        if table.scene.pigs:
            table.scoop().wait(0.3)
        places = (
            (x - across * PIG / 2, y - down * PIG / 2),
            (x - across * 5 * PIG, y - down * PIG / 2),
        )
        table.throw(
            [Sprite(pose, *place) for pose, place in zip(poses, places, strict=True)]
        ).wait()
        assert rig.question is None
    assert rig.standing == ([0, 0], 0, 20)
