import io
import json
import shutil
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from pigstation.station.storage import export, restore
from tests.support.rig import Rig, sql
from tests.support.throws import FIVE, SIXTY, TEN, TWENTY

FORMAT_1 = Path(__file__).with_name("formats") / "1.sqlite3"


@pytest.fixture
def other(tmp_path):
    with closing(Rig(tmp_path / "other")) as rig:
        yield rig


def backup_of(rig):
    return rig.client().get("/api/backup").data


def database_in(rig, change="SELECT 1"):
    """The backup's database alone, which is what a backup used to be."""
    with ZipFile(io.BytesIO(backup_of(rig))) as archive:
        path = Path(archive.extract("pigstation.sqlite3", rig.folder / "download"))
    sql(path, change)
    return path.read_bytes()


def restore_to(rig, data):
    answer = rig.client().post("/api/restore", data=data)
    assert answer.status_code == 200, answer.json
    return answer.json


def games(rig):
    return rig.client().get("/api/history").json["games"]


def first_players(rig):
    return [game["players"][0]["name"] for game in games(rig)]


def test_restored_games_are_listed_by_when_they_were_played(rig, other):
    for station, name in ((other, "Ann"), (rig, "Bo"), (other, "Cy"), (rig, "Di")):
        station.start([name, "Ed"])
    restore_to(rig, backup_of(other))
    assert first_players(rig) == ["Di", "Cy", "Bo", "Ann"]
    assert first_players(rig.start(["Flo", "Ed"]))[0] == "Flo"


def test_a_backup_of_the_first_format_restores_whole_and_as_old_games(rig, other):
    other.close()
    shutil.copyfile(FORMAT_1, other.database)
    other.restart()
    rig.send("date", now="2100-01-01T00:00:00Z")
    answer = restore_to(rig.start(["New", "Newer"]), FORMAT_1.read_bytes())
    assert answer == {"restored": 2, "kept": 0, "unreadable": 0}
    ours, theirs = (each.client().get("/api/export.json").json["games"] for each in (rig, other))
    assert ours[:2] == theirs


def test_a_game_that_went_differently_is_kept_both_ways_and_only_once(rig, other):
    game = rig.start().state["game"]["id"]
    restore_to(other, backup_of(rig))
    other.send("reopen", game=game)
    other.by_hand(TEN)
    rig.by_hand(FIVE)
    (note,) = restore_to(rig, backup_of(other))["notes"]
    assert "Ann and Bo went differently" in note
    assert restore_to(rig, backup_of(other)) == {"restored": 0, "kept": 1, "unreadable": 0}
    other.by_hand(TEN)
    restore_to(rig, backup_of(other))
    points = {rig.send("reopen", game=each["id"])["game"]["turn_points"] for each in games(rig)}
    assert points == {5, 20}
    assert len(games(rig)) == 2


@pytest.mark.parametrize("date", ["'yesterday'", "x'00ff'", "'0001-01-01T00:00:00+14:00'", "1e999"])
def test_a_bad_date_is_named_and_the_game_is_kept(rig, other, date):
    other.start().by_hand(TEN)
    answer = restore_to(rig, database_in(other, f"UPDATE games SET started = {date}"))
    assert "date that cannot be read" in answer["notes"][0]
    assert [game["started"] for game in games(rig)] == [None]


def test_a_game_can_be_reopened_and_played_while_a_restore_reaches_it(rig, other, tmp_path):
    game = rig.start().state["game"]["id"]
    restore_to(other, backup_of(rig))
    other.send("reopen", game=game)
    other.by_hand(TEN, TEN)
    rig.start(["Cy", "Di"])
    (path := tmp_path / "upload").write_bytes(database_in(other))

    def reopen_first(games):
        rig.send("reopen", game=game)
        return rig.submit(games).result(0)

    (note,) = restore.restore_games(rig.station.history, path, reopen_first)["notes"]
    assert "is being played now" in note
    rig.by_hand(FIVE)
    rig.restart()
    assert rig.standing[2] == 5
    assert sorted(each["length"] for each in games(rig)) == [0, 1, 2]


def test_a_restore_makes_no_command_stale(rig, other):
    other.start().by_hand(SIXTY, SIXTY)
    seen = rig.start().state["revision"]
    restore_to(rig, backup_of(other))
    assert rig.send("throw", pigs=TEN.pigs, revision=seen)["game"]["turn_points"] == 10


def test_an_export_has_every_game_whole_while_someone_plays(rig):
    rig.start().by_hand(TWENTY)
    rig.start(target=1000).by_hand(TEN)
    chunks = []
    for chunk in export.as_json(rig.station.history, pytest.fail):
        chunks.append(chunk)
        rig.by_hand(FIVE)
    exported = json.loads(b"".join(chunks))["games"]
    assert [game["length"] for game in exported] == [len(game["moves"]) for game in exported]
    assert exported[1]["length"] > 1


def test_the_owner_is_told_which_game_a_backup_leaves_out(rig):
    client, players = rig.start().client(), [{"name": name} for name in ("Ann", "Bo", "Cy")]
    assert client.get("/api/backup/left-out").json["message"] is None
    client.post("/api/pig-pile/games", json={"players": players})
    assert "Pig Pile (Ann, Bo, Cy)" in client.get("/api/backup/left-out").json["message"]


@pytest.mark.parametrize("deleted", [0, 1])
def test_two_versions_of_a_game_share_their_photos_until_both_are_deleted(rig, other, deleted):
    rig.start().land(TEN)
    restore_to(other, backup_of(rig))
    other.send("reopen", game=rig.state["game"]["id"])
    other.by_hand(FIVE)
    restore_to(rig, backup_of(other))
    ids = [game["id"] for game in games(rig)]
    for game, photos_left in ((ids[deleted], 1), (ids[1 - deleted], 0)):
        rig.send("delete", game=game)
        assert len(list(rig.station.photos.folder.iterdir())) == photos_left


def roster(rig):
    return sorted(person.name for person in rig.station.roster.people)


def test_a_restore_does_not_redo_a_merge_that_has_been_undone_since(rig):
    rig.start(("Ann", "Annie")).by_hand(SIXTY, SIXTY)
    rig.send("merge_players", name="Annie", into="Ann")
    merged = backup_of(rig)
    rig.send("unmerge_player", name="Annie")
    restore_to(rig, merged)
    assert roster(rig) == ["Ann", "Annie"]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_the_newest_decision_about_each_person_stands_in_any_order_of_restoring(rig, other, order):
    rig.start(("Ann", "Bo", "Bob")).by_hand(SIXTY, SIXTY)
    rig.send("rename_player", name="Ann", to="Anna")
    backups = [backup_of(rig)]
    rig.send("merge_players", name="Bob", into="Bo")
    backups.append(backup_of(rig))
    rig.send("unmerge_player", name="Bob")
    rig.send("rename_player", name="Anna", to="Hannah")
    backups.append(backup_of(rig))
    for number in order:
        restore_to(other, backups[number])
    assert roster(other) == ["Bo", "Bob", "Hannah"]
