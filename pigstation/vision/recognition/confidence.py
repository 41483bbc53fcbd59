"""Turns the models' opinions into chances, and decides whether a doubt is worth a question.

The station asks when the chance of being wrong, times what that would cost, is more than a
question costs. Costs are in points.
"""

import numpy as np

from pigstation.engine.odds import POSE_SHARES
from pigstation.engine.throws import Pose, Throw
from pigstation.vision.images.geometry import Image
from pigstation.vision.recognition.pose import Look
from pigstation.vision.recognition.runtime import softmax

_TEMPERATURE = 0.75
"""Sharpens the pose model's logits, since it learnt from far worse pictures than a table gives."""
_RARITY = 0.3
"""How far to lean towards the poses that land most often, from 0 to 1.

The model learnt from about as many of each. Leaning all the way would serve the average throw,
but would misname many Snouters and Jowlers, which are the throws that players care about.
"""
_LOG_SHARES = np.log([POSE_SHARES[pose] for pose in Pose])

_ODDS_IF_EXPECTED = 8
"""Something that was thrown with a pig is this much likelier to be one. It is a guess."""

_QUESTION = 0.6
_WRONG_NAME = 10
"""Someone has to notice the mistake and correct it, whatever the throw is worth."""
_WRONG_SIDE = 4
"""The throw is right, but the statistics count a pig on the wrong side."""
_TURN = 15
"""About what a turn has at stake when a throw is a bust."""
OINKER_COST = _WRONG_NAME + 50
NO_PIG_COST = _WRONG_NAME + _TURN


def is_worth_asking(expected_cost: float) -> bool:
    return expected_cost > _QUESTION


def chance_of_no_pig(look: Look) -> float:
    no_pig = (1 - look.pig_chance) / (_ODDS_IF_EXPECTED if look.is_expected else 1)
    return no_pig / (no_pig + look.pig_chance)


def crop_chances(logits: Image) -> Image:
    """From one crop alone: the chance of each pose in a true picture, and in a mirrored one."""
    tempered = (logits + _RARITY * _LOG_SHARES) / _TEMPERATURE
    return softmax(tempered.reshape(*logits.shape[:-2], -1)).reshape(logits.shape)


def _cost(scored: Throw, truth: Throw) -> float:
    if scored.same_as(truth):
        return 0 if scored.pigs == truth.pigs else _WRONG_SIDE
    bust = _TURN * (scored.is_bust != truth.is_bust)
    return _WRONG_NAME + abs(scored.points - truth.points) + bust


_COSTS = np.array(
    [[[_cost(Throw((a, other)), Throw((b, other))) for b in Pose] for a in Pose] for other in Pose]
)
"""By the other pig's pose, the pose that this one is scored as, and its true pose."""


def unclear_poses(chances: list[Image]) -> list[bool]:
    """For each pig's pose chances, whether they are part of a doubt that is worth a question."""
    if len(chances) != 2:  # There is no throw, so each pig is costed as if beside any other.
        return [is_worth_asking(_COSTS.mean(axis=0)[pig.argmax()] @ pig) for pig in chances]
    pairs = zip(chances, chances[::-1], strict=True)
    costs = [float(_COSTS[other.argmax(), pig.argmax()] @ pig) for pig, other in pairs]
    return [is_worth_asking(sum(costs)) and is_worth_asking(2 * cost) for cost in costs]
