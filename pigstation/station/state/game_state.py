"""What a game holds besides its moves. Each kind of game has a subclass of `GameState`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, TypeAdapter

from pigstation.engine import Pose, Throw
from pigstation.languages.text import gettext
from pigstation.station.state.callers import Caller
from pigstation.station.state.game import Json, Source

NOT_STORED = Field(exclude=True)
"""Marks a field that does not outlive a restart."""


@dataclass(frozen=True)
class Evidence:
    """Where a throw came from, and what the camera saw of it."""

    source: Source = Source.HAND
    reading: Json | None = None
    photo: str | None = None
    toss_seen: bool = True
    arm: int | None = None
    """Where the thrower's arm came from, in degrees clockwise from the top of the picture."""


@dataclass(frozen=True)
class Question:
    """A toss that the camera was not sure of."""

    id: str
    is_blocking: Annotated[bool, Field(alias="grave")]
    """Play waits for an answer. Otherwise the next move accepts the guess."""
    reason: str
    guess: Throw
    runner_up: Throw
    evidence: Evidence
    seen_pose: Pose | None = None
    """One pig is plain to see, so only the other is asked about."""
    has_guess: bool = True
    """If false, the other pig was not seen at all, and `guess` only stands in for the throw."""

    @property
    def reason_in_words(self) -> str:
        """The reason is stored in English, and this can say it in any language."""
        return gettext(self.reason)


@dataclass
class GameState:
    """The rest of the station asks only what is here. A `Change` has a shallow copy to alter."""

    is_kept_off_the_table: ClassVar[bool] = False
    """It is stored with its game when another takes the table, and comes back with it."""

    @classmethod
    def load(cls, stored: Json) -> Self:
        """Raises `ValidationError`."""
        state: Self = _adapter(cls).validate_python(stored)
        return state

    def dump(self) -> Json:
        stored: Json = _adapter(type(self)).dump_python(self, mode="json", by_alias=True)
        return stored

    @property
    def open_question(self) -> Question | None:
        return None

    @property
    def expects_a_toss(self) -> bool:
        return False

    @property
    def photos(self) -> list[str]:
        """The photos that it names, which no move does yet."""
        return []

    def seat_of(self, caller: Caller) -> int | None:
        """The seat whose secret the caller has."""
        return None


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
