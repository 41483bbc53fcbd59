"""The games as a host may download them, to keep somewhere else."""

from contextlib import closing
from pathlib import Path

from pigstation.languages.text import gettext, ngettext
from pigstation.station.storage.copying import NO_BACKUP, copy_games
from pigstation.station.storage.database import Database, Mode
from pigstation.station.storage.history import History
from pigstation.station.storage.station_rows import clear_table, write_deletions


def write_games(history: History, path: Path) -> None:
    """It leaves out any game whose rows would give away hidden cards, and the seats' secrets."""
    with history.open() as source, closing(Database(path, Mode.COPY)) as copy:
        copy_games(source.database, copy, with_secrets=False)
        with copy.transaction(NO_BACKUP) as db:
            write_deletions(db, [])
            clear_table(db)


def left_out_note(history: History) -> str | None:
    """What a backup made now would lack, in words."""
    if not (games := history.with_secrets()):
        return None
    if len(games) > 1:
        return ngettext(
            "A backup leaves out {count} unfinished game of Pig Pile, because it would "
            "give away everyone's cards.",
            "A backup leaves out {count} unfinished games of Pig Pile, because it would "
            "give away everyone's cards.",
            len(games),
        )
    names = ", ".join(seat.name for seat in games[0].players)
    return gettext(
        "A backup leaves out the unfinished game of Pig Pile ({names}), because it "
        "would give away everyone's cards.",
        names=names,
    )
