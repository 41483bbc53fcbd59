"""For a station on a laptop: opening its page, and `pigstation launcher`."""

import os
import re
import sys
import threading
import webbrowser
from pathlib import Path

import click

from pigstation.cli.common import data_dir_option

_SPECIAL_IN_QUOTES = re.compile(r'["$`%\\\n]')
"""A shell, a Linux launcher or a Windows shortcut would act on one of these."""


def has_a_desktop() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def open_page(address: str) -> threading.Thread:
    """On a thread, because some browsers do not return until they are closed."""
    (thread := threading.Thread(target=webbrowser.open, args=(address,), daemon=True)).start()
    return thread


def _quoted(path: Path) -> str:
    if found := _SPECIAL_IN_QUOTES.search(text := path.as_posix()):
        raise click.ClickException(
            f"A launcher cannot name {path}, because of the {found[0]!r} in it. Move that folder."
        )
    return f'"{text}"'


@click.command()
@data_dir_option
def launcher(data_dir: Path) -> None:
    """Puts a launcher on the desktop, so that a double-click starts the station."""
    from pyshortcuts import make_shortcut  # On Windows it loads COM, which nothing else needs.

    # On Windows the library adds the quotes itself.
    python = sys.executable if os.name == "nt" else _quoted(Path(sys.executable))
    try:
        made = make_shortcut(
            f"-m pigstation --data-dir {_quoted(data_dir)}",
            name="Pigstation",
            description="A score station for Pass the Pigs",
            executable=python,
        )
    except OSError as error:
        raise click.ClickException(f"The launcher could not be made: {error}.") from error
    click.echo(f"Double-click {Path(made.desktop_dir, made.target)} to start the station.")
