import csv
import io
from contextlib import closing

import pytest

from tests.support.evenings import roster, table
from tests.support.rig import Rig
from tests.support.throws import FIVE, SIXTY

PEOPLE = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
SCORES = [100, 83, 70, 62]


def plan(rig, **fields):
    return rig.client().post("/api/evenings", json={"name": "Friday", "players": PEOPLE} | fields)


def whole(rig, evening=None):
    return rig.client().get(f"/api/evenings/{evening or rig.state['evening']['id']}").json


def game_at(rig, round_, number):
    return whole(rig)["rounds"][round_]["games"][number]


def phone_at(rig, round_, number):
    link = rig.client().get(f"/api/evening/code?round={round_}&table={number}").json["link"]
    phone = rig.client("192.0.2.7")
    phone.environ_base["HTTP_X_SEAT"] = link.partition("#")[2]
    return phone


def send_scores(phone, scores=SCORES):
    players = phone.get("/api/evening/table").json.get("players", [])
    return phone.post("/api/evening/table", json={"players": players, "scores": scores})


def play_it_all(rig):
    evening = plan(rig).json
    rig.send("play_table", round=0, table=0)
    rig.by_hand(SIXTY, SIXTY)
    assert send_scores(phone_at(rig, 0, 1)).status_code == 200
    rig.send("set_result", round=1, table=0, scores=SCORES)
    return evening["id"]


def test_a_new_evening_is_drawn(rig):
    answer = plan(rig, players=[f"P{n}" for n in range(16)], table_size=4)
    (heats,) = answer.json["rounds"]
    assert answer.status_code == 201
    assert [len(game["players"]) for game in heats["games"]] == [4] * 4
    assert rig.state["evening"]["up_next"]["players"] == heats["games"][0]["players"]


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"players": PEOPLE[:3]}, 400, "4 to 64"),
        ({"players": [f"P{n}" for n in range(65)]}, 400, "4 to 64"),
        ({"players": [*PEOPLE, "ann "]}, 409, "twice"),
        ({"name": " "}, 400, "blank"),
        ({"table_size": 1}, 400, "table_size"),
    ],
)
def test_a_plan_that_cannot_be_drawn_is_refused(rig, fields, status, words):
    answer = plan(rig, **fields)
    assert (answer.status_code, rig.state["evening"]) == (status, None)
    assert words in answer.json["message"]


def test_the_tables_play_at_once_and_the_final_gives_the_winner(rig):
    plan(rig)
    rig.send("play_table", round=0, table=0)
    rig.by_hand(FIVE)
    assert send_scores(phone_at(rig, 0, 1)).json["points"] == [10, 7, 3, 0]
    rig.restart()
    assert (rig.standing[2], game_at(rig, 0, 0)["under_camera"]) == (5, True)
    rig.send("resume")
    rig.by_hand(SIXTY, SIXTY)
    final = rig.state["evening"]["up_next"]
    assert {game_at(rig, 0, n)["players"][0] for n in (0, 1)} < set(final["players"])
    rig.send("play_table", round=1, table=0)
    rig.by_hand(SIXTY, SIXTY)
    assert whole(rig)["finished"]
    assert whole(rig)["standings"][0]["name"] == final["players"][0]
    assert {name for name, _, games in table(rig) if games == 2} == set(final["players"])
    assert sum(wins for _, wins, _ in table(rig)) == 3


def test_a_tables_code_enters_its_own_scores_once_and_does_nothing_else(rig):
    plan(rig)
    phone = phone_at(rig, 0, 1)
    rig.restart()
    phone.application = rig.client().application
    assert send_scores(phone, [1, 2]).status_code == 409
    assert send_scores(phone).status_code == 200
    assert send_scores(phone, [0, 0, 0, 100]).json["error"] == "already_scored"
    assert [game_at(rig, 0, n)["scores"] for n in (0, 1)] == [None, SCORES]
    command = {"type": "set_result", "round": 0, "table": 0, "scores": SCORES}
    assert phone.post("/api/commands", json=command).status_code == 401
    for path in ("history", "evening/code?round=0&table=0"):
        assert phone.get(f"/api/{path}").status_code == 401
    assert send_scores(rig.client("192.0.2.7")).status_code == 403
    plan(rig)
    assert send_scores(phone).status_code == 403


def test_scores_for_players_who_have_since_changed_are_refused(rig):
    plan(rig)
    phone, players = phone_at(rig, 0, 1), game_at(rig, 0, 1)["players"]
    rig.send("depart", name=players[0])
    rig.send("arrive", name="Ivy")
    answer = phone.post("/api/evening/table", json={"players": players, "scores": SCORES})
    assert answer.json["error"] == "stale"
    assert game_at(rig, 0, 1)["players"] == [*players[1:], "Ivy"]


