"""Writes a ZIP file as a stream, and reads one that anyone may have made."""

import io
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pigstation.languages.text import gettext
from pigstation.station.errors import BadUpload, DiskFull
from pigstation.station.storage.database import DATABASE

_PIECE = 2**18
_MAX_SMALL_FILE = 8 * 10**6
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


class _Pipe(io.RawIOBase):
    """Collects what is written, until it is taken."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._pieces.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


def zipped(database: Path, small_files: Iterable[tuple[str, Path | bytes]]) -> Iterator[bytes]:
    """The archive, in pieces. A small file that has been deleted meanwhile is left out."""
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with database.open("rb") as source, archive.open(DATABASE, "w", force_zip64=True) as entry:
            while piece := source.read(_PIECE):
                entry.write(piece)
                yield pipe.take()
        for name, content in small_files:
            with suppress(FileNotFoundError):
                data = content if isinstance(content, bytes) else content.read_bytes()
                archive.writestr(ZipInfo(name), data, ZIP_STORED)
            yield pipe.take()
    yield pipe.take()


def is_zipped(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"PK"


class Unzipper:
    """Gives the files that are asked for. No name in the archive is ever used as a path."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive, self.unreadable = archive, 0
        # Other methods can unpack a few bytes into more than the memory holds.
        usable = [x for x in archive.infolist() if x.compress_type in (ZIP_STORED, ZIP_DEFLATED)]
        # Safari unzips a download, and zipping it again puts everything inside one folder.
        names = [x.filename for x in usable if x.filename.rpartition("/")[2] == DATABASE]
        folder = min(names, key=len).removesuffix(DATABASE)
        self._entries = {x.filename.removeprefix(folder): x for x in usable}
        self.size = sum(each.file_size for each in archive.infolist())

    def names_in(self, folder: str) -> list[str]:
        return [x.removeprefix(f"{folder}/") for x in self._entries if x.startswith(f"{folder}/")]

    def read(self, name: str) -> bytes | None:
        """None if it is missing, damaged, or far larger than any of ours."""
        if not (entry := self._entries.get(name)):
            return None
        if entry.file_size <= _MAX_SMALL_FILE:
            with suppress(*_DAMAGE), self._archive.open(entry) as file:
                return file.read(entry.file_size + 1)
        self.unreadable += 1
        return None

    def unpack_database(self, path: Path) -> None:
        with (
            _refusing_damage(),
            self._archive.open(self._entries[DATABASE]) as source,
            path.open("wb") as file,
        ):
            shutil.copyfileobj(source, file, _PIECE)


@contextmanager
def unzipping(path: Path, room: int) -> Iterator[Unzipper]:
    """Refuses an archive that would unpack to more than `room` bytes, before it unpacks any."""
    with _refusing_damage():
        archive = ZipFile(path)
    with archive:
        with _refusing_damage():
            files = Unzipper(archive)
        if files.size > room:
            size, free = files.size // 10**6, room // 10**6
            raise DiskFull(
                gettext(
                    "The disk has no room for that backup. It unpacks to {size} MB, and {free} MB "
                    "are free.",
                    size=size,
                    free=free,
                )
            )
        yield files


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise BadUpload("not_a_backup", gettext("That is not a backup, or is damaged.")) from error
