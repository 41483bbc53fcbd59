"""The files to print, for someone who is building a station."""

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, Response, send_file

from pigstation.station.state.callers import Action
from pigstation.web.access import needs

_PRINTABLE = Path(__file__).parents[1] / "printable"

routes = Blueprint("parts", __name__)


@routes.get("/parts.zip")
@needs(Action.WATCH)
def parts() -> Response:
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(_PRINTABLE.glob("*.stl")):
            archive.write(path, path.name)
    data.seek(0)
    return send_file(data, "application/zip", as_attachment=True, download_name="parts.zip")
