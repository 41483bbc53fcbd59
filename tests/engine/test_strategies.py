import random

import pytest

from pigstation.engine import Game, Hold, Toss, strategies
from pigstation.engine.odds import KERN
from pigstation.engine.turns import Die
from tests.support.throws import FIVE, PIG_OUT

DIE = Die.of(KERN)


def test_one_more_throw_gains_nothing_at_the_break_even_point():
    points = sum(throw.points * count for throw, count in KERN.items())
    busts = sum(count for throw, count in KERN.items() if throw.is_bust)
    assert strategies.break_even(DIE) == pytest.approx(points / busts)
    assert strategies.gain_of_a_throw(DIE, points / busts) == pytest.approx(0)
    assert strategies.break_even(Die.of({FIVE: 3})) is None


def test_the_chances_are_those_of_games_played_by_the_rules():
    chance, wins, games = random.Random(2), 0, 600
    for number in range(games):
        game = Game.start(["Ann", "Bo"], first=number % 2)
        while not (state := game.state).winners:
            has_enough = state.turn_points >= (20, 8)[state.current]
            (throw,) = chance.choices(list(KERN), list(KERN.values()))
            game = game.after(Hold() if has_enough else Toss(throw))
        wins += state.winners == (0,)
    assert strategies.chance_to_win(DIE, 20, 8) == pytest.approx(wins / games, abs=0.04)


def test_nothing_beats_the_best_play():
    assert strategies.chance_to_win(DIE, "best", "best") == pytest.approx(0.5, abs=1e-3)
    assert all(strategies.chance_to_win(DIE, "best", held) > 0.51 for held in (10, 22, 100))


@pytest.mark.parametrize("counts", [{PIG_OUT: 4}, {PIG_OUT: 9, FIVE: 1}])
def test_a_game_that_would_never_end_is_refused(counts):
    with pytest.raises(strategies.CannotCompare):
        strategies.chance_to_win(Die.of(counts), 100, 100)
