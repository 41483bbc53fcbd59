"""An evening's pages and routes. `docs/api.md` describes them."""

from collections.abc import Callable

from flask import Blueprint, render_template, request

from pigstation.engine.evening.evening import MAX_PEOPLE, MAX_ROUNDS, MIN_PEOPLE
from pigstation.engine.state import MAX_PLAYERS, MIN_PLAYERS
from pigstation.languages.text import gettext
from pigstation.station.errors import NoSuchGame
from pigstation.station.games.evening import codes, requests, view
from pigstation.station.games.evening.tournament import Tournament, current_tournament
from pigstation.station.games.pass_the_pigs.requests import MAX_TARGET
from pigstation.station.requests import MAX_NAME_LENGTH
from pigstation.station.startup import Station
from pigstation.station.state.callers import Action
from pigstation.station.state.game import Json
from pigstation.station.state.session import Session
from pigstation.station.system.addresses import is_only_for_this_machine
from pigstation.web.access import caller, needs
from pigstation.web.asking import ask
from pigstation.web.sending import with_qr

_LIMITS = {
    "people": (MIN_PEOPLE, MAX_PEOPLE),
    "table": (MIN_PLAYERS, MAX_PLAYERS),
    "rounds": MAX_ROUNDS,
    "target": MAX_TARGET,
    "name_length": MAX_NAME_LENGTH,
}


def blueprint(station: Station, addresses: Callable[[], list[str]]) -> Blueprint:
    """`addresses` gives the page's addresses as other devices would reach it, if they are known."""
    routes = Blueprint("evenings", __name__)

    def latest() -> Session:
        return station.loop.publisher.latest.session

    @routes.get("/evening")
    @needs(Action.WATCH)
    def page() -> str:
        return render_template("evening.html", limits=_LIMITS)

    @routes.get("/table")
    @needs(Action.WATCH)
    def table_page() -> str:
        return render_template("table.html")

    @routes.post("/api/evenings")
    def new_evening() -> tuple[Json, int]:
        wanted = requests.NewEvening.model_validate_json(request.get_data())
        answer = ask(station, wanted)
        # A request that was sent twice is answered with the state.
        return answer if "rounds" in answer else evening(current_tournament(latest()).id), 201

    def action_to_see(evening_id: str) -> Action:
        """The television shows the one that is under way, and is not paired."""
        under_way = latest().evening
        return Action.WATCH if under_way and under_way.id == evening_id else Action.READ_HISTORY

    @routes.get("/api/evenings/<evening_id>")
    @needs(action_to_see)
    def evening(evening_id: str) -> Json:
        session = latest()
        is_under_way = session.evening and session.evening.id == evening_id
        found = session.evening if is_under_way else station.history.load(evening_id)
        if not isinstance(found, Tournament):
            raise NoSuchGame(gettext("There is no such evening."))
        return view.whole(found, session)

    @routes.post("/api/evening/preview")
    def preview() -> Json:
        wanted, session = requests.SetResult.model_validate_json(request.get_data()), latest()
        return view.preview(current_tournament(session), session, wanted)

    @routes.get("/api/evening/code")
    def code() -> Json:
        session = latest()
        place = request.args.get("round", -1, int), request.args.get("table", -1, int)
        current_tournament(session).evening.table(*place)
        reachable = (each for each in addresses() if not is_only_for_this_machine(each))
        return with_qr(f"{next(reachable, request.host_url)}table#{codes.code_of(session, *place)}")

    @routes.get("/api/evening/table")
    @needs(Action.SCORE_OWN_TABLE)
    def own_table() -> Json:
        place = codes.table_with(session := latest(), caller().seat_secret)
        return view.own_table(current_tournament(session), session, *place)

    @routes.post("/api/evening/table")
    @needs(Action.SCORE_OWN_TABLE)
    def own_result() -> Json:
        ask(station, requests.OwnResult.model_validate_json(request.get_data()))
        return own_table()

    return routes
