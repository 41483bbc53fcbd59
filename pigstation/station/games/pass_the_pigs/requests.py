"""What can be asked in Pass the Pigs, as the JSON that asks it. `docs/api.md` describes each."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, InstanceOf, TypeAdapter, model_validator

from pigstation import engine
from pigstation.engine import Contact, Pose, Throw
from pigstation.engine.state import MAX_PLAYERS, MIN_PLAYERS
from pigstation.languages.text import gettext
from pigstation.station.games.pass_the_pigs.match import Level
from pigstation.station.games.pass_the_pigs.tossed import TossedGame
from pigstation.station.requests import Name, Request, Strict, check_seating
from pigstation.station.state.badges import Badge, check_badges
from pigstation.station.state.callers import Action
from pigstation.vision.recognition.reading import Reading

MAX_TARGET = 10_000


class HouseRules(Strict):
    """The rules that a new game may change."""

    target: int = Field(default=engine.Rules.target, ge=1, le=MAX_TARGET)
    hog_call: bool = False
    final_round: bool = False
    oinker_costs_turn: bool = False
    piggy_back_is_oinker: bool = False
    head_starts: dict[Name, int] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _head_starts_leave_a_game(self) -> Self:
        for name, points in self.head_starts.items():
            if not 0 <= points < self.target:
                raise ValueError(
                    gettext(
                        "{name}'s head start must be from 0 to {most}",
                        name=name,
                        most=self.target - 1,
                    )
                )
        return self


class NewGame(Request):
    """Starts a game. One that is on the table is kept as unfinished."""

    players: list[Name]
    first: int = 0
    rules: HouseRules = HouseRules()
    bots: dict[Name, Level] = Field(default_factory=dict)
    badges: dict[Name, Badge] = Field(default_factory=dict)
    guests: list[Name] = Field(default_factory=list)

    @model_validator(mode="after")
    def _can_be_seated(self) -> Self:
        check_seating(self.players, self.first, MIN_PLAYERS, MAX_PLAYERS)
        if not self.bots.keys() < set(self.players):
            raise ValueError(
                gettext("The computer can only stand for some of the players, by their names")
            )
        if not {*self.badges, *self.rules.head_starts} <= set(self.players):
            raise ValueError(
                gettext("Badges and head starts can only go to the players, by their names")
            )
        if not set(self.guests) <= set(self.players):
            raise ValueError(gettext("Each guest must also be among the players"))
        check_badges(self.badges.values())
        return self


class NewTally(Request):
    """Starts counting throws. A game that is on the table is kept as unfinished."""

    name: Name


class _NamesThrow(Request):
    pigs: tuple[Pose, Pose]
    contact: Contact = Contact.APART

    @property
    def throw(self) -> Throw:
        return Throw(self.pigs, self.contact)


class _ByCaller(Request):
    action = Action.CALL

    player: int

    @property
    def for_seat(self) -> int:
        return self.player


class ByHand(_NamesThrow):
    """Enters a throw by hand."""

    action = Action.PLAY_TURN
    type: Literal["throw"]


class Roll(Request):
    """Does what the ROLL button does."""

    action = Action.PLAY_TURN
    type: Literal["roll"]


class HoldRequest(Request):
    """Banks the turn's points, unless `turn` has ended."""

    action = Action.PLAY_TURN
    type: Literal["hold"]
    turn: int | None = None


class ClaimCall(_ByCaller):
    """Reserves the Hog Call for a few seconds."""

    type: Literal["claim"]


class DropClaim(_ByCaller):
    """Gives the Hog Call up again, as when the wrong player was tapped."""

    type: Literal["unclaim"]


class DiscardQueue(Request):
    """Says that the waiting tosses and holds were no part of the game."""

    type: Literal["discard_queued"]


class HogCallRequest(_ByCaller, _NamesThrow):
    """Predicts the next throw."""

    type: Literal["hog_call"]


class Answer(_NamesThrow):
    """Says how the pigs in a question landed."""

    type: Literal["answer"]
    question: str


