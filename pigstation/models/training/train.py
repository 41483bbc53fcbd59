"""Trains one model, on a GPU if there is one, and goes on from its checkpoint if it has one."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from pigstation.models.training.distort import bend, flip_and_tint, mirror, restyle, spoil_colours
from pigstation.models.training.feed import Fresh, batches
from pigstation.models.training.materials import Example
from pigstation.models.training.networks import NETWORKS, Batch
from pigstation.models.training.recipe import Backbone, Recipe, Run
from pigstation.models.training.unfold import unfold

_REPORT_EVERY = 500

Maker = Callable[[np.random.Generator], Example]


def _distorted(model: str, batch: Batch) -> Batch:
    if model == "detector":
        return flip_and_tint(batch)
    return spoil_colours(restyle(mirror(bend(batch)) if model == "pose" else batch))


def _pretrained(backbone: Backbone) -> Batch:
    file = hf_hub_download(backbone.repository, "model.safetensors", revision=backbone.revision)
    weights: Batch = load_file(file)
    return weights | {"conv1.weight": weights["conv1.weight"].flip(1)}  # RGB to BGR.


def _new_network(model: str, maker: Fresh, start: Path | None, recipe: Recipe) -> torch.nn.Module:
    network = NETWORKS[model]()
    if start:
        (sample,) = batches(replace(maker, count=256), range(1), size=256, workers=0, device="cpu")
        unfold(network, start, _distorted(model, sample))
    elif model != "detector":
        network.load_state_dict(_pretrained(recipe.backbone), strict=False)
    return network


def train(
    model: str, recipe: Recipe, make: Maker, *, start: Path | None, out: Path, until: int
) -> None:
    """Trains up to step `until` of the recipe's schedule. `out` is the checkpoint."""
    run: Run = getattr(recipe, model)
    torch.manual_seed(recipe.seed + until)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    maker = Fresh(make, recipe.seed, min(run.fresh, run.batch))
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network = NETWORKS[model]() if out.exists() else _new_network(model, maker, start, recipe)
    network.to(device, memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), run.rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(20 * (step + 1) / run.steps, 1 - step / run.steps)
    )
    parts = {"network": network, "optimiser": optimiser, "schedule": schedule}
    if out.exists():
        for name, state in torch.load(out, "cpu").items():
            parts[name].load_state_dict(state)

    to_do, recent, began = range(schedule.last_epoch, until), [], time.monotonic()
    workers = max(1, torch.get_num_threads() - 1)
    feed = batches(maker, to_do, size=run.batch, workers=workers, device=device)
    for step, examples in enumerate(feed, to_do.start + 1):
        distorted = _distorted(model, examples)
        distorted["picture"] = distorted["picture"].contiguous(memory_format=torch.channels_last)
        with torch.autocast(device, torch.bfloat16, enabled=recipe.bfloat16):
            losses = network.losses(distorted)
        optimiser.zero_grad()
        (stacked := torch.stack(list(losses.values()))).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        schedule.step()
        recent.append(stacked.detach())
        if step % _REPORT_EVERY == 0 or step == until:
            means = zip(losses, torch.stack(recent).mean(0).tolist(), strict=True)
            report = "  ".join(f"{name} {mean:.3f}" for name, mean in means)
            click.echo(f"{model} {step:6}  {time.monotonic() - began:5.0f} s  {report}")
            recent.clear()
            unfinished = out.with_suffix(".part")
            torch.save({name: part.state_dict() for name, part in parts.items()}, unfinished)
            unfinished.replace(out)
