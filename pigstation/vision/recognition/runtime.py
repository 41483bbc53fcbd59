"""Runs an ONNX model on one core."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from pigstation.vision.images.geometry import Image


def open_session(source: Path) -> Any:
    """An onnxruntime session that runs on its caller's thread."""
    # Newer onnxruntimes report home unless this is set before they are imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(source, options, ["CPUExecutionProvider"])


class Model:
    """One ONNX model. It runs on the caller's thread, and several may call it at once."""

    def __init__(self, source: Path) -> None:
        self._session = open_session(source)

    def __call__(self, picture: Image) -> list[Image]:
        """The model's outputs for one picture, which is rows of 8-bit pixels."""
        return [each[0] for each in self._session.run(None, {"picture": picture[None]})]


def sigmoid(logits: Image) -> Image:
    chances: Image = 0.5 + 0.5 * np.tanh(logits / 2)
    return chances


def softmax(logits: Image) -> Image:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Image = odds / odds.sum(axis=-1, keepdims=True)
    return chances
