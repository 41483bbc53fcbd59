"""A plain record of what happened between one rest of the pigs and the next.

It holds no pictures, so it can be saved as JSON and judged again with no models. Distances are in
pig lengths, and times are in seconds on the camera's clock.
"""

from dataclasses import dataclass

from pigstation.engine.throws import Throw
from pigstation.vision.images.geometry import Box

THROWN = 1.0
"""A pig that has flown this far was thrown."""


@dataclass(frozen=True)
class Departure:
    """A pig as it lay at the last verdict, and what has become of it."""

    place: Box
    has_left: bool = False
    """Its place has been in plain view without it."""
    may_have_been_taken: bool = False
    """A hand has been near it, or else it has left and no pig was to be seen nearby."""


@dataclass(frozen=True)
class Arrival:
    """A pig that has been read somewhere new, and how it got there."""

    place: Box
    stopped: tuple[float, float]
    """The earliest that it can have reached its place, and when it was last seen to move."""
    flight: float = 0
    """How far it was seen to travel clear of any hand."""
    appeared: float = 0
    """How far it was from any hand when it was first seen. Nothing shows how it got there."""
    rolled_on: bool = False
    """It was followed all the way from where it last lay, and no hand touched it."""
    may_share_pose_with: tuple[int, ...] = ()
    lies_like: tuple[int, ...] = ()
    """The departures that have its pose, and those that have its heading too."""
    was_taken: bool = False
    """A hand has picked it up again."""

    @property
    def may_have_flown(self) -> bool:
        return max(self.flight, self.appeared) >= THROWN


@dataclass(frozen=True)
class LastToss:
    """The last verdict, if it was a toss, which a pig that falls over may still change."""

    time: float
    throw: Throw
    is_doubtful: bool


@dataclass(frozen=True)
class Episode:
    """All that a verdict goes by."""

    time: float
    departures: tuple[Departure, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    pigs_in_view: int = 0
    """Those that are at rest and clear of any hand now, whether or not they have moved."""
    throw: Throw | None = None
    """How they lie, if there are two."""
    has_hand: bool = False
    hand_seen_at: float | None = None
    """When a hand was last in view."""
    was_emptied: bool = False
    """The mat has been seen with no pigs on it."""
    saw_flight: bool = False
    """Two things have flown like pigs, at a table that has pigs."""
    gaps: tuple[tuple[float, float], ...] = ()
    """From and to when no frames arrived."""
    roll_time: float | None = None
    last_toss: LastToss | None = None
