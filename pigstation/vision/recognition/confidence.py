"""Turns the pose model's opinion into chances, and decides when to ask.

The numbers come from `pigstation.models.training.calibrate`, on data held back from training.
"""

import numpy as np

from pigstation.engine.odds import POSE_SHARES
from pigstation.engine.throws import Pose
from pigstation.vision.images.geometry import Box, Image
from pigstation.vision.recognition.pose import Look
from pigstation.vision.recognition.reading import Doubt
from pigstation.vision.recognition.runtime import softmax
from pigstation.vision.recognition.sharpness import blur_of

_TEMPERATURE, _LONE_TEMPERATURE = 1.05, 1.35
"""The model is too sure of itself, and more so when it is not told the viewing angle."""
RARITY = 0.3
"""How far to lean towards the poses that land most often, from 0 to 1.

The model learnt from about as many of each. Leaning all the way would serve the average throw,
but would misname many Snouters and Jowlers, which are the throws that players care about.
"""
CERTAIN_PIG = 0.99
SURELY_A_PIG = 0.95
_SURE = 0.95
MAX_BLUR = 2.4
LOG_SHARES = np.log([POSE_SHARES[pose] for pose in Pose])


def pose_chances(logits: Image, *, angle_known: bool = False, rarity: float = RARITY) -> Image:
    temperature = _TEMPERATURE if angle_known else _LONE_TEMPERATURE
    return softmax((logits + rarity * LOG_SHARES) / temperature)


def doubt_about(look: Look, chances: Image, frame: Box) -> Doubt | None:
    box = look.box
    if min(box.x0, box.y0, frame.x1 - box.x1, frame.y1 - box.y1) < 0.01 * box.size:
        return Doubt.CUT_OFF
    if look.hidden_chance > 0.5:
        return Doubt.HIDDEN
    if blur_of(look) > MAX_BLUR:
        return Doubt.BLURRED
    return Doubt.POSE if chances.max() < _SURE or look.pig_chance < SURELY_A_PIG else None
