"""A new station takes its language from the browser of its first host."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from babel import negotiate_locale

from pigstation.languages.catalogues import codes
from pigstation.station.errors import Refusal, StoreError
from pigstation.station.settings.live import LiveSettings

_MARKER = "language-not-chosen"


class FirstLanguage:
    """Any thread may use it. A file marks the station as new, until a host has come."""

    def __init__(self, data_dir: Path, settings: LiveSettings, *, is_new: bool) -> None:
        self._marker, self._settings = data_dir / _MARKER, settings
        with suppress(OSError):
            if is_new:
                self._marker.touch()
        self._is_wanted = self._marker.exists()

    def offer(self, preferred: Sequence[str]) -> bool:
        """Takes a host's languages, best first. Returns whether that changed the setting."""
        if not (self._is_wanted and preferred):
            return False
        self._is_wanted = False
        wanted = negotiate_locale([each.replace("-", "_") for each in preferred], codes())
        with suppress(OSError, Refusal, StoreError):  # The page must open, in whatever language.
            self._marker.unlink()
            if wanted and wanted != "en" and not self._settings.has_chosen_a_language():
                return bool(self._settings.change({"web": {"language": wanted}}, lambda _: None))
        return False
