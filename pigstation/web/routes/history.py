"""The routes of the history page."""

import shutil
from functools import partial
from itertools import chain

from flask import Blueprint, Response, render_template

from pigstation.languages.text import gettext
from pigstation.station.files import reporting
from pigstation.station.games.pass_the_pigs import view
from pigstation.station.requests import MAX_NAME_LENGTH
from pigstation.station.startup import Station
from pigstation.station.state.callers import Action
from pigstation.station.state.game import Json
from pigstation.station.storage import download, export
from pigstation.web import sending
from pigstation.web.access import needs
from pigstation.web.asking import ask
from pigstation.web.filters import filters, skipped
from pigstation.web.uploads import MAX_BACKUP_BYTES, upload


def blueprint(station: Station) -> Blueprint:
    routes, history = Blueprint("history", __name__), station.history

    @routes.get("/history", defaults={"name": "games"})
    @routes.get("/history/<any(standings, players, player, fame, statistics):name>")
    @needs(Action.READ_HISTORY)
    def page(name: str) -> str:
        facts = {"chart": view.chart(), "page": name, "name_length": MAX_NAME_LENGTH}
        return render_template(f"history/{name}.html", **facts)

    @routes.get("/api/history")
    @needs(Action.READ_HISTORY)
    def games() -> Json:
        wanted = filters()
        period = station.reports.period(wanted.period, wanted.utc_offset)
        return history.games(
            station.roster, skipped(), player=wanted.player, kind=wanted.kind, period=period
        )

    @routes.get("/api/history/<game>")
    @needs(Action.READ_HISTORY)
    def moves(game: str) -> Json:
        return {"moves": history.load(game).sheet()}

    @routes.get("/api/statistics")
    @needs(Action.READ_HISTORY)
    def statistics() -> Json:
        return history.statistics(station.roster)

    @routes.get("/api/players")
    def players() -> Json:
        return {"players": history.players(station.roster)}

    @routes.get("/api/export.csv")
    def as_csv() -> Response:
        return sending.download(export.as_csv(history, station.warn), "pigstation.csv", "text/csv")

    @routes.get("/api/export.json")
    def as_json() -> Response:
        return sending.download(
            export.as_json(history, station.warn), "pigstation.json", "application/json"
        )

    @routes.get("/api/backup")
    def backup() -> Response:
        chunks = station.backup.stream()
        first = next(chunks)  # So that a failure is answered as one, before the download begins.
        name, mimetype = "pigstation-backup.zip", "application/zip"
        response = sending.download(chain([first], chunks), name, mimetype)
        response.call_on_close(chunks.close)
        return response

    @routes.get("/api/backup/left-out")
    def left_out() -> Json:
        return {"message": download.left_out_note(history)}

    @routes.post("/api/restore")
    def restore_backup() -> Json:
        with (
            reporting(gettext("That backup could not be restored")),
            station.scratch.file() as path,
        ):
            with path.open("wb") as file:
                shutil.copyfileobj(upload(MAX_BACKUP_BYTES), file)
            return station.backup.restore(path, partial(ask, station))

    return routes
