"""Keeps the draw in step with the results, and with who is there.

The round in play is only ever patched, because its tables may be in the middle of their games.
"""

from collections.abc import Iterable

from pigstation.engine.errors import IllegalMove
from pigstation.engine.evening.draw import Seats, by_lot, draw_round
from pigstation.engine.evening.evening import Draw, Evening, Format, Table
from pigstation.engine.evening.standings import standings
from pigstation.engine.state import MAX_PLAYERS
from pigstation.languages.text import gettext

Round = tuple[Seats, ...]
_TOO_LATE = gettext("It is too late to join, as no table with room is still to play.")


def draw_after(before: Evening, after: Evening, seed: str) -> Draw | None:
    """The draw that a change calls for, or None if the one that it has will do."""
    is_league, seating = after.format is Format.LEAGUE, _seating(after)
    if not seating:
        seating = _with_new_rounds(after, [], after.league_rounds if is_league else 1, seed)
    elif before.present != after.present:
        seating = _reseated(before, after, seed) if is_league else _heats_reseated(before, after)
    if not is_league:
        seating = _with_later_stages(after, seating, seed)
        # A player who has left keeps their seat in a game that they played. The draw above may
        # have dropped that game, so draw once more to give the seat to someone who is here.
        seating = _with_later_stages(after.after(Draw(tuple(seating))), seating, seed)
    draw = Draw(tuple(seating))
    if before.present != after.present and after.after(draw).games != after.games:
        raise IllegalMove(_TOO_LATE)
    return draw if seating != _seating(after) else None


def _seating(evening: Evening) -> list[Round]:
    return [tuple(table.seats for table in tables) for tables in evening.rounds]


def _players(tables: Iterable[Seats]) -> list[int]:
    return [player for seats in tables for player in seats]


def _with_new_rounds(evening: Evening, kept: list[Round], rounds: int, seed: str) -> list[Round]:
    while len(kept) < rounds:
        earlier = [seats for tables in kept for seats in tables]
        lot = f"{seed}/{len(kept)}"
        kept = [*kept, draw_round(evening.present, evening.table_size, earlier, lot)]
    return kept


def _reseated(before: Evening, after: Evening, seed: str) -> list[Round]:
    begun = [n for n, tables in enumerate(after.rounds) if any(table.game for table in tables)]
    in_play = before.open_tables[0][0]
    kept = _seating(after)[: max([in_play, *begun]) + 1]
    kept[in_play:] = [_patched(each, after.present) for each in after.rounds[in_play : len(kept)]]
    seating = _with_new_rounds(after, kept, after.league_rounds, seed)
    _check_newcomers(before, after, _players(seats for each in seating[in_play:] for seats in each))
    return seating


def _heats_reseated(before: Evening, after: Evening) -> list[Round]:
    seating = _seating(after)
    if len(seating) == 1:
        seating = [_patched(after.rounds[0], after.present)]
    _check_newcomers(before, after, _players(seating[0]))
    return seating


def _check_newcomers(before: Evening, after: Evening, seated: list[int]) -> None:
    if not set(after.present) - set(before.present) <= set(seated):
        raise IllegalMove(_TOO_LATE)


def _patched(tables: tuple[Table, ...], present: list[int]) -> Round:
    """Changes only the tables that have no game yet. One that is left with one player breaks up."""
    seats = [[x for x in table.seats if table.game or x in present] for table in tables]
    if lone := next((each for each in seats if len(each) == 1), None):
        others = [x for x, table in zip(seats, tables, strict=True) if not table.game]
        if (largest := max(others, key=len)) and len(largest) > 2:
            lone.append(largest.pop())
    free = [x for x, table in zip(seats, tables, strict=True) if len(x) > 1 and not table.game]
    seats = [each for each in seats if len(each) > 1]
    waiting = [player for player in present if player not in _players(map(tuple, seats))]
    if len(waiting) > 1:
        seats.append(waiting[:MAX_PLAYERS])
    elif waiting and (roomy := [each for each in free if len(each) < MAX_PLAYERS]):
        min(roomy, key=len).extend(waiting)
    return tuple(map(tuple, seats))


def _with_later_stages(evening: Evening, seating: list[Round], seed: str) -> list[Round]:
    """Each stage follows from a finished one before it. A stage with one table is the final."""
    for stage in range(1, len(seating) + 1):
        so_far = evening.after(Draw(tuple(seating[:stage])))
        if len(seating[stage - 1]) < 2 or so_far.open_tables:
            return seating[:stage]
        drawn = evening.rounds[stage] if stage < len(evening.rounds) else ()
        started = set(_players(table.seats for table in drawn if table.game))
        going_on = _qualifiers(so_far, started, seed)
        if len(going_on) < 2:
            return seating[:stage]
        tables = _swapped(tuple(table.seats for table in drawn), going_on)
        if not tables and started and started <= set(going_on):
            tables = _patched(drawn, going_on)
        earlier = [seats for each in seating[:stage] for seats in each]
        new = tables or draw_round(
            going_on, _size_for(evening, going_on), earlier, f"{seed}/{stage}"
        )
        seating = [*seating[:stage], new, *seating[stage + 1 :]]
    return seating


def _size_for(evening: Evening, going_on: list[int]) -> int:
    """One more than fills a table still makes a final."""
    return min(evening.table_size + (len(going_on) == evening.table_size + 1), MAX_PLAYERS)


def _qualifiers(so_far: Evening, started: set[int], seed: str) -> list[int]:
    """The last stage's winners, and the best of the rest to fill the tables. Lots settle a tie."""
    last, size = so_far.rounds[-1], so_far.table_size
    winners = sum(table.scores.count(max(table.scores)) for table in last if table.scores)
    wanted = max(size, winners) if winners <= size + 1 else -(-winners // size) * size
    merits = {row.player: row.merit for row in standings(so_far)}
    played = by_lot(_players(table.seats for table in last), seed)
    staying = [player for player in played if player not in so_far.gone or player in started]
    return sorted(staying, key=merits.__getitem__, reverse=True)[: min(wanted, len(played) - 1)]


def _swapped(tables: Round, players: list[int]) -> Round | None:
    """The same tables, with each new player in the seat of one who has dropped out."""
    if len(_players(tables)) != len(players):
        return None
    new = (player for player in players if player not in _players(tables))
    return tuple(tuple(x if x in players else next(new) for x in seats) for seats in tables)
