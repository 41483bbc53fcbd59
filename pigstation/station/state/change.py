"""An input, the change that it makes, and the parts of the station that decide on it."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

from pigstation.station.state.callers import Action, Caller
from pigstation.station.state.events import Event
from pigstation.station.state.game import HostedGame, Json, StoredCommand, StoredGame
from pigstation.station.state.game_state import GameState, Question
from pigstation.station.state.session import Announcement, Session
from pigstation.station.state.signals import Signal


class Input:
    """Anything that goes on the loop's queue: a request, a landing, a press or a timer."""

    action: ClassVar[Action] = Action.MANAGE
    is_always_news: ClassVar[bool] = False
    """It raises the revision even if it leaves the session as it was."""

    @property
    def log_name(self) -> str:
        return type(self).__name__.lstrip("_")

    @property
    def request_id(self) -> str | None:
        return None

    @property
    def for_seat(self) -> int | None:
        """The seat that it speaks for, if it names one."""
        return None

    def is_stale(self, session: Session) -> bool:
        return False


class Lookups(Protocol):
    """The little that a decision may ask of storage. None of it writes."""

    def load_game(self, game_id: str) -> tuple[HostedGame, GameState]:
        """A stored game, with the state in which it left the table."""

    def moves_of(self, game_id: str) -> list[tuple[str, str]] | None:
        """As `StoredGame.moves`, or None if no game has that id."""

    def games_of_evening(self, evening_id: str) -> list[str]:
        """The ids of all that were played in it."""

    def member_names(self, except_in: str | None) -> list[str]:
        """Each name under which a member has played, in any game but that one."""

    def name_photo(self, game_id: str) -> str | None:
        """A name for a new photo, or None if there is no room for one."""


@dataclass(frozen=True)
class RestoredGame:
    """A game from a backup, which has been replayed and found whole."""

    stored: StoredGame
    game: HostedGame
    position: int
    """Its place in the history."""
    win_position: int
    """Its place among the wins, if it is over."""


@dataclass
class Change:
    """What one input does. It is a draft on the loop's thread, so a refusal just drops it."""

    before: Session
    caller: Caller
    now: float
    received: float
    """When the input first came, which is earlier than `now` if it has had to wait."""
    lookups: Lookups
    session: Session = field(init=False)

    # To be saved
    commands: list[StoredCommand] = field(default_factory=list)
    off_the_table: list[tuple[HostedGame, list[StoredCommand]]] = field(default_factory=list)
    """Other games that have begun or changed, each as it now is and with its new commands."""
    photo: tuple[str, bytes] | None = None
    deleted_game: str | None = None
    deletes_all: bool = False
    restored: Sequence[RestoredGame] = ()
    unpaired_player: str | None = None
    attempts: list[Callable[[], object]] = field(default_factory=list)
    """Run just before saving, for what only the world outside can refuse, such as shutting down."""
    must_be_saved: bool = True
    """If false, the change is no move in a game, and takes effect even on a full disk."""

    # To be published
    is_news: bool = False
    signal: Signal | None = None
    events: list[Event] = field(default_factory=list)
    answered: Question | None = None
    """The question that a player has answered, as opposed to letting its guess pass."""
    is_undo: bool = False
    has_rolled: bool = False
    """ROLL was pressed, which the camera is told."""
    wants_virtual_toss: bool = False
    effects: list[Callable[[], object]] = field(default_factory=list)
    """Run once the change is saved, such as switching the camera."""
    reply: Json | None = None
    """The answer, if it is not to be the new state."""

    # For the loop
    follow_ups: list[Input] = field(default_factory=list)
    """Inputs from the same caller, to be handled next."""
    postponed: Input | None = None
    """Nothing is changed now, and this is tried again after each later input."""

    def __post_init__(self) -> None:
        self.session = copy.copy(self.before)
        self.session.game_state = copy.copy(self.before.game_state)

    def announce(self, sound: str, words: str) -> None:
        self.session.announcement = Announcement(self.before.revision + 1, sound, words)

    @property
    def deletes(self) -> bool:
        return self.deletes_all or self.deleted_game is not None


Handler = Callable[[Change, Any], None]
Ask = Callable[[Input], Json]
"""Hands an input to the loop from another thread, and waits for the answer."""


class Component:
    """A part of the station that the loop serves, such as a game or the camera.

    Its methods all run on the loop's thread.
    """

    def handlers(self) -> Mapping[type[Input], Handler]:
        """For each kind of input, the function that fills in its `Change` or raises a refusal.

        It alters nothing else. Whatever else must happen goes in the change's `effects`.
        """
        return {}

    def react(self, change: Change) -> None:
        """Adds what follows from a change, whichever component decided on it."""

    def observe(self, seen: Input, session: Session, now: float) -> None:
        """Notes what stands whether or not the input was refused, such as what the camera saw."""

    def due(self, session: Session, now: float) -> Iterable[tuple[Input, Caller]]:
        """The inputs that time alone has brought, such as the computer's next move."""
        return ()

    def is_busy(self, session: Session) -> bool:
        """Whether `due` should be asked again within a hundredth of a second."""
        return False

    def describe(self, session: Session) -> Json:
        """Its share of the published state."""
        return {}
