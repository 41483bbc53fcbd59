"""The training command, and that the shipped models are its output."""

import hashlib
import json
import subprocess
import sys

import pytest
import tomlkit
from click.testing import CliRunner

from pigstation import models
from pigstation.models.training.__main__ import main
from pigstation.models.training.recipe import SHIPPED, Recipe
from pigstation.vision.recognition.reader import Reader
from tests.support.staging import pair, still
from tests.support.throws import FIVE


def check_manifest(folder):
    manifest = json.loads((folder / "manifest.json").read_text())
    names = models.DETECTOR, models.POSE, models.CONTACT
    hashes = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in names}
    assert manifest["models"] == hashes
    return manifest


def test_the_shipped_models_are_what_the_shipped_recipe_made():
    assert Recipe.model_validate(check_manifest(models.FOLDER)["recipe"]) == Recipe.read(SHIPPED)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("hands/train/palms", "hands/check", "only for measuring"),
        ("steps = ", "stepz = ", "detector.stepz"),
        ("[data]", "[data", "line"),
    ],
)
def test_a_recipe_with_a_mistake_or_a_check_folder_is_refused(tmp_path, old, new, words):
    (recipe := tmp_path / "recipe.toml").write_text(SHIPPED.read_text().replace(old, new))
    result = CliRunner().invoke(main, [str(recipe), "--data", str(tmp_path)])
    assert result.exit_code == 1
    assert words in result.output


@pytest.mark.slow
def test_a_tiny_run_gives_models_that_read_and_is_not_done_twice(real_data, tmp_path):
    pytest.importorskip("torch", reason="needs the train extra")
    recipe = tomlkit.parse(SHIPPED.read_text())
    recipe.update(tables_to_mine=30, evaluation_size=10)
    recipe["layers"].update(editions=1, held_back=1)
    for model in ("detector", "pose", "contact"):
        recipe[model].update(steps=2, batch=8, fresh=8, rate=1e-6, mine_after=[])
    (path := tmp_path / "tiny.toml").write_text(tomlkit.dumps(recipe))
    command = [sys.executable, "-m", "pigstation.models.training", path, "--data", real_data]
    subprocess.run([*command, "--work", tmp_path], check=True)
    manifest = check_manifest(out := tmp_path / "models")
    assert manifest["data"]["surfaces/train"]["files"] > 0
    assert all(manifest["started_from"].values())
    assert Reader(out).read(still(pair(FIVE), 1)[0]).throw == FIVE

    made_at = (out / models.POSE).stat().st_mtime_ns
    subprocess.run([*command, "--work", tmp_path], check=True)
    assert (out / models.POSE).stat().st_mtime_ns == made_at
    assert check_manifest(out) == manifest
