"""Opens the database at start-up, whatever state it or the disk is in."""

import filecmp
import shutil
import uuid
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from pigstation.station.errors import Damaged, DiskFull, StoreError
from pigstation.station.files import move_into_place, remove, replacing, spare_name
from pigstation.station.state.change import RestoredGame
from pigstation.station.state.game import Kinds
from pigstation.station.state.session import Session
from pigstation.station.state.warnings import Warn
from pigstation.station.storage import migration
from pigstation.station.storage.backups import backups_of, remove_database
from pigstation.station.storage.database import FORMAT, Database, Mode
from pigstation.station.storage.reader import UNREADABLE, GameReader
from pigstation.station.storage.reserve import Reserve
from pigstation.station.storage.station_rows import write_rows, write_session
from pigstation.station.storage.store import Store, adopt

_CHANGES_LOST = 100_000
"""More than can have been shown since the last backup, so that the revision still grows."""
_SHARING_BYTES = 32 * 1024
"""SQLite needs a file of this size to share a database between threads."""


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
        if message := _repair_if_needed(store, kinds):
            warn(message)
        migration.upgrade(store)
        migration.summarise(store, working)
        session, names = store.reader.session(), store.reader.member_names()
        # An older format has no roster, and one that was recovered may not match the games.
        session.roster = session.roster.keeping(names).with_names(names)
        return session
    except DiskFull:
        warn("The disk is full. Nothing can be scored until you delete games or other files.")
    except OSError as error:
        raise StoreError(f"{path} is damaged, and cannot be restored: {error.strerror}.") from error
    store.close()
    if _is_empty(path):
        return Session()
    with closing(GameReader(Database(path, Mode.READ_ALONE), kinds)) as reader:
        reader.check()
        if reader.format < FORMAT:
            raise StoreError(f"Free some of the disk, so that {path} can be converted.")
        session = reader.session()
    Reserve(path.parent).release(_SHARING_BYTES)
    return session


def _is_empty(path: Path) -> bool:
    return not path.exists() or not path.stat().st_size


def _repair_if_needed(store: Store, kinds: Kinds) -> str | None:
    """Returns what to tell the owner, if the database had to be built again."""
    path = store.database.path
    try:
        if _is_empty(path) and backups_of(path):
            path.touch()
            raise Damaged
        store.reader.check()
        store.reader.session()
        progress = store.reader.station_rows().progress
    except Damaged:
        store.close()
        aside = _copy_aside(path)
        sources = " and ".join(_rebuild(path, kinds))
        outcome = f"They were restored from {sources}, so check the score."
        return (
            f"The saved games were damaged, and that file is now {aside.name}. "
            f"{outcome if sources else 'Nothing could be restored.'}"
        )
    if not any(_is_ahead(backup, progress, kinds) for backup in backups_of(path)[:1]):
        return None
    store.close()
    _rebuild(path, kinds)
    return (
        "The latest moves were missing from the saved games. "
        "They were recovered from the last backup, so check the score."
    )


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


def _is_ahead(backup: Path, progress: tuple[int, int], kinds: Kinds) -> bool:
    with suppress(StoreError), closing(GameReader(Database(backup, Mode.READ), kinds)) as reader:
        if reader.station_rows().progress > progress:
            reader.check()
            return True
    return False


def _rebuild(path: Path, kinds: Kinds) -> list[str]:
    """Builds the new file beside the old one, so that a power cut now loses nothing.

    Returns what it was built from, in words.
    """
    rebuilt, sources = path.with_name(f"{path.name}.rebuilding"), []
    remove_database(rebuilt)
    sound = {each: at for each in backups_of(path) if (at := _progress_if_whole(each, kinds))}
    if sound:
        shutil.copyfile(max(sound, key=sound.__getitem__), rebuilt)
        sources.append("the last backup")
    with (
        closing(Store(rebuilt, kinds)) as store,
        closing(GameReader(Database(path, Mode.READ), kinds)) as old,
    ):
        migration.upgrade(store, back_up=False)
        kept = store.reader.station_rows()
        saves = kept.saves + _CHANGES_LOST
        if salvaged := _salvage(old, store, saves):
            sources.append("what could still be read")
        session = _latest_session(old, store.reader, salvaged)
        session.revision = max(session.revision, kept.revision) + _CHANGES_LOST
        with store.database.transaction(UNREADABLE) as db:
            write_session(db, session)
            write_rows(db, saves=saves, identity=uuid.uuid4().hex)
    for suffix in ("-wal", "-shm"):
        remove(path.with_name(path.name + suffix))
    move_into_place(rebuilt, path)
    return sources


def _progress_if_whole(backup: Path, kinds: Kinds) -> tuple[int, int] | None:
    """The copy from before an upgrade can be further on than any backup that was made earlier."""
    with suppress(Damaged), closing(GameReader(Database(backup, Mode.READ), kinds)) as reader:
        reader.check()
        reader.session()
        return reader.station_rows().progress
    return None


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
                stored = old.stored_game(each.id)
                game = old.replay(stored)
            except StoreError:
                continue
            adopt(db, RestoredGame(stored, game, each.position), saves)
            salvaged.append(each.id)
    return salvaged


def _latest_session(old: GameReader, rebuilt: GameReader, salvaged: list[str]) -> Session:
    session = rebuilt.session()
    with suppress(StoreError):
        theirs = old.session()
        if theirs.game and old.station_rows().progress >= rebuilt.station_rows().progress:
            theirs.game = rebuilt.load_game(theirs.game.id)
            return theirs
    if salvaged:
        session.put_on_table(rebuilt.load_game(salvaged[-1]))
    return session
