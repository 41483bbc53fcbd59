"""Renders the stock of pig layers that training scenes are made from."""

import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from rich.progress import track

from pigstation.engine import Contact, Pose
from pigstation.models.training.pig import Pig, make_pig
from pigstation.models.training.placing import Placed, lay, pair_up
from pigstation.models.training.render import Layer, random_look, render

_PER_EDITION = 250
_POSES = (*Pose, None)
# Even, but for more of the two poses that are hardest to tell apart.
_POSE_SHARES = (0.145, 0.145, 0.13, 0.16, 0.2, 0.2, 0.02)


def _lay(pig: Pig, pose: Pose | None, rng: np.random.Generator) -> Placed:
    """How a pig rests on its snout varies most from one toy to the next, and is least known."""
    return lay(pig, pose, rng, wobble=5 if pose in (Pose.SNOUTER, Pose.LEANING_JOWLER) else 3)


def _random_layer(pig: Pig, rng: np.random.Generator) -> Layer:
    poses = [_POSES[n] for n in rng.choice(len(_POSES), 2, p=_POSE_SHARES)]
    contact, gap = Contact.APART, np.inf
    pigs = [_lay(pig, poses[0], rng)]
    if (kind := rng.random()) < 0.34:
        if kind < 0.025:
            contact = Contact.PIGGYBACK
            poses[1] = Pose.TROTTER if rng.random() < 0.6 else poses[1]
            pigs = [lay(pig, Pose.TROTTER, rng)] if rng.random() < 0.5 else pigs
        elif kind < 0.125:
            contact = Contact.TOUCHING
            poses[1] = None if rng.random() < 0.15 else poses[1]
        second, gap = pair_up(
            pigs[0], _lay(pig, poses[1], rng), contact, rng, rng.exponential(0.16)
        )
        pigs.append(second)
    # A station looks nearly straight down; a phone is held at any slant.
    tilt = 36 * np.sqrt(rng.random()) if rng.random() < 0.5 else rng.triangular(22, 50, 78)
    distance = np.exp(rng.uniform(np.log(2.6), np.log(20)))
    layer = render(pigs, random_look(rng), rng, tilt=tilt, distance=distance, pig_pixels=76)
    return replace(layer, contact=contact, gap=gap)


def _render_edition(seed: int) -> list[Layer]:
    """Layers of one shape of pig, with their pictures packed as PNG."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng([seed, 1])
    pig = make_pig(seed, variation=rng.triangular(0.5, 0.9, 1.7))
    layers = (_random_layer(pig, rng) for _ in range(_PER_EDITION))
    return [
        replace(
            layer,
            colour=cv2.imencode(".png", layer.colour)[1],
            cover=cv2.imencode(".png", layer.cover)[1],
        )
        for layer in layers
    ]


def _unpack(path: Path) -> list[Layer]:
    return [
        replace(layer, colour=cv2.imdecode(layer.colour, 1), cover=cv2.imdecode(layer.cover, 1))
        for layer in pickle.loads(path.read_bytes())
    ]


class Stock:
    """The rendered layers in a folder. Each takes about 140 kB of memory."""

    def __init__(self, folder: Path, seeds: range) -> None:
        with ThreadPoolExecutor() as pool:
            editions = pool.map(_unpack, (_path(folder, seed) for seed in seeds))
            self._layers = [layer for edition in editions for layer in edition]
        tilts = [layer.tilt for layer in self._layers]
        self._odds = np.cumsum(np.interp(tilts, (8, 25, 45, 60), (3, 0.9, 1, 1.3)))

    def pick(self, rng: np.random.Generator) -> Layer:
        """Favours views from straight above."""
        return self._layers[np.searchsorted(self._odds, rng.uniform(0, self._odds[-1]))]


def render_layers(folder: Path, seeds: range) -> None:
    """Renders each edition that the folder does not hold yet."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [seed for seed in seeds if not _path(folder, seed).exists()]
    with ProcessPoolExecutor() as pool:
        rendered = zip(missing, pool.map(_render_edition, missing), strict=True)
        for seed, layers in track(rendered, "Rendering", total=len(missing)):
            (unfinished := folder / "unfinished").write_bytes(pickle.dumps(layers))
            unfinished.replace(_path(folder, seed))


def _path(folder: Path, seed: int) -> Path:
    return folder / f"{seed:06}.pickle"
