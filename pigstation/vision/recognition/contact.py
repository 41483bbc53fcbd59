"""Decides whether two pigs touch, from close-ups of the places where they are nearest."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from pigstation.engine.throws import Contact
from pigstation.vision.images.geometry import Box, Image, cut
from pigstation.vision.recognition.confidence import OINKER_COST, is_worth_asking
from pigstation.vision.recognition.pose import Look
from pigstation.vision.recognition.runtime import Model, softmax

CLOSE_UP_PIXELS = 64
CLOSE_UP_SPAN = 0.75
"""In pig lengths, like the gaps below. A pig is about 22 mm long."""
_PLAINLY_APART = 0.25
"""Outlines can miss a tail or a dark hoof, but neither is long enough to cross this gap."""
_MAX_PLACES = 3
_UNSEEN_GAP = 0.02
"""A gap between outlines that is narrower than this cannot be told from none."""
_TYPICAL_GAP, _ODDS_PER_GAP = 0.08, 18
"""The wider the gap between the outlines, the less likely it is that the pigs touch."""
_NEAR_MISSES = 5
"""For each pair that touches, about this many come near. The model learnt from as many of each."""
_MAY_TOUCH = 0.25
"""Low, because an Oinker that is guessed to be apart is the worse mistake."""


class Judgement(NamedTuple):
    """How two pigs lie."""

    contact: Contact
    surely_apart: bool
    nearest: Box | None = None
    """The place that a player should look at, unless the pigs are surely apart."""


class Place(NamedTuple):
    """A place where two outlines come close."""

    window: Box
    gap: float


def nearest_places(first: Image, second: Image) -> list[Place]:
    """For two outlines, the nearest place first. There is none if they are plainly apart."""
    length = max(2 * cv2.minEnclosingCircle(outline)[1] for outline in (first, second))
    reach = _PLAINLY_APART * length
    if not Box(*np.add(Box.around(first), (-reach, -reach, reach, reach))).overlap(
        Box.around(second)
    ):
        return []
    distances, partners = cv2.batchDistance(first, second, cv2.CV_32F, K=1)
    gaps, middles = distances[:, 0] / length, (first + second[partners[:, 0].astype(int)]) / 2
    places: list[Place] = []
    while len(places) < _MAX_PLACES and gaps.min() < _PLAINLY_APART:
        x, y = middles[gaps.argmin()].tolist()
        places.append(Place(Box.square(x, y, CLOSE_UP_SPAN * length), float(gaps.min())))
        gaps[np.abs(middles - (x, y)).max(axis=1) < 0.35 * CLOSE_UP_SPAN * length] = np.inf
    return places


def _chance_of_contact(place: Place, chances: Image) -> float:
    if place.gap <= _UNSEEN_GAP:
        return 1
    no_gap = chances[1:].sum() * np.exp(_ODDS_PER_GAP * (_TYPICAL_GAP - place.gap)) / _NEAR_MISSES
    return float(no_gap / (no_gap + chances[0]))


class ContactModel:
    """Looks closely at where two pigs are nearest. Any thread may use it."""

    def __init__(self, path: Path) -> None:
        self._model = Model(path)

    def chances(self, picture: Image, window: Box) -> Image:
        """That a gap shows, that one pig only hides part of the other, and that they touch."""
        close_up = cut(picture, window, CLOSE_UP_PIXELS)
        views = close_up, cv2.flip(close_up, 1)
        return softmax(np.mean([self._model(view)[0] for view in views], axis=0))

    def judge(self, picture: Image, first: Look, second: Look) -> Judgement:
        """Only a gap that shows makes it sure. Pigs that overlap in the view always need asking."""
        if not (places := nearest_places(first.outline, second.outline)):
            return Judgement(Contact.APART, True)
        seen = {place: self.chances(picture, place.window) for place in places}
        if not is_worth_asking(OINKER_COST * max(map(_chance_of_contact, seen, seen.values()))):
            return Judgement(Contact.APART, True)
        closest = min(seen, key=lambda place: seen[place][0])
        *_, stacked = (first.contact_chances + second.contact_chances) / 2
        if stacked > 0.5:
            return Judgement(Contact.PIGGYBACK, False, closest.window)
        meets = max(chances[2] for chances in seen.values()) > _MAY_TOUCH
        return Judgement(Contact.TOUCHING if meets else Contact.APART, False, closest.window)
