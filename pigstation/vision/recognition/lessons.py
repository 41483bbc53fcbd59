"""Adapts pose reading to one set of pigs, from a few examples, with numpy alone.

A lesson adds to the model's logits a weighted sum of how alike a pig is to each example, so it
changes little for pigs that are unlike them all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from pigstation.engine.throws import Pose
from pigstation.vision.images.geometry import CROP_MARGIN, CROP_PIXELS, Box, Image, cut
from pigstation.vision.recognition.confidence import crop_chances
from pigstation.vision.recognition.pose import Look, PoseModel
from pigstation.vision.recognition.runtime import softmax

_VARIANTS = ((0, 1.0), (12, 0.94), (-12, 1.06))
"""Each example is seen at these turns, in degrees, and zooms."""
_NARROWNESS = 4.0
_CAUTION = 0.01
_TRUST = 0.7
"""Scales the model's logits while learning, so that narrowly right examples teach too."""
_ROUNDS = 150
_FOLDS = 6
_MIN_BELIEF = 0.003
"""An example that the model and the other examples give less chance than this is mislabelled."""
_MAX_NUDGE_FROM_PLAY = 2.5
"""Enough to settle a doubt, but too little to make the model sure against what it was sure of."""
_SECONDED = 0.7
_ON_THE_SNOUT = [list(Pose).index(pose) for pose in (Pose.SNOUTER, Pose.LEANING_JOWLER)]


@dataclass(frozen=True, eq=False)
class Example:
    """One of the owner's pigs in a picture, with the pose that they named."""

    pose: Pose
    picture: Image
    box: Box
    toss: str | None = None
    """Names the toss, if the pose is from an answer or a correction in play."""


@dataclass(frozen=True, eq=False)
class Lesson:
    """What was learnt from examples. It never changes, so any thread may use it."""

    anchors: Image
    weights: Image
    from_play: Image
    """For each anchor, whether it comes from play."""

    def nudge(self, features: Image) -> Image:
        """What to add to the pose logits of pigs with these features."""
        alike = _alike(_unit(features), self.anchors)
        taught, played = (alike * used @ self.weights for used in (~self.from_play, self.from_play))
        nudges: Image = taught + played.clip(-_MAX_NUDGE_FROM_PLAY, _MAX_NUDGE_FROM_PLAY)
        return nudges


@dataclass(frozen=True)
class Trial:
    """Each example is read while it is held back from the lesson."""

    examples: int
    wrong_before: int
    wrong_after: int
    doubted: tuple[int, ...]
    """Examples that look mislabelled, and were left out."""
    lesson: Lesson | None
    """None unless it reads most held-back examples rightly, and no fewer than the model alone."""


def _unit(features: Image) -> Image:
    unit: Image = features / np.linalg.norm(features, axis=-1, keepdims=True)
    return unit


def _alike(first: Image, second: Image) -> Image:
    likeness: Image = np.exp(_NARROWNESS * (first @ second.T - 1))
    return likeness


