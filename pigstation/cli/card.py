"""`pigstation card`."""

from contextlib import suppress
from pathlib import Path

import click
import segno

from pigstation.cli.common import data_dir_option
from pigstation.languages.catalogues import language
from pigstation.languages.text import ENGLISH, Language
from pigstation.station.errors import StoreError
from pigstation.station.settings import SETTINGS_FILE, BadSettings, Settings, load_settings
from pigstation.station.system.local_client import Unreachable, listening_at
from pigstation.web.table_card import card_page, home_addresses


@click.command()
@click.option("--terminal", is_flag=True, help="Show the address and QR code in the terminal.")
@data_dir_option
def card(terminal: bool, data_dir: Path) -> None:
    """Writes a card to print, with QR codes for the hotspot and the page, and a key to the beeps.

    Save it with `pigstation card > card.html`, and print that from a browser.
    """
    try:
        host, port = listening_at(data_dir) or _set_to_listen_at(data_dir / SETTINGS_FILE)
        addresses = home_addresses(host, port)
        if terminal:
            _show(addresses[0], addresses[1:])
        else:
            click.echo(
                card_page(data_dir, addresses, port, _language(data_dir), is_served=False).encode()
            )
    except (BadSettings, StoreError, Unreachable, OSError) as error:
        raise click.ClickException(str(error)) from error


def _set_to_listen_at(path: Path) -> tuple[str, int]:
    web = (load_settings(path) if path.exists() else Settings()).web
    return web.host, web.port


def _language(data_dir: Path) -> Language:
    """The card is for the table, so it is not in English as the rest of the command line is."""
    with suppress(BadSettings):
        return language(load_settings(data_dir / SETTINGS_FILE).web.language)
    return ENGLISH


def _show(lasting: str, numeric: list[str]) -> None:
    click.echo(f"Pigstation is at {lasting}")
    for address in numeric:
        click.echo(f"       and at {address}")
    code = segno.make_qr([*numeric, lasting][0])  # Older Android cannot look up a .local name.
    try:
        code.terminal(compact=True, border=2)
    except UnicodeEncodeError:
        code.terminal(border=2)
