"""Serves the app with waitress, in the process that owns the camera and the pins."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import TcpWSGIServer, create_server

from pigstation.web.events import MOST_STREAMS

_SPARE_THREADS = 8
_MOST_BUFFERED_BYTES = 16 * 2**20
"""Waitress takes in a whole request before the app can refuse it."""


def listen(host: str, port: int) -> socket.socket:
    """Raises `OSError` if the address cannot be had."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family)


@contextmanager
def serving(app: Flask, listener: socket.socket) -> Iterator[None]:
    channels: dict[int, socket.socket] = {}
    server = create_server(
        app,
        map=channels,
        sockets=[listener],
        threads=MOST_STREAMS + _SPARE_THREADS,
        connection_limit=500,
        max_request_body_size=_MOST_BUFFERED_BYTES,
    )
    assert isinstance(server, TcpWSGIServer)
    thread = threading.Thread(target=server.run, name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.task_dispatcher.set_thread_count(0)
        wake: Any = server.trigger  # Its stubs call it an int.
        wake.pull_trigger(lambda: wasyncore.close_all(channels))
        thread.join(2)
