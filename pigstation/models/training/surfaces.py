"""Tables, mats and cloths for pigs to lie on."""

import colorsys
from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np
from skimage import data

from pigstation.models.training.skeleton import Floats
from pigstation.vision.images.geometry import Image, shrink
from pigstation.vision.images.photos import load_photo, photos_in

_SIDE = 256
_REAL_SHARE = 0.45
_RUN, _RUNS_TO_ONE_HELD_BACK = 12, 5
# scikit-image's public-domain and CC0 sample pictures. None shows a pig.
_PHOTOS = ("astronaut", "brick", "chelsea", "coffee", "coins", "grass", "gravel", "rocket", "text")


def any_colour(rng: np.random.Generator) -> Floats:
    """BGR, leaning to the warm colours among which a pig is hardest to see."""
    hue = rng.normal(0.07, 0.05) if rng.random() < 0.45 else rng.random()
    rgb = colorsys.hsv_to_rgb(hue % 1, rng.beta(1.1, 2.2), rng.triangular(0.06, 0.8, 1))
    return np.array(rgb[::-1]) * 255


def noise(rng: np.random.Generator, across: int, down: int, side: int = _SIDE) -> Floats:
    """Smooth noise with about this many bumps each way."""
    bumps = rng.standard_normal((down, across), np.float32)
    return cv2.resize(bumps, (side, side), interpolation=cv2.INTER_CUBIC)


def _shaded(colour: Floats, shade: Floats) -> Floats:
    return colour * (1 + shade[..., None])


def _plain(rng: np.random.Generator) -> Floats:
    grain = sum(noise(rng, n, n) * rng.uniform(0, 0.25) ** 2 for n in (4, 20, 90, 200))
    return _shaded(any_colour(rng), np.asarray(grain))


def _wood(rng: np.random.Generator) -> Floats:
    rgb = colorsys.hsv_to_rgb(
        rng.uniform(0.04, 0.12), rng.uniform(0.15, 0.7), rng.uniform(0.3, 0.9)
    )
    rings = np.sin(noise(rng, 3, 7) * rng.uniform(2, 9) + np.arange(_SIDE)[:, None] / 4) ** 4
    pores = np.maximum(noise(rng, 24, 200) - 1, 0)
    parts = (noise(rng, 4, 30), noise(rng, 8, 160), -2 * rings, -3 * pores)
    grain = sum(part * rng.uniform(0.01, 0.07) for part in parts)
    return np.array(rgb[::-1]) * 255 * (1 + np.asarray(grain)[..., None] * (1.3, 1.0, 0.8))


def _cloth(rng: np.random.Generator) -> Floats:
    wave = np.sin(np.arange(_SIDE) * rng.uniform(0.05, 1.6))
    stripes = np.clip(wave * rng.uniform(1, 8) - rng.uniform(0, 1), 0, 1)
    pattern = (stripes[:, None] + stripes * rng.integers(2)) * rng.uniform(0.05, 0.5)
    base = _plain(rng)
    cloth: Floats = base + (any_colour(rng) - base) * pattern[..., None]
    return cloth


def _mottled(rng: np.random.Generator) -> Floats:
    bumps = int(rng.integers(5, 70))
    field = noise(rng, bumps, bumps) + 0.4 * noise(rng, 3 * bumps, 3 * bumps)
    patches = np.clip((field - rng.uniform(0, 2)) * rng.uniform(0.5, 6), 0, rng.uniform(0.2, 1))
    base = _plain(rng)
    mottled: Floats = base + (any_colour(rng) - base) * patches[..., None]
    return mottled


def _checked(rng: np.random.Generator) -> Floats:
    """Gingham, a chessboard or broad stripes."""
    bands = np.arange(_SIDE) // rng.integers(4, 36) % 2
    pattern = rng.choice(
        [(bands[:, None] + bands) / 2, bands[:, None] ^ bands, bands + 0 * bands[:, None]]
    )
    base = _plain(rng) if rng.random() < 0.5 else rng.uniform(170, 250) + rng.normal(0, 6, 3)
    checked: Floats = base + (_dye(rng) - base) * pattern[..., None]
    return checked


def _dye(rng: np.random.Generator) -> Floats:
    """A printer's ink, which is often the pink or red of a pig."""
    hue = rng.normal(0.97, 0.05) if rng.random() < 0.45 else rng.random()
    rgb = colorsys.hsv_to_rgb(hue % 1, rng.uniform(0.15, 0.85), rng.uniform(0.4, 1))
    return np.array(rgb[::-1]) * 255


