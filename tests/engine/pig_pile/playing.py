"""Plays whole seeded games, and counts the cards after every move."""

import random

from pigstation.engine.pig_pile import bots
from pigstation.engine.pig_pile.cards import DECK
from pigstation.engine.pig_pile.game import PigPile

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")


def all_cards(deal):
    held = (card for seat in deal.seats for card in seat.hand + seat.face_up + seat.slop)
    return tuple(sorted((*held, *deal.deck, *deal.pile, *deal.washed)))


def play_out(seed, players, sensible=range(6)):
    """Yields the game after each move. Seats that are not `sensible` move at random."""
    game, rng = PigPile.start(NAMES[:players], str(seed), first=seed % players), random.Random(seed)
    while deal := game.deal:
        seat = deal.waiting_for[0]
        move = bots.choose(deal, seat) if seat in sensible else rng.choice(deal.legal(seat))
        hands, game = len(game.results), game.after(move)
        # The move that ends a hand is followed at once by the next deal, so it is counted apart.
        assert all_cards(game.deal if len(game.results) == hands else deal.after(move)) == DECK
        yield game


def finish(seed, players, sensible=range(6)):
    *_, game = play_out(seed, players, sensible)
    return game
