"""Fills a data folder with a long history."""

import random
import sqlite3
from contextlib import closing

from pigstation.engine.odds import KERN
from tests.support.rig import Rig

NAMES = ("Ann", "Bo", "Cy")


def _play_to_a_win(rig, rng):
    rig.start(NAMES)
    while not rig.state["game"]["winners"]:
        if rig.standing[2] >= 20:
            rig.send("hold")
            continue
        rig.land(*rng.choices(list(KERN), list(KERN.values())))
        if question := rig.question:
            guess = {key: question["guess"][key] for key in ("pigs", "contact")}
            rig.send("answer", question=question["id"], **guess)


def store_games(folder, count):
    """Plays one game before the camera, and copies its rows. Returns how many commands it had."""
    with closing(Rig(folder)) as rig:
        _play_to_a_win(rig, random.Random(3))
    with closing(sqlite3.connect(rig.database)) as db, db:
        game, length = db.execute("SELECT id, length FROM games").fetchone()
        for table, key in (("games", "id"), ("seats", "game"), ("commands", "game")):
            names = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            names = [name for name in names if (table, name) != ("games", "number")]
            values = ", ".join(":copy" if name == key else name for name in names)
            db.executemany(
                f"INSERT INTO {table} ({', '.join(names)})"
                f" SELECT {values} FROM {table} WHERE {key} = :game",
                ({"copy": f"{number:032x}", "game": game} for number in range(count - 1)),
            )
        # Games that began in the same second would count as versions of one game.
        db.execute(
            "UPDATE games SET started ="
            " strftime('%Y-%m-%dT%H:%M:%SZ', started, -number || ' seconds')"
        )
    return length
