"""Grades the tracker on videos whose right outcome is known."""

import json

from pigstation.station.cameras.recording import track_recording
from pigstation.vision.tracking.landing import Movement
from pigstation.vision.tracking.tracker import Tracker


def tosses_in(video, reader):
    """The landings that would be scored or asked about. A fall replaces the toss before it."""
    tosses = []
    for _, landing in track_recording(video, Tracker(reader)):
        if landing and landing.reading.throw and landing.change in (Movement.TOSS, Movement.FALL):
            tosses[len(tosses) - (landing.change is Movement.FALL) :] = [landing]
    return tosses


def labelled_clips(folder):
    """Each has a `file`, a `kind` and its `tosses`, with their `throw` and second of `rest`."""
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]


def grade(clip, folder, reader):
    """A word for what became of a clip, and the seconds from rest to score if it scored."""
    seen = tosses_in(folder / clip["file"], reader)
    if len(seen) > len(clip["tosses"]):
        return "phantom" if clip["tosses"] or any(t.reading.sure for t in seen) else "asked", None
    if not seen:
        return "lost" if clip["tosses"] else "right", None
    (landing,), (toss,) = seen, clip["tosses"]
    is_right = landing.reading.throw.kind == toss["throw"]
    outcome = "asked" if not landing.reading.sure else "right" if is_right else "wrong"
    return outcome, landing.time - toss["rest"]
