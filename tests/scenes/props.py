"""What scenes are drawn from: pigs, surfaces, hands and clutter."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from pigstation.engine import Pose
from pigstation.models.training.photos import labelled_photos
from pigstation.station.cameras.virtual import Mat

WIDTH, HEIGHT = 1280, 720
PIG = 68
"""Pixels from snout to tail. In a thumbnail that is 17, as under a station's camera."""
MARGIN = 120
"""Surfaces reach this far past the frame, so that the camera can be knocked."""
SKINS = (120, 150, 205), (150, 175, 225), (60, 85, 130), (140, 70, 40)
"""The last is a blue sleeve."""


@cache
def rendered_pigs():
    """BGRA pictures of each pose, with a pig about 80 pixels long in the middle of each."""
    return Mat().pictures


def real_pigs(photos):
    """The same, cut from real photos that were not trained on."""
    pictures = {pose: [] for pose in Pose}
    for photo in labelled_photos(photos, "check/above-b/"):
        (pig,) = photo.pigs
        if len(pictures[pig.pose]) < 3:
            pictures[pig.pose].append(_cut_out(cv2.imread(str(photo.path)), pig.box))
    return pictures


def _cut_out(photo, box):
    zoom, (x, y) = 80 / box.size, box.centre
    move = np.array([[zoom, 0, 64 - x * zoom], [0, zoom, 64 - y * zoom]])
    soft = cv2.GaussianBlur(photo, (0, 0), max(0.3, 0.4 / zoom))
    patch = cv2.warpAffine(soft, move, (128, 128), borderMode=cv2.BORDER_REPLICATE)
    mask = np.zeros((128, 128), np.uint8)
    cv2.setRNGSeed(0)
    cv2.grabCut(patch, mask, (20, 20, 88, 88), None, None, 4, cv2.GC_INIT_WITH_RECT)
    body = cv2.GaussianBlur((mask % 2).astype(np.float32), (0, 0), 0.7)
    shadow = 0.35 * cv2.GaussianBlur(np.roll(body, (5, 3), (0, 1)), (0, 0), 4)
    alpha = body + shadow * (1 - body)
    colour = patch * (body / np.maximum(alpha, 1e-3))[..., None]
    return np.dstack([colour, alpha * 255]).astype(np.uint8)


@cache
def surface(name):
    rng, shape = np.random.default_rng(len(name)), (HEIGHT + 2 * MARGIN, WIDTH + 2 * MARGIN)

    def mottle(rows, columns):
        return cv2.resize(rng.normal(0, 1, (rows, columns)), shape[::-1], None, 0, 0, 2)

    colour, light = {
        "felt": ((88, 118, 46), 0.02 * mottle(400, 700) + 0.015 * mottle(3, 4)),
        "wood": ((95, 135, 175), 0.06 * mottle(150, 7) + 0.07 * mottle(22, 3)),
        "cloth": ((150, 105, 80), 0.12 * np.sign(mottle(9, 14))),
    }[name]
    picture = cv2.convertScaleAbs((1 + light)[..., None] * colour)
    if name == "felt":  # A mat, with the table showing beside it.
        picture[:, : MARGIN + 50] = 70, 90, 120
    return picture


@dataclass(frozen=True)
class Piece:
    """A pig, somewhere."""

    pose: Pose
    x: float
    y: float
    turn: float = 0
    view: int = 0
    height: float = 0


def draw_pig(picture, pictures, piece):
    sprite = pictures[piece.pose][piece.view % len(pictures[piece.pose])]
    left, top = (max(0, int(at) - 100) for at in (piece.x, piece.y))
    area = picture[top : top + 200, left : left + 200]
    if area.size:
        move = cv2.getRotationMatrix2D((64, 64), piece.turn, PIG / 80 * (1 + piece.height))
        move[:, 2] += piece.x - 64 - left, piece.y - 64 - top
        layer = cv2.warpAffine(sprite, move, area.shape[1::-1])
        alpha = layer[..., 3].astype(np.float32) / 255
        area[:] = cv2.blendLinear(layer[..., :3].copy(), area, alpha, 1 - alpha)


@dataclass(frozen=True)
class Hand:
    """It reaches in from the bottom of the frame. With no `skin` it is only a shadow."""

    x: float
    y: float
    skin: tuple | None = SKINS[0]
    finger: bool = False
    """One finger, with its tip at this place. Otherwise the palm is."""


def _limbs(hand):
    x, y = hand.x, hand.y + hand.finger * 300
    limbs = [((x, y + 60), (x + 90, 3 * HEIGHT), 190), ((x - 20, y), (x + 20, y + 30), 250)]
    reaches = (0, 300, 0, 0) if hand.finger else (200, 240, 230, 190)
    for across, reach in zip(
        (-85, 0, 55, 105) if hand.finger else (-85, -28, 28, 85), reaches, strict=True
    ):
        limbs.append(((x + across, y), (x + 1.2 * across, y - reach), 52))
    return [(np.int32(start), np.int32(end), width) for start, end, width in limbs]


def draw_hand(picture, hand):
    shade = np.full((len(picture) // 8, picture.shape[1] // 8, 3), 255, np.uint8)
    for start, end, width in _limbs(hand):
        cv2.line(shade, (start + 30) // 8, (end + 30) // 8, (185,) * 3, width // 8)
    shade = cv2.resize(cv2.blur(shade, (5, 5)), picture.shape[1::-1])
    cv2.multiply(picture, shade, picture, 1 / 255)
    for share, light in ((1, 0.8), (0.8, 0.92), (0.5, 1)) if hand.skin else ():
        for start, end, width in _limbs(hand):
            cv2.line(picture, start, end, [c * light for c in hand.skin], int(width * share))


@dataclass(frozen=True)
class Thing:
    kind: str
    x: float
    y: float


THINGS = "pencil", "coin", "crisp", "die"


def draw_thing(picture, thing):
    at = np.int32((thing.x, thing.y))
    match thing.kind:
        case "pencil":
            half = np.int32((190, 20))
            cv2.line(picture, at - half, at + half, (40, 190, 235), 22, cv2.LINE_AA)
            cv2.line(picture, at + half * 5 // 6, at + half, (170, 160, 240), 22, cv2.LINE_AA)
        case "coin":
            cv2.circle(picture, at, 36, (70, 105, 160), -1, cv2.LINE_AA)
            cv2.circle(picture, at, 29, (90, 135, 195), 3, cv2.LINE_AA)
        case "crisp":
            cv2.ellipse(picture, at, (60, 40), 25, 0, 360, (120, 195, 230), -1, cv2.LINE_AA)
            cv2.ellipse(picture, at + 8, (36, 20), 35, 0, 200, (95, 165, 210), 7, cv2.LINE_AA)
        case "die":
            cv2.rectangle(picture, at - 25, at + 25, (228, 232, 235), -1)
            for step in (-13, 0, 13):
                cv2.circle(picture, at + step, 5, (25, 25, 25), -1, cv2.LINE_AA)
