"""The labelled photos of this station's own pigs, kept in the form that training reads."""

import hashlib
import io
import zipfile
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from pigstation.engine import Pose
from pigstation.languages.text import gettext, ngettext
from pigstation.station.files import spare_name, write_whole
from pigstation.station.state.warnings import Warn
from pigstation.vision.images.geometry import Box, Image, bounds
from pigstation.vision.images.photos import UnreadableFile, decode_photo, jpeg, load_photo
from pigstation.vision.images.viewpoint import Lean
from pigstation.vision.recognition.lessons import Example
from pigstation.vision.recognition.pose import Look

_LONG_SIDE = 320


class _Pig(BaseModel):
    box: Box
    pose: Pose
    outline: list[tuple[int, int]]


class Label(BaseModel):
    """One line of `labels.jsonl`. The pose is a person's; the box and outline are the model's."""

    file: str = Field(pattern=r"^train/own/[0-9a-f]{1,64}-0\.jpg$")
    view: Literal["top", "oblique"]
    contact: Literal["apart"] = "apart"
    pigs: tuple[_Pig]
    poses_by: str = "author"
    lean: Lean | None
    origin: str
    """Where the picture came from, for messages."""
    toss: str | None = None
    """The name of the toss's photo, if the station kept this example by itself, in play."""

    @property
    def id(self) -> str:
        return Path(self.file).stem

    @property
    def origin_in_words(self) -> str:
        """The origin is stored in English. Unless it names a file, this says it in any language."""
        pose = self.pigs[0].pose.label
        known = (
            gettext("a picture of {pose}", pose=pose),
            gettext("a correction to {pose}", pose=pose),
            gettext("an answer of {pose}", pose=pose),
        )
        return next((each for each in known if each == self.origin), self.origin)

    def fits(self, picture: Image) -> bool:
        box, frame = self.pigs[0].box, bounds(picture)
        return box.within(frame).area > 0 and box.size <= 2 * frame.size


def _lines(labels: Iterable[Label]) -> bytes:
    return "".join(f"{each.model_dump_json()}\n" for each in labels).encode()


def label(
    picture: Image, look: Look, pose: Pose, lean: Lean | None, origin: str
) -> tuple[Label, bytes]:
    """One pig and its surroundings. The same pixels always get the same name."""
    around = Box.square(*look.box.centre, look.box.size * 2.2).within(bounds(picture))
    x0, y0, x1, y1 = map(int, around)
    data = jpeg(picture[y0:y1, x0:x1], _LONG_SIDE)
    outline = (look.outline - (x0, y0)) * min(1, _LONG_SIDE / max(x1 - x0, y1 - y0))
    points = outline.round().astype(int)
    return Label(
        file=f"train/own/{hashlib.sha256(data).hexdigest()[:16]}-0.jpg",
        view="top" if lean and np.hypot(*lean) < 0.6 else "oblique",
        pigs=(_Pig(box=Box.around(points), pose=pose, outline=points[::3].tolist()),),
        lean=lean,
        origin=origin.encode(errors="replace").decode(),
    ), data


class Examples:
    """The folder of examples, and its list of labels. For one thread at a time."""

    def __init__(self, folder: Path, warn: Warn) -> None:
        self._folder, self._index, self._warn = folder, folder / "labels.jsonl", warn

    def _bytes(self) -> bytes:
        return self._index.read_bytes() if self._index.exists() else b""

    def fingerprint(self) -> str:
        return hashlib.sha256(self._bytes()).hexdigest()

    def labels(self) -> list[Label]:
        """Oldest first. Of two labels for one picture, the later holds."""
        found, damaged = {}, 0
        for line in self._bytes().splitlines():
            try:
                each = Label.model_validate_json(line)
            except ValidationError:
                damaged += 1
            else:
                found[each.file] = each
        if damaged:
            with suppress(OSError):
                write_whole(aside := spare_name(self._index), self._bytes())
                write_whole(self._index, _lines(found.values()))
                self._warn(
                    ngettext(
                        "The list of your pigs' photos was damaged, and is now {new_name}. "
                        "{count} of them is still in use.",
                        "The list of your pigs' photos was damaged, and is now {new_name}. "
                        "{count} of them are still in use.",
                        len(found),
                        new_name=aside.name,
                    )
                )
        return list(found.values())

    def add(self, labelled: list[tuple[Label, bytes]]) -> None:
        known, lines = self.labels(), self._bytes().splitlines()
        for each, data in labelled:
            write_whole(self._folder / each.file, data)
            lines += [] if each in known else [each.model_dump_json().encode()]
        write_whole(self._index, b"".join(line + b"\n" for line in lines))

    def files(self) -> list[tuple[str, Path | bytes]]:
        """By their names within the folder."""
        photos = [(each.file, self.path_of(each)) for each in self.labels()]
        return [(self._index.name, self._bytes()), *photos]

    def restore(self, read: Callable[[str], bytes | None]) -> int:
        """Adds the sound examples among a backup's `files`, as older than our own. Counts them."""
        ours, theirs = {each.file: each for each in self.labels()}, {}
        for line in (read(self._index.name) or b"").splitlines():
            with suppress(ValidationError, UnreadableFile):
                each = Label.model_validate_json(line)
                if (
                    each.file not in ours
                    and (data := read(each.file))
                    and each.fits(decode_photo(data))
                ):
                    write_whole(self.path_of(each), data)
                    theirs[each.file] = each
        if theirs:
            write_whole(self._index, _lines((theirs | ours).values()))
        return len(theirs)

    def path_of(self, each: Label) -> Path:
        return self._folder / each.file

    def remove(self, unwanted: Collection[Label]) -> None:
        write_whole(self._index, _lines(each for each in self.labels() if each not in unwanted))
        for each in unwanted:
            self.path_of(each).unlink(missing_ok=True)

    def load(self, each: Label) -> Example | None:
        try:
            picture = load_photo(self.path_of(each))
        except UnreadableFile as error:
            self._warn(
                gettext(
                    "The photo {file} of your pigs is left out: {cause}",
                    file=each.file,
                    cause=error,
                )
            )
            return None
        return Example(each.pigs[0].pose, picture, each.pigs[0].box, each.toss)

    def as_zip(self) -> bytes:
        labels = [each for each in self.labels() if (self._folder / each.file).exists()]
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            lines = [each.model_dump_json(exclude={"origin", "toss"}) + "\n" for each in labels]
            archive.writestr(self._index.name, "".join(lines))
            for each in labels:
                archive.writestr(each.file, (self._folder / each.file).read_bytes())
        return packed.getvalue()
