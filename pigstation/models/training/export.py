"""Writes a checkpoint as an ONNX file that the station can run, and checks that they agree."""

import warnings
from pathlib import Path

import numpy as np
import onnx
import torch

from pigstation.models.training.networks import NETWORKS
from pigstation.vision.images.geometry import CROP_PIXELS
from pigstation.vision.recognition.contact import CLOSE_UP_PIXELS
from pigstation.vision.recognition.runtime import Model

# The newest that onnxruntime 1.22, which runs on every Pi, is known to load.
OPSET, IR_VERSION = 17, 8

_SHAPES = {
    "detector": (64, 96, 6),
    "pose": (CROP_PIXELS, CROP_PIXELS, 3),
    "contact": (CLOSE_UP_PIXELS, CLOSE_UP_PIXELS, 3),
}
_OUTPUTS = {
    "detector": ["grid"],
    "pose": ["pig", "hidden", "pose", "leans", "contact", "outlines", "features"],
    "contact": ["contact"],
}
_ANY_SIZE = {"picture": {1: "rows", 2: "columns"}, "grid": {2: "grid_rows", 3: "grid_columns"}}


def export(model: str, checkpoint: Path, out: Path) -> None:
    network = NETWORKS[model]().eval()
    network.load_state_dict(torch.load(checkpoint, "cpu")["network"])
    # The station hands over rows of bytes, as OpenCV holds them.
    network.register_forward_pre_hook(lambda _, given: given[0].permute(0, 3, 1, 2).float())
    picture = np.random.default_rng(0).integers(0, 256, _SHAPES[model], np.uint8)
    with warnings.catch_warnings(action="ignore"):  # About tracing, which the check below covers.
        torch.onnx.export(
            network,
            (torch.tensor(picture[None]),),
            out,
            input_names=["picture"],
            output_names=_OUTPUTS[model],
            dynamic_axes=_ANY_SIZE if model == "detector" else None,
            opset_version=OPSET,
            dynamo=False,
        )
    exported = onnx.load(out)
    exported.ir_version = IR_VERSION
    onnx.save(exported, out)
    with torch.no_grad():
        expected = network(torch.tensor(picture[None]))
    for ours, theirs in zip(Model(out)(picture), expected, strict=True):
        np.testing.assert_allclose(ours.ravel(), theirs.numpy().ravel(), atol=5e-3, rtol=1e-3)
