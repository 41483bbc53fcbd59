"""Says who is asking, and has each route authorized before it runs."""

import ipaddress
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from flask import Flask, g, redirect, request
from flask.typing import ResponseReturnValue

from pigstation.languages.text import gettext
from pigstation.station.access.pairing import TERMINAL, Device, Pairing
from pigstation.station.access.permissions import authorize
from pigstation.station.errors import NotAllowed
from pigstation.station.startup import Station
from pigstation.station.state.callers import Action, Caller, Role
from pigstation.web.errors import refuse
from pigstation.web.uploads import refuse_unbounded_body

COOKIE = "pigstation"
ITSELF = Device("station", gettext("The station itself"), None)

_View = TypeVar("_View", bound=Callable[..., object])


def needs(action: Action | Callable[..., Action]) -> Callable[[_View], _View]:
    """Marks a route with what it does. One that is not marked is for hosts.

    If that depends on what is asked for, `action` is a function of the route's own arguments.
    """

    def mark(view: _View) -> _View:
        view.__dict__["action"] = action
        return view

    return mark


def asker() -> Device | None:
    device: Device | None = g.device
    return device


def caller() -> Caller:
    secret = request.headers.get("X-Seat", "")
    if not (device := asker()):
        return Caller(Role.WATCHER, None, secret)
    role = Role.HOST if device.player is None else Role.SEAT
    return Caller(role, device.player, secret, None if device in (ITSELF, TERMINAL) else device.id)


def token() -> str:
    bearer = request.authorization and request.authorization.token
    return bearer or request.cookies.get(COOKIE, "")


def device_for(pairing: Pairing) -> Device | None:
    with suppress(ValueError):
        if ipaddress.ip_address(request.remote_addr or "").is_loopback:
            return ITSELF
    return pairing.device(token())


def register(app: Flask, station: Station) -> None:
    """Call it after the guard, which has by then refused any foreign `Host` or `Origin`."""

    @app.before_request
    def check_permission() -> ResponseReturnValue | None:
        g.device = device_for(station.pairing)
        if caller().role is not Role.HOST:
            refuse_unbounded_body()
        if request.endpoint in (None, "static"):
            return None
        action = getattr(app.view_functions[str(request.endpoint)], "action", Action.MANAGE)
        if not isinstance(action, Action):
            action = action(**request.view_args or {})
        try:
            authorize(caller(), action, station.loop.publisher.latest.session)
        except NotAllowed:
            if not request.path.startswith("/api/"):
                return redirect("/#pair")
            if asker():
                raise
            return refuse(
                401, "not_paired", gettext("This device can only watch. Pair it to do more.")
            )
        return None
