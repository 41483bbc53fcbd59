"""What was read in one picture."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Any

from pigstation.engine.throws import Contact, Pose, Throw
from pigstation.vision.images.geometry import Box
from pigstation.vision.images.viewpoint import Lean
from pigstation.vision.recognition.light import Brightness


class Doubt(StrEnum):
    """Why a reading is not sure."""

    CONTACT = "contact"
    CUT_OFF = "cut_off"
    HIDDEN = "hidden"
    BLURRED = "blurred"
    NOT_A_PIG = "not_a_pig"
    POSE = "pose"
    SNATCHED = "snatched"
    THIRD_PIG = "third_pig"
    TOSS = "toss"


@dataclass(frozen=True)
class PigReading:
    """Where one pig is, and how likely each pose is."""

    box: Box
    chances: dict[Pose, float]
    doubt: Doubt | None = None
    lean: Lean | None = None
    light: Brightness | None = None

    @property
    def pose(self) -> Pose:
        return max(self.chances, key=self.chances.__getitem__)

    def as_json(self) -> dict[str, Any]:
        return {
            "pose": self.pose.value,
            "confidence": round(self.chances[self.pose], 4),
            "sure": self.doubt is None,
            "box": [round(edge) for edge in self.box],
        }


@dataclass(frozen=True)
class Reading:
    """All that was made of one still picture."""

    pigs: tuple[PigReading, ...] = ()
    """From left to right."""
    contact: Contact | None = None
    """None unless there are exactly two pigs."""
    surely_apart: bool = False
    nearest: Box | None = None
    """Where the two pigs are closest, unless they are surely apart."""
    may_have_third_pig: bool = False
    """Something else in the picture may be a third pig."""
    snatched: bool = False
    """The pigs were taken away before they had been seen to stay as they lay."""
    doubtful_toss: bool = False
    """The pigs were not clearly seen to fly, and may have been put down."""
    smudged: bool = False
    """No pigs were found, perhaps because they are far out of focus."""

    @property
    def is_blurred(self) -> bool:
        return self.smudged or any(pig.doubt is Doubt.BLURRED for pig in self.pigs)

    @property
    def light(self) -> Brightness | None:
        """On the brightest pig."""
        return max((pig.light for pig in self.pigs if pig.light), default=None)

    @property
    def throw(self) -> Throw | None:
        if self.contact is None:
            return None
        return Throw((self.pigs[0].pose, self.pigs[1].pose), self.contact)

    @property
    def doubt(self) -> Doubt | None:
        if self.doubtful_toss:
            return Doubt.TOSS
        if self.snatched:
            return Doubt.SNATCHED
        if self.contact and not self.surely_apart:
            return Doubt.CONTACT
        if self.may_have_third_pig:
            return Doubt.THIRD_PIG
        return next((pig.doubt for pig in self.pigs if pig.doubt), None)

    @property
    def sure(self) -> bool:
        """Whether to score it without asking. An Oinker or a Piggy Back never is."""
        return self.contact is not None and self.doubt is None

    @property
    def runner_up(self) -> Throw | None:
        """The likeliest throw by another name."""
        if not (best := self.throw):
            return None
        if not self.surely_apart:
            apart = best.contact is Contact.APART
            return Throw(best.pigs, Contact.TOUCHING if apart else Contact.APART)
        first, second = (pig.chances for pig in self.pigs)
        others = (pair for pair in product(Pose, Pose) if not Throw(pair).same_as(best))
        return Throw(max(others, key=lambda pair: first[pair[0]] * second[pair[1]]))

    def as_json(self) -> dict[str, Any]:
        throw = self.throw
        return {
            "pigs": [pig.as_json() for pig in self.pigs],
            "contact": throw and throw.contact.value,
            "throw": throw and throw.kind.value,
            "points": throw and throw.points,
            "sure": self.sure,
        }
