"""The options, camera set-ups and settings in a backup, each with when it was chosen.

A change is dated when the station next makes or restores a backup. That is enough to tell it from
every backup that was made before it.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from pigstation.languages.text import gettext
from pigstation.station.cameras.setups import Setup, Setups
from pigstation.station.errors import BadUpload
from pigstation.station.files import read_kept, write_whole
from pigstation.station.reconfigure import SettingsChanged
from pigstation.station.requests import SetOptions
from pigstation.station.settings import LiveSettings, Settings
from pigstation.station.settings.schema import flattened, nested
from pigstation.station.state.change import Ask
from pigstation.station.state.session import Options
from pigstation.station.state.warnings import Warn
from pigstation.station.storage.chronology import LAST_POSITION, position_after

FILE = "preferences.json"
_PHOTO_BUDGET = "storage.photo_megabytes"
_SETTINGS = (
    "camera.virtual_table",
    "camera.height_cm",
    "camera.mains_hz",
    "camera.exposure",
    "play.require_roll",
    "web.language",
    _PHOTO_BUDGET,
)
"""The others can hold a password, or describe one machine's wiring and network."""


class _Choice(BaseModel):
    value: Any
    position: int = Field(ge=0, lt=LAST_POSITION)
    """It follows the date, but never runs backwards."""


_CHOICES = TypeAdapter(dict[str, _Choice])


def _values(
    settings: Mapping[str, Any], options: Options, setups: Mapping[str, Setup]
) -> dict[str, Any]:
    """Settings come first, as they can override an option."""
    return (
        {f"setting.{key}": settings[key] for key in _SETTINGS}
        | {f"option.{key}": value for key, value in asdict(options).items()}
        | {f"setup.{camera}": setup.model_dump(mode="json") for camera, setup in setups.items()}
    )


class Preferences:
    """Of two choices, the newer stands. For one thread at a time, and never the loop's."""

    def __init__(
        self,
        data_dir: Path,
        settings: LiveSettings,
        setups: Setups,
        *,
        options: Callable[[], Options],
        now: Callable[[], datetime],
        warn: Warn,
    ) -> None:
        self._path, self._settings, self._setups = data_dir / FILE, settings, setups
        self._options, self._now, self._warn = options, now, warn

    def dump(self) -> bytes:
        return self._keep(self._dated())

    def restore(self, dumped: bytes, ask: Ask) -> int:
        """Returns how many it changed. One that this version cannot use is passed over."""
        ours, changed, theirs = self._dated(), 0, {}
        with suppress(ValidationError):
            theirs = _CHOICES.validate_json(dumped)
        for key, choice in theirs.items():
            own = ours.get(key, _Choice(value=None, position=0))
            with suppress(ValidationError, BadUpload):
                if choice.position > own.position:
                    changed += choice.value != own.value and self._apply(key, choice.value, ask)
                    ours[key] = choice
        self._keep(ours)
        return changed

    def _dated(self) -> dict[str, _Choice]:
        kept = (
            read_kept(self._path, _CHOICES.validate_json, self._warn, gettext("Nothing is lost."))
            or {}
        )
        defaults = _values(flattened(Settings()), Options(), {})
        known = {key: _Choice(value=value, position=0) for key, value in defaults.items()} | kept
        position = position_after(max(each.position for each in known.values()), self._now())
        return {
            key: known[key]
            if key in known and known[key].value == value
            else _Choice(value=value, position=min(position, LAST_POSITION - 1))
            for key, value in _values(
                self._settings.saved(), self._options(), self._setups.saved
            ).items()
        }

    def _keep(self, choices: dict[str, _Choice]) -> bytes:
        dumped = _CHOICES.dump_json(choices, indent=2)
        with suppress(OSError):  # A full disk must not stop a backup.
            write_whole(self._path, dumped)
        return dumped

    def _apply(self, key: str, value: Any, ask: Ask) -> bool:
        match key.split(".", 1):
            case "setting", name if name in _SETTINGS:
                saved = self._settings.saved()[name]
                if name == _PHOTO_BUDGET and not (isinstance(value, int) and value > saved):
                    return False  # A smaller one would delete photos.
                self._settings.change(nested({name: value}), lambda changes: None)
                ask(SettingsChanged(frozenset({name})))
            case "option", name if name in asdict(Options()):
                ask(SetOptions.model_validate({"type": "options", name: value}))
            case "setup", camera if camera.isidentifier():
                self._setups.save(camera, Setup.model_validate(value))
            case _:
                return False
        return True
