"""The routes of the settings page, and the table card."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

from flask import Blueprint, Response, current_app, render_template, request
from pydantic import TypeAdapter

from pigstation.station.reconfigure import Restart, SettingsChanged, check_from_page
from pigstation.station.requests import Strict
from pigstation.station.settings import shown_source
from pigstation.station.settings.live import NEED_A_RESTART
from pigstation.station.settings.schema import MAX_STOPS, nested
from pigstation.station.startup import Station
from pigstation.station.state.game import Json
from pigstation.web import table_card
from pigstation.web.asking import ask, is_confirmed
from pigstation.web.guard import CONTENT_POLICY
from pigstation.web.languages import of_table

_OBJECT = TypeAdapter(Json)


def blueprint(station: Station, addresses: Callable[[], list[str]], *, has_wifi: bool) -> Blueprint:
    """`addresses` gives the page's addresses as other devices would reach it, if they are known."""
    routes, settings = Blueprint("settings", __name__), station.settings

    @routes.get("/settings")
    def page() -> str:
        overrides = {key: shown_source(str(value)) for key, value in settings.overrides.items()}
        facts = {"need_a_restart": NEED_A_RESTART, "overrides": overrides}
        return render_template("settings.html", **facts, max_stops=MAX_STOPS, has_wifi=has_wifi)

    @routes.get("/api/settings")
    def saved() -> Json:
        values, chosen = settings.shown(), station.loop.publisher.latest.session.options
        if chosen.require_roll is not None:
            values["play.require_roll"] = chosen.require_roll
        return nested(values)

    @routes.post("/api/settings")
    def change() -> Json:
        check = partial(
            check_from_page,
            settings=settings,
            opened_at=request.host,
            https_port=current_app.config.get("HTTPS_PORT"),
            is_confirmed=is_confirmed(),
        )
        changed = settings.change(_OBJECT.validate_json(request.get_data()), check)
        ask(station, SettingsChanged(frozenset(changed)))
        return saved()

    @routes.get("/api/settings/pending")
    def pending() -> Json:
        return {"restart": settings.waiting_for_restart(), "overridden": list(settings.overrides)}

    @routes.post("/api/restart")
    def restart() -> tuple[Json, int]:
        Strict.model_validate_json(request.get_data() or b"{}")
        ask(station, Restart())
        return {}, 202

    @routes.post("/api/events/test")
    def send_test() -> Json:
        return station.events.send_test()

    @routes.get("/card")
    def card() -> Response:
        own = next(iter(addresses()), request.host_url)
        port = urlsplit(own).port or 80
        # The address that this page was opened at is known to work.
        working = [each for each in (request.host_url, own) if table_card.is_for_home(each)]
        shown = working + table_card.home_addresses(settings.current.web.host, port)
        page = table_card.card_page(
            station.data_dir, shown, port, of_table(station), is_served=True
        )
        policy = f"{CONTENT_POLICY}; style-src 'unsafe-inline'; img-src 'self' data:"
        return Response(page, headers={"Content-Security-Policy": policy})

    return routes
