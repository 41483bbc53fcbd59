"""`pigstation watch`."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import click
import cv2

from pigstation.cli.common import data_dir_option, in_words, json_option
from pigstation.station.cameras.recording import track_recording
from pigstation.station.games.pass_the_pigs import wording
from pigstation.station.teaching.teacher import taught_reader
from pigstation.vision.images.frame import Frame
from pigstation.vision.images.photos import UnreadableFile
from pigstation.vision.images.videos import VideoWriter, new_video
from pigstation.vision.tracking.landing import Landing, Movement
from pigstation.vision.tracking.overlay import draw_captions, draw_tracks, enlarged
from pigstation.vision.tracking.replay import notes_of
from pigstation.vision.tracking.tracker import Tracker


@click.command()
@click.argument("video", type=click.Path(path_type=Path))
@json_option
@click.option(
    "--explain",
    is_flag=True,
    help="Also print each decision, with its time and reason. With --json, on standard error.",
)
@click.option(
    "--annotate",
    metavar="OUT.mp4",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a video with the hands, the pigs' tracks and the state drawn on.",
)
@data_dir_option
def watch(video: Path, as_json: bool, explain: bool, annotate: Path | None, data_dir: Path) -> None:
    """Reports each toss in a video, or in a folder of frames."""
    if annotate:
        _check_may_overwrite(annotate, video)
    cv2.setNumThreads(1)
    tracker, landings, frames, verdict = Tracker(taught_reader(data_dir)), 0, 0, ""
    try:
        with _annotating(annotate, tracker) as draw:
            for frame, landing in track_recording(video, tracker):
                for decision in tracker.decisions if explain else ():
                    click.echo(decision, err=as_json)
                if landing and landing.change is not Movement.NOTHING:
                    landings, verdict = landings + _report(landing, as_json), landing.summary
                draw(frame, verdict)
                frames += 1
    except UnreadableFile as error:
        raise click.ClickException(f"{click.format_filename(video)}: {error}") from error
    if not landings:
        hint = "" if explain else " Add --explain to see why."
        hint = " For a photo, use pigstation read." if frames == 1 else hint
        click.echo(f"No toss was seen.{hint}", err=True)


def _check_may_overwrite(out: Path, video: Path) -> None:
    if out.exists() and video.exists() and out.samefile(video):
        raise click.BadParameter("That would overwrite the video itself.", param_hint="--annotate")
    with suppress(UnreadableFile):
        if out.is_file() and notes_of(out):
            message = "That would overwrite a video that a station saved. Choose another name."
            raise click.BadParameter(message, param_hint="--annotate")


def _report(landing: Landing, as_json: bool) -> bool:
    """Returns whether it was a toss that can be scored."""
    is_toss = landing.change in (Movement.TOSS, Movement.FALL)
    if is_toss and landing.reading.throw:
        click.echo(_line(landing, as_json))
        return True
    if landing.change is not Movement.HIDDEN:
        why = "" if is_toss else f" {wording.WHY_NOT_A_TOSS[landing.change]}"
        seen = in_words(landing.reading)
        click.echo(f"{landing.time:.2f} s: not counted.{why} In view: {seen}", err=True)
    return False


def _line(landing: Landing, as_json: bool) -> str:
    revises = {"revises": True} if landing.change is Movement.FALL else {}
    if as_json:
        seen = landing.reading.as_json() | {"arm": landing.arm_side}
        return json.dumps({"time": round(landing.time, 3), **seen, **revises})
    fell = "a pig fell over, so the throw is now " if revises else ""
    return f"{landing.time:.2f} s: {fell}{in_words(landing.reading)}"


@contextmanager
def _annotating(out: Path | None, tracker: Tracker) -> Iterator[Callable[[Frame, str], None]]:
    """Gives a function that draws a frame. The file is not touched until there is one to draw."""
    writer: VideoWriter | None = None

    def draw(frame: Frame, verdict: str) -> None:
        nonlocal writer
        if not out:
            return
        picture = enlarged(tracker.viewpoint.on_mat(frame.picture()))
        draw_tracks(picture, tracker.tracks)
        draw_captions(picture, f"{frame.time:.2f} s  {tracker.state.label}", verdict)
        if not writer:
            video = files.enter_context(new_video(files.enter_context(out.open("wb"))))
            writer = files.enter_context(closing(VideoWriter(video, picture)))
        writer.write(frame.time, picture)

    try:
        with ExitStack() as files:
            yield draw
    except OSError as error:
        if not out or isinstance(error, BrokenPipeError):
            raise
        message = f"{click.format_filename(out)} cannot be written: {error.strerror}."
        raise click.ClickException(message) from error
