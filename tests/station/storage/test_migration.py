import shutil
from pathlib import Path

import pytest

from pigstation.station.errors import StoreError
from pigstation.station.games.pass_the_pigs import match
from pigstation.station.storage import migration
from pigstation.station.storage.database import FORMAT
from tests.support.rig import sql

FORMAT_1 = Path(__file__).with_name("formats") / "1.sqlite3"
MOVES = "SELECT * FROM commands"


@pytest.fixture
def stopped(rig):
    rig.close()
    shutil.copyfile(FORMAT_1, rig.database)
    return rig


def wins(rig):
    return sum(each["wins"] for each in rig.client().get("/api/statistics").json["records"])


def test_the_old_file_is_copied_first_and_its_moves_are_unchanged(stopped):
    moves = sql(stopped.database, MOVES)
    stopped.restart()
    copy = stopped.folder / "backups" / "format-1.sqlite3"
    assert sql(copy, "PRAGMA user_version") == [(1,)]
    assert sql(copy, MOVES) == moves
    assert sql(stopped.database, "PRAGMA user_version") == [(FORMAT,)]
    assert sql(stopped.database, MOVES) == moves
    assert wins(stopped) == 1


def test_a_conversion_that_fails_changes_nothing(stopped, monkeypatch):
    def fail(*_, **__):
        raise StoreError("The card failed.")

    monkeypatch.setattr(migration, "write_rows", fail)
    with pytest.raises(StoreError, match="card failed"):
        stopped.restart()
    assert sql(stopped.database, "PRAGMA user_version") == [(1,)]
    monkeypatch.undo()
    stopped.restart()
    assert wins(stopped) == 1


def test_statistics_that_a_bug_kept_from_being_worked_out_come_at_the_next_start(
    stopped, monkeypatch
):
    monkeypatch.setattr(match, "replay", None)
    stopped.restart()
    assert wins(stopped) == 0
    monkeypatch.undo()
    stopped.restart()
    assert wins(stopped) == 1


@pytest.mark.parametrize("spoil", ["UPDATE station SET value = 0 WHERE key = 'revision'", None])
def test_a_backup_of_the_first_format_still_recovers_its_games(stopped, spoil):
    (folder := stopped.folder / "backups").mkdir(exist_ok=True)
    shutil.copyfile(FORMAT_1, folder / "00000007.sqlite3")
    if spoil:
        sql(stopped.database, spoil)
        sql(stopped.database, "UPDATE station SET value = 'null' WHERE key = 'game'")
        for table in ("commands", "seats", "games"):
            sql(stopped.database, f"DELETE FROM {table}")
    else:
        stopped.database.write_bytes(b"oink" * 999)
    stopped.restart()
    assert "last backup" in stopped.warnings
    assert stopped.question["guess"]["throw"] == "oinker"
    assert wins(stopped) == 1


@pytest.mark.parametrize("old", ["1.sqlite3", "2.sqlite3"])
def test_an_old_format_gains_a_roster_and_standings(stopped, old):
    shutil.copyfile(FORMAT_1.with_name(old), stopped.database)
    stopped.restart()
    client = stopped.client()
    won = next(game for game in client.get("/api/history").json["games"] if game["finished"])
    winner, *_ = client.get("/api/standings").json["players"]
    assert (winner["name"], winner["wins"]) == (won["players"][0]["name"], 1)
    seated = {player["name"] for player in stopped.state["game"]["players"]}
    people = seated - stopped.state["game"]["bots"].keys()
    assert people <= {player["name"] for player in client.get("/api/roster").json["players"]}
    assert client.get("/api/hall-of-fame").json["throws"]


def test_scoring_by_hand_in_the_first_format_becomes_the_choice_of_camera(stopped):
    sql(stopped.database, "REPLACE INTO station VALUES ('by_hand', 'true')")
    stopped.camera.is_only_a_guess = True
    stopped.restart(stopped.camera)
    assert stopped.state["station"]["camera_name"] == "none"
