"""Keeps the HTTPS port the same from one start to the next, so that a phone finds it again."""

import socket
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from pigstation.station.files import write_whole
from pigstation.station.system.addresses import listen

_FILE = TypeAdapter(dict[int, int])
"""The port in the settings, and the one that was used in its place."""


def listen_for_phones(data_dir: Path, host: str, wanted: int) -> socket.socket:
    """If the wanted port is taken, any will do, because the page gives phones the address."""
    path, substitutes = data_dir / "https_port.json", {}
    with suppress(OSError, ValueError):
        substitutes = _FILE.validate_json(path.read_bytes())
    listener = _first_free(host, substitutes.get(wanted, wanted), wanted)
    if (used := {wanted: listener.getsockname()[1]}) != substitutes:
        with suppress(OSError):  # A full disk must not stop the station.
            write_whole(path, _FILE.dump_json(used))
    return listener


def _first_free(host: str, *ports: int) -> socket.socket:
    for port in ports:
        with suppress(OSError):
            return listen(host, port)
    return listen(host, 0)
