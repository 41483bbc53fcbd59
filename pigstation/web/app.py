"""Builds the Flask app."""

import mimetypes
from collections.abc import Callable

from flask import Flask

from pigstation.station.station import Station
from pigstation.station.workshop import Workshop
from pigstation.web import (
    access,
    api,
    doctor_routes,
    errors,
    events,
    guard,
    history_routes,
    pages,
    pairing_routes,
    pig_pile_routes,
    workshop_routes,
)

MOST_REQUEST_BYTES = 64 * 1024


def create_app(
    station: Station, workshop: Workshop, address: Callable[[], str | None] = lambda: None
) -> Flask:
    """`address` gives the page's address for QR codes. Without it, the asker's own is used."""
    # Some systems call scripts text/plain, and a browser will not run those as modules.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.policies["json.dumps_kwargs"] = {}
    errors.register(app)
    guard.register(app)
    access.register(app, station.pairing)
    for concern in (api, events, history_routes, pages, pig_pile_routes):
        app.register_blueprint(concern.blueprint(station))
    app.register_blueprint(workshop_routes.blueprint(workshop))
    app.register_blueprint(doctor_routes.blueprint(workshop.doctor))
    app.register_blueprint(pairing_routes.blueprint(station, address))
    return app
