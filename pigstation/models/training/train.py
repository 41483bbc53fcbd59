"""Trains one model, on a GPU if there is one. Run it again to go on from its checkpoint."""

import time
from dataclasses import replace
from pathlib import Path

import click
import cv2
import torch

from pigstation.models.training.distort import bend, restyle
from pigstation.models.training.examples import Examples
from pigstation.models.training.feed import Fresh, batches
from pigstation.models.training.networks import Finder, PoseReader
from pigstation.models.training.unfold import unfold

_REPORT_EVERY = 500
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _network(maker: Fresh, start: Path | None) -> Finder | PoseReader:
    network = Finder() if maker.model == "finder" else PoseReader()
    if start and start.suffix == ".onnx":
        (sample,) = batches(replace(maker, count=256), range(1), size=256, workers=0, device="cpu")
        unfold(network, start, sample)
    elif start:
        network.load_state_dict(torch.load(start, "cpu")["network"])
    elif isinstance(network, PoseReader):
        network.start_from_imagenet()
    return network


@click.command(help=__doc__)
@click.argument("model", type=click.Choice(["finder", "pose"]))
@click.option("--layers", required=True, type=_FOLDER)
@click.option(
    "--photos", required=True, multiple=True, type=_FOLDER, help="Only its train/ photos are used."
)
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The checkpoint.")
@click.option(
    "--start",
    type=click.Path(exists=True, path_type=Path),
    help="A checkpoint or .onnx to go on from.",
)
@click.option("--steps", default=12000)
@click.option("--batch", default=48, help="Examples in a step.")
@click.option("--fresh", default=48, help="How many of those are new.")
@click.option("--workers", default=1, help="Processes that make examples.")
@click.option("--rate", default=0.002, help="The peak learning rate.")
@click.option("--seed", default=0)
def main(
    *,
    model: str,
    layers: Path,
    photos: tuple[Path, ...],
    out: Path,
    start: Path | None,
    steps: int,
    batch: int,
    fresh: int,
    workers: int,
    rate: float,
    seed: int,
) -> None:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    maker = Fresh(Examples(layers, photos), model, seed, min(fresh, batch))
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cudnn.benchmark = True
    network = _network(maker, start).to(device, memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, steps, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    parts = {"network": network, "optimiser": optimiser, "schedule": schedule}
    if out.exists():
        for name, state in torch.load(out, "cpu").items():
            parts[name].load_state_dict(state)

    to_do, recent, began = range(schedule.last_epoch, steps), [], time.monotonic()
    feed = batches(maker, to_do, size=batch, workers=workers, device=device)
    for step, examples in enumerate(feed, to_do.start + 1):
        distorted = restyle(bend(examples) if model == "pose" else examples)
        with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
            losses = network.losses(distorted)
        optimiser.zero_grad()
        (stacked := torch.stack(list(losses.values()))).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        schedule.step()
        recent.append(stacked.detach())
        if step % _REPORT_EVERY == 0 or step == steps:
            means = zip(losses, torch.stack(recent).mean(0).tolist(), strict=True)
            report = "  ".join(f"{name} {mean:.3f}" for name, mean in means)
            click.echo(f"{step:6}  {time.monotonic() - began:5.0f} s  {report}")
            recent.clear()
            unfinished = out.with_suffix(".part")
            torch.save({name: part.state_dict() for name, part in parts.items()}, unfinished)
            unfinished.replace(out)


if __name__ == "__main__":
    main()
