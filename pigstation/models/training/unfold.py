"""Makes an exported model trainable again, so that training can go on from the shipped one."""

from itertools import pairwise
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from pigstation.models.training.networks import Batch, Finder, PoseReader

_FILTER_NORM = 1.5
"""About what training leaves. Before a batch norm, it only decides how fast a filter learns."""


@torch.no_grad()
def unfold(network: Finder | PoseReader, exported: Path, sample: Batch) -> None:
    """Export folds each batch norm into its convolution. They are measured anew on `sample`."""
    graph = onnx.load(exported).graph
    stored = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer
    }
    network.load_state_dict(stored, strict=False)
    folded = [
        (stored[node.input[1]], stored[node.input[2]])
        for node in graph.node
        if node.op_type == "Conv" and node.input[1] not in network.state_dict()
    ]
    pairs = [
        (conv, norm)
        for conv, norm in pairwise(network.modules())
        if isinstance(conv, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d)
    ]
    hooks = []
    for (conv, norm), (weight, bias) in zip(pairs, folded, strict=True):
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
