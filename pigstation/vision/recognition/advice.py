"""Says what would make the pigs easier to read: light, framing and focus."""

import cv2
import numpy as np

from pigstation.languages.text import gettext, pgettext
from pigstation.vision.images.geometry import Image, shrink
from pigstation.vision.images.quality import is_too_dark
from pigstation.vision.recognition.light import DIM_LEVEL, WASHED_OUT_SHARE
from pigstation.vision.recognition.reading import Doubt, Reading

_MIN_PIG_PIXELS = 55
_MIN_PIG_SHARE = 1 / 40
_EDGES = {
    pgettext("an edge of the picture", "left"): np.s_[:, :3],
    pgettext("an edge of the picture", "right"): np.s_[:, -3:],
    pgettext("an edge of the picture", "top"): np.s_[:3],
    pgettext("an edge of the picture", "bottom"): np.s_[-3:],
}
"""The outer eighths of a picture that has been shrunk to 24 by 24."""


def light_advice(picture: Image, reading: Reading) -> list[str]:
    if is_too_dark(picture):
        return [gettext("It is too dark. Switch on a light.")]
    if not (light := reading.light):
        return []
    faults = {
        gettext("The pigs are dim. Add some light."): light.level < DIM_LEVEL,
        gettext("The pigs are washed out. Soften the light, or use a paler mat."): (
            light.clipped > WASHED_OUT_SHARE
        ),
    }
    return [words for words, applies in faults.items() if applies]


def framing_advice(picture: Image, reading: Reading) -> list[str]:
    if not reading.pigs:
        return [gettext("No pigs are in view. Put both on the mat.")]
    size = max(pig.box.size for pig in reading.pigs)
    faults = {
        gettext("Only one pig is in view. Put both on the mat, apart."): len(reading.pigs) == 1,
        gettext("There are more than two pigs in view."): len(reading.pigs) > 2,
        gettext("The pigs look small. Lower the camera, or move it closer."): (
            size < max(_MIN_PIG_PIXELS, _MIN_PIG_SHARE * max(picture.shape[:2]))
        ),
        gettext("There is little room to toss. Raise the camera."): size
        > min(picture.shape[:2]) / 3,
        gettext("A pig is at the edge of the picture."): any(
            p.doubt is Doubt.CUT_OFF for p in reading.pigs
        ),
    }
    return [words for words, applies in faults.items() if applies]


def stand_advice(picture: Image) -> list[str]:
    """A stand that is in view fills most of an edge with a colour that the table does not have."""
    small = cv2.resize(shrink(picture, 240), (24, 24), interpolation=cv2.INTER_AREA)
    colours = cv2.cvtColor(small, cv2.COLOR_BGR2Lab) * np.array([0.5, 1, 1])  # Shade matters less.
    middle = np.s_[6:18, 6:18]
    difference = np.linalg.norm(colours - np.median(colours[middle], axis=(0, 1)), axis=2)
    is_other = difference > max(25.0, 2 * float(np.percentile(difference[middle], 85)))
    if not (edges := [name for name, edge in _EDGES.items() if is_other[edge].mean() > 0.55]):
        return []
    return [
        gettext(
            "Something is in view at the {edges}. If it is the stand, move the camera "
            "further out from it.",
            edges=edges,
        )
    ]


def advice(picture: Image, reading: Reading) -> list[str]:
    """What would make the pigs easier to read. Empty when all is well."""
    light = light_advice(picture, reading)
    if is_too_dark(picture):
        return light
    focus = [gettext("The picture is blurred. Focus, or wipe the lens.")] * reading.is_blurred
    return ([] if reading.smudged else framing_advice(picture, reading)) + light + focus
