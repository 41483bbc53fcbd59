"""How often real pigs land each way.

The counts are from John C. Kern II, "Pig Data and Bayesian Inference on Multinomial
Probabilities", Journal of Statistics Education 14(3), 2006: 6,000 throws of two pigs.
"""

from collections.abc import Mapping
from itertools import product

from pigstation.engine.throws import Contact, Pose, Throw

_ORDER = (
    Pose.SIDE_DOT,
    Pose.SIDE_PLAIN,
    Pose.TROTTER,
    Pose.RAZORBACK,
    Pose.SNOUTER,
    Pose.LEANING_JOWLER,
)
_TABLE = (
    (573, 656, 139, 360, 56, 12),
    (623, 731, 185, 449, 58, 17),
    (155, 180, 45, 149, 17, 5),
    (396, 473, 124, 308, 45, 8),
    (54, 67, 13, 47, 2, 1),
    (10, 10, 0, 7, 1, 1),
)

PAIR_COUNTS = {
    (first, second): count
    for first, row in zip(_ORDER, _TABLE, strict=True)
    for second, count in zip(_ORDER, row, strict=True)
}
"""Throws in which the pigs lay apart."""

TOUCHING_COUNT = 23
THROW_COUNT = sum(PAIR_COUNTS.values()) + TOUCHING_COUNT

POSE_SHARES = {
    pose: sum(count * pair.count(pose) for pair, count in PAIR_COUNTS.items())
    / (2 * sum(PAIR_COUNTS.values()))
    for pose in Pose
}
"""How often one pig lands in each pose."""

_OINKER = Throw((Pose.TROTTER, Pose.TROTTER), Contact.TOUCHING)
KERN: dict[Throw, float] = {Throw(pair): count for pair, count in PAIR_COUNTS.items()}
KERN[_OINKER] = TOUCHING_COUNT

_KERN_COUNTS_AS = 100
"""Pigs. So a few odd throws do not make wild odds."""


def own_odds(poses: Mapping[Pose, int]) -> dict[Throw, float]:
    """For pigs that have landed so often in each pose. They touch as often as Kern's did."""
    pigs = sum(poses.values()) + _KERN_COUNTS_AS
    shares = {p: (poses.get(p, 0) + _KERN_COUNTS_AS * POSE_SHARES[p]) / pigs for p in Pose}
    apart = THROW_COUNT - TOUCHING_COUNT
    pairs = {Throw((a, b)): apart * shares[a] * shares[b] for a, b in product(Pose, Pose)}
    return pairs | {_OINKER: TOUCHING_COUNT}
