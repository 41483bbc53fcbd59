"""The steps from a recipe to its models. Each keeps its result, and is not done twice."""

import pickle
import shutil
import subprocess
from functools import cached_property
from pathlib import Path

import click
import numpy as np

from pigstation import models
from pigstation.models.training.contact_examples import ContactExamples
from pigstation.models.training.detector_examples import DetectorExamples
from pigstation.models.training.export import export
from pigstation.models.training.layers import render_layers
from pigstation.models.training.materials import Materials
from pigstation.models.training.mining import Decoy, mine
from pigstation.models.training.pose_examples import PoseExamples
from pigstation.models.training.quantise import quantise
from pigstation.models.training.recipe import Recipe, Run
from pigstation.models.training.train import Maker, train
from pigstation.vision.recognition.detector import Detector

_CALIBRATION_PICTURES = 300


class Build:
    """One recipe's run, in a work folder. Its finished models are in `out`."""

    def __init__(self, recipe: Recipe, data: Path, work: Path) -> None:
        self._recipe, self._data, self._work, self.out = recipe, data, work, work / "models"
        self.out.mkdir(parents=True, exist_ok=True)

    def materials(self, *, held_back: bool) -> Materials:
        layers = self._work / "layers"
        render_layers(layers, self._recipe.layers.seeds(held_back=held_back))
        return Materials(self._recipe, self._data, layers, held_back=held_back)

    @cached_property
    def _materials(self) -> Materials:
        return self.materials(held_back=False)

    def start_of(self, model: str) -> Path | None:
        """The shipped model that this one goes on from, fetched from the repository's history."""
        if not (name := getattr(self._recipe, model).start):
            return None
        if not (path := self._work / f"{model}-start.onnx").exists():
            command = ["git", "-C", str(models.FOLDER), "cat-file", "blob", "--", name]
            if (shown := subprocess.run(command, capture_output=True, check=False)).returncode:
                message = f"The model {name} is not in this clone's history."
                raise click.ClickException(f"{message} {shown.stderr.decode().strip()}")
            path.write_bytes(shown.stdout)
        return path

    def make(self, model: str) -> None:
        """Trains, exports and quantises. The detector comes first, as its errors are mined."""
        if (finished := self.out / f"{model}.onnx").exists():
            return
        run: Run = getattr(self._recipe, model)
        if not run.steps and (kept := self.start_of(model)):
            shutil.copyfile(kept, finished)
            return
        checkpoint, exported = self._work / f"{model}.pt", self._work / f"{model}-float.onnx"
        for until in (*run.mine_after, run.steps):
            mined = self._work / f"decoys-{until:06}.pickle"
            if model == "detector" and mined.exists():
                continue
            make, start = self._maker(model), self.start_of(model)
            train(model, self._recipe, make, start=start, out=checkpoint, until=until)
            export(model, checkpoint, exported)
            if model == "detector":
                self._mine(exported, mined, until)
        rng, make = np.random.default_rng(self._recipe.seed), self._maker(model)
        pictures = (make(rng)["picture"] for _ in range(_CALIBRATION_PICTURES))
        quantise(model, exported, unfinished := self._work / "unfinished.onnx", pictures)
        unfinished.replace(finished)

    def _maker(self, model: str) -> Maker:
        if model == "contact":
            return ContactExamples(self._materials)
        kind = DetectorExamples if model == "detector" else PoseExamples
        return kind(self._materials, self.decoys())

    def decoys(self) -> list[Decoy]:
        files = sorted(self._work.glob("decoys-*.pickle"))
        return [decoy for file in files for decoy in pickle.loads(file.read_bytes())]

    def _mine(self, detector: Path, out: Path, step: int) -> None:
        recipe, surfaces = self._recipe, self._materials.surfaces
        found = mine(Detector(detector), surfaces, recipe.tables_to_mine, [recipe.seed, step])
        click.echo(f"The detector saw {len(found)} false pigs, which are now trained against.")
        (unfinished := out.with_suffix(".part")).write_bytes(pickle.dumps(found))
        unfinished.replace(out)
