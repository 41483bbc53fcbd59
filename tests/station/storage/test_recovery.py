"""What is on disk after a kill, and what a fault in our own code may do to it."""

import errno
import logging
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pigstation.station.errors import StoreError
from pigstation.station.games.pass_the_pigs import match
from pigstation.station.storage import backups, recovery
from pigstation.station.storage.backups import backups_of
from tests.support.rig import Rig, sql
from tests.support.throws import FIVE, SIXTY, TEN


def win(rig, games):
    for _ in range(games):
        rig.start().by_hand(SIXTY, SIXTY)
        rig.finish_backup()


def games_in(rig):
    return [game["finished"] for game in rig.client().get("/api/history").json["games"]]


def after_a_kill(rig, folder, spoil_log):
    """Starts a second station on the files as they are now, with nothing closed."""
    shutil.copytree(rig.folder, folder, ignore=shutil.ignore_patterns("*-shm", folder.name))
    spoil_log(folder / "pigstation.sqlite3-wal")
    return closing(Rig(folder))


SPOIL_LOG = pytest.mark.parametrize(
    "spoil_log",
    [lambda log: log.unlink(), lambda log: log.write_bytes(b"oink" * 5000)],
    ids=["deleted", "damaged"],
)


@SPOIL_LOG
def test_the_main_file_has_every_move_without_its_log(rig, spoil_log):
    win(rig, 3)
    rig.start().by_hand(TEN)
    with after_a_kill(rig, rig.folder / "killed", spoil_log) as again:
        assert games_in(again) == [False, True, True, True]
        assert again.standing[2] == 10
        assert again.warnings == ""


@SPOIL_LOG
def test_games_that_were_only_in_the_log_come_back_from_the_backup(rig, spoil_log):
    rig.step()
    with closing(sqlite3.connect(rig.database, isolation_level=None)) as reader:
        reader.execute("BEGIN")  # An open snapshot keeps the log from being emptied.
        reader.execute("SELECT * FROM games").fetchall()
        win(rig, 3)
        with after_a_kill(rig, rig.folder / "killed", spoil_log) as again:
            assert games_in(again) == [True] * 3
            assert "recovered from the last backup" in again.warnings
            assert again.state["revision"] > rig.state["revision"]
            win(again, 1)
            (backup,) = backups_of(again.database)
            assert sql(backup, "SELECT count(*) FROM games") == [(4,)]


def test_every_save_is_flushed_to_the_disk(tmp_path, monkeypatch):
    connections, connect, flushes = [], sqlite3.connect, set()

    def spy(*arguments, **options):
        connections.append(db := connect(*arguments, **options))
        db.set_trace_callback(lambda text: "INTO commands" in text and flushes.add(db))
        return db

    monkeypatch.setattr(sqlite3, "connect", spy)
    monkeypatch.setattr(backups.Backups, "tick", lambda _: None)
    with closing(Rig(tmp_path)) as rig:
        rig.start().by_hand(TEN)
        (writer,) = flushes
        full = 2
        assert writer.execute("PRAGMA synchronous").fetchone() == (full,)


def test_a_win_adds_only_its_own_game_to_the_backup(rig):
    win(rig, 3)
    (backup,) = backups_of(rig.database)
    sql(backup, "UPDATE commands SET outcome = 'untouched'")
    win(rig, 1)
    assert backups_of(rig.database) == [backup]
    assert sql(backup, "SELECT sum(outcome = 'untouched'), count(*) FROM commands") == [(6, 8)]


def test_a_damaged_backup_is_replaced(rig):
    win(rig, 1)
    backups_of(rig.database)[0].write_bytes(b"oink" * 999)
    win(rig, 1)
    (backup,) = backups_of(rig.database)
    assert sql(backup, "SELECT count(*) FROM games") == [(2,)]


def broken(*_, **__):
    raise TypeError("A bug.")