def _looks(model: PoseModel, example: Example) -> list[Look]:
    window = Box.square(*example.box.centre, example.box.size * CROP_MARGIN * 1.5)
    wide, looks = cut(example.picture, window, CROP_PIXELS * 3 // 2), []
    for turn, zoom in _VARIANTS:
        move: Image = cv2.getRotationMatrix2D(((len(wide) - 1) / 2,) * 2, turn, zoom)
        move[:, 2] -= CROP_PIXELS / 4
        crop = cv2.warpAffine(wide, move, (CROP_PIXELS, CROP_PIXELS))
        looks.append(model.look_at_crop(crop, window))
    return looks


class _ExampleTable(NamedTuple):
    """What the model makes of the examples, with a row for each."""

    features: Image
    logits: Image
    truth: Image
    from_play: Image
    folds: Image

    @classmethod
    def of(cls, model: PoseModel, examples: Sequence[Example]) -> "_ExampleTable":
        looks = [_looks(model, example) for example in examples]
        truth = np.array([list(Pose).index(example.pose) for example in examples])
        folds = np.argsort(np.argsort(truth, kind="stable")) % _FOLDS
        tosses = [example.toss for example in examples]
        return cls(
            features=np.array([[look.features for look in row] for row in looks]),
            logits=np.array([[look.pose_logits for look in row] for row in looks]),
            truth=truth,
            from_play=np.array([toss is not None for toss in tosses]),
            # The two pigs of one answer are held back together, so that neither backs the other.
            folds=folds[[tosses.index(toss) if toss else n for n, toss in enumerate(tosses)]],
        )

    def rows(self, chosen: Image) -> "_ExampleTable":
        return _ExampleTable(*(column[chosen] for column in self))

    @property
    def untaught(self) -> Image:
        chances: Image = crop_chances(self.logits[:, 0]).sum(axis=1)
        return chances


def _fit(table: _ExampleTable) -> Lesson:
    """Kernel logistic regression on top of the model's logits, by gradient descent."""
    anchors = _unit(table.features.reshape(-1, table.features.shape[-1]))
    logits = _TRUST * np.logaddexp.reduce(table.logits, axis=-2).reshape(-1, len(Pose))
    wanted = np.eye(len(Pose))[table.truth.repeat(len(_VARIANTS))]
    alike, weights, speed = _alike(anchors, anchors), np.zeros_like(wanted), np.zeros_like(wanted)
    rate = 1 / (alike.sum(axis=1).max() / 2 + _CAUTION)
    for _ in range(_ROUNDS):
        ahead = weights + 0.9 * speed
        speed = 0.9 * speed + rate * (wanted - softmax(logits + alike @ ahead) - _CAUTION * ahead)
        weights += speed
    from_play = table.from_play.repeat(len(_VARIANTS))
    return Lesson(anchors, (weights / _TRUST).astype(np.float32), from_play)


def _held_back_chances(table: _ExampleTable, trusted: Image) -> Image:
    """Each example's pose chances, under a lesson from the trusted ones in the other folds."""
    nudged = table.logits[:, 0].copy()
    for fold in set(table.folds):
        held, used = table.folds == fold, (table.folds != fold) & trusted
        if used.any():
            nudged[held] += _fit(table.rows(used)).nudge(table.features[held, 0])[:, None]
    chances: Image = crop_chances(nudged).sum(axis=1)
    return chances


def _may_be_used(table: _ExampleTable) -> Image:
    """Anyone can tap the wrong answer, so one from play waits until another example backs it."""
    own = np.arange(len(table.truth)), table.truth
    alone, backed = (
        table.untaught[own],
        _held_back_chances(table, np.ones_like(table.from_play))[own],
    )
    is_seconded = (backed > 0.5) & (1 - backed < _SECONDED * (1 - alone))
    usable: Image = ~table.from_play | is_seconded
    return usable


def _swapped(read: Image, truth: Image) -> Image:
    """The examples of two poses that are each mostly read as the other.

    Their names are more likely to be swapped than the model to be wrong both ways.
    """
    counts = np.zeros((len(Pose), len(Pose)))
    np.add.at(counts, (truth, read), 1)
    mostly = (counts > counts.sum(axis=1, keepdims=True) / 2) & (counts > 1)
    np.fill_diagonal(mostly, False)
    swapped: Image = (mostly & mostly.T).any(axis=1)[truth]
    return swapped


def learn(model: PoseModel, examples: Sequence[Example]) -> Trial:
    everything = _ExampleTable.of(model, examples) if examples else None
    if not everything or not len(used := np.flatnonzero(_may_be_used(everything))):
        return Trial(0, 0, 0, (), None)
    table = everything.rows(used)
    truth, untaught = table.truth, table.untaught.argmax(axis=1)
    chances = _held_back_chances(table, np.ones(len(truth), bool))
    # The model can be sure of the wrong one of these two, and that is what it most needs teaching.
    chances[:, _ON_THE_SNOUT] = chances[:, _ON_THE_SNOUT].sum(axis=1, keepdims=True)
    trusted = (chances[np.arange(len(truth)), truth] >= _MIN_BELIEF) & ~_swapped(untaught, truth)
    taught = _held_back_chances(table, trusted).argmax(axis=1)
    before, after = (int(np.sum(read != truth)) for read in (untaught, taught))
    kept = after <= before and min(trusted.sum(), len(truth) - after) > len(truth) / 2
    lesson = _fit(table.rows(trusted)) if kept else None
    return Trial(len(truth), before, after, tuple(used[~trusted].tolist()), lesson)
