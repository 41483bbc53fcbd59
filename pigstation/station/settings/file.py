"""Reads the settings file, and changes it without disturbing its owner's comments."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import charset_normalizer
import tomlkit
from pydantic import ValidationError
from tomlkit.exceptions import TOMLKitError

from pigstation.languages.text import gettext, joined, ngettext, replaced
from pigstation.station.files import set_aside, write_whole
from pigstation.station.settings.mistakes import keyed, mistakes_in
from pigstation.station.settings.schema import Settings, plain_key
from pigstation.station.state.warnings import Warn

SETTINGS_FILE = "settings.toml"


class BadSettings(Exception):
    """The settings cannot be used. Its text names the file, and each mistake's key and fix."""


class _NotText(BadSettings):
    pass


def load_settings(path: Path) -> Settings:
    """Raises BadSettings with every mistake in the file, one to a line."""
    with _explaining(path):
        return _parse(_read_text(path))


def edited(path: Path, changes: Mapping[str, object]) -> tuple[str, Settings]:
    """The file's text and settings, with new values for keys such as `camera.mains_hz`."""
    with _explaining(path):
        document = tomlkit.parse(_read_text(path) if path.exists() else "")
        for name, value in changes.items():
            heading, key = name.split(".")
            section = document.setdefault(_as_spelt(heading, document), tomlkit.table())
            if isinstance(section, dict):
                section[_as_spelt(key, section)] = value
        return (text := tomlkit.dumps(document)), _parse(text)


def _as_spelt(key: str, table: Mapping[str, object]) -> str:
    return next((each for each in table if plain_key(each) == key), key)


def _parse(text: str) -> Settings:
    return Settings.model_validate(tomllib.loads(text))


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadSettings(f"{path}: {error.strerror}.") from error
    except ValidationError as error:
        mistakes = mistakes_in(error)
        if len(mistakes) == 1:
            raise BadSettings(keyed(str(path), mistakes[0])) from error
        heading = ngettext(
            "{path} has {count} mistake:", "{path} has {count} mistakes:", len(mistakes), path=path
        )
        raise BadSettings(joined(heading, *mistakes, by="\n")) from error
    except (ValueError, RecursionError, TOMLKitError) as error:
        fix = gettext('Write each setting as key = value, with text in "straight quotes".')
        if re.search("twice|overwrite|already exists", str(error)):
            fix = gettext("Write each [heading] and each key only once.")
        raise BadSettings(
            joined(gettext("{path} is not valid TOML: {cause}.", path=path, cause=error), fix)
        ) from error


def spare_copy(data_dir: Path) -> Path:
    """Where the settings that last worked are kept."""
    return data_dir / "backups" / SETTINGS_FILE


def keep_spare(path: Path, spare: Path) -> None:
    """For a file that works, or is missing. An old copy must not outlive what it was a copy of."""
    try:
        if not spare.exists() or spare.read_bytes() != path.read_bytes():
            write_whole(spare, path.read_bytes(), private=True)
    except OSError:
        with suppress(OSError):
            spare.unlink()


def station_settings(data_dir: Path, warn: Warn) -> Settings:
    """Never fails: a station with no screen must start, to say what is wrong with them."""
    path, spare = data_dir / SETTINGS_FILE, spare_copy(data_dir)
    try:
        settings = load_settings(path) if path.exists() else Settings()
    except BadSettings as error:
        damaged = isinstance(error, _NotText)
        fault = set_aside(path) if damaged else replaced(str(error), str(path), path.name)
    else:
        keep_spare(path, spare)
        return settings
    try:
        settings, in_use = (
            load_settings(spare),
            gettext("The settings that last worked are in use."),
        )
    except BadSettings:
        settings, in_use = Settings(), gettext("The default settings are in use.")
    if not path.exists():
        with suppress(OSError):
            write_whole(path, spare.read_bytes(), private=True)
    elif _may_narrow_host(path, settings.web.host):
        web = settings.web.model_copy(update={"host": "127.0.0.1"})
        settings = settings.model_copy(update={"web": web})
        in_use = joined(
            in_use, gettext("Only this machine can open the page, as the file sets another host.")
        )
    warn(joined(fault, in_use, by="\n"))
    return settings


def _may_narrow_host(broken: Path, host: str) -> bool:
    """A broken file must never let in more of the network than its owner meant to."""
    try:
        lines = re.findall(r"(?im)^[^#\n]*\bhost\W*[=:]\W*([\w.:-]+)", _read_text(broken))
    except (OSError, BadSettings):
        return False
    return any(wanted not in (host, Settings().web.host) for wanted in lines)


def _read_text(path: Path) -> str:
    """Reads a file as Notepad may have saved it, perhaps after a paste from a web page."""
    encodings = ["utf_8", "utf_16", "cp1252"]
    found = charset_normalizer.from_bytes(path.read_bytes(), cp_isolation=encodings, threshold=10)
    if (best := found.best()) is None or re.search(r"[\x00-\x08\x0e-\x1f]", text := str(best)):
        raise _NotText(gettext("{path} is damaged, or is not a text file.", path=path))
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")
