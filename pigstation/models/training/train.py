"""Trains one model. Run it again with the same options to go on from its checkpoint."""

import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import click
import cv2
import numpy as np
import torch

from pigstation.models.training.examples import Example, Examples
from pigstation.models.training.networks import Batch, Finder, PoseReader
from pigstation.vision.geometry import CROP_PIXELS

_BATCH = 48
_REPORT_EVERY = 200
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@dataclass(frozen=True)
class _Batches:
    """Each step's batch depends on the seed and the step alone, so a run can be resumed."""

    examples: Examples
    model: str
    seed: int
    small_steps: int

    def __getitem__(self, step: int) -> Batch:
        made = [self._example(step, number) for number in range(_BATCH)]
        batch = {
            key: torch.from_numpy(np.stack([example[key] for example in made])).float()
            for key in made[0]
        }
        batch["picture"] = batch["picture"].permute(0, 3, 1, 2)
        return batch

    def _example(self, step: int, number: int) -> Example:
        rng = np.random.default_rng([self.seed, step * _BATCH + number])
        if self.model == "finder":
            return self.examples.scene(rng)
        return self.examples.crop(rng, 64 if step < self.small_steps else CROP_PIXELS)


@click.command(help=__doc__)
@click.argument("model", type=click.Choice(["finder", "pose"]))
@click.option("--layers", required=True, type=_FOLDER)
@click.option(
    "--photos", required=True, multiple=True, type=_FOLDER, help="Only its train/ photos are used."
)
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The checkpoint.")
@click.option("--start", type=click.Path(exists=True), help="A checkpoint to take weights from.")
@click.option("--steps", default=6000, help=f"Batches of {_BATCH}.")
@click.option("--rate", default=0.002, help="The peak learning rate.")
@click.option("--small-share", default=0.6, help="Share of pose steps on cheaper 64 px crops.")
@click.option("--seed", default=0)
def main(
    *,
    model: str,
    layers: Path,
    photos: tuple[Path, ...],
    out: Path,
    start: str | None,
    steps: int,
    rate: float,
    small_share: float,
    seed: int,
) -> None:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    examples = Examples(layers, photos)
    network = Finder() if model == "finder" else PoseReader()
    if start:
        network.load_state_dict(torch.load(start)["network"], strict=False)
        if isinstance(network, PoseReader):  # Settled by now, and costly to train.
            network.conv1.requires_grad_(False)
            network.bn1.requires_grad_(False)
    elif isinstance(network, PoseReader):
        network.start_from_imagenet()
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, steps, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    parts = {"network": network, "optimiser": optimiser, "schedule": schedule}
    if out.exists():
        for name, state in torch.load(out).items():
            parts[name].load_state_dict(state)

    first = schedule.last_epoch
    batches = _Batches(examples, model, seed, small_steps=round(small_share * steps))
    loader = torch.utils.data.DataLoader(batches, None, sampler=range(first, steps), num_workers=1)
    if model == "finder":  # Its scenes take as long to make as to learn from: a core for each.
        torch.set_num_threads(1)
    totals: Counter[str] = Counter()
    began = time.monotonic()
    for step, batch in enumerate(loader, first + 1):
        losses = network.losses(batch)
        optimiser.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        schedule.step()
        totals.update({name: loss.item() for name, loss in losses.items()})
        if step % _REPORT_EVERY == 0 or step == steps:
            count = (step - 1) % _REPORT_EVERY + 1
            means = "  ".join(f"{name} {total / count:.3f}" for name, total in totals.items())
            click.echo(f"{step:6}  {time.monotonic() - began:5.0f} s  {means}")
            totals.clear()
            unfinished = out.with_suffix(".part")
            torch.save({name: part.state_dict() for name, part in parts.items()}, unfinished)
            unfinished.replace(out)


if __name__ == "__main__":
    main()
