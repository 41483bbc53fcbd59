"""Trains, exports, quantises and evaluates all the models, from a recipe.

With no RECIPE_FILE, it follows the shipped recipe. If it is stopped, run it again: it goes on
from where it was.
"""

from pathlib import Path

import click
import cv2
from pydantic import ValidationError

from pigstation.models.training.recipe import SHIPPED, Recipe

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _read(path: Path) -> Recipe:
    try:
        return Recipe.read(path)
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, each['loc']))}: {each['msg'].removeprefix('Value error, ')}"
            for each in error.errors()
        )
        raise click.ClickException(f"{path}: {'; '.join(faults)}.") from error
    except ValueError as error:
        raise click.ClickException(f"{path}: {error}.") from error


def _claim(work: Path, recipe: Recipe) -> None:
    """What is in a work folder is taken as done, so it must all be from one recipe."""
    work.mkdir(parents=True, exist_ok=True)
    if not (kept := work / "recipe.json").exists():
        kept.write_text(recipe.model_dump_json())
    if Recipe.model_validate_json(kept.read_text()) != recipe:
        raise click.ClickException(f"{work} holds a run of another recipe. Choose another --work.")


@click.command(help=__doc__)
@click.argument(
    "recipe_file", default=SHIPPED, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "--data", required=True, type=_FOLDER, help="Holds the folders that the recipe names."
)
@click.option(
    "--work",
    default="runs/latest",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="For renders and checkpoints. The models and their manifest go in its models/ folder.",
)
def main(recipe_file: Path, data: Path, work: Path) -> None:
    recipe = _read(recipe_file)
    try:
        from pigstation.models.training.manifest import data_hashes, write_manifest
        from pigstation.models.training.networks import NETWORKS
        from pigstation.models.training.steps import Build
    except ModuleNotFoundError as error:
        advice = "Install the train extra: uv sync --extra train"
        raise click.ClickException(f"Training needs {error.name}. {advice}") from error
    try:
        data_hashes(recipe, data)
    except (OSError, ValueError) as error:
        raise click.ClickException(f"The data cannot be trained on: {error}.") from error
    _claim(work, recipe)
    cv2.setNumThreads(1)
    build = Build(recipe, data, work)
    for model in NETWORKS:
        build.make(model)
    click.echo(f"Wrote the models, and {write_manifest(recipe, data, build)}.")


if __name__ == "__main__":
    main()
