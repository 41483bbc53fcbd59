"""What can be asked of an evening, as the JSON that asks it. `docs/api.md` describes each."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pigstation.engine.evening.evening import MAX_PEOPLE, MAX_ROUNDS, MIN_PEOPLE, Format
from pigstation.engine.state import MAX_PLAYERS, MIN_PLAYERS
from pigstation.languages.text import gettext
from pigstation.station.games.pass_the_pigs.requests import MAX_TARGET, HouseRules
from pigstation.station.requests import Name, Request
from pigstation.station.state.callers import Action

Scores = tuple[Annotated[int, Field(ge=0, lt=MAX_TARGET)], ...]


class NewEvening(Request):
    """Starts an evening. One that is under way is kept as it stands."""

    name: Name
    players: list[Name]
    table_size: int = Field(default=4, ge=MIN_PLAYERS, le=MAX_PLAYERS)
    format: Format = Format.HEATS
    rounds: int = Field(default=3, ge=1, le=MAX_ROUNDS)
    rules: HouseRules = HouseRules()

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        if not MIN_PEOPLE <= len(self.players) <= MAX_PEOPLE:
            raise ValueError(
                gettext(
                    "An evening needs {fewest} to {most} people", fewest=MIN_PEOPLE, most=MAX_PEOPLE
                )
            )
        if self.rules.head_starts:
            raise ValueError(gettext("An evening has no head starts"))
        return self


class _AtTable(Request):
    round: int
    table: int


class PlayTable(_AtTable):
    """Starts or resumes a table's game under the camera."""

    type: Literal["play_table"]


class SetResult(_AtTable):
    """Enters or corrects a table's final scores."""

    type: Literal["set_result"]
    scores: Scores


class OwnResult(Request):
    """A table's final scores, from a phone that has its code."""

    action = Action.SCORE_OWN_TABLE

    players: list[str]
    """Whom the phone was showing, in case the table has since been seated anew."""
    scores: Scores


class ComeOrGo(Request):
    """Someone arrives late, or leaves early."""

    type: Literal["arrive", "depart"]
    name: Name


class CloseEvening(Request):
    """Takes the evening off the screens. It can be resumed."""

    type: Literal["close_evening"]


EveningRequest = PlayTable | SetResult | ComeOrGo | CloseEvening
