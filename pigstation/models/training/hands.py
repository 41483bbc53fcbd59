"""Cut-outs of hands, from photos or drawn, and the arms and sleeves that go with them.

Every hand points up, and ends at its wrist on the last row. This needs only numpy and OpenCV.
"""

from pathlib import Path

import cv2
import numpy as np

from pigstation.vision.images.compositing import premultiplied
from pigstation.vision.images.geometry import Image
from pigstation.vision.images.photos import load_photo, photos_in

WIDTH, HEIGHT = 128, 128
PALM = (64.0, 76.0)
"""The middle of the palm."""
PALM_WIDTH = 48
"""In pixels. A grown-up's palm is about four pigs wide."""
ARM_LENGTH = 384

SKINS = (150, 175, 225), (120, 150, 205), (135, 140, 185), (85, 115, 165), (50, 65, 105)
"""BGR, from pale to dark."""


def _silhouette(photo: Image) -> Image:
    """The hand in a photo whose background is plain, and is white, grey or green."""
    blue, green, red = cv2.split(cv2.GaussianBlur(photo, (0, 0), 0.7).astype(np.float32))
    if np.median(photo) > 240:
        mask = ((red - blue > 10) | (green < 190)).astype(np.uint8)
    else:
        warmth = (red - (green + blue) / 2) / (red + green + blue + 60)
        levels = np.interp(warmth, np.percentile(warmth, (20, 95)), (0, 255)).astype(np.uint8)
        mask = cv2.threshold(levels, 0, 1, cv2.THRESH_OTSU)[1]
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(mask)
    largest: Image = (numbers == 1 + stats[1:, cv2.CC_STAT_AREA].argmax()).astype(np.uint8)
    return cv2.morphologyEx(largest, cv2.MORPH_CLOSE, np.ones((3, 3)))


def cut_out_hand(photo: Image) -> Image | None:
    """None if no hand reaches in from an edge of the photo."""
    mask = _silhouette(photo)
    turns = max(range(4), key=lambda turns: np.rot90(mask, turns)[-2].sum())
    mask, photo = (np.ascontiguousarray(np.rot90(each, turns)) for each in (mask, photo))
    depth = cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    _, radius, _, (x, y) = cv2.minMaxLoc(depth)
    if not 0.7 * radius < mask[-2].sum() < 2.6 * radius or not 0.08 < mask.mean() < 0.5:
        return None
    scale = PALM_WIDTH / 2 / radius
    matrix = np.array([[scale, 0, PALM[0] - scale * x], [0, scale, PALM[1] - scale * y]])
    opacity = cv2.GaussianBlur(cv2.erode(mask * 255, np.ones((2, 2))), (0, 0), 0.6)
    whole = cv2.GaussianBlur(premultiplied(photo, opacity), (0, 0), max(0.3, 0.4 / scale))
    hand = cv2.warpAffine(whole[:-2], matrix, (WIDTH, HEIGHT))
    wrist = int(np.flatnonzero((hand[..., 3] > 250).sum(axis=1) > PALM_WIDTH / 3)[-1])
    return hand[:wrist]


def photographed_hands(folder: Path) -> list[Image]:
    hands = (cut_out_hand(load_photo(path)) for path in photos_in(folder))
    return [hand for hand in hands if hand is not None]


def _finger(base: Image, lean: float, length: float, curl: float, radius: float) -> list[Image]:
    """Balls along three joints, as x, y, height and radius. A curl of 1 is a clenched finger."""
    balls, at, along = [], base, np.array([np.sin(lean), -np.cos(lean)])
    for joint, share in enumerate((0.45, 0.3, 0.25), 1):
        bend = curl * joint * 1.1
        end = at + np.array([*along * np.cos(bend), np.sin(bend)]) * length * share
        balls += [np.array([*point, radius - 0.35 * joint]) for point in np.linspace(at, end, 9)]
        at = end
    return balls


