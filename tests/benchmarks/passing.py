"""How often a forgotten HOLD is noticed, in games that are joined from clips of real throws.

Each clip is tracked in all four turns, both as it is and mirrored. The landings are then dealt to
two, three or four players, who each keep to a turn of their own. In half of the games, all clips
are mirrored. Half of the players who stop with points at risk pass the pigs with no HOLD, and the
sheet is then put right, whether or not the station offered it.
"""

import random
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import replace
from itertools import count, product
from pathlib import Path

import click
import cv2

from pigstation.station.requests import CameraReport
from pigstation.vision.images.frame import Frame
from pigstation.vision.images.videos import play_recording
from pigstation.vision.recognition.reader import Reader
from pigstation.vision.tracking.landing import Movement
from pigstation.vision.tracking.tracker import Tracker
from tests.support.footage import labelled_clips
from tests.support.rig import Rig

TURNS = 12


def landings_by_place(videos):
    reader, found = Reader(), defaultdict(list)
    for video in videos:
        frames = [Frame.of(*each) for each in play_recording(video)]
        for is_mirrored, quarters in product((False, True), range(4)):
            tracker = Tracker(reader)
            for frame in frames:
                seen = tracker.see(
                    (frame.mirrored() if is_mirrored else frame).turned(90 * quarters)
                )
                if seen and seen.change is Movement.TOSS and seen.reading.sure:
                    found[is_mirrored, quarters].append(seen)
                    break
    return found


def play(rig, landings, rng, numbers):
    is_mirrored, counts = rng.random() < 0.5, Counter()
    sides = [(is_mirrored, quarters) for quarters in rng.sample(range(4), rng.randint(2, 4))]
    rig.start([f"Player {seat}" for seat in range(len(sides))], target=1000)
    was_passed = False
    for turn in range(TURNS):
        seat = turn % len(sides)
        for _ in range(rng.randint(1, 4)):
            landing = replace(rng.choice(landings[sides[seat]]), number=next(numbers))
            rig.wait(0.1)
            rig.station.camera_worker.when_seen(CameraReport(rig.camera.name, landing))
            rig.step()
            move, offer = rig.state["game"]["last_throw"]["id"], rig.state["station"]["pass_offer"]
            is_offered = bool(offer) and offer["move"] == move
            if was_passed:
                counts["passes"] += 1
                counts["noticed"] += is_offered and offer["player"] == seat
                rig.send("thrown_by", move=move, player=seat)
            else:
                counts["other tosses"] += 1
                counts["false offers"] += is_offered
            was_passed = False
            if landing.reading.throw.is_bust:
                break
        else:
            if not (was_passed := rng.random() < 0.5):
                rig.send("hold")
    return counts


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--games", default=100)
def main(folder, games):
    cv2.setNumThreads(1)
    clips = [clip for clip in labelled_clips(folder) if clip["kind"] in ("throw", "from_hand")]
    landings = landings_by_place(folder / clip["file"] for clip in clips)
    for (is_mirrored, quarters), found in landings.items():
        arms = " ".join(str(each.arm) for each in found)
        click.echo(f"{'Mirrored' if is_mirrored else 'As it is'}, turned {90 * quarters}: {arms}")
    rng, numbers = random.Random(0), count(1)
    with tempfile.TemporaryDirectory() as data, closing(Rig(Path(data))) as rig:
        total = sum((play(rig, landings, rng, numbers) for _ in range(games)), Counter())
    click.echo(f"Of {total['passes']} passes, {total['noticed']} were noticed.")
    click.echo(f"Of {total['other tosses']} other tosses, {total['false offers']} drew an offer.")


if __name__ == "__main__":
    main()
