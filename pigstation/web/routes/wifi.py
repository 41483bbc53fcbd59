"""The routes of the Wi-Fi page."""

from urllib.parse import urlsplit

from flask import Blueprint, render_template, request
from pydantic import Field

from pigstation.languages.text import gettext
from pigstation.station.errors import Refusal
from pigstation.station.requests import Strict
from pigstation.station.state.game import Json
from pigstation.station.system.addresses import local_name
from pigstation.station.system.wifi import Wifi
from pigstation.web.asking import is_confirmed
from pigstation.web.table_card import HOTSPOT_HOST


class _Network(Strict):
    name: str


class _Join(_Network):
    password: str | None = Field(default=None, repr=False)


def blueprint(radio: Wifi | None) -> Blueprint:
    routes = Blueprint("wifi", __name__)

    def wifi() -> Wifi:
        if not radio:
            raise Refusal(
                "no_wifi",
                gettext(
                    "Only an installed Pi station changes its own Wi-Fi. On this machine, use the "
                    "system's network settings, or start Pigstation with --wifi."
                ),
            )
        return radio

    @routes.get("/wifi")
    def page() -> str:
        port = urlsplit(request.host_url).port
        own_name = local_name() + (f":{port}" if port else "")
        return render_template("wifi.html", hotspot_host=HOTSPOT_HOST, own_name=own_name)

    @routes.get("/api/wifi")
    def status() -> Json:
        return wifi().status(scan="scan" in request.args)

    @routes.post("/api/wifi/join")
    def join() -> tuple[Json, int]:
        wanted = _Join.model_validate_json(request.get_data())
        wifi().join(wanted.name, wanted.password)
        return wifi().status(), 202

    @routes.post("/api/wifi/forget")
    def forget() -> Json:
        name = _Network.model_validate_json(request.get_data()).name
        wifi().forget(name, is_confirmed=is_confirmed())
        return wifi().status()

    return routes
