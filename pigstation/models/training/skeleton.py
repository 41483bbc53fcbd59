"""The toy's shape, as named balls that its parts are swept between.

Lengths are in pig lengths, snout to tail. x points forward, y to the pig's left, z up.
Every swept ball is a fixed blend of the named ones, so one description serves both the
mesh and the gradient descent that fits it to photos.
"""

import json
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]
Skeleton = dict[str, Floats]
"""Each name's ball, as (x, y, z, radius)."""

FITTED = Path(__file__).with_name("pig_shape.json")
LEGS = ("lf", "rf", "lh", "rh")

_CHAINS: dict[str, list[tuple[str, ...]]] = {
    "torso": [("rump", "loin", "withers"), ("belly_rear", "belly_front")],
    "head": [("skull", "muzzle", "snout")],
    "jaw": [("jowl", "jaw")],
    "tail": [tuple(f"tail_{n}" for n in range(6))],
    **{leg: [(f"{leg}_hip", f"{leg}_knee", f"{leg}_foot")] for leg in LEGS},
}


def load(path: Path = FITTED) -> Skeleton:
    return {name: np.array(ball) for name, ball in json.loads(path.read_text()).items()}


def save(skeleton: Skeleton, path: Path) -> None:
    rows = [f'  "{name}": {[round(float(v), 3) for v in ball]}' for name, ball in skeleton.items()]
    path.write_text("{\n" + ",\n".join(rows) + "\n}\n")


def blends(names: list[str], steps: int) -> dict[str, Floats]:
    """For each part, the matrix that turns the balls in `names` into that part's balls."""
    unit = dict(zip(names, np.eye(len(names)), strict=True))
    parts: dict[str, Floats] = {
        part: np.concatenate(
            [np.linspace(unit[a], unit[b], steps) for chain in chains for a, b in pairwise(chain)]
        )
        for part, chains in _CHAINS.items()
    }
    for side in "lr":
        ear = [unit[f"{side}_ear_{at}"] for at in ("base", "mid", "tip", "upper", "lower")]
        parts[f"{side}_ear"] = _leaf(ear, steps)
    parts["teats"] = np.concatenate(
        [np.linspace(unit[f"{side}_teat_front"], unit[f"{side}_teat_rear"], 5) for side in "lr"]
    )
    return parts


def _leaf(points: list[Floats], steps: int) -> Floats:
    """A cupped leaf whose rib runs from base through mid to tip."""
    base, mid, tip, upper, lower = points
    rows = []
    for along in np.sin(np.linspace(-np.pi / 2, np.pi / 2, 2 * steps)):
        rib = mid + along * (tip - base) / 2 + along**2 * ((tip + base) / 2 - mid)
        width = np.sqrt(max(0.0, 1 - along**2)) * (1 - 0.12 * along)
        for across in np.linspace(-width, width, steps + 1):
            rows.append(
                rib + across * (upper - lower) / 2 + across**2 * ((upper + lower) / 2 - mid)
            )
    return np.array(rows)
