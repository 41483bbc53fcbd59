"""Turns an exported model into 8-bit integers, which run about twice as fast."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
from onnxruntime import quantization

from pigstation.vision.images.geometry import Image

_LAYERS = ("Conv", "Add", "Relu", "MaxPool")
_FINE_GRAINED = ("/head/head.1/", "/attention/", "/outline/outline.2/")
"""The last layers give scores and positions, which need more than 256 levels."""
_SCALED_PICTURE = "/Sub_output_0"
_AS_BYTES = {"scale": np.array(1 / 64, np.float32), "zero_point": np.array(128, np.uint8)}
"""The detector begins by scaling its pixels. Quantised like this, they are the same bytes again."""


class _Samples(quantization.CalibrationDataReader):
    """Training examples, from which the range of each layer's values is measured."""

    def __init__(self, pictures: Iterator[Image]) -> None:
        self._inputs = ({"picture": picture[None]} for picture in pictures)

    def get_next(self) -> dict[str, Image] | None:
        return next(self._inputs, None)


def _layers_to_quantise(graph: "onnx.GraphProto") -> list[str]:
    """Those of the convolutional part. The rest is too small to matter."""
    after_pooling: set[str] = set()
    for node in graph.node:
        if node.op_type == "Gemm" or after_pooling.intersection(node.input):
            after_pooling.update(node.output)
    return [
        node.name
        for node in graph.node
        if node.op_type in _LAYERS
        and not node.name.startswith(_FINE_GRAINED)
        and not after_pooling.intersection(node.output)
    ]


def _pair_pixels(graph: "onnx.GraphProto") -> None:
    """Has the detector's first layer take each two pixels of a row as one, of twelve channels.

    The result is the same, but onnxruntime is nearly twice as fast with a multiple of four.
    """
    first = next(node for node in graph.node if node.op_type == "Conv")
    source = next(node for node in graph.node if first.input[1] in node.output)
    stored = next(each for each in graph.initializer if each.name == source.input[0])
    weights = np.pad(onnx.numpy_helper.to_array(stored), [(0, 0), (0, 0), (0, 0), (1, 0)])
    paired = weights.reshape(-1, 6, 3, 2, 2).transpose(0, 4, 1, 2, 3).reshape(-1, 12, 3, 2)
    stored.CopyFrom(onnx.numpy_helper.from_array(paired, stored.name))
    layout = {"kernel_shape": [3, 2], "strides": [2, 1], "pads": [1, 1, 1, 0]}
    del first.attribute[:]
    first.attribute.extend(onnx.helper.make_attribute(*each) for each in layout.items())
    graph.initializer.append(onnx.numpy_helper.from_array(np.array([0, 0, -1, 12]), "in_pairs"))
    graph.node[0].input[0] = "pairs"
    graph.node.insert(0, onnx.helper.make_node("Reshape", ["picture", "in_pairs"], ["pairs"]))
    del graph.value_info[:]


def _skip_scaling(graph: "onnx.GraphProto") -> None:
    """Lets the detector read its bytes as they are, which saves a quarter of its time."""
    nodes = list(graph.node)
    quantising = next(node for node in nodes if _SCALED_PICTURE in node.input)
    scaling, needed = [quantising], {_SCALED_PICTURE}
    for node in reversed(nodes):
        if needed.intersection(node.output):
            scaling.append(node)
            needed.update(node.input)
    planes = onnx.helper.make_node("Transpose", ["picture"], quantising.output, perm=[0, 3, 1, 2])
    del graph.node[:]
    graph.node.extend([planes, *(node for node in nodes if node not in scaling)])


def quantise(model: str, exported: Path, out: Path, pictures: Iterator[Image]) -> None:
    quantization.quantize_static(
        exported,
        out,
        _Samples(pictures),
        nodes_to_quantize=_layers_to_quantise(onnx.load(exported).graph),
        activation_type=quantization.QuantType.QUInt8,
        per_channel=True,
        # Weights of 7 bits cannot overflow on x86 processors that lack the VNNI instructions.
        reduce_range=True,
        # The mean of each sample's extremes wastes fewer levels than the extremes of them all.
        extra_options={
            "CalibMovingAverage": True,
            "TensorQuantOverrides": {_SCALED_PICTURE: [_AS_BYTES]} if model == "detector" else {},
        },
    )
    if model == "detector":
        quantised = onnx.load(out)
        _skip_scaling(quantised.graph)
        _pair_pixels(quantised.graph)
        onnx.save(quantised, out)
