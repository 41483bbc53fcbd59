"""Decides whether two pigs touch."""

import cv2

from pigstation.engine.throws import Contact
from pigstation.vision.recognition.pose import Look

_PLAINLY_APART = 0.15
"""A gap this wide between the outlines, in pig lengths, needs no second opinion."""
_MIN_SURE_GAP = 0.045
"""About a millimetre. A thinner gap is within the outlines' own error."""
_SURE_CHANCE = 0.95


def gap_between(first: Look, second: Look) -> float:
    """The shortest way from one outline to the other, in pig lengths."""
    distances, _ = cv2.batchDistance(first.outline, second.outline, cv2.CV_32F, K=1)
    pixels = distances.min()
    length = max(2 * cv2.minEnclosingCircle(look.outline)[1] for look in (first, second))
    return float(pixels / length)


def judge_contact(first: Look, second: Look) -> tuple[Contact, bool]:
    """How the pigs lie, and whether they are surely apart.

    Outlines that meet may only overlap in the view, so then the model's opinion decides.
    """
    gap = gap_between(first, second)
    if gap > _PLAINLY_APART:
        return Contact.APART, True
    apart, touching, stacked = (first.contact_chances + second.contact_chances) / 2
    if apart >= 0.5:
        return Contact.APART, bool(gap > _MIN_SURE_GAP and apart > _SURE_CHANCE)
    return (Contact.TOUCHING if touching >= stacked else Contact.PIGGYBACK), False
