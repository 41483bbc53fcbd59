"""An evening as JSON. The pages show this, and work nothing out for themselves."""

from dataclasses import asdict

from pigstation.engine.evening.evening import Evening, Format, Table, TableResult
from pigstation.engine.evening.standings import placing_points
from pigstation.languages.text import gettext, joined, ngettext
from pigstation.station.games.evening.requests import SetResult
from pigstation.station.games.evening.tournament import Tournament
from pigstation.station.state.game import Json
from pigstation.station.state.session import Session


def _title(evening: Evening, round_: int) -> str:
    if evening.format is Format.LEAGUE:
        return gettext("Round {number}", number=round_ + 1)
    if len(evening.rounds[round_]) == 1:
        return gettext("Final")
    return gettext("Round {number}", number=round_ + 1) if round_ else gettext("Heats")


def _names(evening: Evening, table: Table) -> list[str]:
    return [evening.names[player] for player in table.seats]


def _game(evening: Evening, round_: int, number: int, session: Session) -> Json:
    table = evening.table(round_, number)
    return {
        "round": round_,
        "table": number,
        "players": _names(evening, table),
        "game": table.game,
        "scores": table.scores,
        "points": table.scores and placing_points(table.scores),
        "typed_in": table.is_typed_in,
        "under_camera": table.scores is None and table.game in session.in_progress,
    }


def _up_next(evening: Evening, session: Session) -> Json | None:
    """A game that was begun under the camera comes first."""
    games = [_game(evening, *place, session) for place in evening.open_tables]
    waiting = [game for game in games if not game["under_camera"]]
    return min(waiting, key=lambda game: game["game"] is None, default=None)


def summary(tournament: Tournament, session: Session) -> Json:
    """`length` grows with each change, so a page knows when to ask for the whole."""
    return {
        "id": tournament.id,
        "name": tournament.name,
        "length": tournament.length,
        "finished": tournament.evening.is_over,
        "up_next": _up_next(tournament.evening, session),
    }


def whole(tournament: Tournament, session: Session) -> Json:
    evening = tournament.evening
    rounds = [
        {
            "title": _title(evening, round_),
            "games": [_game(evening, round_, number, session) for number in range(len(tables))],
        }
        for round_, tables in enumerate(evening.rounds)
    ]
    return summary(tournament, session) | {
        "format": evening.format,
        "table_size": evening.table_size,
        "rules": asdict(tournament.rules),
        "under_way": tournament.id in session.in_progress,
        "current_round": next((round_ for round_, _ in evening.open_tables), None),
        "rounds": rounds,
        "standings": _standings(tournament, session),
    }


def _standings(tournament: Tournament, session: Session) -> list[Json]:
    evening = tournament.evening
    return [
        {
            "place": row.place,
            "name": (name := evening.names[row.player]),
            "badge": (person := session.roster.find(name)) and person.badge,
            "points": row.points,
            "wins": row.wins,
            "scored": row.scored,
            "games": row.games,
            "left": row.player in evening.gone,
        }
        for row in tournament.placings
        if row.games or row.player not in evening.gone
    ]


def own_table(tournament: Tournament, session: Session, round_: int, number: int) -> Json:
    title = _title(tournament.evening, round_)
    about = {"evening": tournament.name, "title": title, "target": tournament.rules.target}
    return about | _game(tournament.evening, round_, number, session)


def preview(tournament: Tournament, session: Session, request: SetResult) -> Json:
    """What a result would do to the later rounds, in words, and the standings after it."""
    changed, _ = tournament.after(TableResult(request.round, request.table, "", request.scores))
    before, after, said = tournament.evening, changed.evening, list[str]()
    for round_ in range(request.round + 1, max(len(before.rounds), len(after.rounds))):
        said += _effects_on(round_, before, after)
    if after.is_over:
        winners = [after.names[row.player] for row in changed.placings if row.place == 1]
        said.append(gettext("The evening would go to {names}.", names=winners))
    message = joined(*said) or gettext("No later round would change.")
    return {"message": message, "standings": _standings(changed, session)}


def _effects_on(round_: int, before: Evening, after: Evening) -> list[str]:
    old, new = (
        each.rounds[round_] if round_ < len(each.rounds) else () for each in (before, after)
    )
    were, are = (
        [name for table in tables for name in _names(after, table)] for tables in (old, new)
    )
    title, said = _title(after if new else before, round_), list[str]()
    if not new:
        said.append(gettext("{round} would have to be drawn again.", round=title))
    if coming := [name for name in are if name not in were]:
        said.append(gettext("{round}: {names} would go through.", round=title, names=coming))
    if new and (going := [name for name in were if name not in are]):
        said.append(gettext("{round}: {names} would drop out.", round=title, names=going))
    if lost := sum(bool(table.game) and table not in new for table in old):
        said.append(
            ngettext(
                "{round}: {count} game would no longer count, and must be played again.",
                "{round}: {count} games would no longer count, and must be played again.",
                lost,
                round=title,
            )
        )
    return said
