"""Decides on what is asked of an evening, and follows its games on the table."""

import secrets
import uuid
from collections.abc import Mapping

from pigstation.engine import Rules
from pigstation.engine.evening import evening as rules
from pigstation.engine.evening.evening import MAX_PEOPLE, Evening, EveningCommand, TableResult
from pigstation.languages.text import gettext
from pigstation.station.errors import Refusal
from pigstation.station.games.evening import codes, requests, results, view
from pigstation.station.games.evening.tournament import (
    Tournament,
    current_tournament,
    tournament_in,
)
from pigstation.station.games.pass_the_pigs.match import match_in
from pigstation.station.games.pass_the_pigs.starting import start
from pigstation.station.requests import Delete
from pigstation.station.state.change import Change, Component, Handler, Input
from pigstation.station.state.events import what_follows
from pigstation.station.state.game import Json
from pigstation.station.state.session import Session


class EveningHost(Component):
    """Runs the evening that is under way, on the loop's thread."""

    def handlers(self) -> Mapping[type[Input], Handler]:
        return {
            requests.NewEvening: _new_evening,
            requests.PlayTable: _play_table,
            requests.SetResult: lambda change, x: _set_result(change, x.round, x.table, x.scores),
            requests.OwnResult: _take_own_result,
            requests.ComeOrGo: _come_or_go,
            requests.CloseEvening: lambda change, _: setattr(change.session, "evening", None),
        }

    def react(self, change: Change) -> None:
        session = change.session
        if change.deletes:
            _delete_games_of_evening(change)
        if not (tournament := tournament_in(session)):
            return
        session.evening_key = session.evening_key or secrets.token_hex()
        is_new_game = session.game_id not in (None, change.before.game_id)
        is_deleted = change.deletes_all or change.deleted_game == tournament.id
        if is_deleted or (is_new_game and tournament.evening.is_over):
            session.evening = None
        elif session.game is not change.before.game or session.evening is not change.before.evening:
            _follow_the_table(change, tournament)

    def describe(self, session: Session) -> Json:
        tournament = tournament_in(session)
        return {"evening": view.summary(tournament, session) if tournament else None}


def _apply(change: Change, command: EveningCommand | None) -> None:
    session, before = change.session, current_tournament(change.session)
    tournament, rows = before.after(command)
    session.evening = tournament
    if session.game_id in before.evening.games - tournament.evening.games:
        session.put_on_table(None)
    change.off_the_table.append((tournament, rows))


def _new_evening(change: Change, request: requests.NewEvening) -> None:
    session, seen = change.session, set()
    for name in request.players:
        if (identity := session.roster.identity(name)) in seen:
            message = gettext("{name} is in the list twice. Add an initial to one.", name=name)
            raise Refusal("name_taken", message)
        seen.add(identity)
    names = tuple(session.roster.current_names(request.players).values())
    plan = Evening(names, request.table_size, request.format, request.rounds)
    house_rules = Rules(**request.rules.model_dump())
    session.evening = Tournament(uuid.uuid4().hex, request.name, house_rules, plan, plan)
    _apply(change, None)
    change.reply = view.whole(current_tournament(session), session)


def _play_table(change: Change, request: requests.PlayTable) -> None:
    session, tournament = change.session, current_tournament(change.session)
    table = tournament.evening.table(request.round, request.table)
    if table.scores is not None:
        raise Refusal("game_over", gettext("That game is over."))
    if not (match := results.stored_game(change, table)):
        start(change, match := results.new_game(change, tournament, table, is_typed_in=False))
        _apply(change, TableResult(request.round, request.table, match.id))
    elif match.id != session.game_id:
        session.put_on_table(*change.lookups.load_game(match.id))
        change.events += what_follows(None, match)


def _set_result(change: Change, round_: int, number: int, scores: tuple[int, ...]) -> None:
    tournament = current_tournament(change.session)
    table = tournament.evening.table(round_, number)
    match = results.stored_game(change, table)
    if not match:
        match = results.new_game(change, tournament, table, is_typed_in=True)
    _apply(change, TableResult(round_, number, match.id, scores, is_typed_in=True))
    results.end_with(change, match, scores)


def _take_own_result(change: Change, request: requests.OwnResult) -> None:
    session = change.session
    round_, number = codes.table_with(session, change.caller.seat_secret)
    evening = current_tournament(session).evening
    table = evening.table(round_, number)
    if table.scores is not None or table.game:
        message = gettext("The station has this game already. Only the host can change its result.")
        raise Refusal("already_scored", message)
    if request.players != [evening.names[player] for player in table.seats]:
        raise Refusal(
            "stale", gettext("This table's players have changed. Check the scores again.")
        )
    _set_result(change, round_, number, request.scores)


def _come_or_go(change: Change, request: requests.ComeOrGo) -> None:
    roster, evening = change.session.roster, current_tournament(change.session).evening
    name = next((x for x in evening.names if roster.are_same(x, request.name)), None)
    is_here = name is not None and evening.names.index(name) in evening.present
    if evening.is_over:
        raise Refusal("game_over", gettext("The evening is over."))
    if request.type == "depart":
        if name is None or not is_here:
            raise Refusal("no_such_player", gettext("{name} is not here.", name=request.name))
        _apply(change, rules.Depart(evening.names.index(name)))
    elif is_here:
        raise Refusal("name_taken", gettext("{name} is here already. Add an initial.", name=name))
    elif name is None and len(evening.names) >= MAX_PEOPLE:
        raise Refusal(
            "too_many", gettext("An evening has room for {most} people.", most=MAX_PEOPLE)
        )
    else:
        _apply(change, rules.Arrive(name or roster.known_as(request.name)))


def _follow_the_table(change: Change, tournament: Tournament) -> None:
    """Copies the result of the station's game into the evening.

    A change that would cancel games of a later round is refused here. The host makes it on the
    evening's page, which first shows what would be lost.
    """
    if not (match := match_in(change.session)) or match.evening != tournament.id:
        return
    for round_, tables in enumerate(tournament.evening.rounds):
        for number, table in enumerate(tables):
            now = results.scores_of(match, table) if match.is_over else None
            if table.game == match.id and table.scores != now:
                _apply(change, TableResult(round_, number, match.id, now, match.is_typed_in))
    if current_tournament(change.session).evening.games != tournament.evening.games:
        message = gettext(
            "The next round has begun, so correct this game's scores on the evening's page."
        )
        raise Refusal("round_begun", message)


def _delete_games_of_evening(change: Change) -> None:
    if change.deleted_game:
        games = change.lookups.games_of_evening(change.deleted_game)
        change.follow_ups += [Delete(type="delete", game=game) for game in games]
