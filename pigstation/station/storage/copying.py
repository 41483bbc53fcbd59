"""Copies games from one database to another, writing only those that differ."""

import sqlite3
import threading

from pigstation.languages.text import gettext
from pigstation.station.errors import StoreError
from pigstation.station.storage import checksums
from pigstation.station.storage.database import Database
from pigstation.station.storage.reader import UNREADABLE
from pigstation.station.storage.store import delete_game, forget_unseated_players

NO_BACKUP = gettext("No backup could be made")
_FEW_GAMES = 20
_ROWS_OF_A_GAME = {
    "games": "id = ?",
    "players": "id IN (SELECT player FROM seats WHERE game = ?)",
    "seats": "game = ?",
    "commands": "game = ?",
}


class Interrupted(StoreError):
    """The copy was called off, and its target is as it was."""


def copy_games(
    source: Database, target: Database, *, with_secrets: bool, stop: threading.Event | None = None
) -> None:
    """Makes `target` hold what `source` held at one moment, in one transaction.

    Most games are read in a snapshot of their own, because a long snapshot would keep the
    station's write-ahead log from being emptied. The last few share the final snapshot.
    """
    wanted = f"SELECT id, saved FROM games WHERE {int(with_secrets)} OR NOT has_secrets"
    with target.transaction(NO_BACKUP) as copy:
        while True:
            with source.transaction(UNREADABLE) as original:
                theirs = dict(original.execute(f"{wanted} ORDER BY number").fetchall())
                ours = dict(copy.execute("SELECT id, saved FROM games").fetchall())
                for game in (gone := ours.keys() - theirs.keys()):
                    delete_game(copy, game)
                if gone:
                    forget_unseated_players(copy)
                changed = [game for game, saved in theirs.items() if ours.get(game) != saved]
                if len(changed) <= _FEW_GAMES:
                    for game in changed:
                        _copy_game(original, copy, game)
                    _copy_rows(original, copy, "station", "1")
                    query = "SELECT coalesce(max(saved), -1) FROM receipts"
                    (newest,) = copy.execute(query).fetchone()
                    _copy_rows(original, copy, "receipts", "saved > ?", newest)
                    (oldest,) = original.execute("SELECT min(saved) FROM receipts").fetchone()
                    copy.execute("DELETE FROM receipts WHERE saved < ?", (oldest,))
                    return
            for game in changed:
                if stop and stop.is_set():
                    raise Interrupted(gettext("No backup could be made: it was interrupted."))
                with source.transaction(UNREADABLE) as original:
                    _copy_game(original, copy, game)


def _copy_game(original: sqlite3.Connection, copy: sqlite3.Connection, game: str) -> None:
    is_there = copy.execute("SELECT 1 FROM games WHERE id = ?", (game,)).fetchall()
    if is_there and checksums.damaged(original, game):
        return  # The next start repairs it from this copy.
    delete_game(copy, game)
    for table, condition in _ROWS_OF_A_GAME.items():
        _copy_rows(original, copy, table, condition, game)


def _copy_rows(
    original: sqlite3.Connection,
    copy: sqlite3.Connection,
    table: str,
    condition: str,
    *values: object,
) -> None:
    if rows := original.execute(f"SELECT * FROM {table} WHERE {condition}", values).fetchall():
        copy.executemany(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
