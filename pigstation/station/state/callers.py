"""Who sends an input, and what kind of thing it does. `access/permissions.py` compares the two."""

import hashlib
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto


class Role(StrEnum):
    """The first three are devices on the network. The rest are parts of the station."""

    WATCHER = "watcher"
    SEAT = "seat"
    HOST = "host"
    CAMERA = "camera"
    BUTTONS = "buttons"
    STATION = "station"


class Action(Enum):
    """What an input or a route does, as far as permissions go."""

    WATCH = auto()
    PAIR = auto()
    READ_HISTORY = auto()
    SEND_COMMAND = auto()
    PLAY_TURN = auto()
    CALL = auto()
    TAKE_SEAT = auto()
    HOLD_CARDS = auto()
    SCORE_OWN_TABLE = auto()
    """It takes the code of one of an evening's tables, which its handler checks."""
    MANAGE = auto()
    """Anything that is not marked otherwise."""
    REPORT_PIGS = auto()
    PRESS_BUTTON = auto()
    ACT_UNASKED = auto()


@dataclass(frozen=True)
class Caller:
    """The sender of an input."""

    role: Role
    player: str | None = None
    """Whose seat the device is paired to. It goes by name, so that it lasts from game to game."""
    seat_secret: str = field(default="", repr=False)
    """What the device was given when it took a seat at a game of cards."""
    device: str | None = None
    """Its id among the paired devices. The station's own browser and terminal have none."""


HOST, CAMERA = Caller(Role.HOST), Caller(Role.CAMERA)
BUTTONS, STATION = Caller(Role.BUTTONS), Caller(Role.STATION)


def digest(secret: str) -> str:
    """What is stored in place of a secret."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
