"""The printed card, and what one picture of it says about the camera that took it."""

import io
import math
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from pigstation.languages.text import gettext
from pigstation.vision.images.geometry import Image, shrink
from pigstation.vision.images.quality import is_too_dark

_PAGE_MM = 210, 279
"""As wide as A4, and as tall as Letter."""
_SQUARES, _SQUARE_MM, _MARKER_MM = (6, 8), 28, 21
_PIXELS_A_MM = 10
_WORDS = "Pigstation      100%      6 x 8 x 28 mm"
"""It reads the same in any language. The set-up page says how to print the card."""
_MIN_CORNERS = 10
_MAX_ERROR = 0.025
"""In squares. Corners that fit no better than this are not on one flat sheet."""
_MIN_TILT_FOR_A_LENS = 8
"""Seen from straight above, a wide lens that is near looks just like a long one that is far."""
_FIXED = (
    cv2.CALIB_USE_INTRINSIC_GUESS
    | cv2.CALIB_FIX_PRINCIPAL_POINT
    | cv2.CALIB_FIX_ASPECT_RATIO
    | cv2.CALIB_ZERO_TANGENT_DIST
    | cv2.CALIB_FIX_K2
    | cv2.CALIB_FIX_K3
)


class CardNotSeen(Exception):
    """The camera cannot be measured from this picture. Its text says why, for a person."""


@dataclass(frozen=True)
class Measured:
    """The angles are as in `Viewpoint`, for the picture with any mirroring undone."""

    tilt: float
    tilt_direction: float
    height_cm: float
    field_of_view: float
    mirrored: bool


def _board() -> cv2.aruco.CharucoBoard:
    markers = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    return cv2.aruco.CharucoBoard(_SQUARES, _SQUARE_MM, _MARKER_MM, markers)


def card_pdf() -> bytes:
    page = Pillow.new("1", (_PAGE_MM[0] * _PIXELS_A_MM, _PAGE_MM[1] * _PIXELS_A_MM), 1)
    width, height = (count * _SQUARE_MM * _PIXELS_A_MM for count in _SQUARES)
    left = (page.width - width) // 2
    page.paste(Pillow.fromarray(_board().generateImage((width, height))), (left, left))
    font = ImageFont.load_default(4 * _PIXELS_A_MM)
    ImageDraw.Draw(page).text((left, left + height + 8 * _PIXELS_A_MM), _WORDS, 0, font, spacing=16)
    page.save(file := io.BytesIO(), "PDF", resolution=25.4 * _PIXELS_A_MM, title="Calibration card")
    return file.getvalue()


def measure(picture: Image, field_of_view: float) -> Measured:
    """`field_of_view` is used if the picture cannot tell it. Raises `CardNotSeen`."""
    grey = cv2.cvtColor(shrink(picture, 2400), cv2.COLOR_BGR2GRAY)
    as_taken, flipped = (_corners(each) for each in (grey, cv2.flip(grey, 1)))
    mirrored = len(flipped[0]) > len(as_taken[0])
    on_card, in_picture, markers = flipped if mirrored else as_taken
    if len(on_card) < _MIN_CORNERS or min(len(set(on_card[:, axis])) for axis in (0, 1)) < 3:
        raise CardNotSeen(_why_not(picture, max(as_taken[2], flipped[2], markers)))
    size = grey.shape[1], grey.shape[0]
    assumed = max(size) / 2 / math.tan(math.radians(field_of_view / 2))
    up, height, focal, doubt = _fit(on_card, in_picture, size, assumed, _FIXED)
    seen = math.degrees(2 * math.atan(max(size) / 2 / abs(focal)))
    if doubt < 0.03 and _tilt_of(up) >= _MIN_TILT_FOR_A_LENS and 20 <= seen <= 130:
        field_of_view = seen
    else:
        fixed = _FIXED | cv2.CALIB_FIX_FOCAL_LENGTH
        up, height, _, _ = _fit(on_card, in_picture, size, assumed, fixed)
    tilt, direction = _tilt_of(up), math.degrees(math.atan2(up[0], -up[1]))
    if abs(direction) > 90:
        tilt, direction = -tilt, direction - math.copysign(180, direction)
    tilt, direction, field_of_view = (round(each, 1) for each in (tilt, direction, field_of_view))
    return Measured(tilt, direction, round(height / 10, 1), field_of_view, mirrored)


def _corners(grey: Image) -> tuple[Image, Image, int]:
    """The squares' corners on the card and in the picture, and how many markers were seen."""
    corners, numbers, markers, _ = cv2.aruco.CharucoDetector(board := _board()).detectBoard(grey)
    if numbers is None or not len(numbers):
        return np.empty((0, 3)), np.empty((0, 2)), len(markers)
    return (
        np.asarray(board.getChessboardCorners())[numbers.ravel().astype(int)],
        corners,
        len(markers),
    )


def _fit(
    on_card: Image, in_picture: Image, size: tuple[int, int], focal: float, flags: int
) -> tuple[Image, float, float, float]:
    """Returns four things: which way is up, as the camera sees it; its height in mm; its focal
    length; and the uncertainty of that length, as a fraction of it.
    """
    lens = np.array([[focal, 0, (size[0] - 1) / 2], [0, focal, (size[1] - 1) / 2], [0, 0, 1]])
    error, lens, _, turns, shifts, deviations, *_ = cv2.calibrateCameraExtended(
        [on_card], [in_picture], size, lens, np.zeros(5), flags=flags
    )
    on_picture, printed = (
        cv2.contourArea(cv2.convexHull(x)) for x in (in_picture, on_card[:, :2].copy())
    )
    if error > max(0.6, _MAX_ERROR * _SQUARE_MM * math.sqrt(on_picture / printed)):
        raise CardNotSeen(gettext("The card is not flat. Smooth it out on the mat, and try again."))
    up = -cv2.Rodrigues(turns[0])[0][:, 2]
    height = abs(float(up @ np.ravel(shifts[0])))
    return up, height, float(lens[0, 0]), float(deviations[:2].max() / abs(lens[0, 0]))


def _tilt_of(up: Image) -> float:
    return math.degrees(math.atan2(math.hypot(up[0], up[1]), -up[2]))


def _why_not(picture: Image, markers: int) -> str:
    if markers > 1:
        return gettext(
            "Too little of the card can be made out. Lay it in the middle of the picture, "
            "with nothing on it, and keep glare off it."
        )
    if is_too_dark(picture):
        return gettext("It is too dark to see the card. Switch on a light.")
    return gettext("The card cannot be seen. Lay it face up in the picture, and check the focus.")
