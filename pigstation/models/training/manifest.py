"""Says exactly what a set of models was made from, and how they did on held-back data."""

import hashlib
import json
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from pigstation.models.training.calibration import calibration
from pigstation.models.training.measuring import (
    measured_photos,
    real_results,
    rendered_results,
)
from pigstation.models.training.networks import NETWORKS
from pigstation.models.training.on_tables import table_results
from pigstation.models.training.photos import labelled_photos
from pigstation.models.training.pose_examples import PoseExamples
from pigstation.models.training.recipe import Recipe, refuse_check_folders
from pigstation.models.training.scoring import count, summary, weighted
from pigstation.models.training.steps import Build
from pigstation.models.training.surfaces import table_photos
from pigstation.vision.images.photos import load_photo, photos_in
from pigstation.vision.recognition.reader import Reader

_UNSEEN_SHAPES = 200_000
"""Added to the recipe's first seed, for rendered pigs that are unlike any in training."""


def _hash(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def data_hashes(recipe: Recipe, data: Path) -> dict[str, object]:
    """For each folder. Raises `ValueError` if one is empty, or any file is only for measuring."""
    files = {x: photos_in(data / x) for x in (*recipe.data.hands, *recipe.data.surfaces)}
    files |= {x: [p.path for p in labelled_photos(data / x, "train/")] for x in recipe.data.pigs}
    for folder, paths in files.items():
        if not paths:
            raise ValueError(f"{data / folder} has no photos to train on")
        for path in paths:
            refuse_check_folders(path.resolve())
    for folder in recipe.data.pigs:
        files[folder].append(data / folder / "labels.jsonl")
    return {x.as_posix(): {"files": len(each), "sha256": _hash(each)} for x, each in files.items()}


def _evaluation(recipe: Recipe, data: Path, build: Build) -> dict[str, object]:
    reader, size = Reader(build.out), recipe.evaluation_size
    folders = [data / each for each in recipe.data.pigs]
    real = [each for folder in folders for each in real_results(reader, folder, held_back=True)]
    above = [x for each in folders for x in measured_photos(each, held_back=True) if x.from_above]
    tables = [x for each in recipe.data.surfaces for x in table_photos(data / each, held_back=True)]
    seed = recipe.layers.first_seed + _UNSEEN_SHAPES
    rendered = list(rendered_results(reader, size, seed, "learnt"))
    crops = PoseExamples(build.materials(held_back=True), [])
    return {
        "real pigs": summary(real),
        "bare tables with a pig found": count(tables, lambda x: reader.read(load_photo(x)).pigs),
        "real pigs on tables": summary(list(table_results(reader, tables * bool(above), above, 3))),
        "rendered throws": summary(rendered) | weighted(rendered),
        "calibration": calibration(reader.pose_model, crops, 5 * size, recipe.seed),
    }


def write_manifest(recipe: Recipe, data: Path, build: Build) -> Path:
    starts = {model: build.start_of(model) for model in NETWORKS}
    manifest = {
        "models": {f"{model}.onnx": _hash([build.out / f"{model}.onnx"]) for model in NETWORKS},
        "started_from": {model: path and _hash([path]) for model, path in starts.items()},
        "recipe": recipe.model_dump(mode="json"),
        "data": data_hashes(recipe, data),
        "libraries": {name: version(name) for name in ("torch", "onnx", "onnxruntime", "numpy")},
        "held_back": _evaluation(recipe, data, build),
    }
    (path := build.out / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
    return path
