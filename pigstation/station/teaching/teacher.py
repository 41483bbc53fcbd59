"""Teaches a reader this station's own pigs, and keeps what it learnt in the data folder."""

import io
import logging
import shutil
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from pigstation.engine import Pose
from pigstation.languages.text import gettext, joined, ngettext
from pigstation.station.files import set_aside, write_whole
from pigstation.station.state.warnings import Warn
from pigstation.station.teaching.examples import Examples, Label
from pigstation.vision.recognition.lessons import Lesson, Trial, learn
from pigstation.vision.recognition.reader import Reader

_log = logging.getLogger(__name__)
MAX_PER_POSE = 20
"""Only the newest are learnt from, so that learning stays a matter of seconds."""
MAX_FROM_PLAY = 10
"""Of each pose. Older ones are deleted."""


@dataclass(frozen=True)
class Outcome:
    """Whether a lesson was kept, and which examples did not look like their poses."""

    kept: bool
    message: str
    doubted: list[str]


class Teacher:
    """Learns from the examples, and gives the reader the lesson. For one thread at a time."""

    def __init__(self, data_dir: Path, reader: Reader, warn: Warn = _log.warning) -> None:
        self._folder, self._reader, self._warn = data_dir / "taught", reader, warn
        self._saved = self._folder / "lesson.npz"
        self.examples = Examples(self._folder, warn)

    def recall(self) -> None:
        """Gives the reader the saved lesson, or learns it again if it is for another model."""
        try:
            with self._saved.open("rb") as file, np.load(file) as saved:
                if saved["model"] == self._reader.pose_model.fingerprint:
                    self._reader.lesson = Lesson(
                        saved["anchors"], saved["weights"], saved["from_play"]
                    )
                    return
        except (FileNotFoundError, NotADirectoryError):
            return
        except Exception:  # noqa: BLE001 (A damaged archive can raise almost anything.)
            self._warn(
                joined(
                    set_aside(self._saved), gettext("Your pigs are learnt again from their photos.")
                )
            )
        try:
            self._learn_afresh()
        except OSError as error:
            self._warn(gettext("The lesson could not be saved: {cause}.", cause=error.strerror))

    def learn(self) -> Outcome:
        """Learns from the examples. A lesson that is no help leaves things as they were."""
        labels = self.examples.labels()
        newest = [each for each in labels if each.toss]
        for pose in Pose:
            taught = [each for each in labels if each.pigs[0].pose is pose and not each.toss]
            newest += taught[-MAX_PER_POSE:]
        loaded = [(each, example) for each in newest if (example := self.examples.load(each))]
        if not loaded:
            return Outcome(False, gettext("There are no examples to learn from yet."), [])
        trial = learn(self._reader.pose_model, [example for _, example in loaded])
        if not trial.examples:
            return Outcome(
                False, gettext("An answer is only learnt from once another agrees with it."), []
            )
        doubted = [loaded[number][0].origin_in_words for number in trial.doubted]
        figures = _trial_in_words(trial, {example.pose for _, example in loaded})
        if not (lesson := trial.lesson):
            return Outcome(
                False, joined(gettext("Nothing was changed: check the examples."), figures), doubted
            )
        self._reader.lesson, packed = lesson, io.BytesIO()
        model = self._reader.pose_model.fingerprint
        np.savez(packed, model=model, **asdict(lesson))
        write_whole(self._saved, packed.getvalue())
        return Outcome(True, joined(gettext("Taught."), figures), doubted)

    def remove(self, examples: Collection[Label]) -> None:
        """Any lesson is learnt again without them."""
        self.examples.remove(examples)
        if self._reader.lesson:
            self._learn_afresh()

    def note_answer(self, toss: str, labelled: list[tuple[Label, bytes]]) -> None:
        """Learns from what the players now say of one toss, in place of what they said before."""
        labels = self.examples.labels()
        if outdated := [each for each in labels if each.toss == toss]:
            self.remove(outdated)
        taught = {each.file for each in labels if not each.toss}
        if not (
            new := [
                (a.model_copy(update={"toss": toss}), b)
                for a, b in labelled
                if a.file not in taught
            ]
        ):
            return
        self.examples.add(new)
        played = [each for each in self.examples.labels() if each.toss]
        by_pose = ([each for each in played if each.pigs[0].pose is pose] for pose in Pose)
        self.examples.remove([each for alike in by_pose for each in alike[:-MAX_FROM_PLAY]])
        self.learn()

    def _learn_afresh(self) -> None:
        """For when the last lesson no longer holds, even if there is none to take its place."""
        if not self.learn().kept:
            self._reader.lesson = None
            self._saved.unlink(missing_ok=True)

    def reset(self) -> None:
        """Forgets the lesson and its examples. The last set is kept aside, in case of regret."""
        self._reader.lesson = None
        if self._folder.exists():
            shutil.rmtree(aside := self._folder.with_name("taught.old"), ignore_errors=True)
            self._folder.rename(aside)


def _trial_in_words(trial: Trial, shown: Collection[Pose]) -> str:
    said = [
        ngettext(
            "Tested on {count} example, a few held back at a time. Mistakes without the "
            "lesson: {wrong_before}. With it: {wrong_after}.",
            "Tested on {count} examples, a few held back at a time. Mistakes without the "
            "lesson: {wrong_before}. With it: {wrong_after}.",
            trial.examples,
            wrong_before=trial.wrong_before,
            wrong_after=trial.wrong_after,
        )
    ]
    if number := len(trial.doubted):
        said.append(
            gettext("Left out, as they do not look like their poses: {number}.", number=number)
        )
    if poses := [pose.label for pose in Pose if pose not in shown]:
        said.append(gettext("There are no examples yet of {poses}.", poses=poses))
    return joined(*said)


def taught_reader(data_dir: Path, warn: Warn = _log.warning) -> Reader:
    Teacher(data_dir, reader := Reader(), warn).recall()
    return reader
