"""Reads a picture in full: finds the pigs, names their poses, and judges their contact."""

from pathlib import Path

import cv2
import numpy as np

from pigstation import models
from pigstation.engine.odds import POSE_SHARES
from pigstation.engine.throws import Pose
from pigstation.vision.contact import judge_contact
from pigstation.vision.finder import Finder
from pigstation.vision.geometry import Box, Image, bounds
from pigstation.vision.pose import Look, PoseModel
from pigstation.vision.reading import Doubt, PigReading, Reading
from pigstation.vision.runtime import softmax
from pigstation.vision.viewpoint import Viewpoint

_LEAST_PIG_CHANCE = 0.5
_SURE = 0.9
_LONE = Viewpoint()
_RARITY = 0.3 * np.log([POSE_SHARES[pose] for pose in Pose])


class Reader:
    def __init__(self, folder: Path = models.FOLDER) -> None:
        self.finder = Finder(folder / models.FINDER)
        self.pose_model = PoseModel(folder / models.POSE)

    def read(self, picture: Image, viewpoint: Viewpoint = _LONE) -> Reading:
        looks = self.find(picture, viewpoint)
        pigs = tuple(self._name(look, bounds(picture)) for look in looks)
        return Reading(pigs, *judge_contact(*looks)) if len(looks) == 2 else Reading(pigs)

    def find(self, picture: Image, viewpoint: Viewpoint = _LONE) -> list[Look]:
        """A close look at each pig, from left to right."""
        pigs: list[Look] = []
        for proposal in self.finder.propose(picture):
            self._consider(picture, viewpoint, proposal, pigs)
        # Of two pigs in a heap the finder may mark one, but the other shows in its crop.
        if len(pigs) == 1 and len(pigs[0].neighbour) > 0.4 * len(pigs[0].outline):
            beside = Box.around(pigs[0].neighbour)
            self._consider(picture, viewpoint, Box.square(*beside.centre, pigs[0].box.size), pigs)
        return sorted(pigs, key=lambda look: look.box.centre)

    def _consider(
        self, picture: Image, viewpoint: Viewpoint, proposal: Box, pigs: list[Look]
    ) -> None:
        """Adds what is at `proposal` to `pigs`, if it is a pig and a new one."""
        lean = viewpoint.lean_at(proposal.centre, bounds(picture))
        look = self.pose_model.look(picture, proposal, lean)
        if look.pig_chance > 0.05:
            framing = Box.square(*look.box.centre, look.box.size)
            if framing.overlap(proposal) < 0.75:
                look = self.pose_model.look(picture, framing, lean)
        if look.pig_chance > _LEAST_PIG_CHANCE and not any(_same(look, pig) for pig in pigs):
            pigs.append(look)

    def _name(self, look: Look, frame: Box) -> PigReading:
        chances = softmax(look.pose_logits + _RARITY)
        box = look.box.within(frame)
        margin = min(box.x0, box.y0, frame.x1 - box.x1, frame.y1 - box.y1)
        doubt = None
        if margin < 0.01 * box.size:
            doubt = Doubt.CUT_OFF
        elif chances.max() < _SURE:
            doubt = Doubt.POSE
        return PigReading(box, dict(zip(Pose, chances.tolist(), strict=True)), doubt)


def _same(first: Look, second: Look) -> bool:
    """Whether most of the smaller outline lies within the larger."""
    shared = first.box.within(second.box)
    if not shared.area:
        return False
    scale = 64 / max(first.box.size, second.box.size)
    masks = np.zeros((2, 192, 192), np.uint8)
    for mask, look in zip(masks, (first, second), strict=True):
        points = (look.outline - shared.centre) * scale + 96
        cv2.fillPoly(mask, [points.astype(np.int32)], (1,))
    return bool((masks[0] & masks[1]).sum() > 0.5 * masks.sum(axis=(1, 2)).min())
