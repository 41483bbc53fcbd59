"""What can be asked in Pig Pile, as the JSON that asks it."""

from typing import Annotated, Literal, Self

from pydantic import Field, TypeAdapter, model_validator

from pigstation.engine.pig_pile import moves
from pigstation.engine.pig_pile.cards import HIGHEST, WILD
from pigstation.engine.pig_pile.game import MAX_PLAYERS, MIN_PLAYERS
from pigstation.languages.text import gettext
from pigstation.station.requests import Name, Request, Strict, check_seating
from pigstation.station.state.badges import Badge, check_badges
from pigstation.station.state.callers import Action

Card = Annotated[int, Field(ge=WILD, le=HIGHEST)]


class PilePlayer(Strict):
    """One seat of a new game."""

    name: Name
    bot: bool = False
    guest: bool = False
    badge: Badge | None = None


class PileRules(Strict):
    """The rules that a new game may change."""

    third_gets_one: bool = False


class NewPileGame(Request):
    """Starts a game, dealt by the station or played with a real deck."""

    players: list[PilePlayer]
    first: int = 0
    rules: PileRules = PileRules()
    real_deck: bool = False
    bot_pause: float = Field(default=0, ge=0, le=10)
    seat_secret: str | None = Field(default=None, min_length=24, max_length=128, repr=False)
    """Takes the only person's seat at once, so that no other device can get there first."""

    @model_validator(mode="after")
    def _can_be_seated(self) -> Self:
        check_seating([each.name for each in self.players], self.first, MIN_PLAYERS, MAX_PLAYERS)
        check_badges([each.badge for each in self.players if each.badge])
        if self.real_deck and any(each.bot for each in self.players):
            raise ValueError(gettext("The computer cannot hold real cards"))
        if self.seat_secret and sum(not each.bot for each in self.players) != 1:
            raise ValueError(
                gettext("seat_secret is for a game of one person against the computer")
            )
        return self


class WithCards(Request):
    """Lays cards face up, or plays them."""

    action = Action.HOLD_CARDS
    type: Literal["lay", "play"]
    cards: tuple[Card, ...]

    def move(self, seat: int) -> moves.Move:
        return (moves.Lay if self.type == "lay" else moves.Play)(seat, self.cards)


class TakeRequest(Request):
    """Takes the pile."""

    action = Action.HOLD_CARDS
    type: Literal["take"]
    card: Card | None = None

    def move(self, seat: int) -> moves.Move:
        return moves.Take(seat, self.card)


class FlipRequest(Request):
    """Plays a slop card without seeing it."""

    action = Action.HOLD_CARDS
    type: Literal["flip"]
    slop: int

    def move(self, seat: int) -> moves.Move:
        return moves.Flip(seat, self.slop)


class ScoreHandRequest(Request):
    """Scores a hand that was played with a real deck."""

    type: Literal["score_hand"]
    first: int
    second: int
    most: tuple[int, ...]


class UndoHandRequest(Request):
    """Takes back the last hand that was scored."""

    type: Literal["undo"]


class FreeSeat(Request):
    """Ends a seat's secret, and unpairs that player's devices."""

    type: Literal["free_seat"]
    player: int


Move = WithCards | TakeRequest | FlipRequest
Command = Move | ScoreHandRequest | UndoHandRequest | FreeSeat
COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])


class ClaimSeat(Request):
    """Takes a free seat. The station makes this request, with a new secret."""

    action = Action.TAKE_SEAT
    player: int
    secret: str = Field(repr=False)

    @property
    def for_seat(self) -> int:
        return self.player
