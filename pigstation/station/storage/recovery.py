"""Opens the database at start-up, whatever state it or the disk is in."""

import filecmp
import shutil
import uuid
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from pigstation.languages.text import gettext, joined
from pigstation.station.errors import Damaged, DiskFull, StoreError
from pigstation.station.files import move_into_place, remove, replacing, spare_name
from pigstation.station.state.game import Kinds
from pigstation.station.state.session import Session
from pigstation.station.state.warnings import Warn
from pigstation.station.storage import migration
from pigstation.station.storage.backups import backups_of, remove_database
from pigstation.station.storage.database import FORMAT, Database, Mode
from pigstation.station.storage.reader import UNREADABLE, GameReader
from pigstation.station.storage.repair import resume_repaired
from pigstation.station.storage.reserve import Reserve
from pigstation.station.storage.station_rows import write_rows, write_session
from pigstation.station.storage.store import Store, adopt

_CHANGES_LOST = 100_000
"""More than can have been shown since the last backup, so that the revision still grows."""
_SHARING_BYTES = 32 * 1024
"""SQLite needs a file of this size to share a database between threads."""
_OUTCOMES = {
    (True, True): gettext(
        "They were restored from the last backup and what could still be read, so check the score."
    ),
    (True, False): gettext("They were restored from the last backup, so check the score."),
    (False, True): gettext("They were restored from what could still be read, so check the score."),
    (False, False): gettext("Nothing could be restored."),
}


def open_store(
    path: Path, kinds: Kinds, warn: Warn, working: Callable[[], None] = lambda: None
) -> tuple[Store, Session]:
    """Raises `StoreError` only for what a person must put right, such as a newer format."""
    store = Store(path, kinds)
    try:
        return store, _open(store, kinds, warn, working)
    except BaseException:
        store.close()
        raise


def _open(store: Store, kinds: Kinds, warn: Warn, working: Callable[[], None]) -> Session:
    path = store.database.path
    try:
        session, names = _whole_session(store, kinds, warn, working), store.reader.member_names()
        # An older format has no roster, and one that was recovered may not match the games.
        session.roster = session.roster.keeping(names).with_names(names)
        return session
    except DiskFull:
        warn(
            gettext(
                "The disk is full. Nothing can be scored until you delete games or other files."
            )
        )
    except OSError as error:
        raise StoreError(
            gettext(
                "{path} is damaged, and cannot be restored: {cause}.",
                path=path,
                cause=error.strerror,
            )
        ) from error
    store.close()
    if _is_empty(path):
        return Session()
    with closing(GameReader(Database(path, Mode.READ_ALONE), kinds)) as reader:
        reader.check()
        if reader.format < FORMAT:
            raise StoreError(
                gettext("Free some of the disk, so that {path} can be converted.", path=path)
            )
        session = reader.session()
    Reserve(path.parent).release(_SHARING_BYTES)
    return session


def _is_empty(path: Path) -> bool:
    return not path.exists() or not path.stat().st_size


def _whole_session(store: Store, kinds: Kinds, warn: Warn, working: Callable[[], None]) -> Session:
    """Builds the database again if it is damaged, or is behind its backup."""
    path = store.database.path

    def resume() -> Session:
        migration.upgrade(store)
        migration.summarise(store, working)
        return resume_repaired(store, warn)

    try:
        if _is_empty(path) and backups_of(path):
            path.touch()
            raise Damaged
        store.reader.check()
        progress = store.reader.station_rows().progress
        if any(_progress_of(backup, progress) for backup in backups_of(path)[:1]):
            store.close()
            _rebuild(path, kinds)
            warn(
                gettext(
                    "The latest moves were missing from the saved games. They were recovered from "
                    "the last backup, so check the score."
                )
            )
        return resume()
    except Damaged:
        store.close()
        aside = _copy_aside(path)
        outcome = _rebuild(path, kinds)
        warn(
            joined(
                gettext(
                    "The saved games were damaged, and that file is now {new_name}.",
                    new_name=aside.name,
                ),
                outcome,
            )
        )
        return resume()


