"""What scenes are drawn from: pigs, surfaces, hands and clutter."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from pigstation.engine import Pose
from pigstation.models.training import hands
from pigstation.models.training.photos import labelled_photos
from pigstation.station.cameras.virtual.mat import VirtualMat

WIDTH, HEIGHT = 1280, 720
PIG = 68
"""Pixels from snout to tail. In a thumbnail that is 17, as under a station's camera."""
MARGIN = 120
"""Surfaces reach this far past the frame, so that the camera can be knocked."""
SURFACES = "felt", "wood", "cloth", "grey", "slate"
GRIPS = {
    "open": (0.1, 0.05, 0.05, 0.05, 0.05),
    "cupped": (0.3, 0.3, 0.3, 0.3, 0.3),
    "closed": (0.8, 0.9, 0.9, 0.9, 0.9),
    "pointing": (0.8, 0, 0.9, 0.9, 0.9),
}


@cache
def rendered_pigs():
    """Cut-outs of each pose, with a pig about 80 pixels long in the middle of each."""
    return VirtualMat().pictures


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
    return np.dstack([patch * body[..., None], (body + shadow * (1 - body)) * 255]).astype(np.uint8)


@cache
def drawn_hands():
    """For each skin tone, a hand in each grip."""
    rng = np.random.default_rng(1)
    shapes = {grip: hands.drawn_hand(rng, curls, np.full(3, 200)) for grip, curls in GRIPS.items()}
    tints = (np.diag([*np.divide(skin, 200), 1]) for skin in hands.SKINS)
    return [{grip: cv2.transform(hand, tint) for grip, hand in shapes.items()} for tint in tints]


def real_hands(folder):
    """The same, cut from photos that were not trained on. A photo has to serve for any grip."""
    return [dict.fromkeys(GRIPS, hand) for hand in hands.photographed_hands(folder)]


class Arm:
    """One player's arm: its pictures, its size, and the side of the table that it comes from."""

    def __init__(self, grips, rng, *, seat=None):
        sleeve = np.full((8, 8, 3), rng.uniform(10, 220, 3)) if rng.random() < 0.5 else None
        seed = rng.integers(2**32)
        self.pictures = {
            grip: hands.with_arm(hand, np.random.default_rng(seed), sleeve)
            for grip, hand in grips.items()
        }
        self.scale = PIG * rng.uniform(2.9, 4) / hands.PALM_WIDTH
        self.turn = rng.choice((0, 0, 90, 180, 270)) + rng.normal(0, 12) if seat is None else seat
        self.forwards = -np.array([np.sin(np.radians(self.turn)), np.cos(np.radians(self.turn))])

    def fingertip(self, grip):
        """From the palm, in pixels."""
        row, column = np.argwhere(self.pictures[grip][..., 3] > 200)[0]
        across, along = np.array([column - hands.PALM[0], hands.PALM[1] - row]) * self.scale
        return along * self.forwards + across * np.array([-self.forwards[1], self.forwards[0]])

    def out_of_view(self, place):
        """Where the palm is once it has been drawn back from `place`."""
        place = np.array(place, float)
        while np.all((place > 0) & (place < (WIDTH, HEIGHT))):
            place -= 20 * self.forwards
        return place - self.forwards * (hands.PALM[1] * self.scale + PIG)


@cache
def surface(name):
    rng, shape = np.random.default_rng(len(name)), (HEIGHT + 2 * MARGIN, WIDTH + 2 * MARGIN)

    def mottle(rows, columns):
        return cv2.resize(rng.normal(0, 1, (rows, columns)), shape[::-1], None, 0, 0, 2)

    colour, light = {
        "felt": ((88, 118, 46), 0.02 * mottle(400, 700) + 0.015 * mottle(3, 4)),
        "wood": ((95, 135, 175), 0.06 * mottle(150, 7) + 0.07 * mottle(22, 3)),
        "grey": ((150, 150, 145), 0.03 * mottle(12, 160) + 0.04 * mottle(3, 3)),
        "slate": ((62, 55, 50), 0.08 * mottle(200, 300) + 0.08 * mottle(8, 10)),
        "cloth": ((150, 105, 80), 0.12 * np.sign(mottle(9, 14))),
    }[name]
    picture = cv2.convertScaleAbs((1 + light)[..., None] * colour)
    if name == "felt":  # A mat, with the table showing beside it.
        picture[:, : MARGIN + 50] = 70, 90, 120
    return picture


@dataclass(frozen=True)
class Hand:
    """Its place is that of its palm, and its height is in pig lengths."""

    x: float
    y: float
    arm: Arm
    grip: str = "open"
    height: float = 1.5
    is_only_a_shadow: bool = False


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
