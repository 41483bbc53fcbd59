"""Keeps other websites from using the station through a player's browser."""

import ipaddress
from collections.abc import Callable, Collection
from urllib.parse import urlsplit

from flask import Flask, Response, request

from pigstation.languages.text import gettext
from pigstation.station.system.addresses import own_names
from pigstation.web.errors import Refused, refuse

_LOCAL_SUFFIXES = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localhost")
_FOREIGN_HOST = gettext(
    "Open the station by its IP address or .local name. To use this name, add it "
    "on the settings page, or to names under [web] in settings.toml."
)
CONTENT_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": CONTENT_POLICY,
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


def _is_local_name(host: str, allowed: Collection[str]) -> bool:
    """A public name that leads here is someone else's site, rebound to this address."""
    try:
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
        if name and ("." not in name or name.endswith(_LOCAL_SUFFIXES) or name in allowed):
            return True
    except ValueError:
        return False
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name in own_names()
    return True


def register(app: Flask, names: Callable[[], Collection[str]]) -> None:
    """`names` gives those that the owner has added in the settings."""

    @app.before_request
    def refuse_foreigners() -> Refused | None:
        if not _is_local_name(request.host, names()):
            return refuse(403, "foreign_host", _FOREIGN_HOST)
        if request.origin and request.origin.partition("://")[2].lower() != request.host.lower():
            return refuse(
                403, "foreign_origin", gettext("Only the station's own page may do that.")
            )
        return None

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response
