"""The table does not wait for the station."""

from dataclasses import replace

import numpy as np
import pytest

from pigstation.station.games.pass_the_pigs.queued_moves import MAX_QUEUED
from pigstation.station.games.pass_the_pigs.requests import Photographed
from pigstation.vision.tracking.landing import Movement
from tests.support.rig import reading_of
from tests.support.throws import FIVE, OINKER, PIG_OUT, SIXTY, TEN, TWENTY

THREE = ("Ann", "Bo", "Cy")
TOP, RIGHT, LEFT = 0, 90, 270


def answer(rig, throw):
    rig.send("answer", question=rig.question["id"], pigs=throw.pigs, contact=throw.contact)


def queued(rig):
    return [each.get("points", each["action"]) for each in rig.state["station"]["queued"]]


@pytest.mark.parametrize(
    ("said", "standing"), [(PIG_OUT, ([0, 15, 0], 2, 20)), (TWENTY, ([35, 0, 0], 1, 20))]
)
def test_tosses_and_holds_wait_on_disk_and_go_to_whoever_then_has_the_turn(rig, said, standing):
    rig.start(THREE).land(PIG_OUT, sure=False)
    rig.land(FIVE)
    rig.land(TEN)
    rig.send("hold")
    rig.send("hold")
    rig.land(TWENTY)
    rig.restart()
    assert (queued(rig), rig.standing) == ([5, 10, "hold", 20], ([0, 0, 0], 0, 0))
    answer(rig, said)
    assert (queued(rig), rig.standing) == ([], standing)
    assert (
        rig.client().get(rig.state["game"]["last_throw"]["photo"], buffered=True).status_code == 200
    )


def test_with_the_buttons_alone_a_hold_after_a_bust_is_dropped(rig):
    rig.start().land(PIG_OUT, sure=False)
    rig.press("hold")
    rig.land(TEN)
    rig.press("hold")
    rig.press("roll", long=True)
    assert rig.standing == ([0, 10], 0, 0)


def test_a_second_question_holds_up_only_what_came_after_it(rig):
    rig.start().land(OINKER)
    rig.land(FIVE, sure=False)
    rig.land(OINKER)
    rig.land(TEN)
    rig.send("no_throw", question=rig.question["id"])
    assert (rig.standing[2], rig.question["guess"]["throw"], queued(rig)) == (5, "oinker", [10])
    rig.send("discard_queued")
    answer(rig, TWENTY)
    assert rig.standing[2] == 25


def test_a_waiting_pig_that_falls_over_changes_only_its_own_toss(rig):
    rig.start().land(OINKER)
    rig.land(TEN)
    rig.land(FIVE, change=Movement.FALL)
    answer(rig, TWENTY)
    assert rig.standing[2] == 25


def test_waiting_tosses_let_the_computer_have_its_turn(rig):
    rig.start(("Ann", "Bot"), {"Bot": "easy"}, target=1000, oinker_costs_turn=True).land(OINKER)
    rig.land(TEN)
    answer(rig, OINKER)
    rig.land(FIVE)
    for _ in range(100):
        rig.now += 11
        rig.step()
    assert (rig.standing[1:], queued(rig)) == ((0, 15), [])


def test_the_limit_is_told_and_the_queue_stays_with_its_game(rig):
    game = rig.start(target=1000).state["game"]["id"]
    for throw in (OINKER, *[FIVE] * (MAX_QUEUED + 1)):
        rig.land(throw)
    assert rig.notice == "queue_full"
    assert "no more can be kept" in rig.state["station"]["queue_full"]
    rig.start().send("reopen", game=game)
    rig.send("no_throw", question=rig.question["id"])
    assert rig.standing[2] == 5 * MAX_QUEUED


@pytest.mark.parametrize("by_button", [False, True])
def test_with_one_pig_out_of_view_only_the_other_is_asked_about(rig, by_button):
    whole = reading_of(TEN)
    rig.start().land(replace(whole, pigs=whole.pigs[:1], contact=None, surely_apart=False))
    asked = rig.question
    assert (asked["seen_pose"], asked["has_guess"], asked["grave"]) == ("snouter", False, True)
    assert len(asked["reading"]["pigs"]) == 1
    rig.press("roll", long=True) if by_button else answer(rig, TEN)
    assert (rig.question, rig.standing[2]) == (None, 0 if by_button else 10)


def photo(rig, throw, *, sure=True):
    picture, game = np.zeros((90, 160, 3), np.uint8), rig.state["game"]
    taken = {"game": game["id"], "turn": game["turn"], "queued": len(queued(rig))}
    return Photographed(picture=picture, reading=reading_of(throw, sure=sure), **taken)


