"""What goes into a backup, and how each part of it comes back."""

import shutil
import threading
from collections.abc import Generator, Iterator
from pathlib import Path

from pigstation.languages.text import ngettext
from pigstation.station.backup import archive, preferences
from pigstation.station.files import Scratch, reporting
from pigstation.station.state.change import Ask
from pigstation.station.state.game import Json
from pigstation.station.storage.copying import NO_BACKUP
from pigstation.station.storage.download import write_games
from pigstation.station.storage.history import History
from pigstation.station.storage.photos import PhotoStore
from pigstation.station.storage.restore import restore_games
from pigstation.station.teaching.live import LiveTeaching

_PHOTOS, _TAUGHT = "photos", "taught"


class StationBackup:
    """Any thread but the loop's may use it. It names each file that it takes, so no secret goes."""

    def __init__(
        self,
        history: History,
        photos: PhotoStore,
        teaching: LiveTeaching,
        chosen: preferences.Preferences,
        scratch: Scratch,
    ) -> None:
        self._history, self._photos, self._teaching = history, photos, teaching
        self._preferences, self._scratch, self._lock = chosen, scratch, threading.Lock()

    def stream(self) -> Generator[bytes, None, None]:
        with reporting(NO_BACKUP), self._scratch.file() as games:
            write_games(self._history, games)
            yield from filter(None, archive.zipped(games, self._small_files()))

    def _small_files(self) -> Iterator[tuple[str, Path | bytes]]:
        with self._lock:
            dumped = self._preferences.dump()
        yield preferences.FILE, dumped
        for name, content in self._teaching.files():
            yield f"{_TAUGHT}/{name}", content
        for name in self._photos.names():
            yield f"{_PHOTOS}/{name}", self._photos.folder / name

    def restore(self, upload: Path, ask: Ask) -> Json:
        """Earlier versions' backups are the database alone. `ask` hands an input to the loop."""
        if not archive.is_zipped(upload):
            return restore_games(self._history, upload, ask)
        room = shutil.disk_usage(self._photos.folder.parent).free
        with archive.unzipping(upload, room) as files, self._scratch.file() as games:
            files.unpack_database(games)
            answer = restore_games(self._history, games, ask, may_be_empty=True)
            with self._lock:
                chosen = self._preferences.restore(files.read(preferences.FILE) or b"", ask)
            with self._history.open() as reader:
                rare = reader.rare_photos()
            names = files.names_in(_PHOTOS)
            photos, no_room = self._photos.restore(
                names, rare, lambda x: files.read(f"{_PHOTOS}/{x}")
            )
            examples = self._teaching.restore(lambda name: files.read(f"{_TAUGHT}/{name}"))
        also, notes = _in_words(photos, examples, chosen), list(answer.pop("notes", ()))
        notes += _left_out_in_words(no_room, files.unreadable)
        return answer | {key: words for key, words in (("also", also), ("notes", notes)) if words}


def _in_words(photos: int, examples: int, options: int) -> list[str]:
    said = (
        photos and ngettext("{count} photo", "{count} photos", photos),
        examples
        and ngettext("{count} picture of your pigs", "{count} pictures of your pigs", examples),
        options
        and ngettext(
            "{count} option or camera set-up", "{count} options or camera set-ups", options
        ),
    )
    return [each for each in said if isinstance(each, str)]


def _left_out_in_words(no_room: int, unreadable: int) -> Iterator[str]:
    if no_room:
        yield ngettext(
            "{count} older photo did not fit in the room set for photos.",
            "{count} older photos did not fit in the room set for photos.",
            no_room,
        )
    if unreadable:
        yield ngettext(
            "{count} file in the backup could not be read.",
            "{count} files in the backup could not be read.",
            unreadable,
        )
