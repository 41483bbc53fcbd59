"""Photos of throws, kept within a disk budget."""

import hashlib
import logging
import os
import re
import secrets
import shutil
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import repeat
from pathlib import Path

from pigstation.languages.text import gettext
from pigstation.station.errors import StoreError
from pigstation.station.files import remove, reporting
from pigstation.station.storage.station_rows import Deletion

_log = logging.getLogger(__name__)
_ROOM_FOR_SCORES = 10 * 10**6
_DIGITS = 9
_RESTORABLE = re.compile(r"0[0-9]{8}-[0-9a-f]{1,32}\.jpg")


def _tag(game_id: str) -> str:
    return hashlib.sha256(game_id.encode(errors="replace")).hexdigest()[:12]


def _number(name: str) -> int:
    return int(name[:_DIGITS]) if name[:_DIGITS].isdecimal() else 0


class PhotoStore:
    """The loop adds photos, and another thread removes those of deleted games.

    A name holds a count, so that the oldest is known without a clock. It also holds a tag for its
    game, so that a photo which no move names, as after "No throw", is still deleted with it.
    """

    def __init__(self, folder: Path, budget_bytes: int) -> None:
        self.folder, self.budget_bytes, self._lock = folder, budget_bytes, threading.Lock()
        self.rare: set[str] = set()
        """The names of the photos in the hall of fame."""
        paths = sorted(folder.glob("[0-9]" * _DIGITS + "-*.jpg"))
        self._sizes = {path.name: path.lstat().st_size for path in paths}
        """Oldest first."""
        self.last_number = _number(paths[-1].name) if paths else 0

    def next_name(self, game_id: str) -> str | None:
        """None if the disk is nearly full. A throw can do without its photo."""
        with suppress(OSError):
            if shutil.disk_usage(self.folder.parent).free >= _ROOM_FOR_SCORES:
                number = self.last_number + 1
                return f"{number:0{_DIGITS}}-{_tag(game_id)}{secrets.token_hex(4)}.jpg"
        return None

    @contextmanager
    def adding(self, name: str, data: bytes) -> Iterator[None]:
        """Writes a photo now, and keeps it only if the block ends without an error."""
        self.last_number = max(self.last_number, _number(name))
        try:
            self.folder.mkdir(exist_ok=True)
            (self.folder / name).write_bytes(data)
        except OSError as error:
            _log.warning("A photo could not be kept: %s", error)
        try:
            yield
        except BaseException:
            self._drop(name)
            raise
        with self._lock:
            self._sizes[name] = len(data)
            while sum(self._sizes.values()) > self.budget_bytes:
                del self._sizes[doomed := self._first_to_go()]
                self._drop(doomed)

    def names(self) -> list[str]:
        with self._lock:
            return list(self._sizes)

    def restore(
        self, names: Iterable[str], rare: set[str], read: Callable[[str], bytes | None]
    ) -> tuple[int, int]:
        """Adds a backup's photos, and pushes none of ours out. Any thread may. Raises `OSError`.

        Returns how many were added, and how many had no room. The rare and the newest come first.
        """
        wanted = set(filter(_RESTORABLE.fullmatch, names)).difference(self.names())
        added, used = 0, sum(map(self._sizes.get, self.names(), repeat(0)))
        self.rare |= rare
        for name in sorted(wanted, key=lambda name: (name in rare, name), reverse=True):
            if (data := read(name)) is None:
                wanted.remove(name)
                continue
            free = shutil.disk_usage(self.folder.parent).free - _ROOM_FOR_SCORES
            if len(data) > min(free, self.budget_bytes - used):
                break
            self.folder.mkdir(exist_ok=True)
            with self._lock:
                self.last_number = max(self.last_number, _number(name))
                (self.folder / name).write_bytes(data)
                self._sizes[name], added, used = len(data), added + 1, used + len(data)
        with self._lock:  # They go before any of ours, when room runs out.
            self._sizes = dict(
                sorted(self._sizes.items(), key=lambda x: (x[0] not in wanted, x[0]))
            )
        return added, len(wanted) - added

    def _first_to_go(self) -> str:
        """The oldest. Rare throws are passed over, until they fill half of the budget."""
        rare_bytes = sum(self._sizes.get(name, 0) for name in self.rare)
        spared = self.rare if 2 * rare_bytes <= self.budget_bytes else ()
        return next(name for name in self._sizes if name not in spared)

    def _drop(self, name: str) -> None:
        with suppress(OSError):
            (self.folder / name).unlink()

    def _deleted_by(self, deletion: Deletion) -> list[str]:
        names = os.listdir(self.folder) if self.folder.is_dir() else []  # noqa: PTH208 (Quicker.)
        if deletion.game is None:
            return [name for name in names if _number(name) <= deletion.last_photo]
        tag, named = f"-{_tag(deletion.game)}", set(deletion.photos)
        names = [name for name in names if name in named or tag in name]
        names = [name for name in names if name not in deletion.kept_photos]
        return [name for name in names if _number(name) <= deletion.last_photo]

    def check_removable(self, deletion: Deletion) -> None:
        with reporting(gettext("Nothing was deleted, because the photos cannot be listed")):
            names = self._deleted_by(deletion)
        paths = [f"{self.folder}{os.sep}{name}" for name in names]
        for path in [str(self.folder), *paths] if paths else []:
            if not os.access(path, os.W_OK):
                raise StoreError(
                    gettext("Nothing was deleted, because {path} is write-protected.", path=path)
                )

    def remove(self, deletion: Deletion) -> None:
        """Raises `OSError`."""
        for name in self._deleted_by(deletion):
            remove(self.folder / name)
            with self._lock:
                self._sizes.pop(name, None)
