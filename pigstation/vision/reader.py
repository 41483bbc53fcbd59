"""Reads a picture in full: finds the pigs, names their poses, and judges their contact."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from pigstation import models
from pigstation.engine.throws import Pose
from pigstation.vision.confidence import doubt_about, pose_chances
from pigstation.vision.contact import judge_contact
from pigstation.vision.finder import Finder
from pigstation.vision.geometry import CROP_PIXELS, Box, Image, bounds, cut
from pigstation.vision.lessons import Lesson
from pigstation.vision.pose import Look, PoseModel
from pigstation.vision.reading import PigReading, Reading
from pigstation.vision.viewpoint import Viewpoint

_LEAST_PIG_CHANCE = 0.5
_LEAST_SIZE_RATIO = 0.45
"""Pigs on one table are of a size. One much smaller is a picture, as on the game's score card."""
_LONE = Viewpoint()


class Reader:
    def __init__(self, folder: Path = models.FOLDER) -> None:
        self.finder = Finder(folder / models.FINDER)
        self.pose_model = PoseModel(folder / models.POSE)
        self.lesson: Lesson | None = None

    def read(self, picture: Image, viewpoint: Viewpoint = _LONE) -> Reading:
        return self.name(self.find(picture, viewpoint), bounds(picture))

    def find(self, picture: Image, viewpoint: Viewpoint = _LONE) -> list[Look]:
        """A close look at each pig, from left to right."""
        pigs: list[Look] = []
        for proposal in self.finder.propose(picture):
            self._consider(picture, viewpoint, proposal, pigs)
        least = _LEAST_SIZE_RATIO * max((pig.box.size for pig in pigs), default=0)
        pigs = [pig for pig in pigs if pig.box.size >= least]
        # Of two pigs in a heap the finder may mark one, but the other shows in its crop.
        if len(pigs) == 1 and len(pigs[0].neighbour) > 0.4 * len(pigs[0].outline):
            beside = Box.around(pigs[0].neighbour)
            self._consider(picture, viewpoint, Box.square(*beside.centre, pigs[0].box.size), pigs)
        return sorted(pigs, key=lambda look: look.box.centre)

    def look_again(self, look: Look, picture: Image) -> Look:
        """Averages in a later frame of the same resting pig, whose noise is its own."""
        crop = cut(picture, look.window, CROP_PIXELS)
        again, frames = self.pose_model.look_at_crop(crop, look.window, look.lean), look.frames + 1
        return replace(
            look,
            frames=frames,
            pose_logits=look.pose_logits + (again.pose_logits - look.pose_logits) / frames,
            features=look.features + (again.features - look.features) / frames,
        )

    def name(self, looks: list[Look], frame: Box) -> Reading:
        pigs = []
        for look in looks:
            chances = pose_chances(look, self.lesson)
            by_pose = dict(zip(Pose, chances.tolist(), strict=True))
            doubt = doubt_about(look, chances, frame)
            pigs.append(PigReading(look.box.within(frame), by_pose, doubt, look.lean))
        return Reading(tuple(pigs), *(judge_contact(*looks) if len(looks) == 2 else (None, False)))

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
