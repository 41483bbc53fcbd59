"""Reads a picture in full: finds the pigs, names their poses, and judges their contact."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pigstation import models
from pigstation.engine.throws import Contact, Pose
from pigstation.vision.images.geometry import Box, Image, bounds
from pigstation.vision.images.quality import is_too_dark
from pigstation.vision.images.viewpoint import Viewpoint
from pigstation.vision.recognition import selection
from pigstation.vision.recognition.angle import CameraAngle, PoseEvidence
from pigstation.vision.recognition.confidence import (
    NO_PIG_COST,
    chance_of_no_pig,
    crop_chances,
    is_worth_asking,
    unclear_poses,
)
from pigstation.vision.recognition.contact import ContactModel
from pigstation.vision.recognition.detector import LIKELY_SCORE, Candidate, Detector
from pigstation.vision.recognition.lessons import Lesson
from pigstation.vision.recognition.light import light_on
from pigstation.vision.recognition.pose import Look, PoseModel
from pigstation.vision.recognition.reading import Doubt, PigReading, Reading
from pigstation.vision.recognition.sharpness import MAX_BLUR, SOFT, blur_of

_LIKELY_PIG, _PLAIN_PIG = 0.9, 0.97
_MIN_PIG_PIXELS = 28
"""The pose model has never seen a pig with fewer pixels than this."""
_THIRD_PIG_SCORE = 0.47
"""Once there is a pair, a candidate needs this score from the detector to be worth a look."""
_HALVES = 0.24 * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
"""Where one pig of a pair may be, from the middle of their box."""
_SETTLED = 0.98
_LONE = Viewpoint()


class Found(NamedTuple):
    """The pigs in a picture, before their poses are named."""

    pigs: list[Look]
    """From left to right."""
    may_have_third_pig: bool = False
    smudged: bool = False
    """There are none, but two things look like pigs from afar and are too blurred to tell."""


class Reader:
    """Finds the pigs in a still picture, and names their poses. Any thread may use it."""

    def __init__(self, folder: Path = models.FOLDER) -> None:
        self.detector = Detector(folder / models.DETECTOR)
        self.pose_model = PoseModel(folder / models.POSE)
        self.contact_model = ContactModel(folder / models.CONTACT)
        self.lesson: Lesson | None = None

    def read(self, picture: Image, viewpoint: Viewpoint = _LONE) -> Reading:
        return self.name(self.find(picture), picture, CameraAngle.of(viewpoint))[0]

    def find(self, picture: Image) -> Found:
        return self.examine(picture, self.detector.search(picture))

    def examine(self, picture: Image, candidates: Sequence[Candidate]) -> Found:
        """Looks closely at places where there may be pigs. The likeliest must come first."""
        pigs: list[Look] = []
        likely: list[Look] = []
        for each in candidates:
            if each.score < _THIRD_PIG_SCORE and selection.count_certain(pigs) >= 2:
                break
            if not any(selection.is_part_of(each.box, pig) for pig in pigs):
                look = self._frame(picture, each.box)
                if look.pig_chance >= each.least_chance:
                    pigs = selection.with_look(pigs, replace(look, is_expected=each.is_expected))
                if each.score >= LIKELY_SCORE and len(look.outline):
                    likely.append(look)
        if candidates and candidates[0].score >= LIKELY_SCORE:
            pigs = self._with_both_of_a_pair(picture, candidates[0], pigs)
        looks = [self._settled(picture, look) for look in selection.believed(pigs)]
        if not any(map(_is_plainly_a_pig, looks)):
            smudges = sum(blur_of(look) > MAX_BLUR for look in likely)
            return Found([], smudged=smudges >= 2 and not is_too_dark(picture))
        return Found(looks, len(looks) == 2 and selection.may_have_third_pig(pigs))

    def name(self, found: Found, picture: Image, angle: CameraAngle) -> tuple[Reading, CameraAngle]:
        """Reads the pigs together. Also returns what is then believed about the camera's angle."""
        looks, frame = found.pigs, bounds(picture)
        evidence = [PoseEvidence(x.box.centre, self._chances(x), x.leans) for x in looks]
        chances, learnt = angle.read(evidence, frame)
        judged = self.contact_model.judge(picture, *looks) if len(looks) == 2 else None
        pigs = []
        for look, own, is_unclear in zip(looks, chances, unclear_poses(chances), strict=True):
            # A pig that leans on another, or lies in a heap, can be between two poses.
            is_apart = judged.contact is Contact.APART if judged else look.contact_chances[0] > 0.5
            pigs.append(
                PigReading(
                    box=look.box.within(frame),
                    chances=dict(zip(Pose, own.tolist(), strict=True)),
                    doubt=_doubt(look, frame, is_unclear) or (None if is_apart else Doubt.CONTACT),
                    lean=angle.viewpoint.lean_at(look.box.centre, frame),
                    light=light_on(look),
                )
            )
        if not judged:
            return Reading(tuple(pigs), smudged=found.smudged), learnt
        return Reading(tuple(pigs), *judged, found.may_have_third_pig), learnt

    def _chances(self, look: Look) -> Image:
        nudge = self.lesson.nudge(look.features) if self.lesson else 0
        return crop_chances(look.pose_logits + nudge)

    def _frame(self, picture: Image, box: Box) -> Look:
        """Looks at a candidate, and again if the pig's outline shows it to be badly framed."""
        if (look := self.pose_model.look(picture, box)).pig_chance < 0.05:
            return look
        is_plain = look.pig_chance >= selection.CERTAIN_PIG and not look.runs_off_the_crop
        fit = Box.square(*look.box.centre, look.box.size).overlap(box)
        return (
            look if fit > (0.58 if is_plain else 0.75) else self.pose_model.look(picture, look.box)
        )

    def _with_both_of_a_pair(self, picture: Image, best: Candidate, pigs: list[Look]) -> list[Look]:
        """The detector can draw one box round two pigs that lie side by side."""

        def with_any_at(place: Box) -> list[Look]:
            look = replace(self._frame(picture, place), is_expected=best.is_expected)
            is_pig = look.pig_chance >= max(_LIKELY_PIG, best.least_chance)
            return selection.with_look(pigs, look) if is_pig else pigs

        middle, size = np.array(best.box.centre), best.box.size
        for half in _HALVES:
            if not selection.count_certain(pigs):
                x, y = middle + half * size
                pigs = with_any_at(Box.square(x, y, 0.68 * size))
        if len(pigs) == 1:
            (pig,) = pigs
            # The other pig shows at the edge of this one's crop, or else fills the rest of the box.
            centre = np.array(pig.box.centre)
            has_neighbour = len(pig.neighbour) > 0.15 * len(pig.outline)
            towards = (pig.neighbour.mean(axis=0) if has_neighbour else middle) - centre
            if 0.12 * pig.box.size < (distance := np.hypot(*towards)) < pig.box.size:
                for reach in (0.7, 0.95):
                    if len(pigs) == 1:
                        x, y = centre + towards / distance * reach * pig.box.size
                        pigs = with_any_at(Box.square(x, y, pig.box.size))
        return pigs

    def _settled(self, picture: Image, look: Look) -> Look:
        is_clear = self._chances(look).sum(axis=0).max() >= _SETTLED
        if is_clear and look.pig_chance >= selection.CERTAIN_PIG:
            return look
        return self.pose_model.look_harder(picture, look)


def _is_plainly_a_pig(look: Look) -> bool:
    """Without one such, a picture has no pigs. They come in pairs, so less is asked of a second."""
    if look.is_expected:
        return look.pig_chance >= _LIKELY_PIG
    return look.pig_chance >= _PLAIN_PIG and look.box.size >= _MIN_PIG_PIXELS


def _doubt(look: Look, frame: Box, is_unclear: bool) -> Doubt | None:
    """The chances only hold for a pig that is whole and in focus, so any other is asked about."""
    box = look.box
    if min(box.x0, box.y0, frame.x1 - box.x1, frame.y1 - box.y1) < 0.01 * box.size:
        return Doubt.CUT_OFF
    if look.hidden_chance > 0.5:
        return Doubt.HIDDEN
    may_be_no_pig = is_worth_asking(chance_of_no_pig(look) * NO_PIG_COST)
    if blur_of(look) > (SOFT if is_unclear or may_be_no_pig else MAX_BLUR):
        return Doubt.BLURRED
    if may_be_no_pig:
        return Doubt.NOT_A_PIG
    return Doubt.POSE if is_unclear else None
