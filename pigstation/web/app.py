"""Builds the Flask app."""

import mimetypes

from flask import Flask

from pigstation.station.station import Station
from pigstation.web import api, errors, events, guard, pages

MOST_REQUEST_BYTES = 64 * 1024


def create_app(station: Station) -> Flask:
    # Some systems call scripts text/plain, and a browser will not run those as modules.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.policies["json.dumps_kwargs"] = {}
    errors.register(app)
    guard.register(app)
    for concern in (api, events, pages):
        app.register_blueprint(concern.blueprint(station))
    return app
