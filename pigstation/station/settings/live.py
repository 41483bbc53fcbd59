"""The settings of a running station."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pigstation.languages.text import gettext, joined, replaced
from pigstation.station.errors import BadUpload
from pigstation.station.files import reporting, write_whole
from pigstation.station.settings.file import BadSettings, edited, keep_spare, load_settings
from pigstation.station.settings.mistakes import keyed, mistakes_in
from pigstation.station.settings.passwords import ADDRESSES, HIDDEN, without_password
from pigstation.station.settings.schema import Settings, flattened, nested, plain_key

Values = dict[str, Any]
"""By keys such as `camera.mains_hz`."""

NEED_A_RESTART = frozenset(
    {"camera.source", "camera.virtual_table", "web.host", "web.port", "web.https_port"}
    | {key for key in flattened(Settings()) if key.startswith("pins.")}
)


def mistake(message: str) -> BadUpload:
    return BadUpload("bad_setting", message)


class LiveSettings:
    """What the file says, and what is in use. Any thread may read them, or make a change."""

    def __init__(
        self, saved: Settings, path: Path, overrides: Values | None = None, *, spare: Path | None
    ) -> None:
        """`overrides` are from the command line. They are in use, and are never saved.

        `spare` is where a copy of each save is kept, to start from if the file is later broken.
        """
        self._spare = spare
        self._saved, self._path, self._lock = saved, path, threading.Lock()
        self.overrides = overrides or {}
        self.current = Settings.model_validate(nested(flattened(saved) | self.overrides))

    def saved(self) -> Values:
        """Reads the file again, in case it has been edited by hand."""
        with self._lock:
            return self._reread()

    def _reread(self) -> Values:
        with suppress(BadSettings):
            self._saved = load_settings(self._path)
        return flattened(self._saved)

    def has_chosen_a_language(self) -> bool:
        self.saved()
        return "language" in self._saved.web.model_fields_set

    def shown(self) -> Values:
        """The saved settings, with no passwords."""
        saved = self.saved()
        return saved | {key: without_password(saved[key]) for key in ADDRESSES}

    def waiting_for_restart(self) -> list[str]:
        saved, current = self.saved() | self.overrides, flattened(self.current)
        return [key for key in saved if saved[key] != current[key]]

    def change(self, wanted: Mapping[str, Any], check: Callable[[Values], None]) -> Values:
        """Saves all of `wanted`, which is nested as in the file, or none of it. Returns its values.

        `check` is given the values that differ from the saved ones, and may raise a refusal.
        """
        with self._lock:
            saved = self._reread()
            asked = _validated(saved, wanted)
            check({key: value for key, value in asked.items() if value != saved[key]})
            self._write(asked, saved)
            at_once = {k: v for k, v in flattened(self._saved).items() if k not in NEED_A_RESTART}
            self.current = Settings.model_validate(nested(flattened(self.current) | at_once))
            return asked

    def _write(self, asked: Values, saved: Values) -> None:
        try:
            text, settings = edited(self._path, asked)
        except BadSettings as error:
            cause = replaced(str(error), str(self._path), self._path.name)
            raise mistake(
                joined(gettext("Nothing was saved. Correct the file first."), cause)
            ) from error
        if flattened(settings) != saved or not _is_sound(self._path):
            with reporting(gettext("The settings could not be saved")):
                write_whole(self._path.resolve(), text.encode(), private=True)
        self._saved = settings
        if self._spare:
            keep_spare(self._path, self._spare)


def _is_sound(path: Path) -> bool:
    with suppress(BadSettings):
        return bool(load_settings(path))
    return False


def _validated(saved: Values, wanted: Mapping[str, Any]) -> Values:
    """The values that are asked for, once they have been checked together with all the others."""
    whole, asked = nested(saved), []
    for spelt_heading, section in wanted.items():
        heading = plain_key(spelt_heading)
        if heading not in whole:
            whole[heading] = section
            continue
        if not isinstance(section, dict):
            example = f'{{"{next(iter(whole[heading]))}": …}}'
            raise mistake(
                keyed(
                    heading,
                    gettext("Give its settings in an object, as {example}.", example=example),
                )
            )
        for spelt_key, value in section.items():
            asked.append(name := f"{heading}.{(key := plain_key(spelt_key))}")
            whole[heading][key] = _with_password(name, value, saved) if name in ADDRESSES else value
    try:
        values = flattened(Settings.model_validate(whole))
    except ValidationError as error:
        raise mistake(joined(*mistakes_in(error), by="\n")) from error
    return {name: values[name] for name in asked}


def _with_password(name: str, address: object, saved: Values) -> object:
    """A hidden password only stands for the saved one if nothing else has changed.

    Otherwise a page could have it sent to another server.
    """
    if address == without_password(saved[name]):
        return saved[name]
    if isinstance(address, str) and HIDDEN in address:
        raise mistake(
            keyed(
                name,
                gettext(
                    "The address has changed, so type each part shown as {hidden} again.",
                    hidden=HIDDEN,
                ),
            )
        )
    return address
