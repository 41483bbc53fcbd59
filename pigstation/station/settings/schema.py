"""Each setting, with its default and the values that it may have."""

import re
from contextlib import suppress
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from babel import negotiate_locale
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from pigstation.languages.catalogues import codes
from pigstation.languages.text import gettext, joined

MAX_STOPS = 3
_UNDO_PIN = 16


def plain_key(key: str) -> str:
    return key.lower().replace("-", "_")


def _pin(value: object) -> object:
    """Takes a pin as people write it: 5, "5", "GPIO5", or false or "none" for not wired."""
    if isinstance(value, str):
        value = value.strip().lower().removeprefix("gpio").removeprefix("bcm").strip()
    if value is True:
        raise ValueError(gettext("Give a GPIO number, or false if it is not wired"))
    return None if value is False or value in ("", "none", "off") else value


Pin = Annotated[Annotated[int, Field(ge=2, le=27)] | None, BeforeValidator(_pin)]


def _mains(hertz: int) -> int:
    if hertz not in (50, 60):
        raise ValueError(gettext("Give 50 or 60"))
    return hertz


def _exposure(value: object) -> float | str:
    if str(value).strip().lower() == "auto":
        return "auto"
    with suppress(ValueError):
        if abs(stops := float(str(value))) <= MAX_STOPS:
            return stops
    raise ValueError(
        gettext('Give "auto", or a number of stops from -{most} to {most}', most=MAX_STOPS)
    )


def _host_name(text: str) -> str:
    """Takes a name as people paste it, even from a browser's address bar."""
    name = (urlsplit(text if "//" in text else f"//{text}").hostname or "").rstrip(".")
    if not re.fullmatch(r"[a-z0-9_.-]+", name):
        raise ValueError(
            gettext('"{text}" is not a name. Give one such as "pigs.example.net"', text=text)
        )
    return name


def _language(text: str) -> str:
    """Takes a code as people write it, such as "DE" or "de-AT"."""
    if not (code := negotiate_locale([text.replace("-", "_")], known := codes(), aliases={})):
        raise ValueError(gettext("Give one of these: {choices}", choices=", ".join(known)))
    return next(each for each in known if each.lower() == code.lower())


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _number(value: object) -> object:
    """pydantic would take true for 1."""
    return str(value) if isinstance(value, bool) else value


def _receiver(example: str) -> AfterValidator:
    """Checks an address of the same kind as `example`. No complaint quotes what was given."""
    scheme = example.partition(":")[0]

    def check(address: str) -> str:
        with suppress(ValueError):
            parts = urlsplit(address)
            is_whole = parts.hostname and parts.hostname.encode("idna") and parts.port != 0
            is_plain = address.isprintable() and not re.search("[ #]", address)
            # An @ after the host means that a password has an unescaped / or ? in it.
            is_misread = "@" in parts.path + parts.query and scheme == "mqtt"
            is_known = parts.scheme in (scheme, f"{scheme}s")
            if not address or (is_known and is_whole and is_plain and not is_misread):
                return address
        fix = gettext(
            "Give a whole address, starting with {scheme}://, such as {example}.",
            scheme=scheme,
            example=example,
        )
        if "@" in address:
            fix = joined(
                fix,
                gettext("In a password, write # as %23, / as %2F, ? as %3F and a space as %20."),
            )
        raise ValueError(fix)

    return AfterValidator(check)


_HostName = Annotated[str, AfterValidator(_host_name)]
_Whole = Annotated[int, BeforeValidator(_number)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _plain_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        return {plain_key(key): value for key, value in table.items()}


class CameraSettings(_Section):
    """Which camera to use, and how a Pi camera is focused and exposed."""

    source: str = "auto"
    virtual_table: bool = True
    height_cm: float = Field(default=35, ge=10, le=200)
    mains_hz: Annotated[int, AfterValidator(_mains)] = 50
    exposure: Annotated[float | Literal["auto"], BeforeValidator(_exposure)] = "auto"


class Pins(_Section):
    """The BCM number of each button, lamp and buzzer, or None if it is not wired."""

    model_config = ConfigDict(validate_default=True)

    roll: Pin = 5
    hold: Pin = 6
    undo: Pin = _UNDO_PIN
    green: Pin = 17
    yellow: Pin = 27
    red: Pin = 22
    buzzer: Pin = 12

    @model_validator(mode="before")
    @classmethod
    def _undo_gives_way(cls, table: Any) -> Any:
        """Undo is optional, so a file that gives its usual pin to another part has no Undo."""
        if not isinstance(table, dict) or "undo" in map(plain_key, table):
            return table
        is_taken = any(
            pin is not True and str(_pin(pin)) == str(_UNDO_PIN) for pin in table.values()
        )
        return table | {"undo": False} if is_taken else table

    @field_validator("*")
    @classmethod
    def _one_use_each(cls, pin: int | None, info: ValidationInfo) -> int | None:
        for use, taken in info.data.items():
            if pin is not None and pin == taken:
                raise ValueError(
                    gettext(
                        "{use} and {other} are both on GPIO{pin}. Move one of them.",
                        use=use,
                        other=info.field_name,
                        pin=pin,
                    )
                )
        return pin


class WebSettings(_Section):
    """Where the page is served, by which further names it may be opened, and its language."""

    host: str = "0.0.0.0"
    port: _Whole = Field(default=8080, ge=0, le=65535)
    https_port: _Whole = Field(default=8443, ge=0, le=65535)
    names: Annotated[tuple[_HostName, ...], BeforeValidator(_listed)] = ()
    language: Annotated[str, AfterValidator(_language)] = "en"


class PlaySettings(_Section):
    """How a throw is started, until someone chooses otherwise on the page."""

    require_roll: bool = False


class StorageSettings(_Section):
    """How much of the disk the photos of throws may fill."""

    photo_megabytes: _Whole = Field(default=200, ge=1)


class PowerSettings(_Section):
    """Whether the buttons and the page may switch this machine off."""

    shut_down: bool = False


class EventSettings(_Section):
    """Where news of the game is sent. An empty address sends nothing."""

    webhook: Annotated[str, _receiver("http://homeassistant.local:8123/api/webhook/pigs")] = ""
    mqtt: Annotated[str, _receiver("mqtt://user:password@homeassistant.local")] = ""


class Settings(_Section):
    """The whole settings file, with one field for each [heading]."""

    camera: CameraSettings = CameraSettings()
    pins: Pins = Pins()
    web: WebSettings = WebSettings()
    play: PlaySettings = PlaySettings()
    storage: StorageSettings = StorageSettings()
    power: PowerSettings = PowerSettings()
    events: EventSettings = EventSettings()


def flattened(settings: Settings) -> dict[str, Any]:
    """Each value as the file would have it, by a key such as `camera.mains_hz`."""
    return {
        f"{heading}.{key}": _as_toml(value)
        for heading, section in settings
        for key, value in section
    }


def _as_toml(value: object) -> object:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return False if value is None else list(value) if isinstance(value, tuple) else value


def nested(values: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Undoes `flattened`, as far as the tables."""
    sections: dict[str, dict[str, Any]] = {}
    for name, value in values.items():
        heading, _, key = name.partition(".")
        sections.setdefault(heading, {})[key] = value
    return sections
