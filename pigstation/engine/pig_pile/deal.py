"""One hand of Pig Pile, from the deal until two players are out."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

from pigstation.engine.pig_pile.cards import EWE_TURN, HOG_TIED, HOG_WASH, WILD, Cards, without
from pigstation.engine.pig_pile.moves import (
    CannotPlay,
    Flip,
    Lay,
    Move,
    MustPlay,
    NotYourCards,
    NotYourTurn,
    Play,
    ScoreHand,
    Take,
)
from pigstation.languages.text import gettext

_ON_THE_TABLE, _DEALT, _RUN_THAT_WASHES = 3, 10, 3
STALEMATE_MOVES = 120
"""Players can hand the same cards round for ever, so this many moves of it end the hand."""


class Effect(StrEnum):
    """What a play does, besides adding to the pile."""

    HOG_TIED = "hog_tied"
    HOG_WASH = "hog_wash"
    EWE_TURN = "ewe_turn"


_EFFECTS = {HOG_TIED: Effect.HOG_TIED, HOG_WASH: Effect.HOG_WASH, EWE_TURN: Effect.EWE_TURN}


@dataclass(frozen=True)
class Seat:
    """One player's cards."""

    hand: Cards = ()
    face_up: Cards = ()
    slop: Cards = ()
    has_laid: bool = True

    @property
    def count(self) -> int:
        return len(self.hand) + len(self.face_up) + len(self.slop)

    @property
    def in_use(self) -> Cards:
        """The cards that plays come from. Nobody's hand is empty while the deck lasts."""
        return self.hand or self.face_up


@dataclass(frozen=True)
class DealEvent:
    """A move, as the whole table saw it."""

    move: Move
    shown: Cards = ()
    effect: Effect | None = None
    taken: int = 0
    """How many cards were in the pile, if it was taken."""
    went_out: bool = False


