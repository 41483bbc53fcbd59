"""A tally's page and routes. `docs/api.md` describes them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from flask import Blueprint, Response, render_template, request
from pydantic import BaseModel, Field

from pigstation.engine import Contact
from pigstation.engine.strategies import TARGET
from pigstation.languages.text import gettext
from pigstation.station.errors import NoSuchGame, Refusal
from pigstation.station.games.pass_the_pigs import requests, view
from pigstation.station.games.pass_the_pigs.tally import Tally
from pigstation.station.games.pass_the_pigs.tally_report import TallyReport, strategy_report
from pigstation.station.requests import MAX_NAME_LENGTH
from pigstation.station.startup import Station
from pigstation.station.state.callers import Action
from pigstation.station.state.game import Json, Source
from pigstation.station.storage.export import csv_file
from pigstation.web.access import needs
from pigstation.web.asking import ask
from pigstation.web.sending import download

_COLUMNS = "tally", "number", "pig_1", "pig_2", "contact", "throw", "points", "source"
_Strategy = Annotated[int, Field(ge=1, le=TARGET)] | Literal["best"]


class _Strategies(BaseModel):
    first: _Strategy
    second: _Strategy
    shares: Literal["kern", "tally"] = "tally"


def _rows(tally: Tally) -> Iterator[Json]:
    for number, move in enumerate(tally.moves(), 1):
        details = (move[key] for key in _COLUMNS[4:])
        # Whoever taps Oinker or Piggy Back is not asked for the poses.
        is_unknown = move["contact"] is not Contact.APART and move["source"] is Source.HAND
        poses = (None, None) if is_unknown else move["pigs"]
        yield dict(zip(_COLUMNS, (tally.name, number, *poses, *details), strict=True))


def blueprint(station: Station) -> Blueprint:
    routes, history = Blueprint("tallies", __name__), station.history

    def report(*ids: str) -> TallyReport:
        found = [history.summaries(Tally.kind, each) for each in dict.fromkeys(ids)]
        if not all(found):
            raise NoSuchGame(gettext("There is no such tally."))
        return TallyReport([summary for (summary,) in found])

    def action_to_see(tally_id: str) -> Action:
        """A projector shows the one that is on the table, and need not be paired."""
        asked = {tally_id, *request.args.getlist("add"), *request.args.getlist("compare")}
        on_table = station.loop.publisher.latest.session.game_id
        return Action.WATCH if asked == {on_table} else Action.READ_HISTORY

    @routes.get("/tally")
    @needs(Action.WATCH)
    def page() -> str:
        facts = {"chart": view.chart(), "name_length": MAX_NAME_LENGTH, "tv": "tv" in request.args}
        return render_template("tally.html", **facts)

    @routes.post("/api/tallies")
    def new_tally() -> tuple[Json, int]:
        answer = ask(station, requests.NewTally.model_validate_json(request.get_data()))
        # A request that was sent twice is answered with the state.
        return figures((answer.get("tally") or answer).get("id", "")), 201

    @routes.get("/api/tallies")
    @needs(Action.READ_HISTORY)
    def tallies() -> Json:
        listed = [
            {key: each[key] for key in ("id", "name", "started")}
            | {"throws": sum(each["outcomes"])}
            for each in history.summaries(Tally.kind)
        ]
        return {"tallies": listed}

    @routes.get("/api/tallies/<tally_id>")
    @needs(action_to_see)
    def figures(tally_id: str) -> Json:
        ids, compare = (tally_id, *request.args.getlist("add")), request.args.get("compare")
        if compare in ids:
            raise Refusal("same_tally", gettext("A tally cannot be compared with itself."))
        with_kern = station.loop.publisher.latest.session.options.show_kern
        return report(*ids).as_json(with_kern=with_kern, other=report(compare) if compare else None)

    @routes.get("/api/tallies/<tally_id>/strategies")
    @needs(action_to_see)
    def strategies(tally_id: str) -> Json:
        wanted = _Strategies.model_validate(request.args.to_dict())
        own = report(tally_id, *request.args.getlist("add"))
        return strategy_report(
            own if wanted.shares == "tally" else None, wanted.first, wanted.second
        )

    @routes.get("/api/tallies/<tally_id>/throws.csv")
    def as_csv(tally_id: str) -> Response:
        report(*(ids := dict.fromkeys([tally_id, *request.args.getlist("add")])))
        loaded = (history.load(each) for each in ids)
        batches = (_rows(tally) for tally in loaded if isinstance(tally, Tally))
        return download(csv_file(_COLUMNS, batches), "throws.csv", "text/csv")

    return routes
