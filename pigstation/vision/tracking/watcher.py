"""Turns a stream of frames into rests: decides when to look, and lets the table judge."""

from dataclasses import dataclass, replace

import numpy as np

from pigstation.vision.images.frame import Frame
from pigstation.vision.images.geometry import Image, bounds
from pigstation.vision.images.viewpoint import Viewpoint
from pigstation.vision.recognition.quality import is_too_dark
from pigstation.vision.recognition.reader import Reader
from pigstation.vision.recognition.reading import Reading
from pigstation.vision.tracking.gate import Gate, changed, levelled
from pigstation.vision.tracking.sightings import Sighting, Still, fresh, region
from pigstation.vision.tracking.stir import Stir
from pigstation.vision.tracking.table import Change, Sight, Table

REST_SECONDS = 0.22
"""A pig can rock after its box stops moving, so the wait is on its pixels, not its position."""

# Under a hand-held camera no pixel is ever still. After this much motion the pigs themselves
# are compared, at this interval.
_RESTLESS_SECONDS, _GLANCE_SECONDS = 1.5, 0.35


@dataclass(frozen=True, eq=False)
class Rest:
    time: float
    change: Change
    reading: Reading
    picture: Image
    landing: int
    """Stays the same for as long as the pigs lie the same way."""


class Watcher:
    """Pigs that are there in the first frame were not tossed."""

    def __init__(self, reader: Reader, viewpoint: Viewpoint | None = None) -> None:
        self.reader, self.viewpoint = reader, viewpoint or Viewpoint()
        self._view: Image = np.empty((0, 0))
        self._landing = 0
        self.restart()

    @property
    def stirring(self) -> bool:
        return self._stir is not None

    @property
    def in_air(self) -> bool:
        """Whether a toss may be under way: there is motion, and the pigs have left their places."""
        return self._stir is not None and self._stir.lifted

    def restart(self) -> None:
        """Takes the next frame as a first frame."""
        self._gate: Gate | None = None
        self._table: Table | None = None
        self._forget_the_stir()

    def _forget_the_stir(self) -> None:
        self._stir: Stir | None = None
        self._next_glance = 0.0
        self._glanced: list[Sighting] = []
        self._landed: Sight | None = None
        """Two pigs that have stopped, while something else still moves."""
        self._disturbed: Sight | None = None
        """Such pigs, if they were tossed, and then moved before they had been still for long."""
        self._by_a_hand = False
        self._weighing: Sight | None = None
        """Pigs at rest in a doubtful pose, of which more frames are wanted."""

    def see(self, frame: Frame) -> Rest | None:
        """Returns a `Rest` each time that things have settled."""
        view, before = levelled(self.viewpoint.on_mat(frame.thumbnail)), self._view
        self._view = view
        if self._gate is None or view.shape != before.shape:
            self.restart()
            self._gate = Gate(frame.time, view)
            return self._settle(frame.time, self._look(frame))
        if self._weighing:
            return self._weigh(frame, self._weighing)
        moved = self._gate.sees_motion(frame.time, view)
        if moved and not self._next_glance:
            self._stir = self._table.stir() if self._table else None
            self._next_glance = frame.time + _RESTLESS_SECONDS
        if not self._next_glance:
            return None
        if self._stir:
            self._stir.note(view)
            self._follow_landed(self._stir)
        since = min(self._gate.last_motion, self._landed.time if self._landed else np.inf)
        if frame.time - since >= REST_SECONDS:
            return self._weigh(frame, None)
        if not self._stir or self._landed:
            return None
        if self._stir.has_come_to_rest():
            sight = self._look(frame)
            self._landed = (
                sight if len(sight.pigs) == 2 and self._is_steady(sight, before) else None
            )
        elif moved and frame.time >= self._next_glance:
            return self._glance(frame)
        return None

    def _look(self, frame: Frame) -> Sight:
        picture = self.viewpoint.on_mat(frame.picture())
        looks, still = self.reader.find(picture, self.viewpoint), Still.of(picture, self._view)
        reading = self.reader.name(looks, bounds(picture))
        pigs = [Sighting.of(pig, picture, still) for pig in reading.pigs]
        if self._stir:
            self._stir.note_pigs(pigs, still)
        return Sight(frame.time, picture, still, looks, reading, pigs)

    @staticmethod
    def _is_steady(sight: Sight, view: Image) -> bool:
        motion = changed(sight.still.view, view)
        return all(np.count_nonzero(motion[region(pig.spot, 1.2)]) < 3 for pig in sight.pigs)

    def _follow_landed(self, stir: Stir) -> None:
        if not (landed := self._landed) or self._is_steady(landed, self._view):
            return
        self._landed = None
        tossed = self._table and self._table.judge(landed, stir) is Change.TOSS
        if tossed and not self._by_a_hand and not all(map(stir.came_by_hand, landed.pigs)):
            self._disturbed, hand = landed, stir.hand(self._view, landed.pigs[0])
            self._by_a_hand = any(hand[region(pig.spot, 2)].any() for pig in landed.pigs)

    def _snatched(self, now: Sight) -> Sight | None:
        """Pigs that had stopped can roll on by themselves, but cannot leave the mat."""
        if not (was := self._disturbed) or len(fresh(was.pigs, now.pigs)) < 2:
            return None
        if now.pigs and not self._by_a_hand:
            return None
        return replace(was, reading=replace(was.reading, snatched=True))

    def _weigh(self, frame: Frame, sight: Sight | None) -> Rest | None:
        """Looks at resting pigs, and at doubtful ones again in the next frames."""
        if not sight:
            sight = self._look(frame)
        elif self._is_steady(sight, self._view):
            picture = self.viewpoint.on_mat(frame.picture())
            looks = self.reader.look_again(sight.looks, picture)
            sight = replace(sight, looks=looks, reading=self.reader.name(looks, bounds(picture)))
        else:
            return self._settle(frame.time, sight)
        if self.reader.wants_more(sight.looks):
            self._weighing = sight
            return None
        return self._settle(frame.time, sight)

    def _glance(self, frame: Frame) -> Rest | None:
        sight, before = self._look(frame), self._glanced
        self._glanced, self._next_glance = sight.pigs, frame.time + _GLANCE_SECONDS
        steady = self._stir and all(map(self._stir.has_kept_its_look, sight.pigs))
        if len(sight.pigs) == 2 and steady and not fresh(sight.pigs, before):
            return self._settle(frame.time, sight)
        return None

    def _settle(self, time: float, sight: Sight) -> Rest:
        table, stir, snatched = self._table, self._stir, self._snatched(sight)
        self._forget_the_stir()
        if not sight.pigs and self.reader.sees_smudges(sight.picture):
            sight = replace(sight, reading=replace(sight.reading, smudged=True))
        if not table or not stir:
            # Pigs that the light reveals were not tossed either.
            self._table = None if is_too_dark(sight.picture) else Table(sight)
            self._landing += 1
            return Rest(time, Change.NOTHING, sight.reading, sight.picture, self._landing)
        if snatched:
            sight = snatched
            # What lies there now is judged in the next frame.
            self._next_glance, change = time + _RESTLESS_SECONDS, table.settle(sight, stir)
            self._stir = table.stir()
        elif not sight.pigs and is_too_dark(sight.picture):
            return Rest(time, Change.NOTHING, sight.reading, sight.picture, self._landing)
        else:
            change = table.settle(sight, stir)
        self._landing += table.is_new_landing
        return Rest(time, change, sight.reading, sight.picture, self._landing)
