"""The long soak: staged tosses and disturbances, through a whole station."""

import tempfile
from contextlib import closing
from pathlib import Path

import click
import cv2
import numpy as np

from tests.rig import Rig
from tests.scenes.player import ScenePlayer
from tests.scenes.props import real_pigs
from tests.scenes.soak import FAULTS, Tally, soak

SITTING = 25


@click.command(help=__doc__)
@click.option("--tosses", default=2000)
@click.option("--seed", default=0)
@click.option("--photos", type=click.Path(exists=True, path_type=Path), help="Use its real pigs.")
def main(tosses, seed, photos):
    cv2.setNumThreads(1)
    tally, pigs = Tally(), photos and real_pigs(photos)
    for sitting, done in enumerate(range(0, tosses, SITTING), seed):
        with tempfile.TemporaryDirectory() as folder, closing(Rig(Path(folder))) as rig:
            surface = ("felt", "wood", "cloth")[sitting % 3]
            table = ScenePlayer(rig, seed=sitting, pigs=pigs, surface=surface)
            reported = len(tally.oddities)
            soak(table, min(SITTING, tosses - done), tally)
        for oddity in tally.oddities[reported:]:
            click.echo(f"Seed {sitting}: {oddity}")
    for outcome in dict.fromkeys([*FAULTS, *tally.counts]):
        click.echo(f"{tally.counts[outcome]:6} {outcome}")
    delays = [delay for delay, _ in tally.delays]
    click.echo(
        f"From rest to score: median {np.median(delays):.2f} s, longest {max(delays):.2f} s "
        f"({max(tally.delays)[1]}), "
        f"{sum(delay > 0.4 for delay in delays)} of {len(delays)} over 0.4 s."
    )
    raise SystemExit(any(tally.counts[fault] for fault in FAULTS))


if __name__ == "__main__":
    main()