def _copy_aside(path: Path) -> Path:
    """If the start then fails, as on a full disk, the next one finds this copy and keeps it."""
    logs = ["-wal"] * Path(f"{path}-wal").exists()
    for copy in path.parent.glob(f"{path.name}.damaged-*[0-9]"):
        with suppress(FileNotFoundError):
            if all(filecmp.cmp(f"{path}{x}", f"{copy}{x}", shallow=False) for x in ("", *logs)):
                return copy
    aside = spare_name(path)
    with ExitStack() as copies:
        for suffix in ("", *logs):
            unfinished = copies.enter_context(replacing(Path(f"{aside}{suffix}")))
            shutil.copyfile(f"{path}{suffix}", unfinished)
    return aside


def _progress_of(backup: Path, beyond: tuple[int, int] = (-1, -1)) -> tuple[int, int] | None:
    """None unless the backup is sound, and further on than `beyond`."""
    with suppress(StoreError), closing(GameReader(Database(backup, Mode.READ), {})) as reader:
        if (progress := reader.station_rows().progress) > beyond:
            reader.check()
            return progress
    return None


def _rebuild(path: Path, kinds: Kinds) -> str:
    """Builds the new file beside the old one, so that a power cut now loses nothing.

    Returns what it was built from, in words.
    """
    rebuilt = path.with_name(f"{path.name}.rebuilding")
    has_backup = _start_from_backup(rebuilt, backups_of(path), kinds)
    with ExitStack() as stack:
        store, remains = stack.enter_context(closing(Store(rebuilt, kinds))), None
        with suppress(StoreError):
            remains = stack.enter_context(migration.in_current_format(path))
        old = stack.enter_context(closing(GameReader(Database(remains or path, Mode.READ), kinds)))
        kept = store.reader.station_rows()
        saves = kept.saves + _CHANGES_LOST
        salvaged = _salvage(old, store, saves)
        session = _latest_session(old, store.reader, salvaged)
        session.revision = max(session.revision, kept.revision) + _CHANGES_LOST
        with store.database.transaction(UNREADABLE) as db:
            write_session(db, session)
            write_rows(db, saves=saves, identity=uuid.uuid4().hex)
    for suffix in ("-wal", "-shm"):
        remove(path.with_name(path.name + suffix))
    move_into_place(rebuilt, path)
    return _OUTCOMES[has_backup, bool(salvaged)]


def _start_from_backup(rebuilt: Path, backups: list[Path], kinds: Kinds) -> bool:
    """The copy from before an upgrade can be further on than any backup that was made earlier."""
    sound = {each: progress for each in backups if (progress := _progress_of(each))}
    for backup in sorted(sound, key=sound.__getitem__, reverse=True):
        remove_database(rebuilt)
        shutil.copyfile(backup, rebuilt)
        with suppress(Damaged), closing(Store(rebuilt, kinds)) as store:
            migration.upgrade(store, back_up=False)
            store.reader.session()
            return True
    remove_database(rebuilt)
    return False


def _salvage(old: GameReader, store: Store, saves: int) -> list[str]:
    """Copies across each game that is whole, and further on than in the backup."""
    salvaged, games = [], []
    with suppress(StoreError):
        games = old.games()
    with store.database.transaction(UNREADABLE) as db:
        for each in games:
            try:
                ours, theirs = store.reader.moves_of(each.id), old.moves_of(each.id) or []
                if ours is not None and (ours == theirs or theirs[: len(ours)] != ours):
                    continue
                game = old.to_restore(each)
            except StoreError:
                continue
            adopt(db, game, saves)
            salvaged.append(each.id)
    return salvaged


def _latest_session(old: GameReader, rebuilt: GameReader, salvaged: list[str]) -> Session:
    session = rebuilt.session()
    with suppress(StoreError):
        theirs = old.session()
        if theirs.game and old.station_rows().progress >= rebuilt.station_rows().progress:
            theirs.game = rebuilt.load_game(theirs.game.id)
            theirs.evening = theirs.evening and rebuilt.load_game(theirs.evening.id)
            return theirs
    if salvaged:
        session.resume(rebuilt.load_game(salvaged[-1]))
    return session
