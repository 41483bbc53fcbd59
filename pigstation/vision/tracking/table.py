"""Remembers how the pigs last lay, and judges what has happened to them since."""

from collections import deque
from dataclasses import dataclass
from enum import Enum, auto

from pigstation.engine.throws import Contact
from pigstation.vision.images.geometry import Image
from pigstation.vision.recognition.pose import Look
from pigstation.vision.recognition.reading import Doubt, Reading
from pigstation.vision.tracking.sightings import (
    Sighting,
    Still,
    fresh,
    moved_together,
    region,
    same_poses,
)
from pigstation.vision.tracking.stir import Stir

_STRAGGLER_SECONDS = 1.5
"""A pig can bounce out of view, and roll back in this long after the other has stopped."""


class Change(Enum):
    """What happened to the pigs since they were last at rest."""

    NOTHING = auto()
    """They are where they were, or are not there."""
    MOVED = auto()
    """They lie anew, but were slid, bumped or put there."""
    HIDDEN = auto()
    """They were tossed, and a hand is in the way. A `TOSS` follows when it has gone."""
    TOSS = auto()
    """They left and landed anew. There may be too few or too many of them to score."""
    FALL = auto()
    """A pig of the last toss fell over by itself."""


@dataclass(frozen=True, eq=False)
class Sight:
    time: float
    picture: Image
    still: Still
    looks: list[Look]
    reading: Reading
    pigs: list[Sighting]


@dataclass(frozen=True)
class _Unread:
    """A toss of which not all could be seen."""

    sight: Sight
    hand: Image
    before: list[Sighting]
    """How the pigs lay before it."""

    def was_no_toss(self, seen: list[Sighting]) -> bool:
        """A pig that peeps out from under a hand can pass for a new one."""
        return sum(any(map(pig.is_identical, self.before)) for pig in seen) >= 2


class Table:
    def __init__(self, first: Sight) -> None:
        """Pigs that are there at first were not tossed."""
        self._known, self._rests = first.pigs, deque([first.still], 3)
        self._unread: _Unread | None = None
        self._untouched: Reading | None = None
        """The last toss, for as long as no hand has come near it."""
        self._a_pig = next(iter(first.pigs), None)
        """Any that has been seen, for its size."""
        self.is_new_landing = True

    @property
    def awaits_a_clear_view(self) -> bool:
        return bool(self._unread and self._unread.hand.any())

    def stir(self) -> Stir:
        return Stir(self._known, self._rests)

    def settle(self, sight: Sight, stir: Stir) -> Change:
        seen, unread = sight.pigs, self._unread
        self._a_pig = scale = next(iter(seen), self._a_pig)
        hand = stir.hand_in(sight.still, scale) if scale else sight.still.view < 0
        if stir.touched:
            self._untouched = None
        completed = unread and self._completion(unread, sight, stir, hand)
        change = completed or self.judge(sight, stir)
        if unread and unread.was_no_toss(seen):
            change = Change.NOTHING
        if (
            scale
            and not seen
            and not hand.any()
            and stir.pig_sized_arrivals(sight.still, scale) == 2
        ):
            change = Change.TOSS  # Of pigs too blurred to find, perhaps.
        self.is_new_landing = not completed and change in (Change.TOSS, Change.MOVED)
        self._unread = None
        if change in (Change.TOSS, Change.HIDDEN):
            in_the_way = hand.any() and _is_obscured(seen, stir)
            change = Change.HIDDEN if in_the_way else Change.TOSS
            if in_the_way or (len(seen) < 2 and not completed):
                self._unread = (
                    _Unread(sight, hand & unread.hand, unread.before)
                    if unread and completed
                    else _Unread(sight, hand, self._known)
                )
        if change is not Change.NOTHING:
            self._untouched = sight.reading if change in (Change.TOSS, Change.FALL) else None
        self._remember(sight, tossed=change is not Change.NOTHING, hand_in_view=bool(hand.any()))
        return change

    def judge(self, sight: Sight, stir: Stir) -> Change:
        seen, known = sight.pigs, self._known
        new = [pig for pig in fresh(seen, known) if not stir.was_there(pig)]
        if stir.emptied and not any(pig.is_identical(old) for pig in seen for old in known):
            new = seen
        if not new:
            return Change.NOTHING
        if not known:
            hidden_at_first = len(self._rests) == 1 and all(map(stir.was_uncovered, seen))
            return Change.MOVED if hidden_at_first else Change.TOSS
        furthest = max(min(pig.distance(old) for old in known) for pig in seen)
        near = furthest < 1
        if near and not stir.emptied and self._has_fallen(sight.reading, len(new), stir):
            return Change.FALL
        if len(new) < min(2, len(seen)):
            return Change.MOVED
        if same_poses(new, known) and all(map(stir.came_by_hand, new)):
            return Change.MOVED
        if stir.emptied:
            # A hard bump blurs the pigs away for a moment, but keeps them as they lay.
            # It can also shift a table's grain enough to look like a hand.
            thrown_again = stir.touched and furthest < 0.25
            bumped = not thrown_again and moved_together(seen, known, give=0.15)
        else:
            left = stir.left or (stir.touched and stir.lifted)
            bumped = moved_together(seen, known) or (near and not left)
        return Change.MOVED if bumped else Change.TOSS

    def _has_fallen(self, now: Reading, moved: int, stir: Stir) -> bool:
        was = self._untouched and self._untouched.throw
        if stir.touched or not was or not now.throw or now.throw.same_as(was):
            return False
        return moved == 1 or was.contact is not Contact.APART  # Or the table was bumped.

    def _completion(self, unread: _Unread, sight: Sight, stir: Stir, hand: Image) -> Change | None:
        """What this rest adds to a toss that could not be read, if it is still that toss."""
        earlier, seen = unread.sight, sight.pigs
        if any(old.has_gone_from(sight.still) for old in earlier.pigs):
            return None
        if len(seen) < 2:
            was_in_hand = len(earlier.pigs) == 2 and earlier.reading.doubt is not Doubt.HIDDEN
            return Change.HIDDEN if unread.hand.any() and not was_in_hand else None
        soon = sight.time - earlier.time < _STRAGGLER_SECONDS
        arrivals = fresh(seen, earlier.pigs)
        revealed = all(
            unread.hand[region(pig.spot, 0.5)].any() or (soon and not stir.came_by_hand(pig))
            for pig in arrivals
        )
        return Change.TOSS if revealed else None

    def _remember(self, sight: Sight, *, tossed: bool, hand_in_view: bool) -> None:
        seen = sight.pigs
        # A pig under a hand has not gone, and must not come back as a new throw.
        hidden = [
            old
            for old in fresh(self._known, seen)
            if hand_in_view or not old.has_gone_from(sight.still)
        ]
        if tossed and self._unread:
            self._known = seen
        elif hand_in_view and len(seen) == 1 and len(hidden) == 2:
            self._known = hidden  # One pig beside a hand may be half covered, and could be either.
        else:
            self._known = seen + hidden[: max(0, 2 - len(seen))]
        if not self.awaits_a_clear_view:
            self._rests.append(sight.still)


def _is_obscured(seen: list[Sighting], stir: Stir) -> bool:
    partly = any(pig.pig.doubt is Doubt.HIDDEN for pig in seen)
    return len(seen) < 2 or partly or any(map(stir.is_on_a_palm, seen))
