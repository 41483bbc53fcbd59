"""The state, live, as server-sent events."""

import threading
import time
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, abort, current_app

from pigstation.station.startup import Station
from pigstation.station.state.callers import Action
from pigstation.web.access import needs

MAX_STREAMS = 24
"""Each holds one of the server's threads. Pages beyond this poll."""

# A closed connection only shows on a write, and a sleeping tablet's may never show at all.
_HEARTBEAT_SECONDS = 3
_LIFETIME_SECONDS = 120


def blueprint(station: Station) -> Blueprint:
    routes = Blueprint("events", __name__, url_prefix="/api")
    places = threading.BoundedSemaphore(MAX_STREAMS)

    def stream(dumps: Callable[[object], str]) -> Iterator[str]:
        ends, published = time.monotonic() + _LIFETIME_SECONDS, station.loop.publisher.latest
        while time.monotonic() < ends and not station.loop.publisher.is_closed:
            yield f"data: {dumps(published.state)}\n\n"
            published = station.loop.publisher.after(published, _HEARTBEAT_SECONDS)

    @routes.get("/events")
    @needs(Action.WATCH)
    def events() -> Response:
        if not places.acquire(blocking=False):
            abort(503, "Too many pages are open for another live stream. Poll /api/state.")
        response = Response(stream(current_app.json.dumps), mimetype="text/event-stream")
        response.call_on_close(places.release)
        return response

    return routes
