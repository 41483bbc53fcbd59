"""Stages frames for the real vision code, from the virtual table's rendered pigs."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from pigstation.station.cameras.virtual.mat import HEIGHT, VirtualMat
from pigstation.station.cameras.virtual.tumble import Sprite

mat = cache(VirtualMat)


def pair(throw, x=400, y=280, *, turn=0):
    first, second = throw.pigs
    return [Sprite(first, x, y, 0, turn), Sprite(second, x + 190, y - 40, 1, -turn)]


def still(pigs, frames=10):
    return [mat().draw(pigs)] * frames


def flight(pigs):
    """From the near edge to where they will lie."""
    return [
        mat().draw(
            [replace(pig, y=pig.y + (HEIGHT - pig.y) * left, turn=300 * left) for pig in pigs]
        )
        for left in np.linspace(1.1, 0.1, 6)
    ]


def toss(pigs):
    return flight(pigs) + still(pigs)


def with_hand(picture, x, y, *, radius=190):
    picture = picture.copy()
    cv2.line(picture, (int(x), int(y)), (int(x), 2 * HEIGHT), (120, 150, 205), 2 * radius)
    return picture


def write_frames(folder, pictures):
    folder.mkdir(exist_ok=True)
    for number, picture in enumerate(pictures):
        cv2.imwrite(str(folder / f"{number}.jpg"), picture)
    return folder
