"""Turns every refusal into `{"error", "message"}`."""

import logging

from flask import Flask, request
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException, NotFound

from pigstation.engine import IllegalMove
from pigstation.languages.text import gettext
from pigstation.station.errors import (
    BadUpload,
    NoSuchGame,
    NotAllowed,
    NotOnRoster,
    Refusal,
    StoreError,
    TooManyTries,
    WrongCode,
)
from pigstation.station.settings import first_problem

_log = logging.getLogger(__name__)

Refused = tuple[dict[str, str], int]

_STATUSES: dict[type, int] = {
    BadUpload: 400,
    NotAllowed: 403,
    WrongCode: 403,
    NotOnRoster: 404,
    TooManyTries: 429,
}


def refuse(status: int, code: str, message: str) -> Refused:
    # The message can name a player, and the path can hold anything, so neither is logged.
    level = logging.DEBUG if status == 404 else logging.INFO
    _log.log(
        level, "Answered %d (%s) to %s at %s.", status, code, request.remote_addr, request.url_rule
    )
    return {"error": code, "message": message}, status


def register(app: Flask) -> None:
    @app.errorhandler(Refusal)
    @app.errorhandler(IllegalMove)
    def against_the_rules(error: Refusal | IllegalMove) -> Refused:
        return refuse(_STATUSES.get(type(error), 409), error.code, str(error))

    @app.errorhandler(ValidationError)
    def malformed(error: ValidationError) -> Refused:
        return refuse(400, "malformed", first_problem(error))

    @app.errorhandler(NoSuchGame)
    def no_such_game(error: NoSuchGame) -> Refused:
        return refuse(404, "no_such_game", str(error))

    @app.errorhandler(StoreError)
    def not_saved(error: StoreError) -> Refused:
        return refuse(507, "not_saved", str(error))

    @app.errorhandler(HTTPException)
    def any_other(error: HTTPException) -> Refused:
        if error.code == 413:
            limit = (request.max_content_length or 0) // 1024
            return refuse(
                413, "too_large", gettext("That request can be {limit} kB at most.", limit=limit)
            )
        code = error.name.lower().replace(" ", "_")
        if error.description == NotFound.description:
            return refuse(404, code, gettext("There is no such page."))
        return refuse(error.code or 500, code, error.description or error.name)
