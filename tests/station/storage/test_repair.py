"""One wrong bit in a stored move, which SQLite itself does not notice."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from pigstation.cli import main
from pigstation.station.storage.backups import backups_of
from tests.support.rig import sql
from tests.support.throws import FIVE, SIXTY, TEN

FORMAT_3 = Path(__file__).with_name("formats") / "3.sqlite3"
MOVES = "SELECT * FROM commands ORDER BY (SELECT number FROM games WHERE id = game), number"


def flip(path, text):
    data = bytearray(path.read_bytes())
    assert data.count(text)
    path.write_bytes(data.replace(text, bytes([text[0] ^ 1]) + text[1:]))


@pytest.fixture
def stopped(rig):
    rig.start().by_hand(FIVE, SIXTY, SIXTY)
    rig.start().by_hand(TEN)
    rig.close()
    return rig


def export(rig):
    return CliRunner().invoke(main, ["export", "--data-dir", str(rig.folder)])


@pytest.mark.parametrize("text", [b"leaning_jowler", b"65, "], ids=["unreadable", "believable"])
def test_it_is_named_by_an_export_and_repaired_at_the_next_start(stopped, text):
    whole, moves = export(stopped).stdout, sql(stopped.database, MOVES)
    flip(stopped.database, text)
    result = export(stopped)
    assert result.exit_code == 1
    assert f"The moves of game {moves[0][0]}" in result.stderr
    assert "snouter" in result.stdout
    stopped.restart()
    assert (stopped.warnings, sql(stopped.database, MOVES)) == ("", moves)
    assert (export(stopped).exit_code, export(stopped).stdout) == (0, whole)


def test_with_no_backup_it_is_named_in_a_warning_and_is_not_restored_elsewhere(stopped):
    shutil.rmtree(stopped.folder / "backups")
    flip(stopped.database, b"65, ")
    stopped.restart()
    assert sql(stopped.database, MOVES)[0][0] in stopped.warnings
    backup = stopped.client().get("/api/backup").data
    stopped.send("delete_all")
    assert stopped.client().post("/api/restore", data=backup).json["unreadable"] == 1


def test_playing_on_neither_hides_the_damage_nor_copies_it_into_the_backup(stopped):
    stopped.restart()
    sql(stopped.database, "UPDATE commands SET outcome = 'wrong' WHERE arguments LIKE '%snouter%'")
    stopped.by_hand(FIVE)
    stopped.close()
    assert "wrong" not in str(sql(backups_of(stopped.database)[0], MOVES))
    stopped.restart()
    assert "wrong" not in str(sql(stopped.database, MOVES))
    assert (stopped.standing[2], stopped.warnings) == (15, "")


def test_damage_from_before_there_were_checksums_is_found_too(stopped):
    shutil.rmtree(stopped.folder / "backups")
    shutil.copyfile(FORMAT_3, stopped.database)
    assert export(stopped).exit_code == 0
    won = "game IN (SELECT game FROM seats WHERE won)"
    sql(stopped.database, f"UPDATE commands SET type = 'thsow' WHERE {won}")
    assert export(stopped).exit_code == 1
    assert sql(stopped.database, "PRAGMA user_version") == [(3,)]
    stopped.restart()
    assert "are damaged" in stopped.warnings
