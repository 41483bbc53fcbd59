"""Keeps small files so that a power cut leaves the old one or the new, and damage stops nothing."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from errno import EDQUOT, ENOSPC
from pathlib import Path
from typing import TypeVar

from pigstation.languages.text import gettext, joined
from pigstation.station.errors import DiskFull, StoreError

_Kept = TypeVar("_Kept")
NOT_SAVED = gettext("That could not be saved")


@contextmanager
def reporting(failure: str = NOT_SAVED) -> Iterator[None]:
    """Turns an `OSError` into a `StoreError` that begins with `failure`."""
    try:
        yield
    except OSError as error:
        if error.errno in (ENOSPC, EDQUOT):
            raise DiskFull(gettext("{failure}: the disk is full.", failure=failure)) from error
        raise StoreError(
            gettext("{failure}: {cause}.", failure=failure, cause=error.strerror or error)
        ) from error


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    with staged_write(path, data, private=private):
        pass


@contextmanager
def staged_write(path: Path, data: bytes, *, private: bool = False) -> Iterator[None]:
    """Writes beside `path` now, and replaces it only if the block ends without an error."""
    with replacing(path, private=private) as unfinished:
        unfinished.write_bytes(data)
        yield


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yields a file that takes the place of `path` if the block ends without an error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        unfinished.touch(0o600 if private else 0o666)
        yield unfinished
        move_into_place(unfinished, path)
    finally:
        unfinished.unlink(missing_ok=True)


def move_into_place(finished: Path, path: Path) -> None:
    with finished.open("r+b") as file:
        os.fsync(file.fileno())
    finished.replace(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def remove(path: Path) -> None:
    """Removes a file or a folder, if it is there."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def spare_name(path: Path) -> Path:
    number = 1
    while (aside := path.with_name(f"{path.name}.damaged-{number}")).exists():
        number += 1
    return aside


def set_aside(path: Path) -> str:
    """Moves a damaged file out of the way without losing it, and says so."""
    try:
        return gettext(
            "{file} was damaged, and is now {new_name}.",
            file=path.name,
            new_name=path.rename(spare_name(path)).name,
        )
    except OSError as error:
        return gettext(
            "{file} is damaged, and cannot be moved: {cause}.", file=path.name, cause=error.strerror
        )


def read_kept(
    path: Path, parse: Callable[[bytes], _Kept], warn: Callable[[str], None], advice: str
) -> _Kept | None:
    """None if the file is missing or damaged. `advice` says what its loss means."""
    try:
        return parse(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValueError):
        warn(joined(set_aside(path), advice))
        return None


class Scratch:
    """Room for large passing files, such as uploads. Any thread may use it.

    A Pi may keep its temporary folder in memory, so the data folder has one too.
    """

    def __init__(self, data_dir: Path) -> None:
        self._own = data_dir / "tmp"
        shutil.rmtree(self._own, ignore_errors=True)

    def folder(self) -> Path:
        """Whichever of the two has more room."""
        with suppress(OSError):
            system = Path(tempfile.gettempdir())
            if shutil.disk_usage(system).free > shutil.disk_usage(self._own.parent).free + 10**7:
                return system
        self._own.mkdir(exist_ok=True)
        return self._own

    @contextmanager
    def file(self) -> Iterator[Path]:
        """A path that is free, in a folder that is removed afterwards."""
        with tempfile.TemporaryDirectory(dir=self.folder()) as folder:
            yield Path(folder, "file")
