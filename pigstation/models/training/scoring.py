"""Compares readings with the truth, and sums up the result."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeVar

from pigstation.engine import Contact, Pose, Throw
from pigstation.engine.odds import POSE_SHARES
from pigstation.models.training.photos import LabelledPig
from pigstation.vision.recognition.reading import Reading

_MIN_OVERLAP = 0.3
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class PigResult:
    """How one pig was read, beside its label."""

    truth: Pose | None
    """None for an extra pig, read where there is none."""
    read: Pose | None
    """None for a pig that was missed."""
    sure: bool

    @property
    def right(self) -> bool:
        return self.truth is self.read


@dataclass(frozen=True)
class PhotoResult:
    """How one picture was read, beside its labels."""

    name: str
    group: str
    pigs: list[PigResult]
    """Pigs whose true pose cannot be told are left out, unless they were missed."""
    throw_right: bool | None
    """None unless the picture holds a throw that can be told."""
    sure: bool
    weight: float = 1.0


def compare(
    name: str,
    group: str,
    truth: Sequence[LabelledPig],
    contact: Contact,
    reading: Reading,
    weight: float = 1.0,
) -> PhotoResult:
    missed, extra, pigs = list(truth), list(reading.pigs), []
    for true, read in sorted(
        product(truth, extra), key=lambda two: -two[0].box.overlap(two[1].box)
    ):
        if true in missed and read in extra and true.box.overlap(read.box) > _MIN_OVERLAP:
            missed.remove(true)
            extra.remove(read)
            pigs += [PigResult(true.pose, read.pose, read.doubt is None)] if true.pose else []
    pigs += [PigResult(true.pose or Pose.SIDE_DOT, None, False) for true in missed]
    pigs += [PigResult(None, read.pose, read.doubt is None) for read in extra]
    poses, throw_right = [pig.pose for pig in truth if pig.pose], None
    if contact is not Contact.APART:
        throw_right = reading.contact is contact
    elif len(poses) == 2:
        throw_right = bool(reading.throw and reading.throw.same_as(Throw((poses[0], poses[1]))))
    return PhotoResult(name, group, pigs, throw_right, reading.sure, weight)


def share(hits: int, count: int) -> str:
    """A count, with its share's 95% Wilson interval.

    >>> share(58, 61)
    '58/61 (86.5 to 98.3%)'
    """
    if not count:
        return ""
    middle, spread = hits + 1.92, 1.96 * math.sqrt(hits * (count - hits) / count + 0.96)
    low, high = (100 * (middle + sign * spread) / (count + 3.84) for sign in (-1, 1))
    return f"{hits}/{count} ({abs(low):.1f} to {high:.1f}%)"


def by_pose_odds(pigs: Sequence[PigResult], counts: Callable[[PigResult], bool]) -> float:
    """The share of pigs that `counts`, had each pose come up as often as it really lands."""
    groups = {pose: [counts(pig) for pig in pigs if pig.truth is pose] for pose in Pose}
    shares = {pose: sum(hits) / len(hits) for pose, hits in groups.items() if hits}
    total = sum(POSE_SHARES[pose] for pose in shares) or 1
    return sum(POSE_SHARES[pose] * value for pose, value in shares.items()) / total


def count(items: Sequence[_Item], counts: Callable[[_Item], object]) -> str:
    return share(sum(bool(counts(item)) for item in items), len(items))


def summary(results: list[PhotoResult]) -> dict[str, str]:
    pigs = [pig for result in results for pig in result.pigs]
    throws = [result for result in results if result.throw_right is not None]
    return {
        "Pigs right": count(pigs, lambda pig: pig.right),
        **{
            pose.label: count([pig for pig in pigs if pig.truth is pose], lambda pig: pig.right)
            for pose in Pose
        },
        "Missed pigs": str(sum(pig.read is None for pig in pigs)),
        "Extra pigs": str(sum(pig.truth is None for pig in pigs)),
        "Pigs right, weighted": f"{by_pose_odds(pigs, lambda pig: pig.right):.1%}",
        "Pigs sure, weighted": f"{by_pose_odds(pigs, lambda pig: pig.sure):.1%}",
        "Pigs sure and wrong": str(sum(pig.sure and not pig.right for pig in pigs)),
        "Throws right": count(throws, lambda result: result.throw_right),
        "Throws sure": count(throws, lambda result: result.sure),
        "Throws sure and wrong": str(sum(each.sure and not each.throw_right for each in throws)),
    }


def weighted(results: list[PhotoResult]) -> dict[str, str]:
    """Shares of throws, had each kind come up as often as it does at a real table."""

    def share_that(counts: Callable[[PhotoResult], object]) -> str:
        return f"{sum(x.weight for x in results if counts(x)) / sum(x.weight for x in results):.2%}"

    return {
        "Throws right, weighted": share_that(lambda each: each.throw_right),
        "Throws not sure, weighted": share_that(lambda each: not each.sure),
        "Throws sure and wrong, weighted": share_that(lambda x: x.sure and not x.throw_right),
    }
