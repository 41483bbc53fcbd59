"""The code in each table's QR code. It lets a phone enter that table's scores, and nothing else."""

import hmac

from pigstation.languages.text import gettext
from pigstation.station.errors import NotAllowed
from pigstation.station.games.evening.tournament import tournament_in
from pigstation.station.state.callers import digest
from pigstation.station.state.session import Session


def code_of(session: Session, round_: int, table: int) -> str:
    message = f"{session.evening and session.evening.id}/{round_}/{table}"
    return hmac.new(session.evening_key.encode(), message.encode(), "sha256").hexdigest()[:24]


def table_with(session: Session, code: str) -> tuple[int, int]:
    """Its round and its number."""
    tournament = tournament_in(session) if session.evening_key else None
    for round_, tables in enumerate(tournament.evening.rounds if tournament else ()):
        for number in range(len(tables)):
            if digest(code) == digest(code_of(session, round_, number)):
                return round_, number
    raise NotAllowed(
        "no_such_table", gettext("This code is for no table of the evening. Ask the host.")
    )
