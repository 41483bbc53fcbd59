"""What tracking reports: its state, its decisions, and pigs that have come to rest."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from pigstation.languages.text import gettext
from pigstation.vision.images.geometry import Image
from pigstation.vision.recognition.reading import Reading


class TrackerState(StrEnum):
    """What the camera believes is going on."""

    READY = "ready"
    HAND = "hand"
    MOVING = "moving"
    READING = "reading"
    WAITING = "waiting"

    @property
    def label(self) -> str:
        return {
            TrackerState.READY: gettext("Ready"),
            TrackerState.HAND: gettext("Hand in view"),
            TrackerState.MOVING: gettext("Pigs moving"),
            TrackerState.READING: gettext("Reading"),
            TrackerState.WAITING: gettext("Looking for the other pig"),
        }[self]


class Movement(Enum):
    """What has happened to the pigs since they were last at rest."""

    NOTHING = auto()
    """They are where they were, or are not there."""
    TOSS = auto()
    """They flew and landed. There may be too few or too many of them to score."""
    HIDDEN = auto()
    """One has landed, and a hand may be hiding the other. More follows when the hand has gone."""
    FALL = auto()
    """A pig of the last toss fell over by itself."""
    PUT_DOWN = auto()
    """They only moved with a hand."""
    ONE_MOVED = auto()
    """They were not thrown together."""
    BUMPED = auto()
    """The table or the camera moved."""


@dataclass(frozen=True, eq=False)
class Landing:
    """The mat, read while the pigs on it lay still."""

    time: float
    change: Movement
    reading: Reading
    picture: Image
    number: int
    """Stays the same for as long as the pigs lie the same way, and when one falls over."""
    arm: int | None = None
    """Where the thrower's arm came from, if that was seen, in degrees clockwise from the top.

    The picture counts as a square, so 45 is its top right corner.
    """

    @property
    def arm_side(self) -> str | None:
        if self.arm is None:
            return None
        return ("top", "right", "bottom", "left")[round(self.arm / 90) % 4]

    @property
    def summary(self) -> str:
        """As in "Toss, Trotter", or "Put down"."""
        words, throw = self.change.name.replace("_", " ").capitalize(), self.reading.throw
        if self.change not in (Movement.TOSS, Movement.FALL):
            return words
        what = throw.label if throw else f"{len(self.reading.pigs)} in view"
        return f"{words}, {what}{'?' if throw and not self.reading.sure else ''}"


@dataclass(frozen=True)
class Decision:
    """One line of the explanation: a change of state, or a verdict on a landing."""

    time: float
    name: str
    reason: str

    def __str__(self) -> str:
        return f"{self.time:6.2f} s  {self.name}: {self.reason}"
