"""`pigstation export`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from pigstation.cli.common import data_dir_option
from pigstation.station.errors import StoreError
from pigstation.station.files import replacing
from pigstation.station.games.kinds import KINDS
from pigstation.station.storage import export as formats
from pigstation.station.storage.database import DATABASE
from pigstation.station.storage.history import History
from pigstation.station.storage.migration import in_current_format


@click.command()
@click.option("--json/--csv", "as_json", default=None, help="Default: CSV, or as FILE is named.")
@click.option(
    "--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Default: print it."
)
@data_dir_option
def export(as_json: bool | None, output: Path | None, data_dir: Path) -> None:
    """Writes every game as CSV or JSON. It is safe while the station runs."""
    if as_json is None:
        as_json = bool(output and output.suffix.lower() == ".json")
    faults: list[str] = []
    try:
        if not (database := data_dir / DATABASE).exists():
            raise StoreError(f"No games are kept in {data_dir}. Try another --data-dir.")
        if output and output.resolve() == database:
            raise StoreError("That is the station's own database. Choose another --output.")
        with in_current_format(database) as current:
            with (history := History(current, KINDS)).open() as reader:
                reader.games()  # So that an unreadable file is refused before any is printed.
            _write((formats.as_json if as_json else formats.as_csv)(history, faults.append), output)
    except BrokenPipeError:
        raise  # Click ends quietly, as when the output is piped to `head`.
    except StoreError as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"{output or data_dir}: {error.strerror}.") from error
    if faults:
        advice = "Everything else was exported. Starting the station repairs what its backup has."
        raise click.ClickException("\n".join([*faults, advice]))


def _write(chunks: Iterator[bytes], output: Path | None) -> None:
    if not output:
        sys.stdout.buffer.writelines(chunks)
    elif output.is_file() or not output.exists():
        with replacing(output) as unfinished, unfinished.open("wb") as file:
            file.writelines(chunks)
    else:
        with output.open("wb") as device:
            device.writelines(chunks)
