"""What can be done in Pig Pile, and the ways in which it can be against the rules."""

from dataclasses import dataclass

from pigstation.engine.errors import IllegalMove
from pigstation.engine.pig_pile.cards import Cards


@dataclass(frozen=True)
class Lay:
    """Chooses the three cards that lie face up."""

    seat: int
    cards: Cards


@dataclass(frozen=True)
class Play:
    seat: int
    cards: Cards


@dataclass(frozen=True)
class Take:
    """Takes the pile, and with an empty hand one face-up `card` too."""

    seat: int
    card: int | None = None


@dataclass(frozen=True)
class Flip:
    """Plays a slop card blind, by its place in the row."""

    seat: int
    slop: int


@dataclass(frozen=True)
class ScoreHand:
    """How a hand ended. With a real deck, this is all that the station is told."""

    first: int
    second: int
    most: tuple[int, ...]


@dataclass(frozen=True)
class UndoHand:
    pass


Move = Lay | Play | Take | Flip
Command = Move | ScoreHand | UndoHand


class NotYourTurn(IllegalMove):
    code = "not_your_turn"


class NotYourCards(IllegalMove):
    code = "not_your_cards"


class CannotPlay(IllegalMove):
    code = "cannot_play"


class MustPlay(IllegalMove):
    code = "must_play"


class WrongDeck(IllegalMove):
    code = "wrong_deck"


class BadResult(IllegalMove):
    code = "bad_result"
