"""Removes what is left of deleted games outside the database: photos, backups and the log."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress

from pigstation.languages.text import gettext
from pigstation.station.errors import StoreError
from pigstation.station.files import remove
from pigstation.station.state.warnings import Warn
from pigstation.station.storage.backups import Backups
from pigstation.station.storage.database import Database, Mode, translating
from pigstation.station.storage.photos import PhotoStore
from pigstation.station.storage.reserve import Reserve
from pigstation.station.storage.station_rows import Deletion
from pigstation.station.storage.store import Store

_log = logging.getLogger(__name__)
_PATIENCE_SECONDS = 5.0
"""How long an answer waits for a reader to let go of the write-ahead log."""


class Cleanup:
    """The loop drives it, and the files are removed on a thread of its own.

    The database records each deletion until it is finished, so a power cut only delays it.
    """

    def __init__(
        self,
        store: Store,
        photos: PhotoStore,
        backups: Backups,
        *,
        clock: Callable[[], float],
        warn: Warn,
    ) -> None:
        self._store, self._photos, self._backups = store, photos, backups
        self._clock, self._warn, self._data_dir = clock, warn, store.database.path.parent
        self.reserve = Reserve(self._data_dir)
        self._worker = ThreadPoolExecutor(1, "cleanup")
        self._jobs: list[tuple[Deletion, Future[None]]] = []
        self._waiting: list[Callable[[], None]] = []
        self._answer_by = float("-inf")
        self.reserve.keep()
        with suppress(StoreError):
            for deletion in store.reader.station_rows().deletions:
                self.begin(deletion)

    def begin(self, deletion: Deletion) -> None:
        self._photos.last_number = max(self._photos.last_number, deletion.last_photo)
        self._jobs.append((deletion, self._worker.submit(self._remove_files, deletion)))

    def when_done(self, answer: Callable[[], None]) -> None:
        self._waiting.append(answer)

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs or self._waiting)

    def _shrink_database(self) -> None:
        """A checkpoint frees the emptied file's room, which takes too long for the loop."""
        database = Database(self._store.database.path, Mode.READ)
        with (
            suppress(StoreError),
            closing(database),
            translating(gettext("No room could be freed")),
        ):
            database.connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _remove_files(self, deletion: Deletion) -> None:
        self._shrink_database()
        try:
            self._backups.purge(deletion.game)
        finally:
            self._photos.remove(deletion)
        # One game cannot be taken out of a damaged file, and its readable games were recovered.
        holders = [self._store.database.path.name] + ["devices.json"] * (deletion.game is None)
        for name in holders:
            for path in self._data_dir.glob(f"{name}.damaged-*"):
                remove(path)

    def step(self) -> None:
        if not self.is_busy or not all(job.done() for _, job in self._jobs):
            return
        if self._jobs:
            self._record_finished()
            self._answer_by = self._clock() + _PATIENCE_SECONDS
        if self._store.checkpoint() or self._clock() >= self._answer_by:
            self.reserve.keep()
            while self._waiting:
                self._waiting.pop(0)()

    def _record_finished(self) -> None:
        jobs, self._jobs = self._jobs, []
        for _, job in jobs:
            if error := job.exception():
                _log.error("A deletion could not be finished", exc_info=error)
                self._warn(
                    gettext(
                        "The games were deleted, but some of their files were not: {cause}. The "
                        "station will try again when it next starts.",
                        cause=error,
                    )
                )
        self._backups.note_change(is_urgent=True)
        self._store.checkpoint()
        with suppress(StoreError):  # Doing them again at the next start is harmless.
            self._store.forget_deletions([each for each, job in jobs if not job.exception()])

    def close(self) -> None:
        self._worker.shutdown()
