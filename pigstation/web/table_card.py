"""The card that lies on the table: QR codes for the hotspot and the page, and the signals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import jinja2
import segno

from pigstation.languages.text import Language, gettext
from pigstation.station.errors import StoreError
from pigstation.station.files import reporting
from pigstation.station.state.signals import Signal
from pigstation.station.system.addresses import (
    EVERYWHERE,
    is_only_for_this_machine,
    local_name,
    page_addresses,
)
from pigstation.web.languages import for_templates

HOTSPOT_FILE = "hotspot.txt"
"""Its name on one line and its password on the next, as deploy/hotspot.sh records them."""
HOTSPOT_HOST = "10.42.0.1"


@dataclass(frozen=True)
class Hotspot:
    """The name and password of the station's own Wi-Fi network."""

    name: str
    password: str

    @property
    def code(self) -> str:
        r"""The text of a QR code that lets a phone join the hotspot.

        >>> print(Hotspot("Pigs; Inc", "oink:oink").code)
        WIFI:T:WPA;S:Pigs\; Inc;P:oink\:oink;;
        """
        name, password = (
            re.sub(r'[\\;,:"]', r"\\\g<0>", text) for text in (self.name, self.password)
        )
        return f"WIFI:T:WPA;S:{name};P:{password};;"


def home_addresses(host: str, port: int) -> list[str]:
    """The name first, because it lasts when the router gives out another number."""
    if host not in EVERYWHERE:
        return page_addresses(host, port)
    numeric = [each for each in page_addresses(host, port) if is_for_home(each)]
    return [*page_addresses(local_name(), port), *numeric]


def is_for_home(address: str) -> bool:
    """Whether it could work for another device on the owner's own network."""
    return not is_only_for_this_machine(address) and urlsplit(address).hostname != HOTSPOT_HOST


def card_page(
    data_dir: Path, addresses: Sequence[str], port: int, language: Language, *, is_served: bool
) -> str:
    """The first of `addresses` gets the QR code. A card that `is_served` has a Print button."""
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("pigstation.web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    pages.globals |= for_templates(lambda: language)
    pages.filters["qr"] = lambda text: segno.make_qr(text, encoding="utf-8").svg_data_uri(border=4)
    return pages.get_template("table_card.html").render(
        addresses=list(dict.fromkeys(addresses)),
        hotspot=_hotspot(data_dir / HOTSPOT_FILE),
        hotspot_address=page_addresses(HOTSPOT_HOST, port)[0],
        is_reachable=any(map(is_for_home, addresses)),
        signals=Signal,
        is_served=is_served,
    )


def _hotspot(path: Path) -> Hotspot | None:
    try:
        with reporting(gettext("{path} cannot be read", path=path)):
            if not path.exists():
                return None
            name, password = path.read_text("utf-8").removesuffix("\n").split("\n")
    except ValueError as error:
        raise StoreError(
            gettext(
                "{path} should hold a name and a password, on two lines. Turn the hotspot on "
                "again.",
                path=path,
            )
        ) from error
    return Hotspot(name, password)
