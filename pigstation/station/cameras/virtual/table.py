"""The virtual table: rendered pigs, tossed at the measured odds. Only its pixels leave it."""

import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from pigstation.engine import Contact, Throw
from pigstation.engine.odds import PAIR_COUNTS, THROW_COUNT, TOUCHING_COUNT
from pigstation.languages.text import gettext
from pigstation.station.cameras.base import Camera, Frames
from pigstation.station.cameras.virtual.mat import HEIGHT, WIDTH, Hand, VirtualMat, VirtualScene
from pigstation.station.cameras.virtual.tumble import Sprite, Tumble
from pigstation.vision.images.frame import Frame

STEP = 1 / 20
_EDGE_PIXELS, _LEAST_REACH = 55, 65
_OUT_OF_VIEW = Hand(WIDTH / 2, HEIGHT + 450)


def _steps(start: Hand, end: Hand, seconds: float) -> Iterator[Hand]:
    for part in np.linspace(0, 1, round(seconds / STEP) + 1)[1:]:
        x, y = start.x + (end.x - start.x) * part, start.y + (end.y - start.y) * part
        yield replace(end, x=x, y=y)


def _in_palm(pigs: Sequence[Sprite], hand: Hand) -> list[Sprite]:
    return [
        replace(pig, x=hand.x + across, y=hand.y - 30, turn=pig.turn + hand.x, height=2)
        for pig, across in zip(pigs, (-40, 45), strict=True)
    ]


class VirtualTable(Camera):
    """Shows a toss each time that ROLL is pressed."""

    name = "virtual"
    label = gettext("Virtual table")
    is_virtual = True
    is_only_a_guess = True
    is_fixed = False

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self._rng = np.random.default_rng(seed)
        self._asked = threading.Event()

    @cached_property
    def _mat(self) -> VirtualMat:
        return VirtualMat()

    def roll_pressed(self) -> None:
        self._asked.set()

    def next_throw(self) -> Throw:
        pairs, counts = list(PAIR_COUNTS), np.array(list(PAIR_COUNTS.values()))
        pigs = pairs[self._rng.choice(len(pairs), p=counts / counts.sum())]
        touching = self._rng.random() < TOUCHING_COUNT / THROW_COUNT
        return Throw(pigs, Contact.TOUCHING if touching else Contact.APART)

    def frames(self) -> Frames:
        due = 0.0
        for frame in self.unpaced():
            time.sleep(max(0.0, due - time.monotonic()))
            due = time.monotonic() + STEP
            yield frame

    def unpaced(self) -> Iterator[Frame]:
        """Frames as fast as they are asked for. The table's clock moves one `STEP` a frame."""
        frame, shown = Frame.of(0, self._mat.draw([])), VirtualScene()
        while True:
            yield (frame := replace(frame, time=frame.time + STEP))
            if self._asked.is_set():
                self._asked.clear()
                for moment in self._toss(shown.pigs):
                    picture, shown = self._mat.film(moment, shown), moment
                    yield (frame := Frame.of(frame.time + STEP, picture))

    def _toss(self, lying: Sequence[Sprite]) -> Iterator[VirtualScene]:
        """A hand gathers the pigs, shakes them in its palm, throws them and goes."""
        hand = _OUT_OF_VIEW
        while lying:
            over = Hand(lying[0].x, lying[0].y, is_open=False)
            yield from (VirtualScene(lying, each) for each in _steps(hand, over, 0.15))
            hand, lying = over, lying[1:]
        landed = self._landing(self.next_throw())
        x = float(np.mean([pig.x for pig in landed]) + WIDTH / 2) / 2
        for start, end in pairwise([hand, *(Hand(x + shake, HEIGHT) for shake in (-50, 50, 0))]):
            for hand in _steps(start, end, 0.1):
                yield VirtualScene(_in_palm(landed, hand), hand)
        pairs = zip(_in_palm(landed, hand), landed, strict=True)
        tumbles = [Tumble(start, end, self._rng) for start, end in pairs]
        leaving = _steps(hand, _OUT_OF_VIEW, 0.2)
        for elapsed in np.arange(STEP, max(each.seconds for each in tumbles) + 2 * STEP, STEP):
            yield VirtualScene([each.at(elapsed) for each in tumbles], next(leaving, None))

    def _landing(self, throw: Throw) -> list[Sprite]:
        rng = self._rng
        corners = np.reshape(self.mat, (2, 2)) * (WIDTH, HEIGHT)
        room = np.maximum(np.ptp(corners, axis=0) / 2 - _EDGE_PIXELS, 0)
        offset = rng.uniform(-1, 1, 2) * (260, 70)
        heading = rng.uniform(0, 2 * np.pi)
        if room.min() < _LEAST_REACH:  # On a narrow mat, the pigs only fit along its length.
            heading = np.pi / 2 * room.argmax()
        reach = np.array([np.cos(heading), np.sin(heading)]) * rng.uniform(_LEAST_REACH, 150)
        reach = reach.clip(-room, room)
        heading = np.arctan2(reach[1], reach[0])
        middle = corners.mean(axis=0) + offset.clip(abs(reach) - room, room - abs(reach))
        pigs = [
            Sprite(pose, x, y, int(rng.integers(self._mat.views)), rng.uniform(-30, 30))
            for pose, (x, y) in zip(throw.pigs, (middle - reach, middle + reach), strict=True)
        ]
        while throw.contact is not Contact.APART and self._mat.overlap(*pigs) < 25:
            pigs[1] = replace(
                pigs[1], x=pigs[1].x - 3 * np.cos(heading), y=pigs[1].y - 3 * np.sin(heading)
            )
        return pigs
