import csv
import io
from contextlib import closing

import pytest
from scipy import stats

from tests.support.rig import Rig
from tests.support.throws import FIVE, OINKER, PIG_OUT, SIDER, SIXTY, TEN, TWENTY


def count(rig, *throws, name="Class 9"):
    answer = rig.client().post("/api/tallies", json={"name": name})
    assert answer.status_code == 201
    rig.by_hand(*throws)
    return answer.json["id"]


def figures(rig, tally, more=""):
    return rig.client().get(f"/api/tallies/{tally}{more}").json


def poses(report):
    return {pose: each["count"] for pose, each in report["poses"].items() if each["count"]}


def test_throws_add_up_with_their_intervals_and_never_end_it(rig):
    report = figures(rig, count(rig, SIXTY, SIXTY, PIG_OUT, OINKER, FIVE))
    assert (report["throws"], report["touching"], report["expected_points"]) == (5, 1, 25)
    assert poses(report) == {"side_dot": 2, "side_plain": 1, "trotter": 1, "leaning_jowler": 4}
    low, high = stats.binomtest(2, 8).proportion_ci(method="wilson")
    expected = {"count": 2, "share": 0.25, "low": low, "high": high}
    assert report["poses"]["side_dot"] == pytest.approx(expected)
    assert report["settling"][-1]["shares"] == [x["share"] for x in report["poses"].values()]
    assert {x["label"]: x["count"] for x in report["outcomes"] if x["count"]} == {
        "Double Leaning Jowler": 2,
        "Pig Out": 1,
        "Trotter": 1,
    }


def test_an_empty_tally_claims_nothing(rig):
    report = figures(rig, tally := count(rig))
    assert (report["throws"], report["settling"], report["independence"]["test"]) == (0, [], None)
    assert report["poses"]["trotter"] == {"count": 0, "share": 0, "low": 0, "high": 1}
    assert figures(rig, tally, "/strategies?first=20&second=best")["error"] == "cannot_compare"


def test_tosses_have_the_questions_and_corrections_of_a_game(rig):
    tally = count(rig)
    rig.land(FIVE)
    rig.land(OINKER, sure=False)
    rig.land(TWENTY)
    assert (rig.question["grave"], len(rig.state["station"]["queued"])) == (True, 1)
    rig.restart()
    rig.send("resume")
    rig.send("answer", question=rig.question["id"], pigs=SIDER.pigs)
    rig.send("correct", move=1, pigs=TEN.pigs)
    rig.send("strike", move=3)
    assert poses(figures(rig, tally)) == {"side_dot": 2, "side_plain": 1, "snouter": 1}
    rig.send("undo")
    assert [each["points"] for each in rig.state["tally"]["latest"]] == [20, 1, 10]


@pytest.mark.parametrize("command", ["hold", "skip", "rematch", "finish"])
def test_the_commands_of_a_game_are_refused(rig, command):
    tally = count(rig, FIVE)
    assert rig.client().post("/api/commands", json={"type": command}).status_code == 409
    for button in ("hold", "roll"):
        rig.press(button)
        rig.press(button, long=True)
    assert figures(rig, tally)["throws"] == 1


def test_tallies_are_resumed_added_together_and_compared(rig):
    first = count(rig, *[SIDER] * 10)
    second = count(rig, *[TWENTY] * 10, name="Class 10")
    rig.start().by_hand(FIVE)
    rig.send("reopen", game=first)
    rig.by_hand(FIVE)
    both = figures(rig, first, f"?add={second}")
    assert (both["name"], both["throws"]) == ("Class 9 + Class 10", 21)
    assert poses(both) == {"side_dot": 21, "razorback": 20, "trotter": 1}
    assert "do not look independent" in both["independence"]["words"]
    compared = figures(rig, first, f"?compare={second}")["compared"]
    assert compared["words"].startswith("These pigs do seem to land differently.")
    assert figures(rig, first, f"?add={second}&compare={second}")["error"] == "same_tally"
    listed = rig.client().get("/api/tallies").json["tallies"]
    assert sorted((x["name"], x["throws"]) for x in listed) == [("Class 10", 10), ("Class 9", 11)]


def test_a_projector_sees_only_the_tally_on_the_table_and_kern_once_revealed(rig):
    earlier, tally, projector = count(rig), count(rig, FIVE), rig.client("192.0.2.7")
    assert projector.get(f"/api/tallies/{tally}").json["kern"] is None
    rig.send("options", show_kern=True)
    assert projector.get(f"/api/tallies/{tally}").json["kern"]["poses"]["snouter"]["count"] == 363
    for path in (earlier, f"{tally}?add={earlier}", f"{tally}?compare={earlier}"):
        assert projector.get(f"/api/tallies/{path}").status_code == 401
    assert figures(rig, count(rig))["kern"] is None


def test_strategies_use_this_tallys_shares_or_kerns(rig):
    tally = count(rig, TEN, TEN, TEN, PIG_OUT)
    own = figures(rig, tally, "/strategies?first=20&second=20")
    assert (own["wins"], own["break_even"], own["gains"][20]) == ([0.5, 0.5], 30, 2.5)
    kern = figures(rig, tally, "/strategies?first=best&second=20&shares=kern")
    assert kern["wins"][0] > 0.5
    assert kern["break_even"] == pytest.approx(21.6, abs=0.3)
    assert figures(rig, tally, "/strategies?first=0&second=20")["error"] == "malformed"


def test_the_export_has_a_row_for_each_throw(rig):
    tally = count(rig, FIVE, TEN, name="=9b")
    rig.send("strike", move=1)
    rig.land(PIG_OUT)
    rig.by_hand(OINKER)
    text = rig.client().get(f"/api/tallies/{tally}/throws.csv").data.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text))) == [
        ["tally", "number", "pig_1", "pig_2", "contact", "throw", "points", "source"],
        ["'=9b", "1", "snouter", "side_plain", "apart", "snouter", "10", "hand"],
        ["'=9b", "2", "side_dot", "side_plain", "apart", "pig_out", "0", "camera"],
        ["'=9b", "3", "", "", "touching", "oinker", "0", "hand"],
    ]


def test_the_games_export_ends_with_the_points_at_risk_and_the_best_play(rig):
    rig.start().by_hand(FIVE, SIXTY)
    rig.send("hold")
    count(rig, FIVE)
    header, *rows = csv.reader(io.StringIO(rig.client().get("/api/export.csv").text))
    assert header[-2:] == ["at_risk", "best_play"]
    assert [row[-2:] for row in rows[:3]] == [["0", ""], ["5", "roll"], ["65", "hold"]]


def test_a_tally_is_in_the_backup_and_can_be_deleted(rig, tmp_path_factory):
    tally = count(rig, FIVE, TEN)
    with closing(Rig(tmp_path_factory.mktemp("new"))) as new:
        new.client().post("/api/restore", data=rig.client().get("/api/backup").data)
        assert figures(new, tally) == figures(rig, tally)
    rig.send("delete", game=tally)
    assert (rig.state["tally"], figures(rig, tally)["error"]) == (None, "no_such_game")
