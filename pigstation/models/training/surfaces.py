"""Tables, mats and cloths for pigs to lie on."""

import colorsys
from collections.abc import Callable

import cv2
import numpy as np
from skimage import data

from pigstation.models.training.skeleton import Floats
from pigstation.vision.images.geometry import Image

_SIDE = 256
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


def _photo(rng: np.random.Generator) -> Floats:
    picture = getattr(data, str(rng.choice(_PHOTOS)))()
    side = int(rng.uniform(0.4, 1) * min(picture.shape[:2]))
    top, left = (rng.integers(length - side + 1) for length in picture.shape[:2])
    patch = picture[top : top + side, left : left + side]
    patch = cv2.resize(patch, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    if patch.ndim == 3:
        return patch[..., ::-1].astype(float)
    return _shaded(any_colour(rng), (patch / patch.mean() - 1) * rng.uniform(0.2, 1))


class Surfaces:
    """A stock of textures, each seen from a new angle every time."""

    def __init__(self, seed: int, count: int = 2400) -> None:
        rng = np.random.default_rng(seed)
        makers: list[Callable[[np.random.Generator], Floats]]
        makers = [_plain] * 4 + [_wood] * 4 + [_cloth, _cloth, _mottled, _photo]
        self._textures = [
            np.clip(makers[n % len(makers)](rng), 0, 255).astype(np.uint8) for n in range(count)
        ]

        kinds = (makers[n % len(makers)] for n in range(count))
        self._busy = [n for n, kind in enumerate(kinds) if kind in (_mottled, _photo)]

    def pick(
        self,
        rng: np.random.Generator,
        width: int,
        height: int,
        zoom: float = 1,
        *,
        busy: bool = False,
    ) -> Image:
        """A `busy` one has blotches that could pass for pigs."""
        number = self._busy[rng.integers(len(self._busy))] if busy else None
        texture = self._textures[rng.integers(len(self._textures)) if number is None else number]
        scale = zoom * rng.uniform(0.55, 1.6)
        move = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), scale)
        move[:, 2] = (width / 2, height / 2) - move[:, :2] @ rng.uniform(70, 186, 2)
        return cv2.warpAffine(texture, move, (width, height), borderMode=cv2.BORDER_REFLECT)
