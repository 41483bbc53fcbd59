"""The pages."""

from flask import Blueprint, render_template

from pigstation.engine.state import MAX_PLAYERS, MIN_PLAYERS, Rules
from pigstation.station import requests, view
from pigstation.station.station import Station
from pigstation.web.access import Role, open_to


def blueprint(station: Station) -> Blueprint:
    routes = Blueprint("pages", __name__)

    @routes.get("/")
    @open_to(Role.WATCHER)
    def game() -> str:
        limits = {
            "least_players": MIN_PLAYERS,
            "most_players": MAX_PLAYERS,
            "name_length": requests.MOST_NAME_LENGTH,
            "target": requests.MOST_TARGET,
        }
        return render_template("game.html", chart=view.chart(), limits=limits, usual=Rules())

    return routes
