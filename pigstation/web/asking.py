"""Hands a request to the station's loop, and waits for its answer."""

from flask import abort, request

from pigstation.languages.text import gettext
from pigstation.station.startup import Station
from pigstation.station.state.callers import Caller
from pigstation.station.state.change import Input
from pigstation.station.state.game import Json
from pigstation.web.access import caller

_PATIENCE_SECONDS = 20


def ask(station: Station, wanted: Input, sender: Caller | None = None) -> Json:
    reply = station.loop.ask(wanted, sender or caller())
    try:
        return reply.result(_PATIENCE_SECONDS)
    except TimeoutError:
        if reply.cancel():
            abort(503, gettext("The station is not answering. Nothing was changed."))
        return reply.result()


def is_confirmed() -> bool:
    """Whether the asker has been warned that this could cut them off, and wants it anyway."""
    return request.args.get("confirm") in ("1", "true")
