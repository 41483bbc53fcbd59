"""The deck. A card is its value, and a Hog Wild is 0."""

import hashlib
from collections.abc import Iterable

Cards = tuple[int, ...]

WILD, HOG_TIED, HOG_WASH, EWE_TURN, HIGHEST = 0, 4, 8, 11, 12
DECK: Cards = (WILD,) * 8 + tuple(value for value in range(1, HIGHEST + 1) for _ in range(6))


def shuffled(seed: str) -> Cards:
    """Stored games are dealt again from their seed, so this must never change its order."""
    places = sorted(range(len(DECK)), key=lambda n: hashlib.sha256(f"{seed}/{n}".encode()).digest())
    return tuple(DECK[place] for place in places)


def without(cards: Cards, removed: Iterable[int]) -> Cards | None:
    """None if they are not all there.

    >>> without((1, 5, 5), [5]), without((1, 5), [5, 5])
    ((1, 5), None)
    """
    left = list(cards)
    for card in removed:
        if card not in left:
            return None
        left.remove(card)
    return tuple(left)
