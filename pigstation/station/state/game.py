"""What the loop and the store know of a game, whichever game it is."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from pigstation.engine import Throw
from pigstation.station.state.badges import Badge, assign_badges

if TYPE_CHECKING:
    from pigstation.station.state.game_state import GameState

Json = dict[str, Any]
EVENING = "evening"
"""The kind that goes on beside the table. Its games count in the standings, and it does not."""


class Source(StrEnum):
    """Where a command came from."""

    HAND = "hand"
    CAMERA = "camera"
    VIRTUAL = "virtual"
    PHOTO = "photo"
    BOT = "bot"
    TYPED = "typed"
    """A final score that was typed in, for a game that the station did not see."""


class SeatRole(StrEnum):
    """Who has a seat. Only members are on the roster, and only they have records."""

    MEMBER = "member"
    GUEST = "guest"
    COMPUTER = "computer"


class ToPlay(NamedTuple):
    """Whose turn it is, and a number that changes when a new turn or hand begins."""

    seat: int
    number: int


class StoredCommand(NamedTuple):
    """One row of the `commands` table, which `storage/schema/1.sql` describes."""

    number: int
    type: str
    arguments: str
    seat: int
    turn: int
    source: str
    evidence: str | None
    outcome: str


class Standing(NamedTuple):
    """How one seat stands."""

    name: str
    total: int
    out: bool
    won: bool


@dataclass(frozen=True)
class StoredGame:
    """A game's rows, before they are replayed."""

    id: str
    kind: str
    rules_version: int
    opening: str
    rematch_of: str | None
    started: str | None
    commands: Sequence[StoredCommand]
    standing: list[Standing]
    ended: str | None = None

    @property
    def moves(self) -> list[tuple[str, str]]:
        """The type and arguments of each command, by which two copies can be compared."""
        return [(row.type, row.arguments) for row in self.commands]


@dataclass(frozen=True)
class RareThrow:
    """A throw for the hall of fame."""

    seat: int
    throw: Throw
    one_in: int
    photo: str | None


@dataclass(frozen=True)
class Statistics:
    """What one game adds to the figures on the history page."""

    records: Mapping[int, Mapping[str, int]] = field(default_factory=dict)
    """By seat."""
    counts: Mapping[str, Any] = field(default_factory=dict)
    rare: Sequence[RareThrow] = ()


@dataclass(frozen=True)
class HostedGame(ABC):
    """One game at one moment. It never changes, so any thread may read it."""

    kind: ClassVar[str]
    rules_version: ClassVar[int]
    state_type: ClassVar[type["GameState"]]
    has_private_seats: ClassVar[bool] = False
    """A move takes the secret that was given out for its seat."""

    id: str
    rematch_of: str | None = field(default=None, kw_only=True)
    chosen_badges: Mapping[str, str] = field(default_factory=dict, kw_only=True)
    """By name."""
    guests: frozenset[str] = field(default=frozenset(), kw_only=True)

    @classmethod
    @abstractmethod
    def replay(cls, stored: StoredGame) -> Self:
        """Raises `ValidationError` for damaged rows, and `IllegalMove` for impossible ones."""

    @property
    @abstractmethod
    def opening(self) -> Json:
        """What `replay` needs besides the commands."""

    @property
    @abstractmethod
    def length(self) -> int:
        """How many commands it has had."""

    @property
    @abstractmethod
    def standing(self) -> list[Standing]: ...

    @property
    @abstractmethod
    def computers(self) -> Collection[str]:
        """The names under which the computer plays."""

    @property
    @abstractmethod
    def to_play(self) -> ToPlay | None:
        """None if it has no turns."""

    @abstractmethod
    def sheet(self) -> list[Json]:
        """Its moves, for the history and the exports."""

    def exported(self) -> list[Json]:
        """Its sheet, with whatever else is too slow to work out for a page."""
        return self.sheet()

    def statistics(self) -> Statistics:
        return Statistics()

    @property
    def turn(self) -> int | None:
        """The number of the turn that a toss or a button would act on, if there is one."""
        return None

    @property
    def thrower(self) -> str | None:
        """Whose turn that is."""
        return None

    @property
    def turn_points(self) -> int:
        """The points at risk."""
        return 0

    @property
    def is_virtual(self) -> bool:
        return False

    @property
    def has_secrets(self) -> bool:
        """Its rows would give away hidden cards, so they must stay on the station."""
        return False

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.standing]

    @property
    def badges(self) -> list[Badge]:
        """By seat."""
        return assign_badges(self.names, self.chosen_badges)

    @property
    def roles(self) -> list[SeatRole]:
        others = dict.fromkeys(self.guests, SeatRole.GUEST)
        others |= dict.fromkeys(self.computers, SeatRole.COMPUTER)
        return [others.get(name, SeatRole.MEMBER) for name in self.names]

    @property
    def members(self) -> dict[str, Badge]:
        """The name and badge of each player who is neither a guest nor the computer."""
        seats = zip(self.names, self.badges, self.roles, strict=True)
        return {name: badge for name, badge, role in seats if role is SeatRole.MEMBER}

    @property
    def winners(self) -> list[int]:
        return [number for number, seat in enumerate(self.standing) if seat.won]

    @property
    def is_over(self) -> bool:
        return any(seat.won for seat in self.standing)


Kinds = Mapping[str, type[HostedGame]]
"""The class of each kind of game, by the name that is stored for it."""
