"""Decides what an episode was. A toss is flight that was seen, clear of any hand."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from pigstation.engine.throws import Contact
from pigstation.vision.images.geometry import Box
from pigstation.vision.tracking.episode import THROWN, Arrival, Episode
from pigstation.vision.tracking.landing import Movement

STRAGGLER_SECONDS = 1.5
"""A pig can bounce out of view, and roll back in this long after the other has stopped."""
_ROLL_SECONDS = 8.0
"""For this long, a press of ROLL is evidence for a toss."""
_SETTLING_SECONDS = 2.0
"""Both pigs can still be on the move this soon after a score. Later, it takes a bump."""


@dataclass(frozen=True)
class Thresholds:
    """In pig lengths and seconds. `tests/benchmarks/thresholds.py` fits them on saved episodes."""

    both_flights: float = 2.0
    """Two flights that add up to this are a toss."""
    one_flight: float = 1.5
    """So is one this long, if the other pig stopped at the same time, perhaps under a hand."""
    short_flights: float = 0.35
    """Two flights that add up to this are worth a question."""
    from_nowhere: float = 0.7
    """So is a pig that turns up this far from any hand, though it was not seen to fly."""
    together: float = 0.6
    """A pig that was not seen to fly must have stopped this close in time to the other."""


@dataclass(frozen=True)
class Verdict:
    """What happened, and why that is believed."""

    change: Movement
    reason: str = ""
    is_doubtful: bool = False
    """For a toss: the players should be asked whether it was one."""
    is_snatched: bool = False
    must_wait: bool = False
    """A toss has been seen only in part, so the episode goes on."""


_FITTED = Thresholds()


def judge(episode: Episode, limits: Thresholds = _FITTED) -> Verdict:
    new = sorted(episode.arrivals, key=lambda pig: (-pig.flight, -pig.appeared))
    if episode.pigs_in_view >= 2 and new:
        verdict = _judge_pair(new, episode, limits)
        is_bump = verdict.change is Movement.BUMPED
        return (is_bump and _still_settling(new, episode)) or verdict
    is_toss = len(new) >= 2 and _judge_pair(new, episode, limits).change is Movement.TOSS
    if is_toss or any(_has_landed(pig, episode) for pig in new):
        return _judge_part_of_a_toss(new, episode)
    if episode.saw_flight and not (episode.pigs_in_view or episode.has_hand):
        return Verdict(Movement.TOSS, "two things flew, but no pigs can be read")
    return Verdict(Movement.NOTHING)


def _judge_part_of_a_toss(new: list[Arrival], episode: Episode) -> Verdict:
    if all(pig.was_taken for pig in new):
        reason = "the pigs were picked up before they could be read at rest"
        return Verdict(Movement.TOSS, reason, is_snatched=True)
    if episode.has_hand:
        reason = "a pig has landed, and a hand may hide the other"
        return Verdict(Movement.HIDDEN, reason, must_wait=True)
    if all(episode.time - pig.stopped[1] >= STRAGGLER_SECONDS for pig in new):
        return Verdict(Movement.TOSS, "one pig landed, and the other did not turn up")
    return Verdict(Movement.NOTHING, must_wait=True)


def _judge_pair(new: list[Arrival], episode: Episode, limits: Thresholds) -> Verdict:
    """For two or more pigs, of which at least one is new. The longest flight comes first."""
    if _was_bumped(new, episode):
        return Verdict(Movement.BUMPED, "the pigs shifted, but nobody had picked them up")
    alone = Movement.ONE_MOVED if new[0].may_have_flown else Movement.PUT_DOWN
    if len(new) < 2:
        return Verdict(alone, f"only one pig lies differently, and it flew {new[0].flight:.1f}")
    first, second = new[:2]
    flights = f"they flew {first.flight:.1f} and {second.flight:.1f} pig lengths clear of any hand"
    apart = max(first.stopped[0] - second.stopped[1], second.stopped[0] - first.stopped[1])
    unseen = _unseen_seconds(first, episode) + _unseen_seconds(second, episode)
    if apart > (2 * STRAGGLER_SECONDS if second.may_have_flown else limits.together + unseen):
        return Verdict(alone, f"{flights}, and stopped {apart:.1f} s apart")
    # A hand of the table's own colour can be missed as it carries each pig in.
    earlier, hand = min(first.stopped[1], second.stopped[1]), episode.hand_seen_at
    if apart > limits.together + unseen and hand is not None and hand > earlier:
        return Verdict(Movement.TOSS, f"{flights}, one by one with a hand about", is_doubtful=True)
    total, needed = first.flight + second.flight, 1 + _may_have_been_slid(new, episode)
    if total >= needed * limits.both_flights or first.flight >= needed * limits.one_flight:
        return Verdict(Movement.TOSS, flights)
    rolled = episode.roll_time
    after_roll = rolled is not None and 0 <= episode.time - rolled < _ROLL_SECONDS
    if total >= limits.short_flights:
        return Verdict(Movement.TOSS, flights + after_roll * ", after ROLL", not after_roll)
    appeared = max(first.appeared, second.appeared)
    if unseen and appeared:
        return Verdict(Movement.TOSS, "they lie somewhere new, after frames went missing", True)
    if appeared >= limits.from_nowhere:
        return Verdict(
            Movement.TOSS, "they turned up away from any hand, with no flight seen", True
        )
    if after_roll:
        return Verdict(Movement.TOSS, f"{flights}, but ROLL was pressed", is_doubtful=True)
    return Verdict(Movement.PUT_DOWN, flights)


def _distance(first: Box, second: Box) -> float:
    return first.distance(second) / max(first.size, second.size)


def _unseen_seconds(pig: Arrival, episode: Episode) -> float:
    """For how long no frames came, just before it was found where it lies."""
    earliest, latest = pig.stopped
    return sum(end - start for start, end in episode.gaps if earliest - 0.15 <= end <= latest)


def _has_landed(pig: Arrival, episode: Episode) -> bool:
    """One that lies where a pig lay all along has only changed its look."""
    staying = (old for old in episode.departures if not old.has_left)
    is_elsewhere = all(_distance(pig.place, old.place) > 0.5 for old in staying)
    return pig.may_have_flown and not pig.rolled_on and is_elsewhere


def _was_bumped(new: list[Arrival], episode: Episode) -> bool:
    """A bump moves pigs with no hand on them too, but it does not take them off the mat first."""
    if episode.was_emptied or len(episode.departures) < 2:
        return False
    untouched = [old.place for old in episode.departures if not old.may_have_been_taken]
    if all(pig.rolled_on or any(_distance(pig.place, x) < 1 for x in untouched) for pig in new):
        return True
    return len(new) >= 2 and any(_moved_as_one(new, episode, old) for old in _pairings(episode))


def _pairings(episode: Episode) -> list[tuple[int, int]]:
    return list(permutations(range(len(episode.departures)), 2))


def _keep_poses(new: list[Arrival], olds: tuple[int, int]) -> bool:
    return all(old in pig.may_share_pose_with for pig, old in zip(new, olds, strict=False))


def _may_have_been_slid(new: list[Arrival], episode: Episode) -> bool:
    """Whether they never left the mat, and have kept their poses."""
    return not episode.was_emptied and any(_keep_poses(new, olds) for olds in _pairings(episode))


def _moved_as_one(new: list[Arrival], episode: Episode, olds: tuple[int, int]) -> bool:
    """As they do when the whole picture shifts or turns."""
    first, second = (episode.departures[old].place for old in olds)
    then = np.subtract(second.centre, first.centre)
    now = np.subtract(new[1].place.centre, new[0].place.centre)
    slack = 0.4 * first.size + 0.2 * first.distance(new[0].place)
    if (
        np.hypot(*(now - then)) < slack
        and olds[0] in new[0].lies_like
        and olds[1] in new[1].lies_like
    ):
        return True
    is_as_far_apart = abs(np.hypot(*now) - np.hypot(*then)) < 0.2 * first.size
    return bool(is_as_far_apart) and new[0].flight < THROWN and _keep_poses(new, olds)


def _still_settling(new: list[Arrival], episode: Episode) -> Verdict | None:
    """Pigs that moved by themselves may have been finishing their toss, or have hardly moved."""
    if (toss := episode.last_toss) and episode.throw:
        is_soon = episode.time - toss.time < _SETTLING_SECONDS
        may_fall = len(new) == 1 or is_soon or toss.throw.contact is not Contact.APART
        if may_fall and not episode.throw.same_as(toss.throw):
            return Verdict(Movement.FALL, "a pig fell over with no hand near it", toss.is_doubtful)
        if is_soon:  # They rolled a little further, and the throw that scored is still right.
            return Verdict(Movement.NOTHING)
    if all(any(_distance(pig.place, x.place) < 0.3 for x in episode.departures) for pig in new):
        return Verdict(Movement.NOTHING)
    return None
