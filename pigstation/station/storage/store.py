"""Writes games. The files in `schema/` describe the format."""

import json
import logging
import sqlite3
import uuid
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path

from pydantic import TypeAdapter

from pigstation.languages.text import gettext
from pigstation.station.errors import NoSuchGame, StoreError
from pigstation.station.files import NOT_SAVED
from pigstation.station.state.change import Change, RestoredGame
from pigstation.station.state.game import HostedGame, Kinds, RareThrow, StoredCommand
from pigstation.station.state.session import Session
from pigstation.station.storage import checksums, station_rows
from pigstation.station.storage.chronology import date_text, position_after
from pigstation.station.storage.database import Database, Mode, in_memory, translating
from pigstation.station.storage.reader import UNREADABLE, GameReader
from pigstation.station.storage.station_rows import Deletion, write_rows

_log = logging.getLogger(__name__)
MAX_RECEIPTS = 3000
_PRUNE_EVERY_SAVES = 100
_RARE_THROWS = TypeAdapter(Sequence[RareThrow])
ADD_COMMAND = "INSERT OR REPLACE INTO commands VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"


class Store:
    """The one connection that writes. Once the station has started, only the loop uses it."""

    def __init__(self, path: Path, kinds: Kinds) -> None:
        self.database = Database(path, Mode.WRITE)
        self.reader = GameReader(self.database, kinds)
        self._has_log = True

    def close(self) -> None:
        self.database.close()

    def has_receipt(self, request_id: str) -> bool:
        with self.database.transaction(UNREADABLE) as db:
            found = db.execute("SELECT 1 FROM receipts WHERE id = ?", (request_id,))
            return found.fetchone() is not None

    def save(
        self, change: Change, request_id: str | None, now: datetime, deletion: Deletion | None
    ) -> None:
        """Writes one change, whole or not at all, and returns once it is on disk."""
        self._has_log = True
        if change.deletes_all:
            self._empty(change.session, request_id, deletion)
            return
        before, session = change.before, change.session
        with self.database.transaction(NOT_SAVED) as db:
            saves = count_save(db)
            if before.game_id not in (None, session.game_id):
                _put_away(db, before, saves)
            if change.deleted_game is not None:
                self._delete(db, change.deleted_game, saves)
            for restored in change.restored:
                adopt(db, restored, saves)
            is_same_game = session.game_id == before.game_id
            if session.game and (change.commands or not is_same_game):
                _write_game(db, session.game, change.commands, saves, now)
            for game, commands in change.off_the_table:
                _write_game(db, game, commands, saves, now)
            _finish(db, session, request_id, saves, deletion)

    def _delete(self, db: sqlite3.Connection, game_id: str, saves: int) -> None:
        if not self.reader.has_game(game_id):
            raise NoSuchGame(gettext("There is no such game."))
        update = "UPDATE games SET rematch_of = NULL, saved = ? WHERE rematch_of = ?"
        db.execute(update, (saves, game_id))
        delete_game(db, game_id)
        forget_unseated_players(db)

    def _empty(self, session: Session, request_id: str | None, deletion: Deletion | None) -> None:
        """Copies an empty database over this one, in one transaction.

        Deleting row by row would take many seconds, and as much free room as the games fill.
        """
        with closing(in_memory()) as empty:
            with self.database.transaction(UNREADABLE) as db:
                saves = station_rows.read_rows(db).saves + 1
                query = "SELECT id, saved FROM receipts ORDER BY saved DESC LIMIT ?"
                receipts = db.execute(query, (MAX_RECEIPTS,)).fetchall()
            empty.executemany("INSERT INTO receipts VALUES (?, ?)", receipts)
            write_rows(empty, saves=saves, identity=uuid.uuid4().hex)
            _finish(empty, session, request_id, saves, deletion)
            with translating(gettext("That could not be deleted")):
                empty.backup(db, progress=_refuse_to_wait)

    def forget_deletions(self, finished: list[Deletion]) -> None:
        self._has_log = True
        with self.database.transaction(NOT_SAVED) as db:
            pending = station_rows.read_rows(db).deletions
            station_rows.write_deletions(db, [each for each in pending if each not in finished])

    def checkpoint(self) -> bool:
        """Moves the write-ahead log into the main file, so that losing the log loses nothing.

        It never waits for a reader, and returns whether the log is now empty.
        """
        if self._has_log:
            try:
                with translating(gettext("The write-ahead log could not be emptied")):
                    (db := self.database.connection).execute("PRAGMA busy_timeout = 0")
                    try:
                        (is_busy, *_) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                    finally:
                        db.execute("PRAGMA busy_timeout = 5000")
                self._has_log = bool(is_busy)
            except StoreError as error:
                _log.debug("%s", error)
        return not self._has_log


