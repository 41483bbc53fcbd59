"""The virtual table: rendered pigs, tossed at the measured odds. Only its pixels leave it."""

import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from pigstation.engine import Contact, Pose, Throw
from pigstation.engine.odds import PAIR_COUNTS, THROW_COUNT, TOUCHING_COUNT
from pigstation.station.cameras.base import Camera, Frames
from pigstation.vision.images.frame import Frame
from pigstation.vision.images.geometry import Image

WIDTH, HEIGHT = 1024, 576
STEP = 1 / 20
_SPRITE = 128
_FLIGHT_FRAMES = 12


@dataclass(frozen=True)
class Sprite:
    pose: Pose
    x: float
    y: float
    view: int = 0
    """Which of the pose's pictures."""
    turn: float = 0
    zoom: float = 1


class Mat:
    """Draws pigs on green felt."""

    def __init__(self) -> None:
        sheet = np.fromfile(Path(__file__).with_name("virtual_pigs.png"), np.uint8)
        rows = np.vsplit(cv2.imdecode(sheet, cv2.IMREAD_UNCHANGED), len(Pose))
        self.views = rows[0].shape[1] // _SPRITE
        self.pictures = {
            pose: np.hsplit(row, self.views) for pose, row in zip(Pose, rows, strict=True)
        }
        y, x = np.ogrid[-0.6 : 0.6 : HEIGHT * 1j, -1 : 1 : WIDTH * 1j]
        nap = cv2.blur(np.random.default_rng(0).normal(0, 0.05, (HEIGHT, WIDTH)), (2, 2))
        light = 1 - 0.15 * (x**2 + y**2) + nap
        self._felt = (light[..., None] * (88, 118, 46)).astype(np.uint8)

    def _warped(self, sprite: Sprite) -> Image:
        move: Image = cv2.getRotationMatrix2D((_SPRITE / 2,) * 2, sprite.turn, sprite.zoom)
        move[:, 2] += sprite.x - _SPRITE / 2, sprite.y - _SPRITE / 2
        return cv2.warpAffine(self.pictures[sprite.pose][sprite.view], move, (WIDTH, HEIGHT))

    def draw(self, sprites: list[Sprite]) -> Image:
        picture: Image = self._felt.copy()
        for sprite in sprites:
            layer = self._warped(sprite)
            x, y, width, height = cv2.boundingRect(layer[..., 3].copy())
            area = np.s_[y : y + height, x : x + width]
            alpha = layer[area][..., 3:] / np.float32(255)
            picture[area] = layer[area][..., :3] * alpha + picture[area] * (1 - alpha)
        return picture

    def overlap(self, first: Sprite, second: Sprite) -> int:
        """How many pixels the two bodies share."""
        return int(
            np.sum((self._warped(first)[..., 3] > 250) & (self._warped(second)[..., 3] > 250))
        )


class VirtualTable(Camera):
    name = "virtual"
    label = "Virtual table"
    is_virtual = True
    is_fixed = False

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self._rng = np.random.default_rng(seed)
        self._asked = threading.Event()

    @cached_property
    def _mat(self) -> Mat:
        return Mat()

    def roll_pressed(self) -> None:
        self._asked.set()

    def next_throw(self) -> Throw:
        pairs, counts = list(PAIR_COUNTS), np.array(list(PAIR_COUNTS.values()))
        pigs = pairs[self._rng.choice(len(pairs), p=counts / counts.sum())]
        touching = self._rng.random() < TOUCHING_COUNT / THROW_COUNT
        return Throw(pigs, Contact.TOUCHING if touching else Contact.APART)

    def frames(self) -> Frames:
        for frame in self.unpaced():
            yield frame
            time.sleep(STEP)

    def unpaced(self) -> Iterator[Frame]:
        """Frames as fast as they are asked for. The table's clock moves one `STEP` a frame."""
        frame = Frame.of(0, self._mat.draw([]))
        while True:
            yield (frame := replace(frame, time=frame.time + STEP))
            if self._asked.is_set():
                self._asked.clear()
                for sprites in self._toss():
                    yield (frame := Frame.of(frame.time + STEP, self._mat.draw(sprites)))

    def _toss(self) -> Iterator[list[Sprite]]:
        landed = self._landing(self.next_throw())
        yield from [[]] * 7  # Picked up, for long enough that the mat is seen bare.
        spins = self._rng.uniform(-500, 500, 2)
        for left in np.linspace(1, 0, _FLIGHT_FRAMES):
            yield [
                replace(
                    pig,
                    pose=list(Pose)[self._rng.integers(4)] if left > 0.2 else pig.pose,
                    x=pig.x + (WIDTH / 2 - pig.x) * 0.6 * left**2,
                    y=pig.y + (HEIGHT - pig.y) * left**2,
                    turn=pig.turn + spin * left**2,
                    zoom=1 + 0.7 * left * abs(np.cos(7 * left)),
                )
                for pig, spin in zip(landed, spins, strict=True)
            ]

    def _landing(self, throw: Throw) -> list[Sprite]:
        rng = self._rng
        middle = np.array([WIDTH, HEIGHT]) / 2 + rng.uniform(-1, 1, 2) * (260, 70)
        heading = rng.uniform(0, 2 * np.pi)
        reach = np.array([np.cos(heading), np.sin(heading)]) * rng.uniform(65, 150)
        pigs = [
            Sprite(pose, x, y, int(rng.integers(self._mat.views)), rng.uniform(-30, 30))
            for pose, (x, y) in zip(throw.pigs, (middle - reach, middle + reach), strict=True)
        ]
        while throw.contact is not Contact.APART and self._mat.overlap(*pigs) < 25:
            pigs[1] = replace(
                pigs[1], x=pigs[1].x - 3 * np.cos(heading), y=pigs[1].y - 3 * np.sin(heading)
            )
        return pigs
