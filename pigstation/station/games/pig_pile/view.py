"""Pig Pile as JSON. Only `_hand_of` shows a hand, and nothing shows the slop, deck or seed."""

from dataclasses import asdict

from pigstation.engine.pig_pile.deal import Deal, Seat
from pigstation.engine.pig_pile.game import HANDS
from pigstation.engine.pig_pile.moves import Move
from pigstation.languages.text import gettext
from pigstation.station.errors import NoSuchGame
from pigstation.station.games.pig_pile import wording
from pigstation.station.games.pig_pile.pile import CODEC, Pile, pile_in
from pigstation.station.games.pig_pile.state import seats_in
from pigstation.station.state.game import Json
from pigstation.station.state.session import Session


def _cards_of(seat: Seat) -> Json:
    return {"face_up": list(seat.face_up), "in_hand": len(seat.hand), "in_slop": len(seat.slop)}


def _deal(deal: Deal) -> Json:
    return {
        "laying": deal.is_laying,
        "waiting_for": deal.waiting_for,
        "clockwise": deal.clockwise,
        "pile": list(deal.pile),
        "value": deal.value,
        "in_deck": len(deal.deck),
        "washed": len(deal.washed),
        "out": list(deal.out),
    }


def table(pile: Pile, session: Session) -> Json:
    game, deal, badges = pile.game, pile.game.deal, pile.badges
    players = [
        {
            "name": name,
            "badge": badges[seat],
            "bot": seat in pile.bots,
            "guest": name in pile.guests,
            "claimed": seat in seats_in(session).claims.values(),
            "held_by_host": seat in seats_in(session).holders
            and seats_in(session).holders[seat].is_host,
            "tokens": tokens,
            **(_cards_of(deal.seats[seat]) if deal else {}),
        }
        for seat, (name, tokens) in enumerate(zip(game.names, game.tokens, strict=True))
    ]
    return {
        "id": pile.id,
        "real_deck": game.seed is None,
        "rules": {"third_gets_one": game.third_gets_one},
        "players": players,
        "hands": HANDS,
        "hands_played": len(game.results),
        "results": [list(result.pigs) for result in game.results],
        "last_hand": wording.last_hand(game),
        "winners": list(game.winners),
        "current": pile.to_play.seat,
        "deal": deal and _deal(deal),
        "recent": [wording.describe(game, event) for event in game.recent],
    }


def _command(move: Move) -> Json:
    fields = {key: value for key, value in asdict(move).items() if value is not None}
    del fields["seat"]
    return {"type": CODEC.name_of(move), **fields}


def _hand_of(pile: Pile, seat: int) -> Json:
    deal = pile.game.deal
    return {
        "seat": seat,
        "hand": list(deal.seats[seat].hand) if deal else [],
        "legal": [_command(move) for move in pile.game.legal(seat)],
    }


def state(session: Session, seat: int | None = None) -> Json:
    """What the table may see. Give `seat` only for a caller who holds that seat's secret."""
    if not (pile := pile_in(session)):
        raise NoSuchGame(gettext("No game of Pig Pile is on the table."))
    return {
        "revision": session.revision,
        **table(pile, session),
        "notice": session.notice and asdict(session.notice),
        **({} if seat is None else _hand_of(pile, seat)),
    }
