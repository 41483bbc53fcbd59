"""Reads who won each finished game, and what each player threw, without replaying anything."""

import json
import sqlite3
from dataclasses import dataclass, fields
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from pigstation.engine.records import Record
from pigstation.station.state.game import EVENING, RareThrow
from pigstation.station.state.roster import Roster
from pigstation.station.storage.chronology import checked_date
from pigstation.station.storage.periods import ALL_TIME, Period
from pigstation.station.storage.reader import RARE_THROWS

_PLAYED = "coalesce(ended, started, '')"
"""When a game counts as having been played."""
_RARE_THROW = TypeAdapter(RareThrow)
_RECORD_KEYS = [field.name for field in fields(Record)]


class Entrant(NamedTuple):
    """A person in the results. Guests with the same name count as one."""

    name: str
    is_guest: bool = False


Result = dict[Entrant, bool]
"""Whether each person in one game won it. The computer is left out."""


@dataclass(frozen=True)
class Famous:
    """A rare throw, with who made it and when."""

    throw: RareThrow
    name: str
    game: str
    played: str | None


def in_period(period: Period) -> str:
    """An SQL condition on games. It holds only dates of our own making."""
    if period == ALL_TIME:
        return "1"
    return f"{_PLAYED} >= '{period.since}' AND {_PLAYED} < '{period.until}'"


def games_with(db: sqlite3.Connection, roster: Roster, name: str | None) -> str:
    """An SQL condition for the games that this person has played, or with None for any game."""
    if name is None:
        return "1"
    # The plus makes SQLite go through the games in their own order, which saves sorting them.
    return f"+games.id IN (SELECT game FROM seats WHERE {_seats_of(db, roster, name)})"


def _seats_of(db: sqlite3.Connection, roster: Roster, name: str) -> str:
    """An SQL condition for the seats that this person has had. It holds only numbers."""
    identity, spellings = roster.identity(name), db.execute("SELECT id, name FROM players")
    ids = (int(number) for number, each in spellings if roster.identity(str(each)) == identity)
    return f"role = 'member' AND player IN ({', '.join(map(str, ids))})"


class Results:
    """One snapshot of the games, in which each name stands for the person who has it."""

    def __init__(self, db: sqlite3.Connection, roster: Roster) -> None:
        self._db, self._roster = db, roster
        self._names: dict[int, str] = {}
        first_spellings: dict[str, str] = {}
        for number, name in db.execute("SELECT id, name FROM players ORDER BY id"):
            known_as = roster.known_as(str(name))
            self._names[number] = first_spellings.setdefault(roster.identity(known_as), known_as)

    def finished(
        self,
        period: Period = ALL_TIME,
        *,
        kind: str | None = None,
        is_casual: bool = False,
        of: str | None = None,
        except_game: str | None = None,
    ) -> list[Result]:
        """In the order in which they were won. With `of`, only that member's games.

        If `is_casual`, games with virtual pigs count.
        """
        rows = self._db.execute(
            "SELECT (SELECT iif(max(won), group_concat(iif(role = 'computer', NULL,"
            "   player * 4 + (role = 'guest') * 2 + (won != 0))), NULL)"
            "  FROM seats WHERE game = games.id)"
            f" FROM games WHERE {in_period(period)} AND kind = coalesce(?, kind)"
            f" AND kind != '{EVENING}'"
            f" AND {self._has(of)} AND (? OR NOT virtual) AND id IS NOT ? ORDER BY win_position",
            (kind, is_casual, except_game),
        )
        seat = cache(self._seat)

        @cache
        def result(packed: str) -> Result:
            outcome: Result = {}
            for entrant, won in map(seat, packed.split(",")):
                outcome[entrant] = won or outcome.get(entrant, False)
            return outcome

        return [result(packed) for (packed,) in rows if packed]

    def _has(self, name: str | None) -> str:
        return games_with(self._db, self._roster, name)

    def _seat(self, packed: str) -> tuple[Entrant, bool]:
        """One number for each seat is several times quicker to fetch than one row."""
        number = int(packed)
        return Entrant(self._names.get(number // 4, "?"), bool(number & 2)), bool(number & 1)

    def last_played(self) -> dict[str, int]:
        """For each member, a number that is higher the more recently they sat down."""
        rows = self._db.execute(
            "SELECT player, max(position) AS last FROM seats JOIN games ON game = games.id"
            " WHERE role = 'member' GROUP BY player ORDER BY last"
        )
        return {self._names.get(player, "?"): position for player, position in rows}

    def records(
        self, *, of: str | None = None, except_game: str | None = None
    ) -> dict[str, Record]:
        """Each member's figures in Pass the Pigs, or only one's."""
        totals = ", ".join(
            f"{'max' if key == 'best_turn' else 'total'}(json_extract(record, '$.{key}'))"
            for key in _RECORD_KEYS[2:]
        )
        people = {name: number for number, name in self._names.items()}
        aliases = [(n, people[name]) for n, name in self._names.items() if n != people[name]]
        cases = "".join(f"WHEN {int(alias)} THEN {int(person)} " for alias, person in aliases)
        rows = self._db.execute(
            f"SELECT {f'CASE player {cases} ELSE player END' if cases else 'player'} AS person,"
            " count(DISTINCT iif(json_extract(record, '$.games'), game, NULL)),"
            f" count(DISTINCT iif(won, game, NULL)), {totals} FROM seats"
            f" WHERE {_seats_of(self._db, self._roster, of) if of else 1} AND role = 'member'"
            " AND game IS NOT ? AND json_valid(record) GROUP BY person",
            (except_game,),
        )
        return {self._names.get(n, "?"): Record(*(int(x or 0) for x in row)) for n, *row in rows}

    def latest_games_of(self, name: str, kind: str, count: int) -> list[tuple[str, int]]:
        """The id and length of someone's latest finished games with real pigs."""
        return self._db.execute(
            f"SELECT id, length FROM games WHERE kind = ? AND NOT virtual AND {self._has(name)}"
            " AND EXISTS (SELECT 1 FROM seats WHERE game = games.id AND won)"
            " ORDER BY win_position DESC LIMIT ?",
            (kind, count),
        ).fetchall()

    def rare_throws(self, count: int, skip: int = 0) -> list[Famous]:
        """The rarest first, and of those the newest. Guests' and hidden players' are left out."""
        people = {number: self._roster.find(name) for number, name in self._names.items()}
        hidden = json.dumps([number for number, each in people.items() if each and each.hidden])
        rows = self._db.execute(
            # Sorting first means that only one page of seats is looked up.
            "SELECT throw, player, game, played FROM ("
            f"  SELECT throw.value AS throw, games.id AS id, {_PLAYED} AS played FROM {RARE_THROWS}"
            "   ORDER BY json_extract(throw.value, '$.one_in') DESC, position DESC LIMIT -1"
            ") CROSS JOIN seats ON game = id AND seat = json_extract(throw, '$.seat')"
            " WHERE role = 'member' AND player NOT IN (SELECT value FROM json_each(?))"
            " LIMIT ? OFFSET ?",
            (hidden, count, skip),
        )
        famous = []
        for text, player, game, played in rows:
            try:
                throw = _RARE_THROW.validate_json(text)
            except ValidationError:
                continue
            famous.append(Famous(throw, self._names.get(player, "?"), game, checked_date(played)))
        return famous
