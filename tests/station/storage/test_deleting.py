import os
import shutil
from pathlib import Path

import pytest

from pigstation.station.errors import StoreError
from pigstation.station.storage import store
from pigstation.station.storage.backups import backups_of
from pigstation.station.storage.cleanup import Cleanup
from tests.support.rig import sql
from tests.support.throws import FIVE, PIG_OUT, SIXTY, TEN

NAME = "Wilhelmina"


@pytest.fixture
def played(rig):
    """A won game with three photos, one of them answered "No throw", and its backup."""
    rig.start([NAME, "Bo"]).land(PIG_OUT, sure=False)
    rig.send("no_throw", question=rig.question["id"])
    rig.land(SIXTY)
    rig.land(SIXTY)
    rig.restart()
    assert len(photos(rig)) == 3
    assert backups_of(rig.database)
    return rig


def photos(rig):
    return sorted(rig.folder.glob("photos/*"))


def files_naming(rig, name):
    files = (path for path in rig.folder.rglob("*") if path.is_file())
    return [path.name for path in files if name.encode() in path.read_bytes()]


def test_deleting_all_leaves_no_name_or_photo_in_the_data_folder(played):
    code = played.station.pairing.invite(NAME).code
    played.station.pairing.redeem(code, label="Phone", address="192.0.2.1")
    shutil.copyfile(played.database, played.database.with_name("pigstation.sqlite3.damaged-1"))
    shutil.copyfile(played.database, played.folder / "backups" / "format-1.sqlite3")
    played.send("delete_all")
    assert files_naming(played, NAME) == []
    assert photos(played) == []
    played.start().by_hand(TEN)
    played.restart()
    assert played.standing[2] == 10
    assert played.warnings == ""
    assert sql(played.database, "PRAGMA journal_mode") == [("wal",)]


def test_deleting_all_frees_the_space(rig):
    rig.start().finish_backup()
    rig.step()
    empty = rig.database.stat().st_size
    sql(rig.database, "UPDATE games SET state = zeroblob(3000000)")
    rig.by_hand(FIVE)
    assert rig.database.stat().st_size > 3_000_000
    rig.send("delete_all")
    assert rig.database.stat().st_size <= empty


def test_deleting_one_game_takes_all_of_its_photos_and_no_others(played):
    game = played.state["game"]["id"]
    played.start().land(FIVE)
    kept = photos(played)[-1:]
    played.send("delete", game=game)
    assert photos(played) == kept
    assert files_naming(played, NAME) == []


def test_deleting_one_game_on_a_nearly_full_disk_keeps_the_others_backed_up(played, monkeypatch):
    game = played.state["game"]["id"]
    played.start(["Cy", "Di"]).by_hand(SIXTY, SIXTY)
    played.finish_backup()
    usage = shutil.disk_usage(played.folder)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    played.send("delete", game=game)
    played.finish_backup()
    assert files_naming(played, NAME) == []
    (backup,) = backups_of(played.database)
    assert sql(backup, "SELECT name FROM players") == [("Cy",), ("Di",)]


@pytest.mark.parametrize(
    "command",
    [
        {"kind": "delete_all"},
        {"kind": "camera", "camera": "none"},
        {"kind": "workshop", "open": True},
        {"kind": "dismiss"},
        {"kind": "date", "now": "2030-05-01T12:00:00Z"},
    ],
    ids=lambda command: command["kind"],
)
def test_any_command_that_is_sent_again_does_nothing(rig, command):
    rig.start().send(**command, id="once")
    rig.restart()
    rig.start().by_hand(TEN)
    before = rig.state
    assert rig.send(**command, id="once")["revision"] == before["revision"]
    assert rig.state == before


def test_a_repeated_delete_is_answered_as_the_first_was(played):
    command = {"type": "delete", "game": played.state["game"]["id"], "id": "once"}
    answers = [played.client().post("/api/commands", json=command) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 200]


def test_old_receipts_are_dropped(rig, monkeypatch):
    monkeypatch.setattr(store, "MAX_RECEIPTS", 10)
    for number in range(150):
        rig.send("options", muted=True, id=str(number))
    kept = {int(each) for (each,) in sql(rig.database, "SELECT id FROM receipts")}
    assert set(range(140, 150)) <= kept
    assert min(kept) > 50


@pytest.mark.parametrize("kind", ["delete", "delete_all"])
def test_nothing_is_deleted_if_a_photo_is_protected(played, monkeypatch, kind):
    before, protected = played.state, str(photos(played)[1])
    monkeypatch.setattr(os, "access", lambda path, _: path != protected)
    with pytest.raises(StoreError, match="Nothing was deleted"):
        played.send(kind, **{"game": before["game"]["id"]} if kind == "delete" else {})
    assert played.state == before
    assert len(photos(played)) == 3
    assert sql(played.database, "SELECT count(*) FROM games") == [(1,)]


@pytest.mark.parametrize("fault", ["a power cut", "an error"])
def test_a_deletion_that_is_cut_short_is_finished_at_the_next_start(played, monkeypatch, fault):
    def refuse(*_, **__):
        raise OSError("The card is busy")

    with monkeypatch.context() as patch:
        if fault == "a power cut":
            patch.setattr(Cleanup, "begin", lambda *_: None)
        else:
            patch.setattr(Path, "unlink", refuse)
        played.send("delete_all")
        played.finish_backup()
    assert ("will try again" in played.warnings) == (fault == "an error")
    played.start().land(FIVE)
    newer = photos(played)[-1:]
    played.restart()
    played.step()
    assert photos(played) == newer
    assert files_naming(played, NAME) == []
    assert played.standing[2] == 5
