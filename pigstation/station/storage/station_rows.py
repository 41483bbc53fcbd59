"""The `station` table: the part of the session that outlives a restart, and some bookkeeping."""

import json
import sqlite3
from dataclasses import asdict

from pydantic import BaseModel, TypeAdapter

from pigstation.languages.text import gettext
from pigstation.station.errors import Damaged
from pigstation.station.state.game import Json
from pigstation.station.state.roster import Roster
from pigstation.station.state.session import Options, Session

_OPTIONS, _ROSTER = TypeAdapter(Options), TypeAdapter(Roster)


class Deletion(BaseModel, frozen=True):
    """Games that are gone from the database, while their photos and backups may not be yet."""

    game: str | None = None
    """None for every game."""
    photos: tuple[str, ...] = ()
    """The photos that the game's moves named."""
    kept_photos: tuple[str, ...] = ()
    """Those that another version of the same game still names."""
    last_photo: int = 0
    """Any photo with a higher number was taken afterwards."""


class StationRows(BaseModel):
    """Each field is one row. So is each of the `Options`."""

    revision: int = 0
    game: str | None = None
    game_state: Json = {}
    evening: str | None = None
    evening_key: str = ""
    paused: bool = False
    boot: str | None = None
    waiting: bool = False
    options: Options = Options()
    roster: Roster = Roster()

    saves: int = 0
    """Grows with every save, so that a backup can be seen to be ahead of the database."""
    identity: str = ""
    """Changes when the file is built again, after which a backup cannot just be added to."""
    deletions: list[Deletion] = []

    @property
    def progress(self) -> tuple[int, int]:
        """Format 1 counted only revisions."""
        return self.saves, self.revision


def read_rows(db: sqlite3.Connection) -> StationRows:
    rows = db.execute("SELECT key, value FROM station").fetchall()
    try:
        values = {key: json.loads(value) for key, value in rows}
        return StationRows.model_validate(values | {"options": _OPTIONS.validate_python(values)})
    except (ValueError, TypeError) as error:
        raise Damaged(gettext("The saved games cannot be read.")) from error


def write_rows(db: sqlite3.Connection, **values: object) -> None:
    rows = [(key, json.dumps(value)) for key, value in values.items()]
    db.executemany(
        "INSERT INTO station VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET value = excluded.value WHERE value != excluded.value",
        rows,
    )


def write_session(db: sqlite3.Connection, session: Session) -> None:
    write_rows(
        db,
        revision=session.revision,
        game=session.game_id,
        game_state=session.game_state.dump(),
        evening=session.evening and session.evening.id,
        evening_key=session.evening_key,
        paused=session.paused,
        boot=session.boot,
        waiting=session.waiting,
        roster=_ROSTER.dump_python(session.roster),
        **asdict(session.options),
    )


def keep_on_roster(db: sqlite3.Connection, names: list[str]) -> None:
    """Drops each person who has none of these names."""
    if (kept := (roster := read_rows(db).roster).keeping(names)) is not roster:
        write_rows(db, roster=_ROSTER.dump_python(kept))


def take_off_table(db: sqlite3.Connection, game_id: str) -> None:
    """For a copy of the database that does not hold this game."""
    if read_rows(db).game == game_id:
        clear_table(db)


def clear_table(db: sqlite3.Connection) -> None:
    """It keeps only the rows that are about no one game, so it suits a backup of any format."""
    kept = ["revision", "boot", "roster", "saves", "identity", "deletions", *asdict(Options())]
    db.execute(
        "DELETE FROM station WHERE key NOT IN (SELECT value FROM json_each(?))", (json.dumps(kept),)
    )


def write_deletions(db: sqlite3.Connection, deletions: list[Deletion]) -> None:
    write_rows(db, deletions=[each.model_dump() for each in deletions])
