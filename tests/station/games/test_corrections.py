"""The score is the same everywhere after a correction or an undo."""

import csv
import io

import pytest

from pigstation.station.games.pass_the_pigs.mat import TOSS_SECONDS
from tests.support.rig import sql
from tests.support.throws import FIVE, FORTY, PIG_OUT, SIDER, SIXTY, TEN


@pytest.mark.parametrize(
    ("correction", "banked"),
    [({"type": "correct", "pigs": SIDER.pigs}, 41), ({"type": "strike"}, 40)],
)
@pytest.mark.parametrize("restart", [False, True])
def test_taking_a_bust_away_shows_the_bank_everywhere(rig, correction, banked, restart):
    rig.start().by_hand(FORTY, PIG_OUT, FIVE)
    rig.client().post("/api/commands", json=correction | {"move": 2})
    if restart:
        rig.restart()
    client, game = rig.client(), rig.state["game"]
    assert game["players"][0]["total"] == banked
    for path in ("sheet", f"history/{game['id']}"):
        anns = [move for move in client.get(f"/api/{path}").json["moves"] if move["player"] == 0]
        assert anns[-1]["text"] == "Ann holds"
        assert anns[-1]["totals"] == [banked, 0]
    rows = csv.DictReader(io.StringIO(client.get("/api/export.csv").data.decode("utf-8-sig")))
    assert [row["total"] for row in rows if row["action"] == "hold"] == [str(banked)]
    assert client.get("/api/statistics").json["records"][0]["best_turn"] == banked


@pytest.mark.parametrize(
    "command",
    [
        {"kind": "undo"},
        {"kind": "skip"},
        {"kind": "leave", "player": 1},
        {"kind": "correct", "move": 2, "pigs": FIVE.pigs, "play_on": True},
    ],
    ids=lambda command: command["kind"],
)
def test_a_toss_never_scores_for_a_player_who_got_the_turn_while_it_flew(rig, command):
    rig.start(["Ann", "Bo", "Cy"]).by_hand(TEN, PIG_OUT)
    rig.lift()
    rig.send(**command)
    before = rig.standing
    rig.land(SIXTY)
    assert rig.standing == before
    assert rig.state["station"]["notice"]["message"].startswith("Not counted")
    rig.lift()
    rig.land(FIVE)
    assert rig.standing[2] == before[2] + 5


def test_an_undo_that_leaves_the_thrower_alone_lets_the_toss_score(rig):
    rig.start().by_hand(TEN, TEN)
    rig.lift()
    rig.press("undo")
    rig.land(FIVE)
    assert rig.standing == ([0, 0], 0, 15)


def test_pigs_that_are_handed_back_after_an_undo_score_for_their_new_thrower(rig):
    rig.start().by_hand(TEN, PIG_OUT)
    rig.lift()
    rig.send("undo")
    for _ in range(int(TOSS_SECONDS) + 1):
        rig.wait(1)
        rig.lift()
    rig.land(FIVE)
    assert rig.standing == ([0, 0], 0, 15)


def test_a_toss_that_lands_in_a_pause_is_mentioned_and_can_be_counted(rig):
    rig.start().lift()
    rig.send("pause")
    rig.land(TEN)
    assert rig.state["station"]["notice"]["message"].startswith("Not counted")
    assert rig.send("resume")["station"]["uncounted"]["label"] == TEN.label
    assert rig.send("read")["game"]["turn_points"] == 10


@pytest.mark.parametrize("command", [{"kind": "undo"}, {"kind": "strike", "move": 2}])
def test_a_real_game_is_real_again_without_its_virtual_toss(rig, command):
    rig.start().by_hand(TEN)
    rig.camera.is_virtual = True
    rig.step()
    rig.land(FIVE)
    assert rig.state["game"]["virtual"]
    assert not rig.send(**command)["game"]["virtual"]
    assert not rig.client().get("/api/history").json["games"][0]["virtual"]
    assert rig.client().get("/api/statistics").json["records"][0]["points"] == 10


def test_an_undone_rematch_leaves_no_trace(rig):
    rig.start().by_hand(SIXTY, SIXTY)
    won = rig.state["game"]["id"]
    rig.send("rematch")
    assert rig.send("undo")["game"]["id"] == won
    assert sql(rig.database, "SELECT id FROM games") == [(won,)]


@pytest.mark.parametrize("throw", [FIVE, PIG_OUT], ids=["optional", "blocking"])
@pytest.mark.parametrize("leave_by", ["starting", "resuming"])
def test_a_question_waits_for_its_game_to_come_back(rig, throw, leave_by):
    other = rig.start(["Cy", "Di"]).state["game"]["id"]
    rig.start().land(throw, sure=False)
    game, question = rig.state["game"]["id"], rig.question
    rig.start() if leave_by == "starting" else rig.send("reopen", game=other)
    assert rig.question is None
    rig.restart()
    assert rig.send("reopen", game=game)["station"]["question"] == question
    rig.send("answer", question=question["id"], pigs=TEN.pigs)
    rig.start()
    assert rig.send("reopen", game=game)["station"]["question"] is None
    assert rig.standing[2] == 10


@pytest.mark.parametrize(
    "name", ["\u200b", " \ufeff\u2060 ", "\u3164", "\U0001d159", "\u200d\ufe0f"], ids=ascii
)
def test_an_invisible_name_is_refused(rig, name):
    client = rig.start().client()
    pile = {"players": [{"name": each} for each in ("Ann", "Bo", name)]}
    assert client.post("/api/games", json={"players": ["Ann", name]}).status_code == 400
    assert client.post("/api/commands", json={"type": "join", "name": name}).status_code == 400
    assert client.post("/api/pig-pile/games", json=pile).status_code == 400
