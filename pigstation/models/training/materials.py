"""What every training example is made from: pigs, surfaces and hands."""

from pathlib import Path

import numpy as np

from pigstation.engine import Pose
from pigstation.models.training.cutouts import load_cutouts
from pigstation.models.training.layers import Stock
from pigstation.models.training.pairs import pushed_together
from pigstation.models.training.recipe import Recipe
from pigstation.models.training.render import Layer
from pigstation.models.training.scenes import repaint
from pigstation.models.training.surfaces import Surfaces, table_photos
from pigstation.vision.images.geometry import Image

Example = dict[str, Image]

_REAL_SHARE = 0.25
_PAIR_SHARE = 0.25
"""Of the real pigs, those that are pushed together in pairs."""


class Materials:
    """Loads either what is trained on, or what is held back from training."""

    def __init__(self, recipe: Recipe, data: Path, layers: Path, *, held_back: bool) -> None:
        self.stock = Stock(layers, recipe.layers.seeds(held_back=held_back))
        cutouts = load_cutouts([data / each for each in recipe.data.pigs], held_back=held_back)
        by_pose = ([each for each in cutouts if each.layer.poses == (pose,)] for pose in Pose)
        self._cutouts = [group for group in by_pose if group]
        self.real_from_above = [each.layer for each in cutouts if each.layer.tilt < 30]
        folders = (data / each for each in recipe.data.surfaces)
        tables = [path for each in folders for path in table_photos(each, held_back=held_back)]
        self.surfaces = Surfaces(recipe.seed + held_back, tables)
        self.hand_folders = [data / each for each in recipe.data.hands]

    def pick_pigs(self, rng: np.random.Generator) -> tuple[Layer, Image | None]:
        """A layer with one pig or two, and for some real pigs the photo to leave them in."""
        if rng.random() > _REAL_SHARE or not self._cutouts:
            return repaint(self.stock.pick(rng), rng, real=False), None
        if (singles := self.real_from_above) and rng.random() < _PAIR_SHARE:
            first, second = (singles[n] for n in rng.integers(len(singles), size=2))
            gap = rng.uniform(-0.07, -0.005) if rng.random() < 0.5 else 0.03 + rng.exponential(0.06)
            return repaint(pushed_together(first, second, gap, rng), rng, real=True), None
        group = self._cutouts[rng.integers(len(self._cutouts))]
        cutout = group[rng.integers(len(group))]
        if rng.random() < 0.25:
            return cutout.layer, cutout.backdrop
        return repaint(cutout.layer, rng, real=True), None
