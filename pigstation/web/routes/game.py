"""The game's routes. `docs/api.md` describes them."""

from typing import Annotated

from flask import Blueprint, Response, request, send_from_directory
from pydantic import Field, TypeAdapter

from pigstation.station.games.evening.requests import EveningRequest
from pigstation.station.games.pass_the_pigs import requests, view
from pigstation.station.games.pass_the_pigs.match import Match, match_in
from pigstation.station.games.pass_the_pigs.snapshots import read_snapshot
from pigstation.station.players.edits import RosterCommand
from pigstation.station.requests import StationCommand
from pigstation.station.startup import Station
from pigstation.station.state.callers import Action
from pigstation.station.state.game import Json
from pigstation.station.storage.history import PAGE
from pigstation.web.access import needs
from pigstation.web.asking import ask
from pigstation.web.uploads import MAX_PHOTO_BYTES, upload

_Command = requests.Command | StationCommand | RosterCommand | EveningRequest
COMMAND: TypeAdapter[_Command] = TypeAdapter(Annotated[_Command, Field(discriminator="type")])


def blueprint(station: Station) -> Blueprint:
    routes = Blueprint("game", __name__, url_prefix="/api")

    @routes.get("/state")
    @needs(Action.WATCH)
    def state() -> Json:
        return station.loop.publisher.latest.state

    @routes.post("/games")
    def new_game() -> tuple[Json, int]:
        return ask(station, requests.NewGame.model_validate_json(request.get_data())), 201

    @routes.get("/games/last-rules")
    def last_rules() -> Json:
        games = station.history.latest(PAGE, Match.kind)
        own = (game.opening for game in games if "evening" not in game.opening)
        return {"rules": next((opening["rules"] for opening in own), None)}

    @routes.post("/commands")
    @needs(Action.SEND_COMMAND)
    def command() -> Json:
        return ask(station, COMMAND.validate_json(request.get_data()))

    @routes.post("/snapshots")
    def snapshot() -> Json:
        session, turn = station.loop.publisher.latest.session, request.args.get("turn", type=int)
        photo, request_id = upload(MAX_PHOTO_BYTES).read(), request.args.get("id")
        return ask(station, read_snapshot(station.reader, photo, request_id, session, turn))

    @routes.get("/sheet")
    @needs(Action.WATCH)
    def sheet() -> Json:
        session = station.loop.publisher.latest.session
        match = match_in(session)
        moves, recap = (match.sheet(), view.recap(match)) if match else ([], None)
        return {"revision": session.revision, "moves": moves, "recap": recap}

    @routes.post("/previews")
    def previews() -> Json:
        corrections = requests.CORRECTIONS.validate_json(request.get_data())
        session = station.loop.publisher.latest.session
        results = [view.preview(session, each) for each in corrections]
        return {"revision": session.revision, "previews": results}

    def action_to_see(name: str) -> Action:
        session = station.loop.publisher.latest.session
        return Action.WATCH if view.is_public_photo(session, name) else Action.MANAGE

    @routes.get("/photos/<name>")
    @needs(action_to_see)
    def photo(name: str) -> Response:
        return send_from_directory(station.photos.folder, name)

    return routes
