"""A connection to one SQLite file, and what can go wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import Enum, auto
from pathlib import Path

from pigstation.languages.text import gettext
from pigstation.station.errors import Damaged, DiskFull, StoreError

DATABASE = "pigstation.sqlite3"
FORMAT = 4
_LAST_BELIEVABLE_FORMAT = 999

# An error with no code is text that is not UTF-8.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, None)
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)


class Mode(Enum):
    """What a connection is for."""

    WRITE = auto()
    READ = auto()
    READ_ALONE = auto()
    """Sharing a database takes a scratch file. This needs none, so it works on a full disk."""
    COPY = auto()
    """Writes a backup, which is whole in its one file."""


_PRAGMAS = {
    Mode.WRITE: ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"),
    Mode.READ: ("query_only = ON",),
    Mode.READ_ALONE: ("query_only = ON",),
    Mode.COPY: ("journal_mode = DELETE", "synchronous = FULL"),
}


def upgrade_script(old_format: int, new_format: int = FORMAT) -> str:
    """It leaves its transaction open. Format 0 is an empty file."""
    folder, formats = Path(__file__).with_name("schema"), range(old_format + 1, new_format + 1)
    steps = "".join((folder / f"{number}.sql").read_text() for number in formats)
    return f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {new_format};"


def in_memory(stored_format: int = FORMAT) -> sqlite3.Connection:
    """A database with no games."""
    connection = sqlite3.connect(":memory:", isolation_level=None)
    connection.executescript(f"{upgrade_script(0, stored_format)} COMMIT")
    return connection


def _shape(connection: sqlite3.Connection) -> set[tuple[object, ...]]:
    return {
        row
        for about in ("table_info", "foreign_key_list")
        for row in connection.execute(
            f"SELECT t.name, p.* FROM sqlite_master t, pragma_{about}(t.name) p"
        )
    }


@contextmanager
def translating(failure: str) -> Iterator[None]:
    """Turns SQLite's errors into a `StoreError` that begins with `failure`."""
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes.
        raise Damaged(gettext("{failure}: the file is damaged.", failure=failure)) from error
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", None)
        if code in _NO_ROOM:
            raise DiskFull(gettext("{failure}: the disk is full.", failure=failure)) from error
        is_damage = (code and code & 0xFF) in _DAMAGE
        raise (Damaged if is_damage else StoreError)(
            gettext("{failure}: {cause}.", failure=failure, cause=error)
        ) from error


class Database:
    """Connects at its first use, and tries again until that works. For one thread at a time."""

    def __init__(self, path: Path, mode: Mode) -> None:
        self.path, self._mode = path, mode
        self._writes = mode in (Mode.WRITE, Mode.COPY)
        self._connection: sqlite3.Connection | None = None

    @property
    def connection(self) -> sqlite3.Connection:
        if not self._connection:
            address = f"{self.path.absolute().as_uri()}?mode={'rwc' if self._writes else 'rw'}"
            connection = sqlite3.connect(
                address, uri=True, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare(connection)
            except BaseException:
                connection.close()
                raise
            self._connection = connection
        return self._connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        if self._mode is Mode.READ_ALONE:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        if not 0 <= found <= _LAST_BELIEVABLE_FORMAT:
            raise Damaged(gettext("{file} is damaged.", file=self.path.name))
        if found > FORMAT:
            raise StoreError(
                gettext(
                    "{path} was written by a newer Pigstation. Upgrade to open it.", path=self.path
                )
            )
        for pragma in (*_PRAGMAS[self._mode], "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")
        if found == 0 and self._writes:
            connection.executescript(f"{upgrade_script(0)} COMMIT")

    @property
    def format(self) -> int:
        return int(self.connection.execute("PRAGMA user_version").fetchone()[0])

    def is_sound(self) -> bool:
        """SQLite's own check passes a table whose name or columns have been garbled."""
        try:
            with closing(in_memory(self.format or FORMAT)) as fresh:
                if not _shape(fresh) <= _shape(self.connection):
                    return False
            return bool(self.connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
                return False  # The header or the list of tables makes no sense.
            raise

    @contextmanager
    def transaction(self, failure: str) -> Iterator[sqlite3.Connection]:
        """All that is read within it is one snapshot. One within another joins it."""
        with translating(failure):
            if (connection := self.connection).in_transaction:
                yield connection
                return
            with connection:
                connection.execute("BEGIN")
                yield connection

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
