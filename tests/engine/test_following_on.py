"""Saying who threw, passing throws on, striking a hold, setting a total, and finishing early."""

import pytest

from pigstation.engine import (
    Correct,
    Finish,
    HogCall,
    IllegalMove,
    SetTotal,
    Strike,
    ThrownBy,
    Undo,
)
from pigstation.engine.records import records
from tests.engine.playing import HOLD, after, played, standing, totals
from tests.support.throws import FIVE, PIG_OUT, TEN, TWENTY


def test_a_pig_out_goes_to_whoever_was_handed_the_pigs():
    game = played(FIVE, TEN, PIG_OUT, FIVE, HOLD, players=3)
    assert standing(fixed := game.after(ThrownBy(3, 1))) == ([15, 0, 5], 0, 0)
    assert fixed.after(Undo()).sheet == game.sheet
    assert standing(fixed.after(ThrownBy(3, 0))) == standing(game)


def test_anyone_in_between_is_passed_over():
    assert standing(played(TEN, FIVE, players=3).after(ThrownBy(2, 2))) == ([10, 0, 0], 2, 5)


def test_a_call_goes_with_its_throw():
    game = played(TWENTY, HOLD, TEN, HogCall(0, FIVE), FIVE, players=3, hog_call=True)
    assert totals(game.after(ThrownBy(5, 2))) == [30, 10, 0]


@pytest.mark.parametrize(
    "correction",
    [ThrownBy(1, 0), ThrownBy(2, 1), ThrownBy(1, 7), ThrownBy(1, 1, (1,)), ThrownBy(3, 0, (1,))],
)
def test_what_makes_no_sense_is_refused(correction):
    assert not played(TEN, HOLD, FIVE).allows(correction)


def test_the_computer_keeps_its_own_turn_and_gets_nobodys_throw():
    game = played(TEN, PIG_OUT, TWENTY, HOLD, FIVE, players=3)
    assert standing(game.after(ThrownBy(2, 2, (1,)))) == ([10, 20, 0], 0, 5)
    game = played(TEN, FIVE, FIVE, players=3)
    assert standing(game.after(Correct(2, PIG_OUT, pass_on=True, computers=(1,)))) == (
        [0] * 3,
        2,
        5,
    )


def test_throws_after_a_corrected_bust_are_passed_on_or_struck_out():
    game = played(TEN, FIVE, TWENTY, HOLD, FIVE, players=3)
    assert standing(game.after(Correct(2, PIG_OUT, pass_on=True))) == ([0, 20, 0], 2, 5)
    assert standing(game.after(Correct(2, PIG_OUT))) == ([0, 0, 0], 1, 5)


def test_a_late_hold_is_struck_out_and_the_turn_goes_on():
    game = after(played(TEN, FIVE, HOLD, TWENTY, players=3), ThrownBy(2, 1), Strike(3))
    assert standing(game) == ([10, 0, 0], 1, 25)


def test_a_total_can_be_set_and_can_win():
    assert standing(played(TEN, SetTotal(1, 42))) == ([0, 42], 0, 10)
    assert played(TEN, SetTotal(0, 90)).state.winners == (0,)
    assert totals(played(TEN, SetTotal(1, 42), Strike(2))) == [0, 0]


def test_finishing_banks_the_points_at_risk_and_the_leader_wins():
    game = played(TEN, HOLD, TWENTY, Finish())
    assert (totals(game), game.state.winners) == ([10, 20], (1,))
    assert records(game.sheet)[1].best_turn == 20
    assert standing(game.after(Undo())) == ([10, 0], 1, 20)


def test_finishing_after_the_round_gives_everyone_as_many_turns():
    game = played(TEN, Finish(after_round=True), HOLD, FIVE, HOLD, TWENTY, players=3, first=1)
    assert not game.state.winners
    assert game.after(HOLD).state.winners == (0,)
    assert played(TEN, HOLD, FIVE, HOLD, Finish(after_round=True)).state.winners == (0,)
    with pytest.raises(IllegalMove, match="already the final round"):
        game.after(Finish(after_round=True))
