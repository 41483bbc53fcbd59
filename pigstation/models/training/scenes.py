"""Lays pig layers on a surface, and spoils the picture as a real camera would."""

import colorsys
from dataclasses import replace

import cv2
import numpy as np

from pigstation.models.training.render import Layer
from pigstation.models.training.skeleton import Floats
from pigstation.models.training.surfaces import noise
from pigstation.vision.images.compositing import warp
from pigstation.vision.images.geometry import Box, Image


def plausible_roll(tilt: float, rng: np.random.Generator) -> float:
    """Degrees to turn an upright picture by.

    From a low camera, only which way is up parts a trotter from a pig on its flank, and
    such photos are nearly always upright. Under a station's camera the lean can be any way.
    """
    any_way = np.interp(tilt, (15, 34, 42), (0.75, 0.45, 0.05))
    return rng.uniform(-180, 180) if rng.random() < any_way else rng.normal(0, 8)


def placement_of(layer: Layer, pig: int, roll: float, size: float, centre: Floats) -> Floats:
    """The move that turns a layer, and brings one of its pigs to this size and place."""
    move: Floats = cv2.getRotationMatrix2D((0, 0), roll, 1)
    box = pig_box(layer.cover, pig, move)
    move *= size / max(box.size, 30)
    move[:, 2] = centre - np.array(box.centre) * size / max(box.size, 30)
    return move


def pig_box(cover: Image, pig: int, move: Floats) -> Box:
    """Where one pig of a layer ends up under `move`."""
    outlines, _ = cv2.findContours(
        (cover[..., pig] > 127).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    if not outlines:
        return Box(0, 0, 0, 0)
    points = np.concatenate(outlines)[:, 0] @ move[:, :2].T + move[:, 2]
    return Box(*points.min(axis=0), *points.max(axis=0) + 1)


def paste(picture: Image, layer: Layer, move: Floats) -> Image:
    """Lays `layer` on `picture`. Returns its cover, in line with the picture."""
    size = picture.shape[1], picture.shape[0]
    cover = warp(layer.cover, move, size)
    first, second, shadow = cv2.split(cover)
    table = cv2.multiply(255 - cv2.add(first, second), 255 - shadow, scale=1 / 255)
    showing = cv2.multiply(picture, cv2.merge([table] * 3), scale=1 / 255)
    picture[:] = cv2.add(showing, warp(layer.colour, move, size))
    return cover


def _dyed(layer: Layer, rng: np.random.Generator) -> Layer:
    """The same pigs with a body of any colour from dark brown to the palest pink."""
    hue, saturation = rng.triangular(-35, 3, 30) / 360 % 1, rng.triangular(0.08, 0.28, 0.7)
    wanted = np.array(colorsys.hsv_to_rgb(hue, saturation, rng.triangular(0.25, 0.9, 1))[::-1])
    opacity = cv2.add(layer.cover[..., 0], layer.cover[..., 1])
    body = np.array(cv2.mean(layer.colour, (opacity > 250).view(np.uint8))[:3]) + 1
    curve = 255 * wanted * (np.arange(256)[:, None] / body) ** rng.uniform(0.6, 1.1)
    opacities = cv2.merge([opacity] * 3)
    plain = cv2.LUT(
        cv2.divide(layer.colour, opacities, scale=255), cv2.convertScaleAbs(curve[:, None])
    )
    return replace(layer, colour=cv2.multiply(plain, opacities, scale=1 / 255))


def repaint(layer: Layer, rng: np.random.Generator, *, real: bool) -> Layer:
    """The same pigs in another colour. The real ones are dark and orange, so they pale most."""
    if rng.random() < (0.5 if real else 0.3):
        return _dyed(layer, rng)
    greying = rng.uniform(-0.1, 0.65) if real else rng.uniform(-0.15, 0.3)
    gain = rng.uniform(0.9, 1.65) if real else rng.triangular(0.55, 1, 1.25)
    tint = np.exp(rng.normal((0.08 * real, 0, 0), (0.07, 0.03, 0.02)))
    mix = (np.eye(3) * (1 - greying) + greying * np.array([0.15, 0.35, 0.5])) * tint[:, None] * gain
    return replace(layer, colour=cv2.transform(layer.colour, mix))


def camouflage(surface: Image, layer: Layer, rng: np.random.Generator) -> Image:
    """The surface, about as bright as the pigs and nearer to their colour."""
    pig = np.array(cv2.mean(layer.colour, (layer.cover[..., 0] > 250).astype(np.uint8))[:3])
    table = np.array(cv2.mean(surface)[:3])
    gain = ((pig + 5) / (table + 5)) ** rng.uniform(0.3, 0.9)
    gain *= (pig.sum() + 5) / (table @ gain + 5) * rng.uniform(0.85, 1.25)
    return cv2.transform(surface, np.diag(gain))


def sunlight(rng: np.random.Generator, side: int) -> Image:
    """Patches or bars of sun and shade, as gains out of 128 for a square picture."""
    if rng.random() < 0.5:
        down, across = np.indices((side, side), np.float32) / side
        field = np.sin(rng.normal(0, 9) * down + rng.normal(0, 9) * across + rng.uniform(0, 7))
    else:
        field = noise(rng, 3, 3, side)
    lit = np.clip(field * rng.uniform(3, 20), -1, 1) / 2 + 0.5
    shade, sun = rng.uniform(45, 100), rng.uniform(120, 190)
    return cv2.merge([cv2.convertScaleAbs(shade + (sun - shade) * lit)] * 3)


def photograph(picture: Image, rng: np.random.Generator, *, blur: float) -> Image:
    """Adds uneven light, colour cast, up to `blur` pixels of blur, noise and JPEG damage."""
    height, width = picture.shape[:2]
    if rng.random() < 0.5:
        field = np.clip(noise(rng, 3, 3, 40) * rng.uniform(0.5, 4), -1, 1)
        light = cv2.merge([(128 + field * rng.uniform(4, 32)).astype(np.uint8)] * 3)
        picture = cv2.multiply(picture, cv2.resize(light, (width, height)), scale=1 / 128)
    if (kind := rng.random()) < 0.5:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + blur * rng.random() ** 2)
    elif kind < 0.6:
        streak = np.zeros((9, 9), np.float32)
        x, y = np.clip(rng.normal(0, blur, 2), -4, 4).round().astype(int).tolist()
        cv2.line(streak, (4 - x, 4 - y), (4 + x, 4 + y), (1,))
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    elif kind < 0.75:
        picture = cv2.addWeighted(picture, 1.7, cv2.GaussianBlur(picture, (0, 0), 1.2), -0.7, 0)
    levels = np.linspace(0, 1, 256)[:, None] ** np.exp(rng.normal(0.05, 0.22))
    levels = levels * np.exp(rng.normal(0, (0.09, 0.03, 0.06))) * rng.triangular(0.45, 1.05, 1.3)
    curve = np.clip(levels * 255 + rng.normal(0, 7), 0, 255).astype(np.uint8)
    grain = rng.standard_normal((64, 64, channels := rng.choice((1, 3))), np.float32)
    grain = (grain * 7 * rng.random() ** 2).round().astype(np.int8)
    grain = np.tile(grain, (height // 64 + 1, width // 64 + 1, 3 // channels))[:height, :width]
    picture = cv2.add(cv2.LUT(picture, curve[:, None]), grain, dtype=cv2.CV_8U)
    if rng.random() < 0.4:
        _, packed = cv2.imencode(
            ".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 96)))
        )
        picture = cv2.imdecode(packed, cv2.IMREAD_COLOR)
    return picture
