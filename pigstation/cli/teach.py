"""`pigstation teach`."""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from pigstation.cli.common import data_dir_option
from pigstation.engine import Pose
from pigstation.station.teaching.examples import Label, label
from pigstation.station.teaching.teacher import Teacher
from pigstation.vision.images.photos import UnreadableFile, load_photo, photos_in
from pigstation.vision.recognition.reader import Reader

_FOLDERS = {
    re.sub(r"[\W_]", "", name.lower()): pose for pose in Pose for name in (pose.value, pose.label)
}


@click.command()
@click.argument(
    "folder",
    metavar="DIR",
    required=False,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@click.option("--reset", is_flag=True, help="Forget everything that was taught before.")
@click.option(
    "--export",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="ZIP",
    help="Write the labelled photos to a new file, in the form that training reads.",
)
@data_dir_option
def teach(folder: Path | None, reset: bool, export: Path | None, data_dir: Path) -> None:
    """Learns to read your own pigs, from photos in DIR/<pose>/.

    The poses are side_dot, side_plain, razorback, trotter, snouter and leaning_jowler. Take about
    six photos of each, with one or both pigs in that pose, from where the camera will be.
    """
    if not (folder or reset or export):
        raise click.UsageError("Give a folder of photos, --reset or --export.")
    teacher = Teacher(data_dir, reader := Reader())
    try:
        labelled = list(_labelled(folder, reader)) if folder else []
        if folder and not labelled:
            raise click.ClickException(
                f"No pigs were found. Put photos in folders of {folder} named {', '.join(Pose)}."
            )
        if reset and (labelled or not export):
            _reset(teacher)
        if labelled:
            _learn(teacher, labelled)
        if export:
            _export(teacher, export)
        if reset and export and not labelled:
            _reset(teacher)
    except OSError as error:
        raise click.ClickException(f"{error.filename or data_dir}: {error.strerror}.") from error


def _reset(teacher: Teacher) -> None:
    had_examples = teacher.examples.labels()
    teacher.reset()
    click.echo(
        "The station has forgotten what it was taught about your pigs."
        if had_examples
        else "There were no examples to forget."
    )


def _export(teacher: Teacher, path: Path) -> None:
    if not (count := len(teacher.examples.labels())):
        raise click.ClickException("There are no labelled photos to export.")
    with path.open("xb") as file:
        file.write(teacher.examples.as_zip())
    click.echo(f"Wrote {count} labelled photos to {path}.")


def _learn(teacher: Teacher, labelled: list[tuple[Label, bytes]]) -> None:
    teacher.examples.add(labelled)
    outcome = teacher.learn()
    for origin in dict.fromkeys(outcome.doubted):
        click.echo(f"Left out {origin}: it does not look like that pose.", err=True)
    click.echo(outcome.message)


def _labelled(folder: Path, reader: Reader) -> Iterator[tuple[Label, bytes]]:
    for inner in sorted(each for each in folder.iterdir() if each.is_dir()):
        if not (pose := _FOLDERS.get(re.sub(r"[\W_]", "", inner.name.lower()))):
            click.echo(f"Skipped {click.format_filename(inner)}: no pose has that name.", err=True)
            continue
        for path in photos_in(inner):
            name = click.format_filename(path)
            try:
                picture = load_photo(path)
            except UnreadableFile as error:
                click.echo(f"Skipped {name}: {error}", err=True)
                continue
            if len(looks := reader.find(picture).pigs) in (1, 2):
                yield from (label(picture, look, pose, None, name) for look in looks)
            else:
                click.echo(f"Skipped {name}: {len(looks)} pigs were found in it.", err=True)