def drawn_hand(rng: np.random.Generator, curls: tuple[float, ...], skin: Image) -> Image:
    """`curls` are for the thumb and then each finger, from 0 (straight) to 1 (clenched)."""
    x, y = PALM
    spread = rng.uniform(0.03, 0.22)
    balls = _finger(np.array([x - 15, y + 14, 2]), -1 + curls[0], 42, curls[0] / 3, 8)
    for number, (length, curl) in enumerate(zip((43, 48, 45, 36), curls[1:], strict=True)):
        across = number - 1.5
        knuckle = np.array([x + 12 * across, y - 24 + 2 * across**2, 0])
        heel = np.array([x + 7 * across, y + 24, 0])
        balls += [np.array([*at, 8.5]) for at in np.linspace(heel, knuckle, 20)]
        balls += _finger(knuckle, spread * across, length, curl, 6.6)
    balls += [np.array([x, down, -10, 18]) for down in np.linspace(y + 15, HEIGHT + 10, 20)]
    rows, columns = np.indices((HEIGHT, WIDTH), np.float32)
    heights, opacity = np.full((HEIGHT, WIDTH), -12.0), np.zeros((HEIGHT, WIDTH))
    for ball_x, ball_y, height, radius in balls:
        distance = np.hypot(columns - ball_x, rows - ball_y)
        top = height + np.sqrt(np.maximum(radius**2 - distance**2, 0))
        heights = np.where(distance < radius, np.maximum(heights, top), heights)
        opacity = np.maximum(opacity, np.clip(radius - distance, 0, 1))
    down, right = np.gradient(cv2.GaussianBlur(heights, (0, 0), 1.2))
    lamp = rng.normal(0, 0.4, 2)
    light = (1 - lamp[0] * right - lamp[1] * down) / np.sqrt(1 + right**2 + down**2)
    light = 0.45 + 0.55 * np.clip(light, 0, 1.1) + 0.04 * _bumps(rng, (HEIGHT, WIDTH), 24)
    # Light that passes through skin makes its shadows redder.
    colours = skin * light[..., None] ** np.array([1.2, 1.15, 0.85])
    return premultiplied(cv2.convertScaleAbs(colours), cv2.convertScaleAbs(opacity, alpha=255))


def any_drawn_hand(rng: np.random.Generator) -> Image:
    """Open, cupped, clenched or pointing."""
    curls = np.clip(rng.choice((0, 0.2, 0.4, 0.9)) + rng.normal(0, 0.1, 5), 0, 1)
    curls[1] *= rng.random() > 0.25
    return drawn_hand(rng, tuple(curls), np.array(SKINS[rng.integers(len(SKINS))]))


def _bumps(rng: np.random.Generator, shape: tuple[int, ...], across: int) -> Image:
    """Smooth noise, with this many bumps across its width."""
    noise = rng.standard_normal((max(2, across * shape[0] // shape[1]), across), np.float32)
    return cv2.resize(noise, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def with_arm(hand: Image, rng: np.random.Generator, cloth: Image | None = None) -> Image:
    """Draws the wrist out into a forearm, which is in a sleeve if there is a picture of `cloth`."""
    wrist = cv2.blur(hand[-4:], (1, 7))[-1:]
    middle = float(np.average(np.arange(WIDTH), weights=wrist[0, :, 3] + 1e-3))
    down, across = np.indices((ARM_LENGTH, WIDTH), np.float32)
    widening = 1 + rng.uniform(0.3, 0.8) * np.minimum(down / 130, 1)
    axis = middle + (PALM[0] - middle) * np.minimum(down / 130, 1)
    columns = (middle + (across - axis) / widening).astype(np.float32)
    arm = cv2.remap(wrist, columns, np.zeros_like(columns), cv2.INTER_LINEAR)
    mottle = sum(_bumps(rng, arm.shape, n) * rng.uniform(0, 0.08) for n in (4, 40))
    shade = (1 + mottle * np.minimum(down / 20, 1))[..., None]
    arm[..., :3] = cv2.convertScaleAbs(arm[..., :3] * shade)
    if cloth is not None:
        cuff, folds = int(rng.uniform(0, 11) ** 2), _bumps(rng, arm.shape, 9)
        half_width = wrist[0, :, 3].sum() / 510 * widening * rng.uniform(1.15, 1.4) + 2 * folds
        inside = np.clip(1 - ((across - axis) / np.clip(half_width, 10, 60)) ** 2, 0, 1)
        light = 0.6 + 0.4 * np.sqrt(inside) + folds * rng.uniform(0.02, 0.15)
        colours = cv2.convertScaleAbs(cv2.resize(cloth, (WIDTH, ARM_LENGTH)) * light[..., None])
        arm[cuff:] = premultiplied(colours, cv2.convertScaleAbs(inside, alpha=3000))[cuff:]
    return np.vstack([hand, arm])
