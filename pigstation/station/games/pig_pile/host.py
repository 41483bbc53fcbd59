"""Connects Pig Pile to the loop: what each request does, and when the computer moves."""

import secrets
import uuid
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from pigstation.engine.pig_pile import bots, moves
from pigstation.engine.pig_pile.game import PigPile
from pigstation.languages.text import gettext
from pigstation.station.games.pig_pile import requests, seats, view, wording
from pigstation.station.games.pig_pile.pile import Pile, pile_in, pile_in_play
from pigstation.station.games.pig_pile.state import seats_in
from pigstation.station.state.callers import STATION, Action, Caller, digest
from pigstation.station.state.change import Change, Component, Handler, Input
from pigstation.station.state.events import Event, EventName, opening_of, what_follows
from pigstation.station.state.game import Json, Source
from pigstation.station.state.seating import Seating
from pigstation.station.state.session import Notice, Session
from pigstation.station.state.signals import Signal

_RETRY_SECONDS = 6.0
"""How long the computer waits if its move could not be saved."""


@dataclass(frozen=True)
class _ComputerCardPlay(Input):
    action = Action.ACT_UNASKED

    move: moves.Move


class DevicesChanged(Input):
    """A device may have been unpaired, and must then lose any cards that it holds."""

    action = Action.ACT_UNASKED


class PigPileHost(Component):
    """Runs any game of Pig Pile that is on the table, on the loop's thread."""

    def __init__(self, is_paired: Callable[[str], bool]) -> None:
        self._is_paired = is_paired
        self._computer_waits_until = float("-inf")

    def handlers(self) -> Mapping[type[Input], Handler]:
        return {
            requests.NewPileGame: _new_game,
            requests.WithCards: _move,
            requests.TakeRequest: _move,
            requests.FlipRequest: _move,
            requests.ScoreHandRequest: _score_hand,
            requests.UndoHandRequest: lambda change, _: _play(change, moves.UndoHand()),
            requests.ClaimSeat: lambda change, claim: seats.take(
                change, claim.player, claim.secret
            ),
            requests.FreeSeat: seats.free,
            DevicesChanged: self._release_lost_seats,
            _ComputerCardPlay: lambda change, due: _play(change, due.move, Source.BOT),
        }

    def react(self, change: Change) -> None:
        if (pile := pile_in(change.session)) and pile is not change.before.game:
            until = change.now + pile.bot_pause
            change.effects.append(lambda: self._delay_computer(until))

    def _delay_computer(self, until: float) -> None:
        self._computer_waits_until = until

    def _lost_seats(self, session: Session) -> list[int]:
        holders = seats_in(session).holders.items()
        return [seat for seat, by in holders if by.device and not self._is_paired(by.device)]

    def _release_lost_seats(self, change: Change, _: DevicesChanged) -> None:
        change.must_be_saved = False  # If it is not, the next start finds the same seats lost.
        for seat in self._lost_seats(session := change.session):
            seats.release(session, seat)
            message = gettext(
                "{name}'s seat is free. Its device has left.",
                name=pile_in_play(session).names[seat],
            )
            session.notice = Notice("seat_freed", message)

    def due(self, session: Session, now: float) -> Iterator[tuple[Input, Caller]]:
        if self._lost_seats(session):
            yield DevicesChanged(), STATION
        pile = pile_in(session)
        if not pile or not (deal := pile.game.deal) or (seat := pile.bot_to_move) is None:
            return
        if now >= self._computer_waits_until:
            self._delay_computer(now + _RETRY_SECONDS)
            yield _ComputerCardPlay(bots.choose(deal, seat)), STATION

    def is_busy(self, session: Session) -> bool:
        pile = pile_in(session)
        return pile is not None and pile.bot_to_move is not None

    def describe(self, session: Session) -> Json:
        pile = pile_in(session)
        return {"pig_pile": pile and view.table(pile, session)}


def _new_game(change: Change, request: requests.NewPileGame) -> None:
    seating = Seating.of(
        change.session.roster,
        [each.name for each in request.players],
        {each.name: each.badge for each in request.players if each.badge},
        outsiders=[each.name for each in request.players if each.bot or each.guest],
    )
    game = PigPile.start(
        list(seating.names.values()),
        None if request.real_deck else secrets.token_hex(16),
        first=request.first,
        third_gets_one=request.rules.third_gets_one,
    )
    computers = frozenset(seat for seat, each in enumerate(request.players) if each.bot)
    pile = Pile(
        uuid.uuid4().hex,
        game,
        computers,
        request.bot_pause,
        chosen_badges=seating.renamed(seating.badges),
        guests=frozenset(each.name for each in request.players if each.guest),
    )
    change.session.put_on_table(pile)
    change.events += opening_of(pile)
    if request.seat_secret:
        (person,) = set(range(len(request.players))) - computers
        seats.take(change, person, request.seat_secret)


def _move(change: Change, request: requests.Move) -> None:
    pile_in_play(change.session)
    seat = seats_in(change.session).claims[digest(change.caller.seat_secret)]
    _play(change, request.move(seat))


def _score_hand(change: Change, request: requests.ScoreHandRequest) -> None:
    _play(change, moves.ScoreHand(request.first, request.second, request.most))


def _play(change: Change, command: moves.Command, source: Source = Source.HAND) -> None:
    before = pile_in_play(change.session)
    after, row = before.after(command, source)
    change.session.game = after
    change.commands.append(row)
    if isinstance(command, moves.UndoHand):
        undone = Event(EventName.CORRECTION, after, after.to_play.seat, {"action": "undo"})
        change.events.append(undone)
    change.events += what_follows(before, after)
    change.announce(*wording.announcement(before.game, command, after.game))
    if source is Source.HAND:
        change.session.notice = None
    if after.is_over:
        change.signal = Signal.WON
