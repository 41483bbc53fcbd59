"""Measures whether the pose model's confidence is honest, on crops that it was not trained on."""

from itertools import pairwise

import numpy as np

from pigstation.models.training.pose_examples import PoseExamples
from pigstation.vision.images.geometry import CROP_PIXELS, Box
from pigstation.vision.recognition.confidence import crop_chances
from pigstation.vision.recognition.pose import PoseModel
from pigstation.vision.recognition.runtime import softmax

_BANDS = (0, 0.8, 0.9, 0.96, 0.99, 1.01)


def calibration(
    model: PoseModel, examples: PoseExamples, crops: int, seed: int
) -> dict[str, object]:
    """The temperature that fits best, and how often each band of confidence is right."""
    rng, window = np.random.default_rng(seed), Box(0, 0, CROP_PIXELS, CROP_PIXELS)
    made = (examples(rng) for _ in range(crops))
    pigs = [each for each in made if each["has_pose"] and not each["hidden"]]
    logits = np.array([model.look_at_crop(each["picture"], window).pose_logits for each in pigs])
    truth = np.array([each["pose"].argmax() for each in pigs])

    def surprise(temperature: float) -> float:
        chances = softmax(logits.reshape(len(truth), -1) / temperature).reshape(logits.shape)
        return float(-np.log(chances.sum(axis=1)[np.arange(len(truth)), truth]).mean())

    chances = crop_chances(logits).sum(axis=1)
    confidence, is_right = chances.max(axis=1), chances.argmax(axis=1) == truth
    bands = {
        low: is_right[(low <= confidence) & (confidence < high)] for low, high in pairwise(_BANDS)
    }
    return {
        "best temperature": round(float(min(np.arange(0.6, 2, 0.05), key=surprise)), 2),
        **{f"right, from {low:.0%} sure": f"{x.sum()}/{len(x)}" for low, x in bands.items()},
    }
