import csv
import io
import json

import cv2
import pytest
from click.testing import CliRunner

from pigstation.cli import main
from pigstation.station.storage.backups import backups_of
from tests.support.rig import Rig, sql
from tests.support.staging import pair, still
from tests.support.throws import FIVE, PIG_OUT, SIXTY, TEN, TWENTY

ANN = '=HYPERLINK("x"),🐷'


@pytest.fixture
def client(rig):
    """A game that was won, one left unfinished, and one on the table."""
    rig.start([ANN, "Bo"]).land(TWENTY)
    rig.land(FIVE, sure=False)
    rig.send("answer", question=rig.question["id"], pigs=TEN.pigs)
    rig.send("hold")
    rig.by_hand(PIG_OUT, SIXTY, TEN)
    rig.start(["Bo", "Cy"]).by_hand(FIVE)
    return rig.start(["Di", "Bot"], {"Bot": "easy"}).client()


def ids(client):
    return [game["id"] for game in client.get("/api/history").json["games"]]


def test_games_players_and_statistics(client):
    games = client.get("/api/history").json["games"]
    assert [game["finished"] for game in games] == [False, False, True]
    assert client.get("/api/players").json["players"] == ["Di", "Bo", "Cy", ANN]
    assert client.get(f"/api/history/{games[2]['id']}").json["moves"][-1]["totals"] == [100, 0]
    assert client.get("/api/history/oink").status_code == 404
    found = client.get("/api/statistics").json
    ann, bo = found["records"][:2]
    assert [ann[key] for key in ("wins", "throws", "points", "best_turn")] == [1, 4, 100, 70]
    assert [bo[key] for key in ("games", "wins", "pig_outs")] == [1, 0, 1]
    assert found["camera"] == {"throws": 2, "asked": 1, "corrected": 1}
    assert sum(pose["count"] for pose in found["poses"]) == 12


def test_virtual_games_stay_out_of_the_statistics(rig):
    rig.camera.is_virtual = True
    rig.start().land(TWENTY)
    assert rig.client().get("/api/statistics").json["records"] == []


def test_an_unfinished_game_is_resumed_but_not_a_finished_one(rig, client):
    _, unfinished, won = ids(client)
    assert client.post("/api/commands", json={"type": "reopen", "game": won}).status_code == 409
    rig.send("reopen", game=unfinished)
    rig.restart()
    assert rig.state["game"]["id"] == unfinished
    assert rig.standing[2] == 5


def test_exports_keep_names_as_text(rig, client):
    data = client.get("/api/export.csv").data
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [rows[0][key] for key in ("player", "throw", "points")] == [
        f"'{ANN}",
        "double_razorback",
        "20",
    ]
    assert [row["total"] for row in rows if row["won"] == "True"] == ["100"]
    assert CliRunner().invoke(main, ["export", "--data-dir", rig.folder]).stdout_bytes == data
    CliRunner().invoke(main, ["export", "--data-dir", rig.folder, "-o", rig.folder / "a.json"])
    games = json.loads((rig.folder / "a.json").read_bytes())["games"]
    assert games[0]["players"][0]["name"] == ANN
    assert len(games[0]["moves"]) == 6
    assert "No games" in CliRunner().invoke(main, ["export", "--data-dir", rig.folder / "x"]).output


def test_deleting_takes_the_photos_and_the_backups_too(rig, client):
    on_table, unfinished, won = ids(client)
    rig.restart()
    rig.send("delete", game=won)
    rig.restart()
    assert ids(rig.client()) == [on_table, unfinished]
    assert list((rig.folder / "photos").iterdir()) == []
    assert not any(b"HYPERLINK" in path.read_bytes() for path in backups_of(rig.database))
    assert rig.send("delete_all")["game"] is None
    assert sql(rig.database, "SELECT * FROM players") == []


def test_a_backup_brings_back_what_was_deleted_and_spoils_nothing_newer(rig, client, tmp_path):
    _, unfinished, won = ids(client)
    backup, before = client.get("/api/backup").data, client.get("/api/statistics").json
    rig.send("delete", game=won)
    assert client.post("/api/restore", data=backup).json == {
        "restored": 1,
        "kept": 2,
        "unreadable": 0,
        "also": ["2 photos"],
    }
    assert client.get("/api/statistics").json == before
    other = Rig(tmp_path / "other")
    other.client().post("/api/restore", data=backup)
    other.send("reopen", game=unfinished)
    other.by_hand(TEN, TEN)
    rig.send("reopen", game=unfinished)
    rig.by_hand(TWENTY)
    rig.start()
    client.post("/api/restore", data=other.client().get("/api/backup").data)
    other.close()
    assert rig.send("reopen", game=unfinished)["game"]["turn_points"] == 25


@pytest.mark.parametrize("path", ["restore", "snapshots"])
@pytest.mark.parametrize(
    "junk", [b"", b"oink" * 50_000, b"SQLite format 3\0" + bytes(999)], ids=len
)
def test_a_wrong_file_is_refused(client, path, junk):
    assert client.post(f"/api/{path}", data=junk).status_code == 400


def test_a_throw_is_scored_from_a_photo_once(rig):
    client = rig.start().client()
    two, one = (
        cv2.imencode(".jpg", still(pigs)[0])[1].tobytes() for pigs in (pair(FIVE), pair(FIVE)[:1])
    )
    for name in "aab":
        last = client.post(f"/api/snapshots?id={name}", data=two).json["game"]["last_throw"]
    assert rig.standing[2] == 10
    assert last["source"] == "photo"
    assert "1 pig is in that photo" in client.post("/api/snapshots", data=one).json["message"]


def test_the_csv_says_what_a_call_named_and_won(rig):
    rig.start(hog_call=True).by_hand(TWENTY)
    rig.send("hold")
    rig.send("hog_call", player=0, pigs=FIVE.pigs)
    rig.by_hand(FIVE)
    data = rig.client().get("/api/export.csv").data
    *_, call, throw, _, _ = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert call["prediction"] == "Trotter"
    assert throw["caller_change"] == "10"
