"""The work behind the teaching page."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from pigstation.engine import Pose
from pigstation.languages.text import gettext, joined
from pigstation.station.cameras.worker import CameraWorker
from pigstation.station.errors import Refusal
from pigstation.station.files import reporting
from pigstation.station.state.game import Json
from pigstation.station.state.warnings import Warn
from pigstation.station.storage.history import History
from pigstation.station.storage.photos import PhotoStore
from pigstation.station.teaching.corrections import Corrections, NamedThrow
from pigstation.station.teaching.examples import Label, label
from pigstation.station.teaching.teacher import Teacher
from pigstation.vision.images.geometry import bounds
from pigstation.vision.images.photos import UnreadableFile, load_photo
from pigstation.vision.recognition.reader import Reader
from pigstation.vision.recognition.reading import Doubt, Reading
from pigstation.vision.recognition.sharpness import MAX_BLUR, blur_of

_PICTURES = "/api/teaching/pictures"
_SETTLED = "settled-corrections.txt"
_MIN_BELIEF = 0.03
_ALIKE = {Pose.SNOUTER, Pose.LEANING_JOWLER}
"""The model can be sure of the wrong one of these, and that is what it most needs teaching."""


def _check_pose(reading: Reading, pose: Pose) -> None:
    allowed = _ALIKE if pose in _ALIKE else {pose}
    odd = [pig for pig in reading.pigs if sum(map(pig.chances.__getitem__, allowed)) < _MIN_BELIEF]
    if odd:
        seen, wanted = list(dict.fromkeys(pig.pose.label for pig in odd)), pose.label
        both = gettext("These pigs look like {seen}, not {wanted}.", seen=seen, wanted=wanted)
        one = gettext("One pig looks like {seen}, not {wanted}.", seen=seen, wanted=wanted)
        raise Refusal(
            "wrong_pose", joined(both if odd[1:] else one, gettext("Lay them as pictured."))
        )


class LiveTeaching:
    """Takes examples from the camera and from corrections. Any thread but the loop's may use it."""

    def __init__(
        self,
        data_dir: Path,
        reader: Reader,
        camera_worker: CameraWorker,
        photos: PhotoStore,
        history: History,
        warn: Warn,
    ) -> None:
        self._camera_worker, self._photos = camera_worker, photos
        self._reader = reader
        self.teacher = Teacher(data_dir, self._reader, warn)
        self._corrections = Corrections(data_dir / _SETTLED, history)
        self._lock = threading.Lock()
        self._last_shown: tuple[int, list[Pose]] | None = None

    def progress(self) -> Json:
        labels = self.teacher.examples.labels()
        counts = Counter(each.pigs[0].pose for each in labels)
        return {
            "taught": self._reader.lesson is not None,
            "examples": {pose: counts[pose] for pose in Pose},
            "pictures": [
                {"id": each.id, "pose": each.pigs[0].pose, "photo": f"{_PICTURES}/{each.id}"}
                for each in labels
            ],
            "corrections": [
                {"id": each.photo, "photo": f"/api/photos/{each.photo}", "pigs": each.throw.pigs}
                for each in self._offers()
            ],
        }

    def take_example(self, pose: Pose, *, insist: bool = False) -> None:
        """Keeps both pigs as examples of `pose`. Only `insist` keeps those that look otherwise."""
        with self._lock, reporting():
            landing = self._camera_worker.last_landing
            if not landing or not self._camera_worker.is_at_rest:
                raise Refusal(
                    "not_at_rest", gettext("Take your hand away, and let the pigs lie still.")
                )
            if self._camera_worker.camera.is_virtual:
                raise Refusal(
                    "virtual", gettext("The virtual pigs need no teaching. Switch to a camera.")
                )
            # A landing keeps its number when a pig falls over, so the poses are compared too.
            shown = landing.number, [pig.pose for pig in landing.reading.pigs]
            if shown == self._last_shown:
                raise Refusal(
                    "already_read", gettext("Move or turn the pigs before the next picture.")
                )
            viewpoint = self._camera_worker.viewpoint
            looks = self._reader.find(landing.picture).pigs
            doubt = replace(landing.reading, doubtful_toss=False).doubt  # No toss is needed.
            if len(looks) != 2 or doubt not in (None, Doubt.POSE):
                raise Refusal("unclear", gettext("Lay both pigs in plain view, well apart."))
            if not insist:
                _check_pose(landing.reading, pose)
            leans = [viewpoint.lean_at(look.box.centre, bounds(landing.picture)) for look in looks]
            origin = f"a picture of {pose.label}"
            pairs = zip(looks, leans, strict=True)
            self.teacher.examples.add(
                [label(landing.picture, a, pose, b, origin) for a, b in pairs]
            )
            self._last_shown = shown

    def picture(self, picture_id: str) -> Path:
        return self.teacher.examples.path_of(self._labelled(picture_id))

    def remove(self, picture_id: str) -> None:
        with self._lock, reporting():
            self.teacher.remove([self._labelled(picture_id)])
            self._last_shown = None

    def _labelled(self, picture_id: str) -> Label:
        for each in self.teacher.examples.labels():
            if each.id == picture_id:
                return each
        raise Refusal("no_such_picture", gettext("That picture has been removed."))

    def learn(self) -> Json:
        with self._lock, reporting():
            return asdict(self.teacher.learn())

    def files(self) -> list[tuple[str, Path | bytes]]:
        """For a backup. The lesson is not among them, as it only suits one model."""
        with self._lock:
            return [
                *self.teacher.examples.files(),
                (_SETTLED, "\n".join(self._corrections.settled()).encode()),
            ]

    def restore(self, read: Callable[[str], bytes | None]) -> int:
        """Learns from a backup's examples too. Returns how many were new."""
        with self._lock:
            self._corrections.settle(*(read(_SETTLED) or b"").decode(errors="replace").split())
            if count := self.teacher.examples.restore(read):
                self.teacher.learn()
        return count

    def reset(self) -> None:
        with self._lock, reporting():
            self.teacher.reset()

    def settle_correction(self, photo: str, *, use: bool) -> None:
        with self._lock, reporting():
            offer = next((each for each in self._offers() if each.photo == photo), None)
            if not offer:
                raise Refusal(
                    "no_such_correction", gettext("That correction is no longer on offer.")
                )
            if use:
                self.teacher.examples.add(self._examples_in(offer, "a correction to"))
            else:
                self.teacher.note_answer(photo, [])
            self._corrections.settle(photo)

    def _offers(self) -> list[NamedThrow]:
        offers = self._corrections.unsettled()
        return [each for each in offers if (self._photos.folder / each.photo).exists()]

    def note_answer(self, photo: str, named: NamedThrow | None) -> None:
        """Learns from what the players have said of a toss. None takes back what they said."""
        with self._lock, reporting():
            try:
                labelled = self._examples_in(named, "an answer of") if named else []
            except Refusal:
                labelled = []
            self.teacher.note_answer(photo, labelled)

    def _examples_in(self, named: NamedThrow, origin: str) -> list[tuple[Label, bytes]]:
        try:
            picture = load_photo(self._photos.folder / named.photo)
        except UnreadableFile as error:
            raise Refusal(
                "no_photo", gettext("The photo cannot be read: {cause}", cause=error)
            ) from error
        looks = named.looks(picture, self._reader.pose_model)
        if not all(x.pig_chance > 0.5 > x.hidden_chance and blur_of(x) <= MAX_BLUR for x in looks):
            raise Refusal("unclear", gettext("The pigs cannot be made out in that photo."))
        return named.labelled(picture, looks, origin)
