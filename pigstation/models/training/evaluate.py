"""Measures the whole reader, on real photos or on rendered station throws. Prints Markdown."""

import json
from dataclasses import asdict, replace
from pathlib import Path

import click
import cv2
import numpy as np

from pigstation import models
from pigstation.engine import Contact, Pose
from pigstation.models.training.measuring import (
    measured_photos,
    real_results,
    rendered_results,
    seen_as,
)
from pigstation.models.training.photos import labelled_photos
from pigstation.models.training.scoring import PhotoResult, compare, count, summary, weighted
from pigstation.vision.images.photos import load_photo, photos_in
from pigstation.vision.recognition.lessons import Example, learn
from pigstation.vision.recognition.reader import Reader

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _report(results: list[PhotoResult], out: Path | None) -> None:
    groups = sorted({result.group for result in results})
    columns = [summary([each for each in results if each.group == group]) for group in groups]
    rows = [["", *groups], ["---"] * (len(groups) + 1)]
    rows += [[label, *(column[label] for column in columns)] for label in columns[0]]
    click.echo("\n".join(f"| {' | '.join(row)} |" for row in rows))
    if out:
        out.write_text("".join(json.dumps(asdict(result)) + "\n" for result in results))


@click.group(help=__doc__)
@click.option(
    "--models", "folder", default=models.FOLDER, type=click.Path(exists=True, path_type=Path)
)
@click.pass_context
def main(context: click.Context, folder: Path) -> None:
    cv2.setNumThreads(1)
    context.obj = Reader(folder)


_how_seen = click.option(
    "--seen",
    default="plain",
    type=click.Choice(["plain", "mirrored", "grey", "upside-down"]),
    help="Change each photo first.",
)
_out = click.option(
    "--out", type=click.Path(path_type=Path), help="Keep each picture's result here."
)


@main.command()
@click.argument("photos", type=_FOLDER)
@click.option("--held-back", is_flag=True, help="The held-back clips of train/, not check/.")
@_how_seen
@_out
@click.pass_obj
def real(reader: Reader, photos: Path, held_back: bool, seen: str, out: Path | None) -> None:
    """On real photos, with no known angle."""
    _report(list(real_results(reader, photos, held_back=held_back, seen=seen)), out)


@main.command()
@click.argument("photos", type=_FOLDER)
@click.option("--held-back", is_flag=True, help="The held-back clips of train/, not check/.")
@click.option("--count", "number", default=200, help="Pairs at each gap.")
@click.pass_obj
def pairs(reader: Reader, photos: Path, held_back: bool, number: int) -> None:
    """On real pigs cut out and pushed together on a plain mat, with no known angle."""
    from pigstation.models.training.pairs import staged_pairs  # Needs the train extra.

    click.echo("| Gap | Two pigs found | Named as apart | Surely apart |\n|---|---|---|---|")
    for millimetres in (-0.5, 1.5, 3):
        read = list(
            map(reader.read, staged_pairs(photos, millimetres, number, held_back=held_back))
        )
        cells = (
            count(read, lambda each: each.throw),
            count(read, lambda each: each.contact is Contact.APART),
            count(read, lambda each: each.surely_apart),
        )
        click.echo(f"| {millimetres} mm | {' | '.join(cells)} |")


@main.command()
@click.argument("folder", type=_FOLDER)
@click.pass_obj
def hands(reader: Reader, folder: Path) -> None:
    """On photos of hands, in which there is no pig to find."""
    found = count(photos_in(folder), lambda path: reader.read(load_photo(path)).pigs)
    click.echo(f"A pig was found in {found}.")


@main.command()
@click.argument("surfaces", type=_FOLDER)
@click.argument("photos", type=_FOLDER)
@click.option("--rounds", default=5, help="Throws on each table.")
@_out
@click.pass_obj
def tables(reader: Reader, surfaces: Path, photos: Path, rounds: int, out: Path | None) -> None:
    """On the held-back photos of real tables: bare, and with two pigs from check/ laid on them."""
    # These need the train extra.
    from pigstation.models.training.on_tables import table_results
    from pigstation.models.training.surfaces import table_photos

    held_back = table_photos(surfaces, held_back=True)
    found = count(held_back, lambda path: reader.read(load_photo(path)).pigs)
    click.echo(f"On the bare tables, a pig was found in {found}.\n")
    singles = [each for each in measured_photos(photos, held_back=False) if len(each.pigs) == 1]
    _report(list(table_results(reader, held_back, singles, rounds)), out)


@main.command()
@click.argument("photos", type=_FOLDER)
@click.option("--shoot", default="check/above-b", help="A shoot with one pig in each photo.")
@click.option("--draws", default=20)
@click.option("--in-play", is_flag=True, help="The examples are answers, and are not taught.")
@click.option("--wrong", default=0.0, help="The share of examples that are given a wrong pose.")
@click.option("--seed", default=0)
@_how_seen
@click.pass_obj
def taught(
    reader: Reader,
    photos: Path,
    shoot: str,
    draws: int,
    in_play: bool,
    wrong: float,
    seed: int,
    seen: str,
) -> None:
    """Learns from six random photos of each pose, and reads the rest of the shoot."""
    rng, shot = np.random.default_rng(seed), labelled_photos(photos, shoot)
    shown = {photo: seen_as(photo, seen) for photo in shot}
    found = {photo: reader.find(picture).pigs for photo, (picture, _) in shown.items()}
    results: dict[str, list[PhotoResult]] = {"untaught": [], "taught": []}
    for _ in range(draws):
        rest, examples = [shot[n] for n in rng.permutation(len(shot))], []
        for pose in Pose:
            for photo in [each for each in rest if each.pigs[0].pose is pose][:6]:
                rest.remove(photo)
                toss = photo.name if in_play else None
                examples += [Example(pose, shown[photo][0], x.box, toss) for x in found[photo]]
        for at in np.flatnonzero(rng.random(len(examples)) < wrong):
            others = [pose for pose in Pose if pose is not examples[at].pose]
            examples[at] = replace(examples[at], pose=others[rng.integers(len(others))])
        lessons = None, learn(reader.pose_model, examples).lesson
        for (group, kept), lesson in zip(results.items(), lessons, strict=True):
            reader.lesson = lesson
            for photo in rest:
                picture, pigs = shown[photo]
                kept.append(compare(photo.name, group, pigs, photo.contact, reader.read(picture)))
    _report(results["untaught"] + results["taught"], None)


@main.command()
@click.option("--throws", default=5000)
@click.option("--seed", default=300_000)
@click.option(
    "--angle",
    default="learnt",
    type=click.Choice(["learnt", "told", "unknown"]),
    help="What the reader knows of the camera's angle.",
)
@_out
@click.pass_obj
def rendered(reader: Reader, throws: int, seed: int, angle: str, out: Path | None) -> None:
    """On rendered frames of pig shapes and surfaces that were not trained on."""
    _report(results := list(rendered_results(reader, throws, seed, angle)), out)
    click.echo("".join(f"\n{name}: {figure}" for name, figure in weighted(results).items()))


if __name__ == "__main__":
    main()
