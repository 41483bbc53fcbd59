"""The pages."""

from flask import Blueprint, render_template

from pigstation.engine import chances
from pigstation.engine.pig_pile import game as pig_pile
from pigstation.engine.state import MAX_PLAYERS, MIN_PLAYERS, Rules
from pigstation.station.games.pass_the_pigs import requests, view
from pigstation.station.requests import MAX_NAME_LENGTH
from pigstation.station.startup import Station
from pigstation.station.state.callers import Action
from pigstation.web.access import needs


def blueprint(station: Station) -> Blueprint:
    routes = Blueprint("pages", __name__)

    @routes.get("/")
    @routes.get("/tv", defaults={"tv": True})
    @needs(Action.WATCH)
    def game(tv: bool = False) -> str:
        limits = {
            "pigs": (MIN_PLAYERS, MAX_PLAYERS),
            "pile": (pig_pile.MIN_PLAYERS, pig_pile.MAX_PLAYERS),
            "name_length": MAX_NAME_LENGTH,
            "target": requests.MAX_TARGET,
            "odds_target": chances.MAX_TARGET,
        }
        charts = {"chart": view.chart(), "score_chart": view.score_chart()}
        return render_template("game.html", **charts, limits=limits, usual=Rules(), tv=tv)

    @routes.get("/old-browser")
    @needs(Action.WATCH)
    def old_browser() -> str:
        return render_template("old_browser.html")

    return routes
