"""Renders the pictures that ship: the virtual table's pigs and hand, and the page's poses."""

from pathlib import Path

import click
import cv2
import numpy as np

from pigstation.engine import Pose
from pigstation.models import FOLDER
from pigstation.models.training.hands import SKINS, drawn_hand, with_arm
from pigstation.models.training.pig import make_pig
from pigstation.models.training.placing import lay
from pigstation.models.training.render import Layer, PaintAndLight, direction, render
from pigstation.vision.images.geometry import Box, Image

_VIEWS = 6
_LOOK = PaintAndLight(
    skin=np.array([0.46, 0.44, 0.92]),
    trim=np.array([0.22, 0.04, 0.62]),
    wear=0,
    dot_strength=1,
    gloss=0.2,
    shininess=20,
    glow=0.18,
    lamps=[(direction(28, -130), 0.5, 3.0)],
    bounce=np.full(3, 0.4),
)
# Each pose from the side that shows it best: the pig's heading, and the camera's tilt.
_PORTRAITS = {
    Pose.SIDE_DOT: (-55, 50),
    Pose.SIDE_PLAIN: (235, 50),
    Pose.RAZORBACK: (170, 68),
    Pose.TROTTER: (-15, 72),
    Pose.SNOUTER: (-5, 78),
    Pose.LEANING_JOWLER: (-125, 74),
}


def _cut_out(layer: Layer, side: int, shadow_reach: float = np.inf) -> Image:
    """A BGRA square with the pig in its middle, and its shadow as see-through black."""
    pig, _, shadow = (layer.cover / 255).transpose(2, 0, 1)
    x, y = Box.around(np.argwhere(pig > 0.5)[:, ::-1]).centre
    rows, columns = np.indices(pig.shape)
    shadow = shadow * np.clip(2 - 2 * np.hypot(columns - x, rows - y) / shadow_reach, 0, 1)
    alpha = pig + (1 - pig) * shadow
    picture = np.dstack([layer.colour / np.maximum(alpha, 1e-3)[..., None], alpha * 255])
    move = np.array([[1.0, 0, round(side / 2 - x)], [0, 1, round(side / 2 - y)]])
    square: Image = cv2.warpAffine(picture, move, (side, side))
    fade = np.clip(np.minimum(np.arange(side), np.arange(side)[::-1]) / (side * 0.06), 0, 1)
    square[..., 3] *= np.outer(fade, fade)
    return cv2.convertScaleAbs(square)


def hand_sheet(seed: int) -> Image:
    """An open hand and a closed one, side by side, at twice the size of a training cut-out."""
    arms = []
    for curl in (0.15, 0.7):
        rng, sleeve = np.random.default_rng(seed), np.full((8, 8, 3), (150, 90, 50), np.uint8)
        arms.append(with_arm(drawn_hand(rng, (curl,) * 5, np.array(SKINS[1])), rng, sleeve)[:200])
    sheet = cv2.resize(np.hstack(arms), None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    return cv2.cvtColor(sheet, cv2.COLOR_mRGBA2RGBA)


@click.command(help=__doc__)
@click.option("--package", default=FOLDER.parent, type=click.Path(exists=True, path_type=Path))
@click.option("--seed", default=0)
def main(package: Path, seed: int) -> None:
    rng, pig = np.random.default_rng(seed), make_pig(seed, variation=0)

    def layer(pose: Pose, heading: float | None, tilt: float, pixels: int) -> Layer:
        placed = lay(pig, pose, rng, wobble=0, heading=heading)
        return render([placed], _LOOK, rng, tilt=tilt, distance=16, pig_pixels=pixels)

    rows = [[_cut_out(layer(pose, None, 4, 80), 128) for _ in range(_VIEWS)] for pose in Pose]
    sheet = np.vstack([np.hstack(row) for row in rows])
    virtual = package / "station" / "cameras" / "virtual"
    cv2.imwrite(str(virtual / "pigs.png"), sheet)
    cv2.imwrite(str(virtual / "hands.png"), hand_sheet(seed))
    for pose, (heading, tilt) in _PORTRAITS.items():
        path = package / "web" / "static" / "poses" / f"{pose}.png"
        cv2.imwrite(str(path), _cut_out(layer(pose, heading, tilt, 160), 200, shadow_reach=100))


if __name__ == "__main__":
    main()
