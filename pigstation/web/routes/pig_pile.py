"""Pig Pile's routes. `docs/api.md` describes them."""

import secrets

from flask import Blueprint, request

from pigstation.station.access.permissions import authorize
from pigstation.station.games.pig_pile import requests, view
from pigstation.station.startup import Station
from pigstation.station.state.callers import Action
from pigstation.station.state.game import Json
from pigstation.web.access import caller, needs
from pigstation.web.asking import ask


def blueprint(station: Station) -> Blueprint:
    routes = Blueprint("pig_pile", __name__, url_prefix="/api/pig-pile")

    def latest(*, with_hand: bool = False) -> Json:
        session = station.loop.publisher.latest.session
        if with_hand:
            authorize(caller(), Action.HOLD_CARDS, session)
        return view.state(session, session.game_state.seat_of(caller()) if with_hand else None)

    @routes.post("/games")
    def new_game() -> tuple[Json, int]:
        ask(station, requests.NewPileGame.model_validate_json(request.get_data()))
        return latest(), 201

    @routes.post("/seats/<int:seat>")
    @needs(Action.SEND_COMMAND)
    def claim(seat: int) -> Json:
        ask(station, requests.ClaimSeat(player=seat, secret=(secret := secrets.token_hex())))
        return {"secret": secret}

    @routes.get("/state")
    @needs(Action.WATCH)
    def state() -> Json:
        return latest(with_hand="X-Seat" in request.headers)

    @routes.post("/commands")
    @needs(Action.WATCH)  # The loop authorizes each command. A move needs only its seat's secret.
    def command() -> Json:
        ask(station, wanted := requests.COMMAND.validate_json(request.get_data()))
        return latest(with_hand=wanted.action is Action.HOLD_CARDS)

    return routes
