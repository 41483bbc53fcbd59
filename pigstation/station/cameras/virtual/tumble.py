"""The path of a thrown pig: it falls, bounces a few times, and tumbles to a stop."""

from dataclasses import dataclass

import numpy as np

from pigstation.engine import Pose


@dataclass(frozen=True)
class Sprite:
    """A pig somewhere over a table, in pixels of the picture."""

    pose: Pose
    x: float
    y: float
    view: int = 0
    """Which of the pose's pictures."""
    turn: float = 0
    height: float = 0
    """Above the table, in pig lengths."""


class Tumble:
    """From a point in the air to a given landing. Each bounce is shorter, and swerves a little."""

    def __init__(self, start: Sprite, end: Sprite, rng: np.random.Generator) -> None:
        self._start, self._end = start, end
        hops = rng.uniform(0.14, 0.24) * rng.uniform(0.6, 0.8) ** np.arange(rng.integers(3, 6))
        self._bounces = np.cumsum([0, *hops])
        self.seconds = float(self._bounces[-1])
        # Positions are complex numbers, so that multiplying by one turns and scales the path.
        swerves = np.exp(1j * np.cumsum(rng.normal(0, 0.35, len(hops))))
        path = np.cumsum([0, *(hops**1.8 * swerves)])
        self._path = path / path[-1] * complex(end.x - start.x, end.y - start.y)
        self._spin = rng.choice((-1, 1)) * rng.uniform(300, 900)
        self._faces = rng.integers(0, 36, 8)

    def at(self, time: float) -> Sprite:
        if time >= self.seconds:
            return self._end
        hop = int(np.searchsorted(self._bounces, time, "right")) - 1
        began, ends = self._bounces[hop : hop + 2]
        part, left = (time - began) / (ends - began), 1 - time / self.seconds
        height = 4 * part * (1 - part) * 30 * (ends - began) ** 2
        moved = complex(np.interp(time, self._bounces, self._path))
        face = int(self._faces[int(left * len(self._faces) * 0.999)])
        is_landing = hop == len(self._bounces) - 2
        return Sprite(
            pose=self._end.pose if is_landing else list(Pose)[face % len(Pose)],
            x=self._start.x + moved.real,
            y=self._start.y + moved.imag,
            view=self._end.view if is_landing else face // len(Pose),
            turn=self._end.turn + self._spin * left**1.5,
            height=float(height if hop else self._start.height * (1 - part**2)),
        )
