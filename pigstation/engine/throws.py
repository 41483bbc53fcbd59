"""How pigs land, and what each landing is worth."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import combinations

from pigstation.languages.text import gettext


class Pose(StrEnum):
    """How one pig has landed."""

    SIDE_DOT = "side_dot"
    SIDE_PLAIN = "side_plain"
    RAZORBACK = "razorback"
    TROTTER = "trotter"
    SNOUTER = "snouter"
    LEANING_JOWLER = "leaning_jowler"

    @property
    def label(self) -> str:
        return _LABELS[self]


class Contact(StrEnum):
    """Whether the two pigs touch."""

    APART = "apart"
    TOUCHING = "touching"
    PIGGYBACK = "piggyback"


class ThrowKind(StrEnum):
    """The name that the rules give to a throw."""

    SIDER = "sider"
    PIG_OUT = "pig_out"
    RAZORBACK = "razorback"
    TROTTER = "trotter"
    SNOUTER = "snouter"
    LEANING_JOWLER = "leaning_jowler"
    DOUBLE_RAZORBACK = "double_razorback"
    DOUBLE_TROTTER = "double_trotter"
    DOUBLE_SNOUTER = "double_snouter"
    DOUBLE_LEANING_JOWLER = "double_leaning_jowler"
    MIXED_COMBO = "mixed_combo"
    OINKER = "oinker"
    PIGGY_BACK = "piggy_back"


_POINTS = {Pose.RAZORBACK: 5, Pose.TROTTER: 5, Pose.SNOUTER: 10, Pose.LEANING_JOWLER: 15}
_LABELS: dict[str, str] = {
    Pose.SIDE_DOT: gettext("Dot up"),
    Pose.SIDE_PLAIN: gettext("Dot down"),
    Pose.RAZORBACK: gettext("Razorback"),
    Pose.TROTTER: gettext("Trotter"),
    Pose.SNOUTER: gettext("Snouter"),
    Pose.LEANING_JOWLER: gettext("Leaning Jowler"),
    ThrowKind.SIDER: gettext("Sider"),
    ThrowKind.PIG_OUT: gettext("Pig Out"),
    ThrowKind.DOUBLE_RAZORBACK: gettext("Double Razorback"),
    ThrowKind.DOUBLE_TROTTER: gettext("Double Trotter"),
    ThrowKind.DOUBLE_SNOUTER: gettext("Double Snouter"),
    ThrowKind.DOUBLE_LEANING_JOWLER: gettext("Double Leaning Jowler"),
    ThrowKind.OINKER: gettext("Oinker"),
    ThrowKind.PIGGY_BACK: gettext("Piggy Back"),
}
"""A throw in which only one pig scores is named after that pig's pose."""


@dataclass(frozen=True)
class Throw:
    """Two pigs at rest.

    >>> throw = Throw((Pose.TROTTER, Pose.SNOUTER))
    >>> throw.label, throw.points
    ('Trotter and Snouter', 15)
    """

    pigs: tuple[Pose, Pose]
    contact: Contact = Contact.APART

    @property
    def _scorers(self) -> list[Pose]:
        """The pigs that are not on a flank, in a fixed order."""
        return sorted((pig for pig in self.pigs if pig in _POINTS), key=list(Pose).index)

    @cached_property
    def kind(self) -> ThrowKind:
        if self.contact is Contact.TOUCHING:
            return ThrowKind.OINKER
        if self.contact is Contact.PIGGYBACK:
            return ThrowKind.PIGGY_BACK
        alike = self.pigs[0] is self.pigs[1]
        match self._scorers:
            case []:
                return ThrowKind.SIDER if alike else ThrowKind.PIG_OUT
            case [only]:
                return ThrowKind(only.value)
            case _:
                return ThrowKind(f"double_{self.pigs[0]}") if alike else ThrowKind.MIXED_COMBO

    @cached_property
    def points(self) -> int:
        """What the throw adds to a turn: 0 for every bust."""
        if self.contact is not Contact.APART:
            return 0
        total = sum(_POINTS[pig] for pig in self._scorers)
        if self.pigs[0] is self.pigs[1]:
            return 2 * total or 1
        return total

    @property
    def is_bust(self) -> bool:
        """Whether it is a Pig Out, an Oinker or a Piggy Back."""
        return self.points == 0

    @cached_property
    def label(self) -> str:
        """The name to call out. A Mixed Combo names both poses."""
        if self.kind is ThrowKind.MIXED_COMBO:
            one, other = (pig.label for pig in self._scorers)
            return gettext("{pose} and {other_pose}", pose=one, other_pose=other)
        return _LABELS[self.kind]

    def same_as(self, other: "Throw") -> bool:
        """Whether the two are one throw by name, as a Hog Call must be to be right.

        >>> Throw((Pose.SIDE_DOT, Pose.TROTTER)).same_as(Throw((Pose.TROTTER, Pose.SIDE_PLAIN)))
        True
        """
        return self.label == other.label


CALLS = (
    Throw((Pose.SIDE_DOT, Pose.SIDE_DOT)),
    *(Throw((pose, Pose.SIDE_DOT)) for pose in _POINTS),
    *(Throw((pose, pose)) for pose in _POINTS),
    *(Throw(pair) for pair in combinations(_POINTS, 2)),
)
"""One throw for each of the 15 Hog Calls."""
