"""Serves the app with cheroot, in the process that owns the camera and the pins.

Browsers only give a camera to a secure page, so one port has HTTPS. cheroot does the TLS itself.
Behind a proxy, every request would seem to come from a host.
"""

import json
import logging
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from cheroot import server, wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from pigstation.station.startup import Station

_log = logging.getLogger(__name__)
_MAX_CONNECTIONS, _THREADS_AT_ONCE = 500, 8
_IDLE_SECONDS = 20


class _Tls(BuiltinSSLAdapter):
    """Leaves the handshake to the first read, so that one silent caller holds up no others."""

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        secure = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return secure, {"wsgi.url_scheme": "https"}


class _HttpRequest(server.HTTPRequest):
    def simple_response(self, status: Any, msg: Any = "") -> None:
        """What cheroot refuses by itself is answered in the same JSON as the app's refusals."""
        code = "too_large" if status.startswith(("413", "414")) else "malformed"
        body = json.dumps({"error": code, "message": msg or status})
        head = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
        self.close_connection = True
        with suppress(OSError):
            self.conn.wfile.write(f"HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}".encode())


class _HttpConnection(server.HTTPConnection):
    RequestHandlerClass = _HttpRequest


class _Gateway(wsgi.Gateway_10):
    """cheroot would read all the rest of a refused upload into memory, before it answered."""

    def start_response(self, status: Any, headers: Any, exc_info: Any = None) -> Any:
        if self.req.chunked_read or self.req.rfile.remaining:
            self.req.close_connection = True
        return super().start_response(status, headers, exc_info)

    def respond(self) -> None:
        super().respond()
        # Many senders only look for the answer once they have sent everything.
        while not self.req.chunked_read and self.req.rfile.read(2**16):
            pass


class _Server(wsgi.Server):
    ConnectionClass = _HttpConnection
    max_request_header_size = 32 * 1024
    keep_alive_conn_limit = _MAX_CONNECTIONS
    expiration_interval = 0.2  # It is also how long stopping takes.

    def __init__(self, app: Flask, listener: socket.socket) -> None:
        super().__init__(
            listener.getsockname()[:2],
            app,
            numthreads=_THREADS_AT_ONCE,
            max=_MAX_CONNECTIONS,
            request_queue_size=128,
            timeout=_IDLE_SECONDS,
            shutdown_timeout=1,
        )
        self.gateway, self._listener = _Gateway, listener

    def bind(self, family: Any, type: Any, proto: int = 0) -> socket.socket:
        self.socket = self._listener
        return self._listener

    def process_conn(self, conn: Any) -> None:
        """A slow caller and a live page each keep a thread, so more are started as needed."""
        if self.requests.idle <= self.requests.qsize:
            self.requests.grow(_THREADS_AT_ONCE)
        super().process_conn(conn)

    def error_log(self, msg: str = "", level: int = 0, traceback: Any = False) -> None:
        """Every browser breaks off its first handshake to show its warning, so this is routine."""
        _log.debug("%s", msg, exc_info=traceback)


@contextmanager
def serving(
    station: Station, app: Flask, listener: socket.socket, certificate: Path | None = None
) -> Iterator[None]:
    """With a `certificate`, it serves HTTPS."""
    web = _Server(app, listener)
    if certificate:
        web.ssl_adapter = _Tls(str(certificate), str(certificate))
        app.config["HTTPS_PORT"] = listener.getsockname()[1]
    web.prepare()
    (thread := threading.Thread(target=web.serve, name="web", daemon=True)).start()
    try:
        yield
    finally:
        station.loop.publisher.close()  # cheroot waits for every stream to end.
        web.stop()
        thread.join(2)
        # cheroot's own list of its servers would keep each stopped station in memory for ever.
        vars(logging)["statistics"].clear()
