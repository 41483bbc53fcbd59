"""Downloads and QR codes, which several routes send."""

import io
from collections.abc import Iterator

import segno
from flask import Response

from pigstation.station.state.game import Json


def download(chunks: Iterator[bytes], name: str, mimetype: str) -> Response:
    response = Response(chunks, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def with_qr(link: str) -> Json:
    segno.make_qr(link).save(picture := io.StringIO(), kind="txt", border=2)
    return {"link": link, "qr": picture.getvalue().split()}
