"""The computer's play. It looks only at its own hand and at what lies face up."""

from pigstation.engine.pig_pile.cards import HOG_WASH, WILD
from pigstation.engine.pig_pile.deal import Deal
from pigstation.engine.pig_pile.moves import Flip, Lay, Move, Play, Take


def _worth(card: int) -> float:
    """How useful a card is to keep."""
    return {WILD: 14, HOG_WASH: 10.5}.get(card, card)


def _cost(move: Move) -> tuple[float, float]:
    match move:
        case Lay(cards=cards):
            return -sum(map(_worth, cards)), 0
        case Play(cards=cards):
            value = max(cards)
            # Low cards are shed together. One Hog Wild or Hog Wash does the work of two.
            shed = -len(cards) if value in (WILD, HOG_WASH) else len(cards)
            return max(map(_worth, cards)) + (WILD in cards and value != WILD), -shed
        case Take(card=card):
            return _worth(card or 0), 0
        case Flip(slop=place):
            return place, 0


def choose(deal: Deal, seat: int) -> Move:
    """Lays its best cards for the end, and plays the least useful cards that fit."""
    return min(deal.legal(seat), key=_cost)
