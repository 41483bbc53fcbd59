"""Makes an exported model trainable again, so that training can go on from a shipped one."""

from itertools import pairwise
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from pigstation.models.training.networks import Batch

_FILTER_NORM = 1.5
"""About what training leaves. Before a batch norm, it only decides how fast a filter learns."""


def _weights(graph: "onnx.GraphProto") -> Batch:
    """Each by its name in the graph. Those that were quantised become real numbers again."""
    stored = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer
    }
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in stored:
            levels, scale = (stored[name] for name in node.input[:2])
            real = levels * scale.reshape(-1, *[1] * (levels.dim() - 1))
            stored[node.output[0]] = stored[node.input[0].removesuffix("_quantized")] = real
    return stored


def _unpaired(weight: Tensor) -> Tensor:
    """Undoes what `quantise` does to the detector's first layer."""
    return weight.reshape(-1, 2, 6, 3, 2).permute(0, 2, 3, 4, 1).reshape(-1, 6, 3, 4)[..., 1:]


def _module_name(node: "onnx.NodeProto") -> str:
    """As in `layer1.0.conv2`, for the node `/layer1/layer1.0/conv2/Conv`."""
    scopes = node.name.split("/")[1:-1]
    own = (a for a, b in pairwise([*scopes, ""]) if not b.startswith(f"{a}."))
    return ".".join(own)


@torch.no_grad()
def unfold(network: nn.Module, exported: Path, sample: Batch) -> None:
    """Export folds each batch norm into its convolution. They are measured anew on `sample`.

    Any layer that the exported model lacks is left as it is.
    """
    graph = onnx.load(exported).graph
    stored = _weights(graph)
    network.load_state_dict(stored, strict=False)
    folded = {_module_name(node): node.input[1:] for node in graph.node if node.op_type == "Conv"}
    hooks = []
    for (name, conv), (_, norm) in pairwise(network.named_modules()):
        if name in folded and isinstance(norm, nn.BatchNorm2d):
            weight, bias = (stored[each] for each in folded[name])
            weight = weight if weight.shape == conv.weight.shape else _unpaired(weight)
            shrunk = weight.flatten(1).norm(dim=1).clamp(min=1e-6) / _FILTER_NORM
            conv.weight.copy_(weight / shrunk[:, None, None, None])
            norm.weight.copy_(shrunk)
            norm.bias.copy_(bias)
            hooks.append(norm.register_forward_pre_hook(_measure))
    network.eval().losses(sample)
    for hook in hooks:
        hook.remove()
    network.train()


def _measure(norm: nn.Module, inputs: tuple[Tensor]) -> None:
    """Gives a plain scale and shift the statistics of its input, leaving its output the same."""
    variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
    norm.running_mean, norm.running_var = mean, variance
    norm.bias += norm.weight * mean
    norm.weight *= (variance + norm.eps).sqrt()
