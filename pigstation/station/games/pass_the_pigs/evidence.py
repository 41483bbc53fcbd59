"""What is kept of the camera's view of a throw: its reading, and the part of the picture."""

from functools import cache

import numpy as np
from pydantic import BaseModel, TypeAdapter, ValidationError

from pigstation.engine import Contact, Pose, Throw
from pigstation.station.state.change import Change
from pigstation.station.state.game import Source, StoredCommand
from pigstation.station.state.game_state import Evidence
from pigstation.vision.images.geometry import Box, Image, bounds
from pigstation.vision.images.photos import jpeg
from pigstation.vision.images.viewpoint import Lean
from pigstation.vision.recognition.reading import Reading
from pigstation.vision.tracking.landing import Landing

_EVIDENCE = TypeAdapter(Evidence)
_shared_throw = cache(Throw)
"""There are few throws, and each works out its name and points only once."""


class _StoredPig(BaseModel):
    pose: Pose
    box: Box
    confidence: float | None = None


class StoredView(BaseModel):
    """What was seen of a throw, even if that was one pig."""

    pigs: tuple[_StoredPig, ...]
    sure: bool
    photo_box: Box
    nearest: Box | None = None


class StoredReading(StoredView):
    """A reading of both pigs, as it was saved with its throw."""

    pigs: tuple[_StoredPig, _StoredPig]
    contact: Contact
    leans: tuple[Lean | None, Lean | None]

    @property
    def throw(self) -> Throw:
        return _shared_throw((self.pigs[0].pose, self.pigs[1].pose), self.contact)


def stored_reading(evidence: Evidence) -> StoredReading | None:
    """None if there is none, or if it is malformed. The score never depends on it."""
    try:
        return StoredReading.model_validate(evidence.reading)
    except ValidationError:
        return None


def stored_view(evidence: Evidence) -> StoredView | None:
    try:
        return StoredView.model_validate(evidence.reading)
    except ValidationError:
        return None


def stored_evidence(row: StoredCommand) -> Evidence:
    """Malformed evidence costs the throw its photo, and nothing more."""
    try:
        return _EVIDENCE.validate_json(row.evidence or "")
    except ValidationError:
        return Evidence(Source(row.source) if row.source in list(Source) else Source.CAMERA)


def record(change: Change, game_id: str, landing: Landing, source: Source, seen: bool) -> Evidence:
    """Adds the landing's photo to `change`. `seen` is whether the camera saw the toss itself."""
    window = _framing(landing.picture, landing.reading)
    if name := change.lookups.name_photo(game_id):
        x0, y0, x1, y1 = map(int, window)
        change.photo = name, jpeg(landing.picture[y0:y1, x0:x1])
    leans = [pig.lean for pig in landing.reading.pigs]
    reading = landing.reading.as_json() | {"photo_box": list(window), "leans": leans}
    if landing.reading.nearest:
        reading["nearest"] = [round(edge) for edge in landing.reading.nearest.within(window)]
    return Evidence(source, reading, name, seen, landing.arm)


def _framing(picture: Image, reading: Reading) -> Box:
    """The part of the picture worth keeping: the pigs, and a little of the mat.

    If they may be touching, they fill the photo, so that a player can see the gap.
    """
    boxes = [pig.box for pig in reading.pigs] + ([reading.nearest] if reading.nearest else [])
    both = Box.around(np.reshape(boxes, (-1, 2)))
    margin = (0.15 if reading.throw and not reading.surely_apart else 1.3) * max(
        pig.box.size for pig in reading.pigs
    )
    height = max(both.y1 - both.y0 + margin, (both.x1 - both.x0 + margin) * 3 / 4)
    (x, y), width = both.centre, height * 4 / 3
    window = Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    return Box(*map(round, window.within(bounds(picture))))
