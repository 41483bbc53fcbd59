"""The routes of the roster, the standings and the hall of fame. `docs/api.md` describes them."""

from flask import Blueprint, request
from pydantic import Field

from pigstation.engine.state import MAX_PLAYERS
from pigstation.station.players.edits import ROSTER_COMMAND
from pigstation.station.requests import Strict
from pigstation.station.startup import Station
from pigstation.station.state.callers import Action
from pigstation.station.state.game import Json
from pigstation.web.access import needs
from pigstation.web.filters import filters, skipped


class _Names(Strict):
    names: list[str] = Field(max_length=2 * MAX_PLAYERS)


def blueprint(station: Station) -> Blueprint:
    routes, reports = Blueprint("players", __name__, url_prefix="/api"), station.reports

    @routes.get("/roster")
    @needs(Action.READ_HISTORY)
    def roster() -> Json:
        return reports.roster()

    @routes.get("/roster/identify")
    def identify() -> Json:
        return reports.identify(_Names(names=request.args.getlist("name")).names)

    @routes.post("/roster/preview")
    def preview() -> Json:
        return reports.preview(ROSTER_COMMAND.validate_json(request.get_data()))

    @routes.get("/player")
    @needs(Action.READ_HISTORY)
    def player() -> Json:
        return reports.player(request.args.get("name", ""))

    @routes.get("/player/holds")
    @needs(Action.READ_HISTORY)
    def holds() -> Json:
        return reports.holds(request.args.get("name", ""))

    def action_to_see() -> Action:
        """The television shows tonight's table, and is not paired."""
        return Action.WATCH if request.args.get("period") == "tonight" else Action.READ_HISTORY

    @routes.get("/standings")
    @needs(action_to_see)
    def standings() -> Json:
        wanted = filters()
        return reports.standings(wanted.period, wanted.utc_offset, wanted.kind)

    @routes.get("/hall-of-fame")
    @needs(Action.READ_HISTORY)
    def hall_of_fame() -> Json:
        return reports.hall_of_fame(skipped())

    return routes
