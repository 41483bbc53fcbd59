"""The long soak: simulated tosses and disturbances, through a whole station.

Each seed's result is kept in the work folder. If the soak is stopped, run it again to go on.
"""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache, partial
from pathlib import Path

import click
import cv2
import numpy as np

from tests.support.rig import Rig
from tests.support.scenes import props
from tests.support.scenes.camera import CAMERAS
from tests.support.scenes.player import ScenePlayer
from tests.support.scenes.soak import FAULTS, ORDINARY, Tally, soak

SITTING = 25
"""Tosses for each seed. A seed also chooses the table, the camera and the light."""


@cache
def _cut_outs(data):
    return props.real_pigs(data / "pigs"), props.real_hands(data / "hands" / "check")


def table_for(seed, rig, data, player=ScenePlayer):
    """With real `data`, all hands are cut from photos, and so are the pigs of every third seed."""
    pigs, hands = _cut_outs(data) if data else (None, None)
    rng = np.random.default_rng([seed, 1])
    return player(
        rig,
        seed=seed,
        pigs=pigs if seed % 3 == 0 else None,
        hands=hands,
        camera=("good", *CAMERAS)[seed % (len(CAMERAS) + 1)],
        surface=props.SURFACES[seed % len(props.SURFACES)],
        shadows=(*rng.normal(0, 0.6, 2), rng.uniform(0.25, 0.6)),
    )


def _sit(seed, data, work):
    if not (kept := work / f"{seed}.json").exists():
        cv2.setNumThreads(1)
        with tempfile.TemporaryDirectory() as folder, closing(Rig(Path(folder))) as rig:
            tally = soak(table_for(seed, rig, data), SITTING)
        (unfinished := kept.with_suffix(".part")).write_text(tally.model_dump_json())
        unfinished.replace(kept)
    return Tally.model_validate_json(kept.read_text())


def _report(total):
    for outcome in dict.fromkeys([*FAULTS, *sorted(total.counts)]):
        click.echo(f"{total.counts[outcome]:6} {outcome}")
    ordinary = [each for each in total.happenings if each.name == ORDINARY]
    asked = sum(each.outcome.startswith("asked") for each in ordinary)
    click.echo(f"Of {len(ordinary)} ordinary tosses, {asked} were asked about.")
    delays = [each.delay for each in total.happenings if each.delay is not None]
    click.echo(
        f"From rest to score: median {np.median(delays):.2f} s, longest {max(delays):.2f} s, "
        f"{sum(delay > 0.5 for delay in delays)} of {len(delays)} over 0.5 s."
    )


@click.command(help=__doc__)
@click.option("--tosses", default=5000, type=click.IntRange(1))
@click.option("--seed", default=0, help="The first seed. The others count up from it.")
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder with pigs/ and hands/, to cut real ones from.",
)
@click.option(
    "--work",
    default="runs/soak",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Keeps the results. Use a new folder after changing the code or the models.",
)
@click.option("--workers", default=2)
def main(tosses, seed, data, work, workers):
    work.mkdir(parents=True, exist_ok=True)
    total, seeds = Tally(), range(seed, seed + -(-tosses // SITTING))
    with ProcessPoolExecutor(workers) as pool:
        tallies = pool.map(partial(_sit, data=data, work=work), seeds)
        for each, tally in zip(seeds, tallies, strict=True):
            total.happenings += tally.happenings
            for oddity in tally.oddities:
                click.echo(f"Seed {each}: {oddity}")
            click.echo(f"Seed {each} is done.", err=True)
    _report(total)
    raise SystemExit(any(total.counts[fault] for fault in FAULTS))


if __name__ == "__main__":
    main()
