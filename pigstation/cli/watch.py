"""`pigstation watch`."""

import json
from pathlib import Path

import click

from pigstation.cli.common import data_dir_option, in_words, json_option
from pigstation.station.cameras.recording import frames_of
from pigstation.station.teacher import taught_reader
from pigstation.vision.images.files import UnreadableFile
from pigstation.vision.tracking.table import Change
from pigstation.vision.tracking.watcher import Rest, Watcher


@click.command()
@click.argument("video", type=click.Path(path_type=Path))
@json_option
@data_dir_option
def watch(video: Path, as_json: bool, data_dir: Path) -> None:
    """Reports each toss in a video, or in a folder of frames."""
    watcher, tosses = Watcher(taught_reader(data_dir)), 0
    try:
        for frame in frames_of(video, linger=1):
            if not (rest := watcher.see(frame)) or rest.change not in (Change.TOSS, Change.FALL):
                continue
            if rest.reading.throw:
                tosses += 1
                click.echo(_line(rest, as_json))
            else:
                click.echo(f"{_line(rest, as_json=False)}; not counted", err=True)
    except UnreadableFile as error:
        raise click.ClickException(f"{click.format_filename(video)}: {error}") from error
    if not tosses:
        click.echo("No toss was seen. For pigs that lie still, use pigstation read.", err=True)


def _line(rest: Rest, as_json: bool) -> str:
    revises = {"revises": True} if rest.change is Change.FALL else {}
    if as_json:
        return json.dumps({"time": round(rest.time, 3), **rest.reading.as_json(), **revises})
    return f"{rest.time:.2f} s: {'a pig fell, now ' if revises else ''}{in_words(rest.reading)}"
