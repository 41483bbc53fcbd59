"""Notices when the camera's view has become too dark or blurred, or is of somewhere else."""

import logging
from pathlib import Path

import numpy as np

from pigstation.languages.text import gettext
from pigstation.station.files import write_whole
from pigstation.station.state.session import Notice
from pigstation.vision.images.geometry import Image
from pigstation.vision.images.quality import is_too_dark
from pigstation.vision.images.views import SKETCH_SHAPE, differ_much, sketch
from pigstation.vision.tracking.landing import Landing

_log = logging.getLogger(__name__)
_PATIENCE_SECONDS = 2.0
"""A passing sleeve darkens or changes the view for less time than this."""

_TOO_DARK = Notice("too_dark", gettext("It is too dark to see the pigs. Switch on a light."))
_BLURRED = Notice("blurred", gettext("The picture is blurred. Focus, or wipe the lens."))
_CHANGED = Notice("view_changed", gettext("The camera's view has changed. Check its set-up."))


class ViewMonitor:
    """Judges each landing's picture on the camera's thread. Any thread may ask for advice."""

    def __init__(self, path: Path) -> None:
        """`path` keeps the usual view. Without it, the next one seen is taken as usual."""
        self._path = path
        self._usual: Image | None = None
        self._finding: tuple[Notice | None, float] = None, 0
        try:
            self._usual = np.fromfile(path, np.uint8).reshape(SKETCH_SHAPE)
        except (OSError, ValueError):
            self._usual = None

    def advice(self, now: float) -> Notice | None:
        notice, since = self._finding
        return notice if now - since >= _PATIENCE_SECONDS else None

    def clear(self) -> None:
        self._finding = None, 0

    def accept_the_view(self) -> None:
        self._usual = None
        if self._finding[0] is _CHANGED:
            self.clear()

    def note(self, landing: Landing, now: float) -> None:
        if (notice := self._judge(landing)) is not self._finding[0]:
            self._finding = notice, now

    def _judge(self, landing: Landing) -> Notice | None:
        if is_too_dark(landing.picture):
            return _TOO_DARK
        if landing.reading.is_blurred:
            return _BLURRED
        view, usual = sketch(landing.picture), self._usual
        if usual is not None:
            return _CHANGED if differ_much(view, usual) else None
        if len(landing.reading.pigs) == 2:  # So nothing is over the lens.
            self._usual = view
            try:
                write_whole(self._path, view.tobytes())
            except OSError as error:
                _log.warning("The camera's usual view could not be kept: %s", error)
        return None
