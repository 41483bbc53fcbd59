"""Repairs single games whose stored moves have been damaged, from the automatic backups."""

import logging
from contextlib import closing, suppress
from pathlib import Path

from pigstation.languages.text import gettext, joined
from pigstation.station.errors import Damaged, StoreError
from pigstation.station.state.session import Session
from pigstation.station.state.warnings import Warn
from pigstation.station.storage import checksums
from pigstation.station.storage.backups import backups_of
from pigstation.station.storage.database import Database, Mode
from pigstation.station.storage.reader import UNREADABLE
from pigstation.station.storage.store import ADD_COMMAND, Store, count_save, write_summary

_log = logging.getLogger(__name__)


def resume_repaired(store: Store, warn: Warn) -> Session:
    """Raises `Damaged`, with nothing changed, if the game on the table is beyond repair."""
    with store.database.transaction(UNREADABLE) as db:
        # These are from an older format, and did not replay when it was converted.
        unchecked = [game for (game,) in db.execute("SELECT id FROM games WHERE checksum IS NULL")]
        games = [*checksums.damaged(db), *unchecked]
    kept = store.reader.station_rows()
    for in_progress in filter(None, (kept.game, kept.evening)):
        if in_progress in games and _repair(store, in_progress):
            games.remove(in_progress)
    session = store.reader.session()
    for game in games:
        if not _repair(store, game):
            advice = gettext("Delete it in History, and then restore a backup that has it.")
            warn(joined(store.reader.damage_in_words(game), advice))
    return session


def _repair(store: Store, game_id: str) -> bool:
    if is_done := any(_repair_from(x, store, game_id) for x in backups_of(store.database.path)):
        _log.warning("Game %.8s was damaged, and has been repaired from the backup.", game_id)
    return is_done


def _repair_from(backup: Path, store: Store, game_id: str) -> bool:
    """Any moves that came after the backup stay. Unless all then adds up, nothing is changed."""
    with suppress(StoreError), closing(Database(backup, Mode.READ)) as source:
        with source.transaction(UNREADABLE) as db:
            rows = db.execute("SELECT * FROM commands WHERE game = ?", (game_id,)).fetchall()
        with store.database.transaction(UNREADABLE) as db:
            db.executemany(ADD_COMMAND, rows)
            if checksums.damaged(db, game_id):
                raise Damaged
            write_summary(db, store.reader.load_game(game_id), count_save(db))
            checksums.extend(db, game_id, 1)
        return True
    return False
