"""Which device holds each player's cards."""

from pigstation.engine.pig_pile import moves
from pigstation.languages.text import gettext
from pigstation.station.errors import Refusal
from pigstation.station.games.pig_pile import requests
from pigstation.station.games.pig_pile.pile import Pile, pile_in_play
from pigstation.station.games.pig_pile.state import SeatHolder, seats_in
from pigstation.station.state.callers import Role, digest
from pigstation.station.state.change import Change
from pigstation.station.state.session import Notice, Session


def take(change: Change, seat: int, secret: str) -> None:
    session, name = change.session, _name_at(pile_in_play(change.session), seat)
    if seat in (seats := seats_in(session)).claims.values():
        raise Refusal(
            "seat_taken", gettext("{name}'s seat is taken. A host can free it.", name=name)
        )
    holder = SeatHolder(change.caller.device, change.caller.role is Role.HOST)
    seats.claims = {**seats.claims, digest(secret): seat}
    seats.holders = {**seats.holders, seat: holder}


def free(change: Change, request: requests.FreeSeat) -> None:
    session, name = change.session, _name_at(pile_in_play(change.session), request.player)
    release(session, request.player)
    session.notice = Notice("seat_freed", gettext("The host has freed {name}'s seat.", name=name))
    change.unpaired_player = name  # Or the lost phone would take its seat straight back.


def release(session: Session, seat: int) -> None:
    seats = seats_in(session)
    seats.claims = {key: at for key, at in seats.claims.items() if at != seat}
    seats.holders = {at: each for at, each in seats.holders.items() if at != seat}


def _name_at(pile: Pile, seat: int) -> str:
    """Refuses a seat that no device could have."""
    if seat not in range(len(pile.game.names)):
        raise Refusal("no_such_player", gettext("Nobody has that seat."))
    if seat in pile.bots:
        raise Refusal("seat_taken", gettext("The computer has that seat."))
    if pile.game.seed is None:
        raise moves.WrongDeck(
            gettext("This game is played with a real deck, so it has no seats to take.")
        )
    return pile.game.names[seat]