def _refuse_to_wait(status: int, remaining: int, total: int) -> None:
    """Python would otherwise retry a locked database for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise StoreError(
            gettext("That could not be deleted: another program is using the saved games.")
        )


def count_save(db: sqlite3.Connection) -> int:
    statement = (
        "INSERT INTO station VALUES ('saves', 1) ON CONFLICT DO UPDATE SET value = value + 1"
    )
    return int(db.execute(f"{statement} RETURNING value").fetchall()[0][0])


def _finish(
    db: sqlite3.Connection,
    session: Session,
    request_id: str | None,
    saves: int,
    deletion: Deletion | None,
) -> None:
    station_rows.write_session(db, session)
    if deletion:
        station_rows.write_deletions(db, [*station_rows.read_rows(db).deletions, deletion])
    if request_id is not None:
        db.execute("INSERT INTO receipts VALUES (?, ?)", (request_id, saves))
    if saves % _PRUNE_EVERY_SAVES == 0:
        oldest = "SELECT id FROM receipts ORDER BY saved DESC LIMIT -1 OFFSET ?"
        db.execute(f"DELETE FROM receipts WHERE id IN ({oldest})", (MAX_RECEIPTS,))


def _put_away(db: sqlite3.Connection, session: Session, saves: int) -> None:
    """Stores the state of the game that is leaving the table."""
    state = session.game_state
    has_any = state.is_kept_off_the_table and state.dump() != type(state)().dump()
    db.execute(
        "UPDATE games SET state = :state, saved = :saves WHERE id = :game AND state IS NOT :state",
        {
            "state": json.dumps(state.dump()) if has_any else None,
            "saves": saves,
            "game": session.game_id,
        },
    )


def _add_game(db: sqlite3.Connection, game: HostedGame, started: str | None, position: int) -> bool:
    """Returns whether it is new."""
    about = game.id, game.kind, game.rules_version, json.dumps(game.opening), game.rematch_of
    added = db.execute(
        "INSERT OR IGNORE INTO games (id, kind, rules_version, opening, rematch_of, started,"
        " position) VALUES (?, ?, ?, ?, (SELECT id FROM games WHERE id = ?), ?, ?)",
        (*about, started, position),
    )
    return added.rowcount > 0


def _write_game(
    db: sqlite3.Connection,
    game: HostedGame,
    commands: Sequence[StoredCommand],
    saves: int,
    now: datetime,
) -> None:
    if _add_game(db, game, date_text(now), _next_position(db, now)) or commands:
        db.executemany(ADD_COMMAND, [(game.id, *row) for row in commands])
        checksums.extend(db, game.id, game.length - len(commands) + 1)
        write_summary(db, game, saves)
        _write_progress(db, game, date_text(now), _next_position(db, now))


def _next_position(db: sqlite3.Connection, now: datetime) -> int:
    query = "SELECT (SELECT max(position) FROM games), (SELECT max(win_position) FROM games)"
    return position_after(max(each or 0 for each in db.execute(query).fetchone()), now)


def adopt(db: sqlite3.Connection, restored: RestoredGame, saves: int) -> None:
    """Adds a game from elsewhere, or the moves that it has had since this copy of it."""
    game = restored.game
    if not _add_game(db, game, restored.stored.started, restored.position):
        db.execute("UPDATE games SET state = NULL WHERE id = ?", (game.id,))
    db.executemany(ADD_COMMAND, [(game.id, *row) for row in restored.stored.commands])
    checksums.extend(db, game.id, 1)
    write_summary(db, game, saves)
    _write_progress(db, game, restored.stored.ended, restored.win_position)


def _write_progress(
    db: sqlite3.Connection, game: HostedGame, now: str | None, position: int
) -> None:
    """The opening changes when someone joins, because it holds the badges and the guests."""
    db.execute(
        "UPDATE games SET opening = ?, ended = iif(?, coalesce(ended, ?), NULL),"
        " win_position = iif(?, coalesce(win_position, ?), NULL) WHERE id = ?",
        (json.dumps(game.opening), game.is_over, now, game.is_over, position, game.id),
    )


def write_summary(db: sqlite3.Connection, game: HostedGame, saves: int) -> None:
    """Records how the game stands, so that the history need never replay it."""
    statistics = game.statistics()
    db.execute(
        "UPDATE games SET virtual = ?, length = ?, has_secrets = ?, counts = ?, rare = ?,"
        " saved = ? WHERE id = ?",
        (
            game.is_virtual,
            game.length,
            game.has_secrets,
            json.dumps(statistics.counts, separators=(",", ":")),
            _RARE_THROWS.dump_json(statistics.rare).decode(),
            saves,
            game.id,
        ),
    )
    db.execute("DELETE FROM seats WHERE game = ?", (game.id,))
    for seat, ((name, *result), role) in enumerate(zip(game.standing, game.roles, strict=True)):
        record = statistics.records.get(seat)
        figures = record and json.dumps(record, separators=(",", ":"))
        if not db.execute("SELECT 1 FROM players WHERE name = ?", (name,)).fetchall():
            db.execute("INSERT INTO players (name) VALUES (?)", (name,))
        db.execute(
            "INSERT INTO seats SELECT ?, ?, id, ?, ?, ?, ?, ? FROM players WHERE name = ?",
            (game.id, seat, *result, figures, role, name),
        )


def delete_game(db: sqlite3.Connection, game_id: str) -> None:
    for table, key in (("commands", "game"), ("seats", "game"), ("games", "id")):
        db.execute(f"DELETE FROM {table} WHERE {key} = ?", (game_id,))


def forget_unseated_players(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM players WHERE id NOT IN (SELECT player FROM seats)")
    names = db.execute("SELECT CAST(name AS TEXT) FROM players")
    station_rows.keep_on_roster(db, [name for (name,) in names])