def test_a_correction_is_previewed_and_changes_the_final_and_the_records(rig):
    plan(rig)
    for place in ((0, 0), (0, 1), (1, 0)):
        rig.send("set_result", round=place[0], table=place[1], scores=SCORES)
    first, second, third, last = game_at(rig, 0, 0)["players"]
    command = {"round": 0, "table": 0, "scores": SCORES[::-1]}
    before = whole(rig)
    preview = rig.client().post("/api/evening/preview", json=command | {"type": "set_result"}).json
    assert whole(rig) == before
    assert f"{last} and {third} would go through" in preview["message"].replace(
        f"{third} and {last}", f"{last} and {third}"
    )
    assert "1 game would no longer count" in preview["message"]
    rig.send("set_result", **command)
    assert whole(rig)["standings"] == preview["standings"]
    assert {first, second}.isdisjoint(game_at(rig, 1, 0)["players"])
    assert (last, 1, 1) in table(rig)


@pytest.mark.parametrize("throws", [(), (FIVE,), (SIXTY, SIXTY)])
def test_a_host_can_set_the_result_of_the_game_under_the_camera(rig, throws):
    plan(rig)
    rig.send("play_table", round=0, table=0)
    rig.by_hand(*throws)
    rig.send("set_result", round=0, table=0, scores=SCORES[::-1])
    assert (rig.standing[0], rig.state["game"]["winners"]) == (SCORES[::-1], [3])
    assert game_at(rig, 0, 0)["scores"] == SCORES[::-1]


def win_the_last_heat(rig):
    plan(rig)
    rig.send("set_result", round=0, table=1, scores=SCORES)
    rig.send("play_table", round=0, table=0)
    rig.by_hand(SIXTY, SIXTY)


def test_a_win_that_is_undone_leaves_the_evening_unless_the_next_round_has_begun(rig):
    win_the_last_heat(rig)
    rig.send("undo")
    assert (game_at(rig, 0, 0)["scores"], len(whole(rig)["rounds"])) == (None, 1)
    rig.send("redo")
    send_scores(phone_at(rig, 1, 0))
    before = whole(rig), rig.standing
    assert rig.client().post("/api/commands", json={"type": "undo"}).json["error"] == "round_begun"
    assert (whole(rig), rig.standing) == before


def test_roll_starts_no_rematch_between_an_evenings_games(rig):
    win_the_last_heat(rig)
    rig.wait(11)
    rig.press("roll")
    assert rig.state["game"]["winners"] == [0]


def test_a_finalist_can_come_back_only_until_the_final_begins(rig):
    win_the_last_heat(rig)
    name = game_at(rig, 1, 0)["players"][0]
    for kind in ("depart", "arrive", "depart"):
        rig.send(kind, name=name)
        assert (name in game_at(rig, 1, 0)["players"]) == (kind == "arrive")
    rig.send("play_table", round=1, table=0)
    answer = rig.client().post("/api/commands", json={"type": "arrive", "name": name})
    assert (answer.status_code, game_at(rig, 1, 0)["under_camera"]) == (409, True)


def test_a_game_that_a_correction_drops_leaves_the_table(rig):
    win_the_last_heat(rig)
    rig.send("play_table", round=1, table=0)
    rig.by_hand(FIVE)
    rig.send("set_result", round=0, table=1, scores=SCORES[::-1])
    rig.restart()
    assert (rig.state["game"], rig.state["evening"]["up_next"]["round"]) == (None, 1)


def test_history_and_the_export_have_the_evening_and_mark_what_was_typed_in(rig):
    evening = play_it_all(rig)
    games = rig.client().get("/api/history").json["games"]
    listed = sorted((each["kind"], each["typed_in"], each["evening"]) for each in games)
    assert listed == [
        ("evening", False, None),
        ("pass_the_pigs", False, evening),
        *[("pass_the_pigs", True, evening)] * 2,
    ]
    assert sum(games for _, _, games in table(rig)) == 12
    rows = list(csv.DictReader(io.StringIO(rig.client().get("/api/export.csv").text)))
    placings = [row["source"] for row in rows if row["action"] == "placing"]
    assert placings == [""] * 4 + ["typed"] * 8


def test_a_backup_brings_an_evening_back(rig, tmp_path_factory):
    evening = play_it_all(rig)
    with closing(Rig(tmp_path_factory.mktemp("new"))) as new:
        new.client().post("/api/restore", data=rig.client().get("/api/backup").data)
        new.send("reopen", game=evening)
        assert (whole(new), table(new)) == (whole(rig), table(rig))


def test_an_evening_can_be_put_away_and_deleted_with_its_games_and_names(rig):
    evening = play_it_all(rig)
    assert rig.client("192.0.2.7").get(f"/api/evenings/{evening}").status_code == 200
    rig.send("close_evening")
    assert rig.client("192.0.2.7").get(f"/api/evenings/{evening}").status_code == 401
    assert not whole(rig, evening)["under_way"]
    rig.send("delete", game=evening)
    rig.wait(1)
    assert (rig.client().get("/api/history").json["games"], roster(rig)) == ([], [])
    assert rig.state["game"] is None
