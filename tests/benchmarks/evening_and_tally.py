"""Times the pages of an evening of 64 people and of a tally of 100,000 throws, over loopback."""

import json
import random
import tempfile
import time
from contextlib import closing
from pathlib import Path

import click

from pigstation.engine import Toss
from pigstation.engine.odds import KERN
from pigstation.station.games.pass_the_pigs.score_sheet import CODEC
from pigstation.station.games.pass_the_pigs.tally import Tally
from pigstation.station.state.change import RestoredGame
from pigstation.station.state.game import StoredCommand, StoredGame
from pigstation.station.storage.restore import RestoreGames
from tests.support.process import station
from tests.support.rig import Rig

LIMIT_SECONDS, TALLY = 0.3, "f" * 32


def store_tally(folder, count):
    throws = random.Random(1).choices(list(KERN), list(KERN.values()), k=count)
    rows = [
        StoredCommand(number, *CODEC.encode(Toss(throw)), 0, 0, "hand", None, "{}")
        for number, throw in enumerate(throws, 1)
    ]
    opening = json.dumps({"name": "Many", "rules": {}})
    stored = StoredGame(TALLY, Tally.kind, Tally.rules_version, opening, None, None, rows, [])
    with closing(Rig(folder)) as rig:
        rig.submit(RestoreGames([RestoredGame(stored, Tally.replay(stored), 1, 0)])).result(0)


def league(timed):
    names, chance = [f"Player {number}" for number in range(64)], random.Random(1)
    plan = {"name": "Big", "players": names, "format": "league", "rounds": 10}
    evening = timed("Draw ten rounds for 64", "evenings", plan)["id"]
    for kind in ("depart", "arrive"):
        timed("Draw them again for a change", "commands", {"type": kind, "name": names[5]})
    while table := timed("The evening's page", f"evenings/{evening}")["up_next"]:
        scores = chance.sample(range(100), len(table["players"]))
        result = {"type": "set_result", "round": table["round"], "table": table["table"]}
        timed("Preview a result", "evening/preview", result | {"scores": scores})
        timed("Enter a result", "commands", result | {"scores": scores})


def lesson(timed):
    timed("Resume the tally (not a page)", "commands", {"type": "reopen", "game": TALLY})
    timed("Add a throw", "commands", {"type": "options", "show_kern": True})
    for _ in range(50):
        timed("Add a throw", "commands", {"type": "throw", "pigs": ["trotter", "side_dot"]})
        timed("The tally's page", f"tallies/{TALLY}")
        timed("The list of tallies", "tallies")
    for first in (20, 25, 30):
        timed(
            "Try a strategy (not a page)", f"tallies/{TALLY}/strategies?first={first}&second=best"
        )


@click.command(help=__doc__)
def main():
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        store_tally(Path(folder), 100_000)
        with station(folder, "none") as (_, call):

            def timed(name, path, body=None):
                began = time.perf_counter()
                with call(path, body) as answer:
                    found = json.load(answer)
                seconds.setdefault(name, []).append(time.perf_counter() - began)
                return found

            league(timed)
            lesson(timed)
    for name, times in seconds.items():
        click.echo(f"| {name} | {len(times)} | {1000 * max(times):.0f} ms |")
    pages = (times for name, times in seconds.items() if "not a page" not in name)
    raise SystemExit(max(map(max, pages)) > LIMIT_SECONDS)


if __name__ == "__main__":
    main()
