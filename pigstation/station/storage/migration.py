"""Brings a database of an older format up to date."""

import logging
import shutil
import sqlite3
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from pigstation.languages.text import gettext
from pigstation.station.errors import StoreError
from pigstation.station.files import move_into_place, reporting, write_whole
from pigstation.station.storage import checksums
from pigstation.station.storage.backups import remove_database
from pigstation.station.storage.database import FORMAT, Database, Mode, translating, upgrade_script
from pigstation.station.storage.reader import UNREADABLE
from pigstation.station.storage.station_rows import write_rows
from pigstation.station.storage.store import Store, count_save, write_summary

_log = logging.getLogger(__name__)
_FAILURE = gettext("The saved games could not be converted for this version, and are unchanged")
_GAMES_AT_ONCE = 200
_ORDER_THE_WINS = """
    UPDATE games SET win_position = iif(
        strftime('%s', ended) + 0 >= position / 1000000,
        strftime('%s', ended) * 1000000 + saved % 1000000,
        position
    ) WHERE win_position IS NULL AND id IN (SELECT game FROM seats WHERE won)
"""
"""A date has only whole seconds, so the count of saves orders the wins within one."""


def upgrade(store: Store, *, back_up: bool = True) -> None:
    """Keeps a copy in `backups/`, and then converts the file in one transaction."""
    if (old_format := store.reader.format) == FORMAT:
        return
    if back_up:
        _back_up(store, old_format)
        _keep_scoring_by_hand(store)
    with translating(_FAILURE), store.database.connection as db:
        db.executescript(upgrade_script(old_format))
        positions = [(each.position, each.id) for each in store.reader.games()]
        db.executemany("UPDATE games SET position = ? WHERE id = ?", positions)
        db.execute(_ORDER_THE_WINS)
        count_save(db)
        write_rows(db, identity=uuid.uuid4().hex)
    _log.info("Converted the saved games from format %d to format %d.", old_format, FORMAT)


@contextmanager
def in_current_format(path: Path) -> Iterator[Path]:
    """The database itself or, if it is of an older format, a converted copy."""
    with ExitStack() as stack:
        with closing(Database(path, Mode.READ)) as database, translating(UNREADABLE):
            if 0 < database.format < FORMAT:
                path = Path(stack.enter_context(tempfile.TemporaryDirectory()), path.name)
                _copy(database, path)
                with closing(Store(path, {})) as store:
                    upgrade(store, back_up=False)
        yield path


def _copy(database: Database, path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy:
        database.connection.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # So that it is whole in one file.


def _keep_scoring_by_hand(store: Store) -> None:
    """Format 1 remembered this one choice of camera in the database, and had no file for it."""
    choice = store.database.path.with_name("camera.json")
    with store.database.transaction(_FAILURE) as db, reporting(_FAILURE):
        query = "SELECT 1 FROM station WHERE key = 'by_hand' AND value = 'true'"
        if db.execute(query).fetchall() and not choice.exists():
            write_whole(choice, b'{"camera": "none"}', private=True)


def _back_up(store: Store, old_format: int) -> None:
    path = store.database.path
    folder = path.with_name("backups")
    with reporting(_FAILURE), translating(_FAILURE):
        folder.mkdir(exist_ok=True)
        remove_database(unfinished := folder / "unfinished")
        if (short := 2 * path.stat().st_size - shutil.disk_usage(folder).free) > 0:
            raise StoreError(
                gettext(
                    "{failure}. Free {size} MB of the disk first.",
                    failure=_FAILURE,
                    size=short // 10**6 + 1,
                )
            )
        _copy(store.database, unfinished)
        move_into_place(unfinished, folder / f"format-{old_format}.sqlite3")


def summarise(store: Store, working: Callable[[], None]) -> None:
    """Works out each game's missing statistics and checksum. `working` is called as it goes.

    A game that cannot be replayed keeps its result, and is tried again at the next start.
    """
    with store.database.transaction(_FAILURE) as db:
        query = "SELECT id FROM games WHERE counts IS NULL OR checksum IS NULL"
        games = [game for (game,) in db.execute(query)]
    saves = store.reader.station_rows().saves
    for start in range(0, len(games), _GAMES_AT_ONCE):
        working()
        with store.database.transaction(_FAILURE) as db:
            for game_id in games[start : start + _GAMES_AT_ONCE]:
                try:
                    game = store.reader.load_game(game_id)
                except StoreError as error:
                    _log.warning("Game %.8s is left out of the statistics. %s", game_id, error)
                else:
                    write_summary(db, game, saves)
                    checksums.extend(db, game_id, 1)
