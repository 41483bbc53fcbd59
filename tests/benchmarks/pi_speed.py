"""Plays labelled clips in real time through a whole station, with vision as slow as on a Pi 4.

The camera drops the frames that vision is too busy for, as a real one does. Nothing runs on a Pi:
each frame's work is stretched by the ratio of a Pi 4's time for ResNet-18 to this machine's.
"""

import statistics
import tempfile
import threading
import time
from pathlib import Path

import click
import cv2

from pigstation.engine import Toss
from pigstation.station.cameras.base import Camera
from pigstation.station.doctor import benchmark
from pigstation.station.games.pass_the_pigs import requests
from pigstation.station.settings import Pins, Settings
from pigstation.station.startup import open_station
from pigstation.station.state.callers import HOST
from pigstation.vision.images.frame import Frame
from pigstation.vision.recognition.reader import Reader
from pigstation.vision.tracking.replay import play_frames
from tests.support.footage import labelled_clips

PI_4_BASELINE_MS = 2 * 191
"""ncnn's benchmark/README.md gives 191 ms for ResNet-18 on one core of a Pi 4 at 1.8 GHz. We found
no figure for onnxruntime, so that is doubled."""
_LINGER_SECONDS = 0.6


class SlowedClip(Camera):
    name = label = "clip"
    is_fixed = False

    def __init__(self, path, factor):
        super().__init__()
        self._frames, self._factor = list(play_frames(path)), factor
        self.play, self.finished, self.began = threading.Event(), threading.Event(), None

    def frames(self):
        self.play.wait()
        yield self._frames[0]
        self.began, shown = time.monotonic(), 0
        while (now := time.monotonic() - self.began) < self._frames[-1].time + _LINGER_SECONDS:
            newest = max(n for n, frame in enumerate(self._frames) if frame.time <= now)
            frame, is_last = self._frames[newest], newest == len(self._frames) - 1
            if newest > shown or is_last:
                shown = newest
                yield Frame(now, frame.thumbnail, frame.picture) if is_last else frame
            time.sleep(1 / 30 if is_last else 0.001)
        self.finished.set()

    def slowed(self, see):
        """The landing is held back too, so the score waits for the work that led to it."""

        def slow_see(*arguments, **options):
            started, used = time.monotonic(), time.thread_time()
            result = see(*arguments, **options)
            due = started + (time.thread_time() - used) * self._factor
            time.sleep(max(0, due - time.monotonic()))
            return result

        return slow_see


def _play(path, factor):
    """The throws that were scored, any question, and when the page first showed either."""
    camera, shown_at = SlowedClip(path, factor), None
    unwired = Settings(pins=Pins.model_validate(dict.fromkeys(Pins.model_fields)))
    with (
        tempfile.TemporaryDirectory() as folder,
        open_station(unwired, Path(folder), [camera], solver=lambda work: None) as station,
        station.running(),
    ):
        worker = station.camera_worker
        worker._tracker.see, worker.recorder.add = map(
            camera.slowed, (worker._tracker.see, worker.recorder.add)
        )
        station.loop.ask(requests.NewGame(players=["A", "B"]), HOST).result()
        camera.play.set()
        while not camera.finished.wait(0.003):
            session = station.loop.publisher.latest.session
            if shown_at is None and (session.question or session.game.game.commands):
                shown_at = time.monotonic() - camera.began
    actions = [move.action for move in session.game.game.sheet.moves]
    return (
        [each.throw.kind for each in actions if isinstance(each, Toss)],
        session.question,
        shown_at,
    )


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder):
    cv2.setNumThreads(1)
    factor = PI_4_BASELINE_MS / benchmark.stage_times(Reader(), 20)[benchmark.BASELINE]
    click.echo(f"Vision is slowed {factor:.1f} times.")
    counts, delays = dict.fromkeys(["right", "asked", "lost", "wrong"], 0), []
    for clip in labelled_clips(folder):
        scored, question, shown_at = _play(folder / clip["file"], factor)
        wanted = [toss["throw"] for toss in clip["tosses"]]
        outcome = "right" if scored == wanted else "wrong" if scored else "lost"
        counts[outcome := "asked" if question else outcome] += 1
        if wanted and shown_at is not None:
            delays.append(delay := shown_at - clip["tosses"][0]["rest"])
            outcome = f"{outcome}, after {delay:.2f} s" if delay > 0.5 else outcome
        if outcome != "right":
            click.echo(f"{clip['file']}: {outcome}")
    click.echo(counts)
    median = statistics.median(delays)
    click.echo(f"From rest to score: median {median:.2f} s, longest {max(delays):.2f} s")


if __name__ == "__main__":
    main()