class NoThrow(Request):
    """Says that a question's toss should not count."""

    type: Literal["no_throw"]
    question: str


class CorrectRequest(_NamesThrow):
    """Changes a throw on the sheet."""

    type: Literal["correct"]
    move: int
    play_on: bool = False
    pass_on: bool = False

    def command(self, match: TossedGame) -> engine.Command:
        return engine.Correct(
            self.move, self.throw, self.play_on, self.pass_on, match.computer_seats
        )


class ThrownByRequest(Request):
    """Says who made a throw."""

    type: Literal["thrown_by"]
    move: int
    player: int

    def command(self, match: TossedGame) -> engine.Command:
        return engine.ThrownBy(self.move, self.player, match.computer_seats)


class SetTotalRequest(Request):
    """Sets a player's total outright."""

    type: Literal["set_total"]
    player: int
    total: int = Field(ge=0, le=10 * MAX_TARGET)

    def command(self, match: TossedGame) -> engine.Command:
        return engine.SetTotal(self.player, self.total)


class FinishRequest(Request):
    """Ends the game now, or after this round."""

    type: Literal["finish"]
    after_round: bool = False

    def command(self, match: TossedGame) -> engine.Command:
        return engine.Finish(self.after_round)


class AddThrowRequest(_NamesThrow):
    """Adds a throw that was missed."""

    type: Literal["add_throw"]
    before: int

    def command(self, match: TossedGame) -> engine.Command:
        return engine.AddThrow(self.before, self.throw)


class AtMove(Request):
    """Strikes a move out, or says that the pigs were passed after it."""

    type: Literal["strike", "held_after"]
    move: int

    def command(self, match: TossedGame) -> engine.Command:
        if self.type == "strike":
            return engine.Strike(self.move, match.computer_seats)
        return engine.HeldAfter(self.move)


class JoinRequest(Request):
    """Seats a new player."""

    type: Literal["join"]
    name: Name
    guest: bool = False


class LeaveRequest(Request):
    """Takes a player out."""

    type: Literal["leave"]
    player: int


class CountAsTheyLie(Request):
    """Scores the pigs on the mat, though no toss was seen."""

    type: Literal["read"]


class UndoRequest(Request):
    """Goes one move back."""

    type: Literal["undo"]


class RedoRequest(Request):
    """Takes back an undo."""

    type: Literal["redo"]


class SkipRequest(Request):
    """Ends the turn, and drops its points."""

    type: Literal["skip"]


class Pause(Request):
    """Stops all scoring, or starts it again."""

    type: Literal["pause", "resume"]


class Rematch(Request):
    """Starts again with the same players."""

    type: Literal["rematch"]


class Reviewing(Request):
    """A page says that someone is checking or changing a throw, so the computer should wait."""

    is_always_news = False

    type: Literal["reviewing"]
    open: bool


class TestToss(Request):
    """Tosses the virtual pigs for the set-up page."""

    type: Literal["test_toss"]


class Photographed(Request):
    """A throw in an uploaded photo. The station makes this request, once it has read the photo."""

    picture: InstanceOf[np.ndarray]
    reading: InstanceOf[Reading]
    game: str | None = None
    turn: int | None = None
    queued: int = 0
    """These three say how the game stood when the photo was taken."""


Correction = (
    ThrownByRequest | SetTotalRequest | FinishRequest | CorrectRequest | AddThrowRequest | AtMove
)
Command = (
    ByHand
    | Roll
    | HoldRequest
    | ClaimCall
    | DropClaim
    | DiscardQueue
    | HogCallRequest
    | Answer
    | NoThrow
    | Correction
    | JoinRequest
    | LeaveRequest
    | CountAsTheyLie
    | UndoRequest
    | RedoRequest
    | SkipRequest
    | Pause
    | Rematch
    | Reviewing
    | TestToss
)
CORRECTIONS: TypeAdapter[list[Correction]] = TypeAdapter(
    Annotated[list[Annotated[Correction, Field(discriminator="type")]], Field(max_length=40)]
)
