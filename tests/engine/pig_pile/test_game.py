import random
from dataclasses import replace
from itertools import combinations_with_replacement, islice

import pytest

from pigstation.engine import IllegalMove
from pigstation.engine.pig_pile import bots
from pigstation.engine.pig_pile.cards import shuffled
from pigstation.engine.pig_pile.game import PigPile
from pigstation.engine.pig_pile.moves import Flip, Play, ScoreHand, Take, UndoHand
from tests.engine.pig_pile.playing import NAMES, finish, play_out


def scored(players, *hands, **rules):
    game = PigPile.start(NAMES[:players], None, **rules)
    for hand in hands:
        game = game.after(ScoreHand(*hand))
    return game


def test_a_stored_seed_always_deals_the_same_cards():
    assert shuffled("a/0")[:10] == (1, 2, 9, 7, 3, 2, 2, 4, 5, 8)


def test_pigs_for_each_place():
    assert scored(5, (1, 0, (4,))).tokens == [2, 3, 1, 1, 0]
    assert scored(5, (1, 0, (2, 4))).tokens == [2, 3, 0, 1, 0]
    assert scored(3, (0, 1, (2,))).tokens == [3, 2, 0]
    assert scored(3, (0, 1, (2,)), third_gets_one=True).tokens == [3, 2, 1]
    assert scored(4, (0, 1, (2,)), third_gets_one=True).tokens == [3, 2, 0, 1]


def test_the_most_pigs_after_five_hands_wins_and_a_tie_is_shared():
    hands = [(0, 1, (2,)), (1, 0, (2,))] * 2
    assert scored(4, *hands).winners == ()
    game = scored(4, *hands, (2, 3, (0, 1)))
    assert game.winners == (0, 1)
    with pytest.raises(IllegalMove, match="over"):
        game.after(ScoreHand(0, 1, (2,)))
    assert game.after(UndoHand()).tokens == scored(4, *hands).tokens


@pytest.mark.parametrize(
    "hand", [(0, 0, (2,)), (0, 1, (1,)), (0, 1, ()), (0, 1, (3,)), (-1, 1, (0,))]
)
def test_an_impossible_result_is_refused(hand):
    with pytest.raises(IllegalMove):
        scored(3, hand)


@pytest.mark.parametrize("command", [ScoreHand(0, 1, (2,)), UndoHand()])
def test_a_dealt_game_is_not_scored_or_undone_by_hand(command):
    with pytest.raises(IllegalMove, match="by itself"):
        PigPile.start(NAMES[:3], "a").after(command)


def test_each_hand_starts_clockwise_with_the_lead_one_seat_on():
    starts = {
        len(game.results): game.deal for game in play_out(0, 3) if game.deal and game.deal.is_laying
    }
    assert [(deal.current, deal.clockwise) for deal in starts.values()] == [
        (n % 3, True) for n in range(5)
    ]


@pytest.mark.parametrize("players", range(3, 7))
def test_bot_games_end_with_every_card_accounted_for(players):
    for seed in range(8):
        assert finish(seed, players).winners


def test_a_bot_wins_more_than_its_share_against_random_players():
    assert sum(finish(seed, 4, sensible=[0]).winners == (0,) for seed in range(12)) >= 8


def test_exactly_the_listed_moves_are_allowed():
    sets = [cards for size in (1, 2) for cards in combinations_with_replacement(range(13), size)]
    for game in islice(play_out(1, 4, sensible=[]), 0, None, 9):
        if not (deal := game.deal) or deal.is_laying:
            continue
        seat, allowed = deal.current, set()
        tries = [Take(seat, card) for card in (None, *range(13))] + [
            Flip(seat, n) for n in range(4)
        ]
        for move in tries + [Play(seat, cards) for cards in sets] + deal.legal(seat):
            try:
                deal.after(move)
            except IllegalMove:
                continue
            allowed.add(move)
        assert allowed == set(deal.legal(seat))


def test_a_bot_does_not_look_at_hidden_cards():
    rng = random.Random(0)

    def other(cards):
        return tuple(rng.randrange(13) for _ in cards)

    for game in play_out(2, 4):
        if deal := game.deal:
            me = deal.waiting_for[0]
            seats = tuple(
                replace(
                    seat, slop=other(seat.slop), hand=seat.hand if n == me else other(seat.hand)
                )
                for n, seat in enumerate(deal.seats)
            )
            unseen = replace(deal, seats=seats, deck=other(deal.deck))
            assert bots.choose(unseen, me) == bots.choose(deal, me)