@pytest.mark.parametrize(
    ("throw", "sure", "meanwhile", "standing"),
    [
        (PIG_OUT, True, (), ([0, 0], 1, 0)),
        (TEN, True, (), ([15, 0], 1, 0)),
        (TEN, False, (), ([15, 0], 1, 0)),
        (PIG_OUT, True, (TWENTY,), ([0, 0], 1, 20)),
    ],
)
def test_a_photo_belongs_to_the_turn_in_which_it_was_taken(rig, throw, sure, meanwhile, standing):
    rig.start().by_hand(FIVE)
    taken = photo(rig, throw, sure=sure)
    rig.send("hold")
    rig.by_hand(*meanwhile)
    rig.submit(taken).result(0)
    assert rig.standing == standing


def test_a_photo_goes_before_a_hold_that_was_queued_while_it_was_read(rig):
    rig.start().land(OINKER)
    taken = photo(rig, TEN)
    rig.send("hold")
    rig.submit(taken).result(0)
    assert queued(rig) == [10, "hold"]


def toss(rig, *throws):
    for throw, arm in zip(throws[::2], throws[1::2], strict=True):
        rig.land(throw, arm=arm)
    return rig.state["station"]["pass_offer"]


def test_a_preview_says_who_would_miss_a_turn(rig):
    rig.start(THREE).by_hand(FIVE, TEN)
    choices = [{"type": "thrown_by", "move": 2, "player": seat} for seat in (1, 2)]
    previews = rig.client().post("/api/previews", json=choices).json["previews"]
    assert [each["passed_over"] for each in previews] == [[], [1]]


def test_a_forgotten_hold_is_offered_and_play_is_not_interrupted(rig):
    assert not toss(rig.start(THREE), FIVE, LEFT, TEN, LEFT)
    offer = toss(rig, PIG_OUT, TOP, FIVE, RIGHT)
    assert (offer.pop("message"), rig.standing) == ("Did Ann pass the pigs?", ([0, 0, 0], 1, 5))
    (preview,) = (
        rig.client().post("/api/previews", json=[{"type": "thrown_by", **offer}]).json["previews"]
    )
    assert rig.send("thrown_by", **offer)["game"]["players"] == preview["players"]
    rig.restart()
    assert (rig.standing, rig.state["station"]["pass_offer"]) == (([15, 0, 0], 2, 5), None)


def test_it_stays_silent_where_it_cannot_tell(rig):
    rig.start(THREE)
    for arm in (LEFT, LEFT, RIGHT):
        toss(rig, FIVE, arm)
        rig.send("hold")
    assert not toss(rig, FIVE, LEFT, FIVE, LEFT, FIVE, None, FIVE, RIGHT, FIVE, TOP)


def test_an_arm_at_a_corner_is_one_player_s_whichever_edge_it_crosses(rig):
    assert not toss(rig.start(), FIVE, 215, FIVE, 240, FIVE, 205)
    assert toss(rig, FIVE, 140)["player"] == 1


def test_an_option_makes_passing_the_pigs_the_hold(rig):
    rig.start().send("options", pass_is_hold=True)
    toss(rig, TEN, LEFT, FIVE, LEFT, TWENTY, RIGHT, FIVE, LEFT, PIG_OUT, LEFT, TEN, RIGHT)
    assert rig.standing == ([15, 20], 1, 10)


def test_a_game_that_is_finished_early_counts_in_the_standings(rig):
    rig.start().land(TEN, sure=False)
    assert rig.send("finish")["game"]["winners"] == [0]
    rig.restart()
    assert rig.client().get("/api/standings").json["players"][0]["wins"] == 1


def test_the_sheet_shows_that_a_total_was_set(rig):
    rig.start().send("set_total", player=1, total=42)
    (move,) = rig.client().get("/api/sheet").json["moves"]
    assert (move["text"], move["totals"]) == ("Bo's total is set to 42", [0, 42])


def test_the_sheet_leaves_out_someone_who_joined_after_a_corrected_win(rig):
    rig.start().by_hand(SIXTY, FIVE, PIG_OUT, PIG_OUT)
    rig.send("join", name="Cy")
    rig.by_hand(PIG_OUT, PIG_OUT, TEN)
    rig.send("correct", move=2, pigs=SIXTY.pigs)
    assert {move["by"] for move in rig.client().get("/api/sheet").json["moves"]} == {0, 1}


def test_the_strip_has_this_turn_its_guess_and_the_end_of_the_last(rig):
    rig.start().by_hand(FIVE, FIVE, TEN)
    rig.send("hold")
    rig.by_hand(TWENTY)
    rig.land(FIVE, sure=False)
    strip = rig.state["station"]["strip"]
    assert [move.get("points") for move in strip["moves"]] == [10, None, 20, 5]
    assert (strip["moves"][-1]["question"], strip["turn_points"]) == (rig.question["id"], 25)


def test_the_wrong_caller_can_be_taken_back(rig):
    rig.start(THREE, hog_call=True, head_starts={"Bo": 20, "Cy": 20}).send("claim", player=1)
    rig.send("unclaim", player=1)
    assert rig.send("claim", player=2)["station"]["claim"]["player"] == 2
