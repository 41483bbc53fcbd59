"""What can be asked of the station itself, and what its camera and buttons tell it.

Each game has its own requests. `docs/api.md` describes them all.
"""

import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field

from pigstation.languages.text import gettext
from pigstation.station.state.callers import Action
from pigstation.station.state.change import Input
from pigstation.station.state.session import Moment, Session
from pigstation.vision.tracking.landing import Landing, TrackerState

MAX_NAME_LENGTH = 40
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
"""Unicode classes these as letters or symbols, but they are drawn as nothing."""


def _is_drawn(letter: str) -> bool:
    """False for spaces, zero-width characters, and accents with nothing to sit on."""
    category = unicodedata.category(letter)
    return letter not in _BLANK_LETTERS and category != "Cf" and category[0] not in "MZ"


def _name(text: str) -> str:
    name = text.strip()
    if not any(map(_is_drawn, name)):
        raise ValueError(gettext("A name cannot be blank"))
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(gettext("A name can have {most} characters at most", most=MAX_NAME_LENGTH))
    if any(unicodedata.category(letter) == "Cc" for letter in name):
        raise ValueError(gettext("A name cannot hold line breaks or other control characters"))
    return name


Name = Annotated[str, AfterValidator(_name)]


def check_seating(names: list[str], first: int, fewest: int, most: int) -> None:
    if not fewest <= len(names) <= most:
        raise ValueError(
            gettext("A game needs {fewest} to {most} players", fewest=fewest, most=most)
        )
    if not 0 <= first < len(names):
        raise ValueError(gettext("first must be a seat from 0 to {most}", most=len(names) - 1))
    for seat, name in enumerate(names):
        if name in names[:seat]:
            raise ValueError(
                gettext("Two players are called {name}. Add an initial to one of them", name=name)
            )


class Strict(BaseModel):
    """JSON in which an unknown field or a wrong type is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Request(Strict, Input):
    """An input that came as JSON. Only a host may send it, unless its `action` says otherwise."""

    action: ClassVar[Action] = Action.MANAGE
    is_always_news: ClassVar[bool] = True

    id: Annotated[str, Field(min_length=1, max_length=128)] | None = None
    """Makes a repeat harmless."""
    revision: int | None = None
    """The state that the sender was looking at."""

    @property
    def log_name(self) -> str:
        return str(getattr(self, "type", super().log_name))

    @property
    def request_id(self) -> str | None:
        return self.id

    def is_stale(self, session: Session) -> bool:
        return self.revision not in (None, session.revision)


class SetOptions(Request):
    """Changes the options that it names."""

    type: Literal["options"]
    require_roll: bool | None = None
    muted: bool | None = None
    show_chances: bool | None = None
    family_chances: bool | None = None
    show_advice: bool | None = None
    public_photos: bool | None = None
    own_odds: bool | None = None
    pass_is_hold: bool | None = None
    show_kern: bool | None = None
    speaker: Annotated[str, Field(max_length=64)] | None = None


class Reopen(Request):
    """Puts an unfinished game back on the table."""

    type: Literal["reopen"]
    game: str


class Delete(Request):
    """Deletes one game, with its photos."""

    type: Literal["delete"]
    game: str


class DeleteAll(Request):
    """Deletes every game, name and photo."""

    type: Literal["delete_all"]


class SettingUp(Request):
    """A page on which nothing may score says that it is open, or has closed."""

    is_always_news = False

    type: Literal["workshop"]
    open: bool


class Dismiss(Request):
    """Clears the warnings, and accepts the camera's view as it is."""

    type: Literal["dismiss"]


class ShutDown(Request):
    """Switches the machine off."""

    type: Literal["shut_down"]


class TellDate(Request):
    """Gives the date to a station that has no network time."""

    is_always_news = False

    type: Literal["date"]
    now: Annotated[
        AwareDatetime,
        Field(gt=datetime(2020, 1, 1, tzinfo=UTC), lt=datetime(2200, 1, 1, tzinfo=UTC)),
    ]


class SwitchCamera(Request):
    """Chooses another camera, by its name or by the address of a stream."""

    type: Literal["camera"]
    camera: str = Field(max_length=2000, repr=False)


class ForgetStream(Request):
    """Deletes the address of the stream that was last connected."""

    type: Literal["forget_stream"]


StationCommand = (
    SetOptions
    | Reopen
    | Delete
    | DeleteAll
    | SettingUp
    | Dismiss
    | ShutDown
    | TellDate
    | SwitchCamera
    | ForgetStream
)


@dataclass(frozen=True)
class CameraReport(Input):
    """News from the camera's thread. With no landing, only what it is doing has changed."""

    action = Action.REPORT_PIGS

    camera: str
    landing: Landing | None = None
    in_air: bool = False
    """A toss may be under way."""
    tracking: TrackerState = TrackerState.READY


class Button(StrEnum):
    """The station's real buttons."""

    ROLL = "roll"
    HOLD = "hold"
    UNDO = "undo"


@dataclass(frozen=True)
class Press(Input):
    """A tap or a long press of one button."""

    action = Action.PRESS_BUTTON

    button: Button
    long: bool
    moment: Moment
    """How the game stood when the button went down."""


@dataclass(frozen=True)
class BothTapped(Input):
    """ROLL and HOLD together, which lets in a device that has asked."""

    action = Action.PRESS_BUTTON

    began: float


class BothHeld(Input):
    """ROLL and HOLD kept down together, which switches the machine off."""

    action = Action.PRESS_BUTTON