@dataclass(frozen=True)
class Deal:
    """Where every card is, during one hand."""

    seats: tuple[Seat, ...]
    deck: Cards = ()
    pile: Cards = ()
    washed: Cards = ()
    value: int = 0
    """What the next play must meet."""
    run: int = 0
    """How many cards of that value lie in a row on top."""
    current: int = 0
    clockwise: bool = True
    out: tuple[int, ...] = ()
    idle: int = 0
    """Moves since a card last left the deck, the table or the game."""
    last: DealEvent | None = None

    @classmethod
    def of(cls, deck: Cards, players: int, lead: int) -> "Deal":
        shares = (deck[seat * _DEALT : (seat + 1) * _DEALT] for seat in range(players))
        seats = (
            Seat(tuple(sorted(share[_ON_THE_TABLE:])), (), share[:_ON_THE_TABLE], has_laid=False)
            for share in shares
        )
        return cls(tuple(seats), deck[players * _DEALT :], current=lead)

    @property
    def is_laying(self) -> bool:
        return not all(seat.has_laid for seat in self.seats)

    @property
    def waiting_for(self) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if not seat.has_laid] or [self.current]

    @property
    def is_stalemate(self) -> bool:
        return self.idle >= STALEMATE_MOVES

    @property
    def result(self) -> ScoreHand | None:
        if len(self.out) < 2 and not self.is_stalemate:
            return None
        left = sorted(self._order_from(self.current), key=lambda seat: self.seats[seat].count)
        first, second, *rest = (*self.out, *left)
        most = self.seats[rest[-1]].count
        return ScoreHand(first, second, tuple(n for n in rest if self.seats[n].count == most))

    def fits(self, value: int) -> bool:
        return value == WILD or value >= self.value

    def legal(self, number: int) -> list[Move]:
        seat = self.seats[number]
        if number not in self.waiting_for:
            return []
        if not seat.has_laid:
            return [Lay(number, c) for c in sorted(set(combinations(seat.hand, _ON_THE_TABLE)))]
        if not (cards := seat.in_use):
            return [Flip(number, place) for place in range(len(seat.slop))]
        plays: list[Move] = [
            Play(number, (WILD,) * wilds + (value,) * count)
            for value in sorted(set(cards))
            if self.fits(value)
            for count in range(1, cards.count(value) + 1)
            for wilds in range(1 if value == WILD else cards.count(WILD) + 1)
        ]
        along = [None] if seat.hand else sorted(set(cards))
        return plays or [Take(number, card) for card in along]

    def after(self, move: Move) -> "Deal":
        if isinstance(move, Lay):
            return self._lay(move)
        if self.is_laying:
            raise NotYourTurn(gettext("Everyone must first lay three cards face up."))
        if move.seat != self.current:
            raise NotYourTurn(gettext("It is not your turn."))
        match move:
            case Play():
                deal = self._play(move)
            case Take():
                deal = self._take(move)
            case Flip():
                deal = self._flip(move)
        return replace(deal, idle=self.idle + 1 if deal._unplayed == self._unplayed else 0)

    @property
    def _unplayed(self) -> tuple[int, int]:
        on_table = sum(len(seat.face_up) + len(seat.slop) for seat in self.seats)
        return len(self.deck) + on_table, len(self.washed)

    def _seated(self, number: int, seat: Seat) -> tuple[Seat, ...]:
        return (*self.seats[:number], seat, *self.seats[number + 1 :])

    def _order_from(self, first: int) -> list[int]:
        """Those still in, in the order of play."""
        step, count = (1 if self.clockwise else -1), len(self.seats)
        order = ((first + step * ahead) % count for ahead in range(count))
        return [seat for seat in order if seat not in self.out]

    def _passed(self) -> "Deal":
        order = self._order_from(self.current)
        return replace(self, current=order[1] if order[0] == self.current else order[0])

    def _lay(self, move: Lay) -> "Deal":
        seat = self.seats[move.seat]
        if seat.has_laid:
            raise CannotPlay(gettext("Your three cards are already laid."))
        if len(move.cards) != _ON_THE_TABLE:
            raise CannotPlay(gettext("Choose exactly three cards to lay face up."))
        if (hand := without(seat.hand, move.cards)) is None:
            raise NotYourCards(gettext("Those cards are not in your hand."))
        laid = Seat(hand, tuple(sorted(move.cards)), seat.slop)
        return replace(
            self, seats=self._seated(move.seat, laid), last=DealEvent(move, laid.face_up)
        )

    def _play(self, move: Play) -> "Deal":
        seat = self.seats[move.seat]
        if not seat.in_use:
            raise NotYourCards(gettext("Only your slop is left. Flip one of those cards."))
        if (left := without(seat.in_use, move.cards)) is None:
            if seat.hand:
                raise NotYourCards(gettext("Those cards are not in your hand."))
            raise NotYourCards(gettext("Those cards are not among your face-up cards."))
        if not move.cards or len(set(move.cards) - {WILD}) > 1:
            raise CannotPlay(
                gettext("Play one or more cards of a single value. Hog Wilds may join them.")
            )
        if not self.fits(max(move.cards)):
            raise CannotPlay(
                gettext("Too low. Play {value} or higher, or a Hog Wild.", value=self.value)
            )
        seat = replace(seat, hand=left) if seat.hand else replace(seat, face_up=left)
        return self._piled(move, seat, tuple(sorted(move.cards)))

    def _take(self, move: Take) -> "Deal":
        seat = self.seats[move.seat]
        if not seat.in_use:
            raise MustPlay(gettext("Flip a slop card first. It may fit."))
        if any(map(self.fits, seat.in_use)):
            raise MustPlay(gettext("You can play, so you must."))
        if seat.hand:
            if move.card is not None:
                raise NotYourCards(
                    gettext("Your face-up cards stay there until your hand is empty.")
                )
            return self._taken(move, seat, ())
        if move.card is None or (left := without(seat.face_up, [move.card])) is None:
            raise NotYourCards(gettext("Choose one of your face-up cards to take with the pile."))
        return self._taken(move, replace(seat, face_up=left), (move.card,))

    def _flip(self, move: Flip) -> "Deal":
        seat, place = self.seats[move.seat], move.slop
        if seat.in_use:
            raise NotYourCards(
                gettext("The slop comes last, after your hand and your face-up cards.")
            )
        if place not in range(len(seat.slop)):
            raise NotYourCards(gettext("There is no slop card there."))
        card, rest = seat.slop[place], Seat(slop=seat.slop[:place] + seat.slop[place + 1 :])
        return (self._piled if self.fits(card) else self._taken)(move, rest, (card,))

    def _taken(self, move: Move, seat: Seat, along: Cards) -> "Deal":
        hand = tuple(sorted(seat.hand + self.pile + along))
        seats = self._seated(move.seat, replace(seat, hand=hand))
        event = DealEvent(move, along, taken=len(self.pile))
        return replace(self, seats=seats, pile=(), value=0, run=0, last=event)._passed()

    def _piled(self, move: Move, seat: Seat, cards: Cards) -> "Deal":
        """`seat` no longer holds the cards."""
        value = max(cards)
        run = 0 if value == WILD else len(cards) + (self.run if value == self.value else 0)
        effect = Effect.HOG_WASH if run >= _RUN_THAT_WASHES else _EFFECTS.get(value)
        seat = replace(seat, hand=tuple(sorted(seat.hand + self.deck[:1])))
        deal = replace(
            self,
            seats=self._seated(move.seat, seat),
            deck=self.deck[1:],
            pile=self.pile + cards,
            value=value,
            run=run,
            clockwise=self.clockwise != (effect is Effect.EWE_TURN),
            out=self.out if seat.count else (*self.out, move.seat),
            last=DealEvent(move, cards, effect, went_out=not seat.count),
        )
        if effect is Effect.HOG_WASH:
            deal = replace(deal, pile=(), washed=deal.washed + deal.pile, value=0, run=0)
            return deal if seat.count else deal._passed()
        if effect is Effect.HOG_TIED and len(deal.out) < 2:
            deal = deal._passed()
        return deal._passed()