def test_a_backup_that_fails_is_reported_and_tried_again(rig, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(backups, "copy_games", broken)
        win(rig, 1)
    rig.now += backups.EVERY_SECONDS
    rig.finish_backup()
    assert "No backup could be made" in rig.warnings
    assert sql(backups_of(rig.database)[0], "SELECT count(*) FROM seats WHERE won") == [(1,)]


def test_a_bug_in_replay_is_an_error_and_no_damage(rig, monkeypatch, caplog):
    rig.start().by_hand(TEN)
    game, moves = rig.state["game"]["id"], sql(rig.database, "SELECT * FROM commands")
    with monkeypatch.context() as patch, caplog.at_level(logging.ERROR):
        patch.setattr(match, "replay", broken)
        rig.restart()
        assert "failed to replay" in rig.state["station"]["notice"]["message"]
        assert rig.client().get(f"/api/history/{game}").status_code == 507
    assert "TypeError: A bug." in caplog.text
    assert list(rig.folder.glob("*damaged*")) == []
    assert sql(rig.database, "SELECT * FROM commands") == moves
    assert rig.send("reopen", game=game)["game"]["turn_points"] == 10


def test_a_game_under_newer_rules_is_kept_and_not_replayed(rig):
    rig.start().by_hand(TEN)
    sql(rig.database, "UPDATE games SET rules_version = 99")
    rig.restart()
    assert "newer rules" in rig.state["station"]["notice"]["message"]
    assert games_in(rig) == [False]


@pytest.mark.parametrize(
    "evidence", ['{"source": "camera", "reading": {"pigs": [{"pose": "flying"}]}}', "[", "7"]
)
def test_a_malformed_reading_is_left_out_of_the_statistics(rig, evidence):
    rig.start().land(TEN)
    sql(rig.database, f"UPDATE commands SET evidence = '{evidence}'")
    sql(rig.database, "UPDATE games SET checksum = NULL")  # As if an older version had saved it.
    rig.restart()
    rig.land(FIVE)
    statistics = rig.client().get("/api/statistics").json
    assert statistics["camera"]["throws"] == 1
    assert statistics["records"][0]["points"] == 15
    assert rig.client().get("/api/teaching").status_code == 200
    assert rig.warnings == ""


def damage(rig):
    rig.close()
    with rig.database.open("r+b") as file:
        file.write(bytes(4096))


def test_a_clean_stop_leaves_every_change_in_the_backup(rig):
    win(rig, 1)
    rig.start().by_hand(TEN, FIVE)
    rig.send("rename_player", name="Ann", to="Anna")
    damage(rig)
    rig.restart()
    assert "restored from the last backup" in rig.warnings
    assert rig.standing[2] == 15
    assert rig.station.roster.known_as("Ann") == "Anna"


def test_the_copy_from_before_an_upgrade_is_used_if_it_is_newer_than_the_backup(rig):
    rig.close()
    shutil.copyfile(Path(__file__).with_name("formats") / "1.sqlite3", rig.database)
    (games,) = sql(rig.database, "SELECT count(*) FROM games")
    (older := rig.folder / "backups" / "00000001.sqlite3").parent.mkdir(exist_ok=True)
    shutil.copyfile(rig.database, older)
    sql(older, "DELETE FROM commands")
    sql(older, "UPDATE station SET value = '1' WHERE key = 'revision'")
    rig.restart()
    before = rig.client().get("/api/history").json["games"]
    damage(rig)
    rig.restart()
    assert len(before) == games[0]
    assert rig.client().get("/api/history").json["games"] == before


def test_starts_that_keep_failing_set_the_damaged_file_aside_only_once(rig, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    win(rig, 1)
    damage(rig)
    with monkeypatch.context() as full:
        full.setattr(recovery, "_rebuild", no_room)
        for _ in range(3):
            with pytest.raises(StoreError, match="No space"):
                rig.restart()
    rig.restart()
    assert games_in(rig) == [True]
    assert [path.name for path in rig.folder.glob("*.damaged-*[0-9]")] == [
        "pigstation.sqlite3.damaged-1"
    ]


def test_deleting_a_game_leaves_none_of_its_names_in_a_damaged_copy(rig):
    rig.start(("Zebedee", "Bo")).by_hand(SIXTY, SIXTY)
    game = rig.state["game"]["id"]
    win(rig, 1)
    damage(rig)
    rig.restart()
    rig.send("delete", game=game)
    files = (path for path in rig.folder.rglob("*") if path.is_file())
    assert [path.name for path in files if b"Zebedee" in path.read_bytes()] == []
