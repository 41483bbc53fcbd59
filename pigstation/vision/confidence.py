"""Turns the pose model's opinion into chances, and decides when to ask."""

import numpy as np

from pigstation.engine.odds import POSE_SHARES
from pigstation.engine.throws import Pose
from pigstation.vision.geometry import Box, Image
from pigstation.vision.lessons import Lesson
from pigstation.vision.pose import Look
from pigstation.vision.quality import blur_of
from pigstation.vision.reading import Doubt
from pigstation.vision.runtime import softmax

_SURE = 0.9
_RARITY = 0.3 * np.log([POSE_SHARES[pose] for pose in Pose])
_MOST_BLUR = 2.4


def pose_chances(look: Look, lesson: Lesson | None) -> Image:
    logits = look.pose_logits + (lesson.nudge(look.features) if lesson else 0)
    return softmax(logits + _RARITY)


def doubt_about(look: Look, chances: Image, frame: Box) -> Doubt | None:
    box = look.box
    if min(box.x0, box.y0, frame.x1 - box.x1, frame.y1 - box.y1) < 0.01 * box.size:
        return Doubt.CUT_OFF
    if look.hidden_chance > 0.5:
        return Doubt.HIDDEN
    if blur_of(look) > _MOST_BLUR:
        return Doubt.BLURRED
    return Doubt.POSE if chances.max() < _SURE else None
