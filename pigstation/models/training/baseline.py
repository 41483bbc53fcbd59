"""Writes the benchmark's yardstick: ResNet-18 at 224 px, with constants in place of weights.

onnxruntime folds them when it loads the file, so it runs as the real one does but ships in 8 kB.
"""

import numpy as np
import onnx
from onnx import helper, numpy_helper

from pigstation import models
from pigstation.models.training.export import IR_VERSION, OPSET


def main() -> None:
    nodes: list[onnx.NodeProto] = []
    shapes: list[onnx.TensorProto] = []

    def node(kind: str, *inputs: str, **attributes: object) -> str:
        nodes.append(helper.make_node(kind, inputs, [name := f"n{len(nodes)}"], **attributes))
        return name

    def weights(*shape: int) -> str:
        shapes.append(numpy_helper.from_array(np.array(shape), name := f"s{len(shapes)}"))
        mean = np.array([1 / np.prod(shape[1:]) + 1e-6 * len(shapes)], np.float32)
        return node("ConstantOfShape", name, value=numpy_helper.from_array(mean))

    def conv(x: str, inputs: int, outputs: int, kernel: int, stride: int) -> str:
        taps, bias = weights(outputs, inputs, kernel, kernel), weights(outputs)
        return node("Conv", x, taps, bias, strides=[stride] * 2, pads=[kernel // 2] * 4)

    x, inputs = node("Relu", conv("picture", 3, 64, 7, 2)), 64
    x = node("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    for outputs in (64, 64, 128, 128, 256, 256, 512, 512):
        stride = outputs // inputs
        change = conv(node("Relu", conv(x, inputs, outputs, 3, stride)), outputs, outputs, 3, 1)
        shortcut = conv(x, inputs, outputs, 1, 2) if stride > 1 else x
        x, inputs = node("Relu", node("Add", change, shortcut)), outputs
    x = node(
        "Gemm", node("Flatten", node("GlobalAveragePool", x)), weights(512, 1000), weights(1000)
    )
    picture = helper.make_tensor_value_info("picture", onnx.TensorProto.FLOAT, (1, 3, 224, 224))
    classes = helper.make_tensor_value_info(x, onnx.TensorProto.FLOAT, (1, 1000))
    graph = helper.make_graph(nodes, "resnet18", [picture], [classes], shapes)
    opsets = [helper.make_opsetid("", OPSET)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
    onnx.save(model, models.FOLDER / models.BASELINE)


if __name__ == "__main__":
    main()
