"""Keeps other websites from using the station through a player's browser."""

import ipaddress
from urllib.parse import urlsplit

from flask import Flask, Response, request

from pigstation.web.errors import Refused, refuse

_LOCAL_SUFFIXES = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localhost")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


def _is_local_name(host: str) -> bool:
    """A public name that leads here is someone else's site, rebound to this address."""
    try:
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
        if name and ("." not in name or name.endswith(_LOCAL_SUFFIXES)):
            return True
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def register(app: Flask) -> None:
    @app.before_request
    def refuse_foreigners() -> Refused | None:
        if not _is_local_name(request.host):
            return refuse(403, "foreign_host", "Open the station by its IP address or .local name.")
        if request.origin and request.origin.partition("://")[2].lower() != request.host.lower():
            return refuse(403, "foreign_origin", "Only the station's own page may do that.")
        return None

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
