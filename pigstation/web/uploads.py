"""The few routes that take a file may be sent more than the rest."""

import sys
from typing import IO

from flask import abort, request

from pigstation.languages.text import gettext

MAX_PHOTO_BYTES = 48 * 2**20
MAX_BACKUP_BYTES = sys.maxsize
"""Any backup that the station makes must restore, so only the disk limits it."""


def upload(limit: int) -> IO[bytes]:
    """The request's body. Past the limit, the answer is 413."""
    request.max_content_length = limit
    return request.stream


def refuse_unbounded_body() -> None:
    """A body that is sent in chunks has no stated size, and each chunk is held in memory."""
    if "Transfer-Encoding" in request.headers:
        abort(411, gettext("Give the request a Content-Length."))
    if (request.content_length or 0) > MAX_PHOTO_BYTES:
        abort(413)