def _printed(rng: np.random.Generator) -> Floats:
    """Oilcloth with dots, leaves, sprigs or blossoms, about as large as pigs."""
    pale = np.full((_SIDE, _SIDE, 3), rng.uniform(180, 245) + rng.normal(0, 8, 3))
    cloth = cv2.convertScaleAbs(pale if rng.random() < 0.6 else _plain(rng))
    inks, typical = [_dye(rng).tolist() for _ in range(rng.integers(2, 6))], rng.uniform(4, 20)
    lobes, regularity = int(rng.integers(1, 9)), rng.choice((0, 0.1, 0.6))
    for _ in range(int(rng.uniform(0.03, 0.2) * (_SIDE / typical) ** 2) + 2):
        middle, radius = rng.uniform(0, _SIDE, 2), typical * rng.uniform(0.6, 1.4)
        ink, first, width = inks[rng.integers(len(inks))], rng.uniform(0, 7), rng.uniform(0.2, 0.6)
        for angle in (
            first + np.arange(lobes) * 2 * np.pi / lobes + rng.normal(0, regularity, lobes)
        ):
            x, y = middle + 0.6 * radius * np.array([np.cos(angle), np.sin(angle)])
            lobe = (x, y), (1.1 * radius, 1.4 * width * radius), np.degrees(angle)
            cv2.ellipse(cloth, lobe, ink, -1, cv2.LINE_AA)
        if rng.random() < 0.6:
            heart = tuple(middle), (0.4 * radius,) * 2, 0
            cv2.ellipse(cloth, heart, (_dye(rng) * rng.choice((0.2, 1))).tolist(), -1, cv2.LINE_AA)
    return cloth.astype(float)


def _photo(rng: np.random.Generator) -> Floats:
    picture = getattr(data, str(rng.choice(_PHOTOS)))()
    side = int(rng.uniform(0.4, 1) * min(picture.shape[:2]))
    top, left = (rng.integers(length - side + 1) for length in picture.shape[:2])
    patch = picture[top : top + side, left : left + side]
    patch = cv2.resize(patch, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    if patch.ndim == 3:
        return patch[..., ::-1].astype(float)
    return _shaded(any_colour(rng), (patch / patch.mean() - 1) * rng.uniform(0.2, 1))


def table_photos(folder: Path, *, held_back: bool) -> list[Path]:
    """Neighbouring files often show the same table, so whole runs of them are held back."""
    return [
        path
        for number, path in enumerate(photos_in(folder))
        if (number // _RUN % _RUNS_TO_ONE_HELD_BACK == 2) == held_back
    ]


class Surfaces:
    """A stock of drawn textures and photos of real tables, seen from a new angle every time."""

    def __init__(self, seed: int, photos: Sequence[Path] = (), count: int = 2400) -> None:
        rng = np.random.default_rng(seed)
        makers: list[Callable[[np.random.Generator], Floats]]
        makers = (
            [_plain] * 4 + [_wood] * 4 + [_cloth, _checked, _printed, _printed, _mottled, _photo]
        )
        self._textures = [
            np.clip(makers[n % len(makers)](rng), 0, 255).astype(np.uint8) for n in range(count)
        ]
        self._photos = [shrink(load_photo(path), 600) for path in photos]

    def pick(self, rng: np.random.Generator, width: int, height: int, zoom: float = 1) -> Image:
        is_real = bool(self._photos) and rng.random() < _REAL_SHARE
        stock = self._photos if is_real else self._textures
        texture, scale = stock[rng.integers(len(stock))], zoom * rng.uniform(0.55, 1.6)
        while scale < 0.55:
            texture, scale = shrink(texture, max(texture.shape) // 2), 2 * scale
        move = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), scale)
        move[0] *= rng.choice((-1, 1))
        middle = rng.uniform(0.15, 0.85, 2) * texture.shape[1::-1]
        move[:, 2] = (width / 2, height / 2) - move[:, :2] @ middle
        seen = cv2.warpAffine(texture, move, (width, height), borderMode=cv2.BORDER_REFLECT)
        if is_real and rng.random() < 0.4:  # The same table in another colour.
            mix = np.eye(3) + rng.normal(0, 0.25, (3, 3))
            gains = np.exp(rng.normal(0.1, 0.15, (3, 1))) / mix.sum(axis=1, keepdims=True).clip(0.5)
            return cv2.transform(seen, mix * gains)
        return seen
