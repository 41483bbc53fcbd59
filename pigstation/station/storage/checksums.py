"""Notices a stored move that has changed. SQLite checks how a file is built, not what it says.

A game's checksum grows with each command, so saving a move never blesses an earlier, damaged one.
"""

import sqlite3
import zlib

_ROW = " || char(31) || ".join(
    ("number", "type", "arguments", "seat", "turn", "source", "coalesce(evidence, '')", "outcome")
)
_TEXT = (
    "(SELECT CAST(coalesce(group_concat(line, ''), '') AS BLOB) FROM"
    f" (SELECT {_ROW} AS line FROM commands WHERE game = games.id AND number >= :first"
    " ORDER BY number))"
)


def extend(db: sqlite3.Connection, game_id: str, first: int) -> None:
    """Adds the commands from that number on. From the first, it starts afresh."""
    query = f"SELECT iif(:first = 1, 0, checksum), {_TEXT} FROM games WHERE id = :game"
    so_far, text = db.execute(query, {"game": game_id, "first": first}).fetchone()
    if isinstance(so_far, int):
        update = "UPDATE games SET checksum = ? WHERE id = ?"
        db.execute(update, (zlib.crc32(text, so_far), game_id))


def damaged(db: sqlite3.Connection, game_id: str | None = None) -> list[str]:
    """The games whose moves are not as they were saved. With an id, only that one is checked."""
    which = "checksum IS NOT NULL" + (" AND id = :game" if game_id else "")
    rows = db.execute(
        f"SELECT id, checksum, {_TEXT} FROM games WHERE {which}", {"game": game_id, "first": 1}
    )
    return [game for game, checksum, text in rows if checksum != zlib.crc32(text)]
