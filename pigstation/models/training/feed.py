"""Feeds a training run. Making an example costs more than a GPU's learning from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import torch

from pigstation.models.training.materials import Example
from pigstation.models.training.networks import Batch

_REMEMBERED_STEPS = 1000


@dataclass(frozen=True)
class Fresh:
    """A step's new examples depend on the seed and the step alone."""

    make: Callable[[np.random.Generator], Example]
    seed: int
    count: int

    def __getitem__(self, step: int) -> Batch:
        rngs = (np.random.default_rng([self.seed, step, number]) for number in range(self.count))
        made = [self.make(rng) for rng in rngs]
        stacks = {key: torch.from_numpy(np.stack([each[key] for each in made])) for key in made[0]}
        return {
            key: each if each.dtype == torch.uint8 else each.float() for key, each in stacks.items()
        }


def batches(fresh: Fresh, steps: range, *, size: int, workers: int, device: str) -> Iterator[Batch]:
    """Each step's new examples, made up to `size` with some from recent steps."""
    loader = torch.utils.data.DataLoader(
        fresh, None, sampler=steps, num_workers=workers, pin_memory=device != "cpu"
    )
    room, memory = fresh.count * (_REMEMBERED_STEPS if size > fresh.count else 1), {}
    for number, new in enumerate(loader):
        at = number * fresh.count % room
        for key, values in new.items():
            if key not in memory:
                memory[key] = values.new_empty((room, *values.shape[1:]), device=device)
            memory[key][at : at + fresh.count].copy_(values, non_blocking=True)
        chosen = torch.randint(min(room, (number + 1) * fresh.count), (size,), device=device)
        chosen[: fresh.count] = torch.arange(at, at + fresh.count, device=device)
        batch = {key: values[chosen].float() for key, values in memory.items()}
        yield batch | {"picture": batch["picture"].permute(0, 3, 1, 2)}
