"""The camera's pictures, and the routes of its set-up page."""

import io

from flask import Blueprint, Response, abort, render_template, request, send_file

from pigstation.languages.text import gettext
from pigstation.station.cameras.setups import Setup
from pigstation.station.games.pass_the_pigs import view
from pigstation.station.startup import Station
from pigstation.station.state.callers import Action
from pigstation.station.state.game import Json
from pigstation.web.access import needs


def blueprint(station: Station) -> Blueprint:
    routes, adjuster = Blueprint("camera", __name__), station.camera_adjuster

    @routes.get("/api/camera.jpg")
    def live_picture() -> Response:
        if (picture := station.camera_worker.live_jpeg(whole="whole" in request.args)) is None:
            abort(404, gettext("The camera has no picture."))
        return Response(picture, mimetype="image/jpeg")

    @routes.get("/api/replay.mp4")
    def replay() -> Response:
        video = io.BytesIO(station.camera_worker.replay())
        return send_file(video, as_attachment=True, download_name="what-just-happened.mp4")

    @routes.get("/setup")
    def page() -> str:
        return render_template("setup.html", chart=view.chart())

    @routes.get("/api/setup")
    def describe() -> Json:
        return adjuster.describe()

    @routes.post("/api/setup")
    def set_up() -> Json:
        adjuster.set_up(Setup.model_validate_json(request.get_data(), strict=True))
        return adjuster.describe()

    @routes.post("/api/setup/focus")
    def focus() -> Json:
        adjuster.focus()
        return adjuster.describe()

    @routes.get("/calibration-card.pdf")
    @needs(Action.WATCH)
    def card() -> Response:
        return Response(adjuster.card(), mimetype="application/pdf")

    @routes.post("/api/setup/calibrate")
    def calibrate() -> Json:
        adjuster.calibrate()
        return adjuster.describe()

    return routes
