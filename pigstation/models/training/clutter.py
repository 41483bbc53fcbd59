"""Things on a table that are not pigs: hands, pencils, coins, dice, crisps and print."""

import colorsys
import string

import cv2
import numpy as np

from pigstation.models.training.skeleton import Floats
from pigstation.models.training.surfaces import any_colour
from pigstation.vision.images.geometry import Image

_THINGS = "pencil", "coin", "die", "crisp", "crisp", "card", "print", "print"


def _skin(rng: np.random.Generator) -> Floats:
    rgb = colorsys.hsv_to_rgb(
        rng.normal(0.05, 0.025) % 1, rng.uniform(0.15, 0.6), rng.uniform(0.4, 1)
    )
    return np.array(rgb[::-1]) * 255


def _stroke(picture: Image, start: Floats, end: Floats, width: float, ink: Floats | int) -> None:
    ends = [(int(x), int(y)) for x, y in (start, end)]
    colour = np.broadcast_to(ink, 3).tolist()
    cv2.line(picture, ends[0], ends[1], colour, max(1, round(width)), cv2.LINE_AA)


def _lay_down(
    picture: Image, shape: Image, colour: Floats, size: float, rng: np.random.Generator
) -> None:
    """Paints `shape` as a rounded solid with a shadow."""
    light = rng.normal(0, 1, 2)
    blur = (2 * int(size * rng.uniform(0.02, 0.12)) + 3,) * 2
    cover = shape.astype(np.float32) / 255
    dome = cv2.blur(cv2.blur(cover, blur), blur)
    shift = np.column_stack([np.eye(2), light * size * 0.07])
    behind = cv2.warpAffine(dome, shift, shape.shape[::-1])
    table = (1 - cover) * (1 - rng.uniform(0.1, 0.6) * behind)
    lit = cover * (0.45 + 0.55 * dome + 0.3 * (dome - behind))
    solid = cv2.merge([lit * float(channel) for channel in colour])
    picture[:] = cv2.convertScaleAbs(picture * cv2.merge([table] * 3) + solid)


def add_clutter(
    picture: Image, at: Floats, size: float, rng: np.random.Generator, *, hands: bool = True
) -> None:
    """Draws one thing near `at`, to the scale of a pig `size` pixels long."""
    heading = rng.uniform(0, 2 * np.pi)
    along, across = size * np.array([(c := np.cos(heading), s := np.sin(heading)), (-s, c)])
    shape = np.zeros(picture.shape[:2], np.uint8)
    colour = _skin(rng) if rng.random() < 0.4 else any_colour(rng)
    spots = 0
    match rng.choice(("hand", *_THINGS) if hands else _THINGS):
        case "hand":
            colour, size = _skin(rng), size * (scale := rng.uniform(0.25, 1))
            along, across = along * scale, across * scale
            palm = at + along * 4
            _stroke(shape, palm, palm + along * 6, size * 3, 255)
            for finger in (0, -0.8, 0.8, 1.6, -2.2):
                tip = (
                    at + across * finger * rng.uniform(1, 1.5) + along * rng.uniform(0, abs(finger))
                )
                _stroke(shape, tip, palm + across * finger * 0.6, size * 0.72, 255)
        case "pencil":
            _stroke(shape, at, at + along * rng.uniform(1, 7), size * rng.uniform(0.08, 0.4), 255)
        case "coin":
            _stroke(shape, at, at + along * rng.uniform(0, 0.3), size * rng.uniform(0.4, 1.1), 255)
            spots = int(rng.integers(2))
        case "die" | "card" as kind:
            half = rng.uniform(0.3, 0.45) if kind == "die" else rng.uniform(0.5, 2.5)
            corners = at + half * np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)]) @ (along, across)
            cv2.fillConvexPoly(shape, corners.astype(np.int32), (255,), cv2.LINE_AA)
            spots = int(rng.integers(7))
        case "crisp":
            for _ in range(rng.integers(2, 5)):
                start, end = at + rng.normal(0, size * 0.17, (2, 2))
                _stroke(shape, start, end, size * rng.uniform(0.2, 0.5), 255)
        case _:
            _print(picture, at, size, colour, rng)
            return
    _lay_down(picture, shape, colour, size, rng)
    ink = any_colour(rng) * rng.choice((0.1, 1))
    for spot in at + rng.uniform(-0.22, 0.22, (spots, 2)) * size:
        _stroke(picture, spot, spot, size * 0.11, ink)


def add_finger(picture: Image, tip: Floats, size: float, rng: np.random.Generator) -> Image:
    """Lays a finger or a strip of something from `tip` outwards. Returns what it covers."""
    outwards = tip - np.array(picture.shape[1::-1]) / 2 + rng.normal(0, size * 0.1, 2)
    outwards /= np.linalg.norm(outwards)
    width = size * rng.uniform(0.4, 0.9)
    shape = np.zeros(picture.shape[:2], np.uint8)
    _stroke(shape, tip + outwards * width / 2, tip + outwards * size * 3, width, 255)
    _lay_down(picture, shape, _skin(rng) if rng.random() < 0.7 else any_colour(rng), size, rng)
    return shape > 127


def _print(picture: Image, at: Floats, size: float, ink: Floats, rng: np.random.Generator) -> None:
    words = "".join(rng.choice(list(string.ascii_letters + string.digits + "    "), 9))
    scale = size / 22 * rng.uniform(0.12, 0.8)
    corner = int(at[0] - scale * 70), int(at[1] + scale * 10)
    font, weight = int(rng.integers(8)), max(1, round(scale * rng.uniform(1, 3.5)))
    cv2.putText(picture, words, corner, font, scale, ink.tolist(), weight, cv2.LINE_AA)
