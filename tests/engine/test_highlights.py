"""Head starts, and what stands out in a game."""

import pytest

from pigstation.engine import (
    Game,
    HogCall,
    Hold,
    IllegalMove,
    Rules,
    Strike,
    Throw,
    Toss,
    highlights,
)
from tests.support.throws import FIVE, FORTY, OINKER, PIG_OUT, PIGGY_BACK, SIXTY, TEN, TWENTY

HOLD = Hold()


def played(*moves, **rules):
    game = Game.start(["Ann", "Bo", "Cy"], rules=Rules(**rules))
    for move in moves:
        game = game.after(Toss(move) if isinstance(move, Throw) else move)
    return game


def test_a_head_start_counts_towards_the_win_and_can_be_lost():
    assert played(SIXTY, head_starts={"Ann": 40}).state.winners == (0,)
    after = played(OINKER, head_starts={"Ann": 40, "Cy": 10}).state
    assert [player.total for player in after.players] == [0, 0, 10]


@pytest.mark.parametrize("points", [-1, 100])
def test_a_head_start_must_leave_a_game_to_play(points):
    with pytest.raises(IllegalMove, match="from 0 to 99"):
        played(head_starts={"Bo": points})


@pytest.mark.parametrize(
    ("bust", "rules", "lost"),
    [
        (PIG_OUT, {}, 10),
        (OINKER, {}, 70),
        (OINKER, {"oinker_costs_turn": True}, 10),
        (PIGGY_BACK, {}, 70),
    ],
)
def test_what_a_bust_costs(bust, rules, lost):
    loss = highlights.worst_loss(played(TEN, bust, head_starts={"Ann": 60}, **rules).sheet)
    assert (loss.player, loss.points) == (0, lost)


def test_a_call_costs_no_more_than_its_loser_had():
    game = played(HogCall(1, FIVE), TWENTY, hog_call=True, head_starts={"Bo": 25})
    loss = highlights.worst_loss(game.sheet)
    assert (loss.player, loss.points) == (1, 25)


def test_the_best_throw_is_one_that_still_counts():
    assert highlights.best_throw(played(FIVE, FORTY, TEN).sheet).move.id == 2
    assert highlights.best_throw(played(FIVE, FORTY, TEN, Strike(2)).sheet).move.id == 3
    assert highlights.best_throw(played(PIG_OUT).sheet) is None
    assert highlights.worst_loss(played(PIG_OUT).sheet) is None


@pytest.mark.parametrize(("call", "best", "gain"), [(FIVE, 3, 40), (TWENTY, 1, 20)])
def test_the_best_throw_counts_what_a_hog_call_made_of_it(call, best, gain):
    rules = {"hog_call": True, "head_starts": {"Bo": 50}}
    line = highlights.best_throw(played(TWENTY, HogCall(1, call), TWENTY, **rules).sheet)
    assert (line.move.id, highlights.throwers_gain(line)) == (best, gain)


def test_the_lead_changes_only_when_someone_is_overtaken():
    lines = played(TEN, HOLD, TEN, HOLD, TWENTY, HOLD, FIVE, HOLD).sheet.lines
    assert [highlights.new_leader(line) for line in lines[1::2]] == [None, None, 2, None]


def test_in_the_final_round_the_total_to_beat_is_the_leaders():
    assert highlights.points_needed(played(TEN, target=50).state) == 40
    final = played(SIXTY, HOLD, TEN, target=50, final_round=True)
    assert highlights.points_needed(final.state) == 51
