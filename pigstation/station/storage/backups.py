"""The station's own backup: a second database, kept up to date so that play never waits."""

import logging
import shutil
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from pigstation.languages.text import gettext
from pigstation.station.errors import DiskFull, StoreError
from pigstation.station.files import move_into_place, remove, reporting
from pigstation.station.state.warnings import Warn
from pigstation.station.storage.copying import NO_BACKUP, Interrupted, copy_games
from pigstation.station.storage.database import FORMAT, Database, Mode, translating
from pigstation.station.storage.reader import GameReader
from pigstation.station.storage.station_rows import take_off_table
from pigstation.station.storage.store import delete_game, forget_unseated_players

_log = logging.getLogger(__name__)
EVERY_SECONDS = 300
_ROOM_FOR_PLAY = 20 * 10**6
_PATIENCE_AT_EXIT_SECONDS = 5


def backups_of(database: Path) -> list[Path]:
    """Newest first. They are numbered, because the clock cannot be trusted."""
    folder = database.with_name("backups")
    numbered = sorted(folder.glob("[0-9]" * 8 + ".sqlite3"), reverse=True)
    return numbered + sorted(folder.glob("format-*.sqlite3"), reverse=True)


def remove_database(path: Path) -> None:
    for suffix in ("", "-wal", "-shm", "-journal"):
        remove(path.with_name(path.name + suffix))


def _reading(path: Path) -> closing[GameReader]:
    return closing(GameReader(Database(path, Mode.READ), {}))


def _delete_from(backup: Path, game_id: str) -> bool:
    """Takes one game out of a backup of any format. Returns whether the backup is free of it."""
    with suppress(StoreError), _reading(backup) as reader:
        if not reader.has_game(game_id):
            return True
    # A journal in memory is no guard against a power cut, but needs no room on a full disk.
    for journal in ("DELETE", "MEMORY"):
        with suppress(StoreError), closing(Database(backup, Mode.COPY)) as copy:
            with translating(NO_BACKUP):
                copy.connection.execute(f"PRAGMA journal_mode = {journal}")
            with copy.transaction(NO_BACKUP) as db:
                db.execute("UPDATE games SET rematch_of = NULL WHERE rematch_of = ?", (game_id,))
                delete_game(db, game_id)
                forget_unseated_players(db)
                take_off_table(db, game_id)
            return True
    return False


class Backups:
    """The loop calls `note_change` and `tick`. Each copy is made on a thread of its own."""

    def __init__(self, database: Path, *, clock: Callable[[], float], warn: Warn) -> None:
        self._database, self._clock, self._warn = database, clock, warn
        self._folder = database.with_name("backups")
        self._thread: threading.Thread | None = None
        self._copying, self._stop = threading.Lock(), threading.Event()
        self._due, self._is_behind = clock(), False
        self._checked: Path | None = None

    def note_change(self, *, is_urgent: bool) -> None:
        """An urgent change, such as a win, is copied without the usual wait."""
        self._is_behind = True
        if is_urgent:
            self._due = min(self._due, self._clock())

    def tick(self) -> None:
        is_copying = self._thread and self._thread.is_alive()
        if self._is_behind and self._clock() >= self._due and not is_copying:
            self._due, self._is_behind = self._clock() + EVERY_SECONDS, False
            self._thread = threading.Thread(target=self._run, name="backup")
            self._thread.start()

    def _run(self) -> None:
        try:
            with self._copying:
                self.update()
        except Interrupted:
            self.note_change(is_urgent=True)
        except Exception as error:  # noqa: BLE001 (It is tried again, whatever broke.)
            if not isinstance(error, StoreError):
                _log.exception("The backup failed")
            self._warn(str(error) if isinstance(error, StoreError) else f"{NO_BACKUP}.")
            self._is_behind = True

    def update(self) -> None:
        """Adds what has changed to the backup, or builds a new one if that cannot be done."""
        with reporting(NO_BACKUP), _reading(self._database) as source:
            if not (path := self._updatable(source)):
                self._rebuild(source.database)
                return
            self._check_room(0)
            with closing(Database(path, Mode.COPY)) as copy:
                try:
                    copy_games(source.database, copy, with_secrets=True, stop=self._stop)
                except StoreError:
                    self._checked = None
                    raise

    def _updatable(self, source: GameReader) -> Path | None:
        identity = source.station_rows().identity
        for path in backups_of(self._database)[:1]:
            with suppress(StoreError), _reading(path) as backup:
                if backup.format == FORMAT and backup.station_rows().identity == identity:
                    if path != self._checked:
                        backup.check()
                    self._checked = path
                    return path
        return None

    def _check_room(self, needed: int) -> None:
        if shutil.disk_usage(self._database.parent).free < needed + _ROOM_FOR_PLAY:
            raise DiskFull(gettext("No backup could be made: the disk is nearly full."))

    def _rebuild(self, source: Database) -> None:
        """An older backup is only dropped for a finished newer one."""
        older = [path for path in backups_of(self._database) if path.stem.isdecimal()]
        self._folder.mkdir(exist_ok=True)
        remove_database(unfinished := self._folder / "unfinished")
        self._check_room(self._database.stat().st_size)
        path = self._folder / f"{int(older[0].stem) + 1 if older else 1:08}.sqlite3"
        try:
            with closing(Database(unfinished, Mode.COPY)) as copy:
                copy_games(source, copy, with_secrets=True, stop=self._stop)
            move_into_place(unfinished, path)
        finally:
            remove_database(unfinished)
        self._checked = path
        for each in older:
            remove_database(each)

    def purge(self, game_id: str | None) -> None:
        """Leaves no backup with a deleted game, or with None any game. Raises `OSError`."""
        self._stop.set()
        with self._copying:
            self._stop.clear()
            remove_database(self._folder / "unfinished")
            for path in backups_of(self._database):
                if game_id is None or not _delete_from(path, game_id):
                    remove_database(path)

    def close(self) -> None:
        """Copies whatever has changed since the last backup, unless that would take too long."""
        (giving_up := threading.Timer(_PATIENCE_AT_EXIT_SECONDS, self._stop.set)).start()
        if self._thread:
            self._thread.join()
        if self._is_behind and not self._stop.is_set():
            self._run()
        giving_up.cancel()
