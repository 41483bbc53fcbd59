"""The pages on which a camera is chosen, and on which a phone becomes one."""

import math
from typing import get_args
from urllib.parse import urlsplit

from flask import Blueprint, abort, current_app, render_template, request

from pigstation.languages.text import gettext
from pigstation.station.cameras.phone import MAX_FRAME_BYTES, PhoneCamera
from pigstation.station.cameras.setups import ScreenAngle
from pigstation.station.errors import Refusal
from pigstation.station.games.pass_the_pigs import view
from pigstation.station.startup import Station
from pigstation.station.state.callers import Action
from pigstation.web.access import caller, needs
from pigstation.web.uploads import upload

_ANGLES: dict[str | None, ScreenAngle] = {str(angle): angle for angle in get_args(ScreenAngle)}


def _secure_address() -> str | None:
    """This page over HTTPS."""
    if not (port := current_app.config.get("HTTPS_PORT")):
        return None
    host = urlsplit(request.host_url).hostname or ""
    return f"https://{f'[{host}]' if ':' in host else host}:{port}{request.path}"


def blueprint(station: Station) -> Blueprint:
    routes = Blueprint("camera_choice", __name__)

    @routes.get("/camera")
    def choice_page() -> str:
        return render_template("camera_choice.html", chart=view.chart())

    @routes.get("/phone")
    @needs(Action.WATCH)
    def phone_page() -> str:
        return render_template("phone.html", secure_address=_secure_address())

    @routes.post("/api/camera/frames")
    def receive_frame() -> tuple[str, int]:
        jpeg, taken_at = upload(MAX_FRAME_BYTES).read(), request.args.get("time", math.nan, float)
        if not 0 <= taken_at < 1e10:
            abort(400, gettext("Give the frame's time, in seconds."))
        if not isinstance(camera := station.camera_worker.camera, PhoneCamera):
            raise Refusal("not_the_camera", gettext("The station is using another camera."))
        if (angle := request.args.get("angle")) is not None and angle not in _ANGLES:
            abort(400, gettext("Give the screen's angle as 0, 90, 180 or 270."))
        sender, takes_over = (
            (caller().device, request.args.get("sender")),
            "take_over" in request.args,
        )
        camera.receive(sender, taken_at, jpeg, angle=_ANGLES.get(angle), takes_over=takes_over)
        return "", 204

    return routes
