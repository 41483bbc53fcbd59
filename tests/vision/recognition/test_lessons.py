import copy
from dataclasses import replace

import numpy as np
import pytest

from pigstation.engine import Pose
from pigstation.station.cameras.virtual.tumble import Sprite
from pigstation.vision.images.geometry import Box
from pigstation.vision.recognition.confidence import crop_chances, unclear_poses
from pigstation.vision.recognition.lessons import Example, Lesson, learn
from tests.support.staging import mat
from tests.support.throws import DOT, PLAIN, RAZORBACK, SNOUTER, TROTTER

BOX = Box.square(100, 100, 80)


@pytest.fixture(scope="module")
def examples():
    return [
        Example(pose, mat().draw([Sprite(pose, 100, 100, view)])[:200, :200], BOX)
        for pose in Pose
        for view in range(4)
    ]


class Biased:
    """The real model, but it takes every snouter for a trotter, as with an odd set of pigs."""

    def __init__(self, model):
        self._model = model

    def look_at_crop(self, *arguments):
        look = self._model.look_at_crop(*arguments)
        logits, (snouter, trotter) = (
            look.pose_logits.copy(),
            map(list(Pose).index, (SNOUTER, TROTTER)),
        )
        logits[:, trotter] = np.maximum(logits[:, trotter], logits[:, snouter] + 1)
        return replace(look, pose_logits=logits)


def test_a_lesson_mends_a_steady_mistake(reader, examples):
    trial = learn(Biased(reader.pose_model), examples)
    assert trial.wrong_before == 4
    assert trial.wrong_after == 0
    assert trial.doubted == ()
    assert trial.lesson


def test_one_wrong_example_is_left_out(reader, examples):
    clean = learn(reader.pose_model, examples)
    spoilt = learn(reader.pose_model, [*examples, replace(examples[0], pose=RAZORBACK)])
    assert spoilt.doubted == (len(examples),)
    np.testing.assert_allclose(spoilt.lesson.weights, clean.lesson.weights)


def test_muddled_examples_teach_nothing(reader, examples):
    poses = np.random.default_rng(0).permutation(len(examples)) % len(Pose)
    muddled = [replace(each, pose=list(Pose)[n]) for each, n in zip(examples, poses, strict=True)]
    assert learn(reader.pose_model, muddled).lesson is None


@pytest.mark.parametrize("poses", [(DOT, PLAIN), (RAZORBACK, TROTTER)])
def test_two_poses_whose_names_are_swapped_are_left_out(reader, examples, poses):
    other = dict([poses, poses[::-1]])
    swapped = [replace(each, pose=other.get(each.pose, each.pose)) for each in examples]
    doubted = learn(reader.pose_model, swapped).doubted
    assert doubted == tuple(n for n, each in enumerate(examples) if each.pose in poses)


@pytest.mark.parametrize("lie", ["at random", "always the same"])
def test_wrong_answers_in_play_never_make_it_sure_and_wrong(reader, examples, lie):
    rng, poses = np.random.default_rng(0), list(Pose)
    truthful = [replace(each, toss=str(n)) for n, each in enumerate(examples)]
    lies = [
        replace(each, pose=poses[rng.integers(6)] if lie == "at random" else SNOUTER)
        for each in truthful
    ]
    taught = copy.copy(reader)
    for answers in (lies, truthful[::2] + lies[1::2], lies[:8], lies[12:20]):
        taught.lesson = learn(reader.pose_model, answers).lesson
        for each in examples:
            (pig,) = taught.read(each.picture).pigs
            assert pig.pose is each.pose or pig.doubt


def test_answers_in_play_only_move_a_reading_so_far():
    features, weights = np.ones((2, 4)) / 2, np.array([[90.0, -90, 0, 0, 0, 0]] * 2)
    taught, played = (Lesson(features, weights, np.full(2, x)) for x in (False, True))
    sure = np.log([[0.01, 0.98, 0.004, 0.002, 0.002, 0.002]] * 2)
    chances = (crop_chances(sure + x.nudge(features[0])).sum(axis=0) for x in (taught, played))
    assert [unclear_poses([each]) for each in chances] == [[False], [True]]
