import math

import pytest

from pigstation.vision.images.geometry import Box
from pigstation.vision.images.viewpoint import Viewpoint

FRAME = Box(0, 0, 1000, 1000)


@pytest.mark.parametrize(("row", "off_vertical"), [(500, 20), (0, 50), (1000, -10)])
def test_a_tilted_camera_sees_the_far_side_at_a_greater_slant(row, off_vertical):
    lean = Viewpoint(tilt=20, field_of_view=60).lean_at((500, row), FRAME)
    assert lean == pytest.approx((0, -math.sin(math.radians(off_vertical))))


def test_marking_the_mat_does_not_change_the_angle_of_a_spot():
    marked = Viewpoint(Box(0.5, 0.2, 1, 0.8), tilt=10).lean_at((300, 100), Box(0, 0, 500, 600))
    assert marked == pytest.approx(Viewpoint(tilt=10).lean_at((800, 300), FRAME))


def test_with_no_tilt_the_angle_is_unknown():
    assert Viewpoint().lean_at((0, 0), FRAME) is None


@pytest.mark.parametrize(
    ("picture", "edge"), [(Box(0, 0, 1280, 720), (1280, 360)), (Box(0, 0, 720, 1280), (360, 1280))]
)
def test_the_field_of_view_is_along_the_longer_side(picture, edge):
    lean = Viewpoint(tilt=0, field_of_view=66).lean_at(edge, picture)
    assert math.degrees(math.asin(math.hypot(*lean))) == pytest.approx(33)
