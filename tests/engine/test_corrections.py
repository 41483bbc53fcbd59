import pytest

from pigstation.engine import AddThrow, Correct, HeldAfter, HogCall, Strike, Undo
from pigstation.engine.errors import CannotCorrect
from pigstation.engine.records import records
from tests.engine.playing import HOLD, after, played, standing
from tests.support.throws import FIVE, OINKER, PIG_OUT, PIGGY_BACK, SIDER, SIXTY, TEN, TWENTY


def struck(game):
    return [line.move.id for line in game.sheet.lines if not line.counts]


def test_a_score_into_another():
    assert standing(played(FIVE, HOLD, TEN, Correct(1, TWENTY))) == ([20, 0], 1, 10)


def test_a_score_into_a_bust_strikes_the_rest_of_that_turn_only():
    game = played(FIVE, TEN, TWENTY, HOLD, SIDER, Correct(2, PIG_OUT))
    assert standing(game) == ([0, 0], 1, 1)
    assert struck(game) == [3, 4]
    assert standing(after(game, Correct(2, TEN))) == ([35, 0], 1, 1)


def test_a_bust_into_a_score_implies_a_hold():
    assert standing(played(FIVE, PIG_OUT, SIDER, Correct(2, TEN))) == ([15, 0], 1, 1)
    assert standing(played(FIVE, PIG_OUT, Correct(2, TEN))) == ([15, 0], 1, 0)


def test_the_thrower_may_play_on_only_if_nobody_else_has_moved():
    mend = Correct(2, TEN, play_on=True)
    assert standing(played(FIVE, PIG_OUT, mend)) == ([0, 0], 0, 15)
    assert standing(played(FIVE, PIG_OUT, SIDER, mend)) == ([15, 0], 1, 1)


def test_a_corrected_oinker_gives_the_total_back():
    assert standing(played(TWENTY, HOLD, PIG_OUT, OINKER, TEN, Correct(4, FIVE))) == (
        [25, 0],
        1,
        10,
    )


def test_a_corrected_piggy_back_lets_the_player_in_without_taking_anyones_throws():
    game = played(PIGGY_BACK, FIVE, HOLD, TEN, HOLD, SIDER, players=3)
    assert standing(game := after(game, Correct(1, TWENTY))) == ([20, 5, 10], 1, 1)
    assert after(game, HOLD, PIG_OUT).state.current == 0


def test_a_throw_into_a_piggy_back_strikes_that_players_later_turns():
    game = played(FIVE, HOLD, PIG_OUT, PIG_OUT, TEN, HOLD, SIDER, Correct(1, PIGGY_BACK), players=3)
    assert standing(game) == ([0, 0, 0], 1, 1)
    assert struck(game) == [2, 5, 6]


def test_a_call_that_is_no_longer_legal_is_struck():
    game = played(TWENTY, HOLD, HogCall(0, FIVE), FIVE, Correct(1, TEN), hog_call=True)
    assert standing(game) == ([10, 0], 1, 5)
    assert struck(game) == [3]


def test_a_win_can_be_unmade_or_brought_forward():
    game = played(SIXTY, SIXTY, Correct(2, FIVE))
    assert standing(game) == ([0, 0], 0, 65)
    assert game.state.winners == ()
    game = played(SIXTY, FIVE, HOLD, TEN, Correct(2, SIXTY))
    assert game.state.winners == (0,)
    assert struck(game) == [3, 4]


def test_striking_a_throw():
    assert standing(played(FIVE, TEN, HOLD, Strike(2))) == ([5, 0], 1, 0)
    assert standing(played(FIVE, PIG_OUT, Strike(2))) == ([0, 0], 0, 5)
    assert standing(played(FIVE, HOLD, TEN, Strike(1))) == ([0, 0], 1, 10)


def test_striking_a_called_throw_leaves_the_call_open():
    call = HogCall(0, FIVE)
    assert played(TWENTY, HOLD, call, TEN, Strike(4), hog_call=True).state.call == call


def test_adding_a_missed_throw():
    assert standing(played(FIVE, HOLD, TEN, AddThrow(2, TWENTY))) == ([25, 0], 1, 10)
    assert standing(played(FIVE, HOLD, TEN, AddThrow(3, TWENTY))) == ([5, 0], 1, 30)


def test_she_held_here_moves_every_later_turn_one_seat_on():
    game = played(FIVE, TEN, HOLD, TWENTY, HOLD, SIDER, HeldAfter(1), players=3)
    assert standing(game) == ([5, 10, 20], 0, 1)
    assert [line.move.player for line in game.sheet.lines] == [0, 0, 1, 1, 2, 2, 0]


def test_undo_takes_back_a_whole_correction():
    game = played(FIVE, TEN, HOLD, SIDER)
    assert after(game, HeldAfter(1), Undo()).sheet == game.sheet


@pytest.mark.parametrize(
    ("mends", "reason"),
    [
        ([Correct(9, TEN)], "not on the score sheet"),
        ([Correct(2, TEN)], "not a throw"),
        ([Correct(1, FIVE)], "already"),
        ([Strike(1), Correct(1, TEN)], "struck out"),
        ([HeldAfter(1)], "No later throw"),
        ([HeldAfter(3)], "ended the turn"),
    ],
)
def test_refusals(mends, reason):
    with pytest.raises(CannotCorrect, match=reason):
        played(FIVE, HOLD, PIG_OUT, *mends)


@pytest.mark.parametrize(("correction", "banked"), [(Correct(2, SIDER), 21), (Strike(2), 20)])
def test_a_turn_whose_bust_is_taken_away_ends_in_a_hold_on_the_sheet(correction, banked):
    game = played(TWENTY, PIG_OUT, FIVE, correction)
    hold = game.sheet.lines[2]
    assert hold.move.action == HOLD
    assert hold.move.player == 0
    assert hold.is_implied
    assert hold.after.players[0].total == banked
    assert records(game.sheet)[0].best_turn == banked


def test_an_implied_hold_goes_when_the_bust_comes_back():
    game = played(TWENTY, PIG_OUT, FIVE)
    assert after(game, Correct(2, SIDER), Correct(2, PIG_OUT)).sheet == game.sheet
