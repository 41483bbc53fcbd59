"""Past games, and what they add up to."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from pigstation.engine import Pose
from pigstation.engine.odds import POSE_SHARES
from pigstation.station.errors import StoreError
from pigstation.station.state.badges import Badge, assign_badges
from pigstation.station.state.game import HostedGame, Json, Kinds
from pigstation.station.state.roster import Roster
from pigstation.station.state.warnings import Warn
from pigstation.station.storage.chronology import checked_date
from pigstation.station.storage.database import Database, Mode
from pigstation.station.storage.periods import ALL_TIME, Period
from pigstation.station.storage.reader import UNREADABLE, GameReader
from pigstation.station.storage.results import Results, games_with, in_period

PAGE = 50
_CAMERA_COUNTS = "throws", "asked", "corrected"
_NEWEST_FIRST = "ORDER BY position DESC, number DESC"


@dataclass(frozen=True)
class ListedSeat:
    """How one player stands in a listed game."""

    name: str
    total: int
    won: bool
    bot: bool
    badge: Badge
    head_start: int
    guest: bool


@dataclass(frozen=True)
class Listed:
    """A game as it stands, read without a replay."""

    id: str
    kind: str
    started: str | None
    virtual: bool
    finished: bool
    length: int
    players: list[ListedSeat]
    name: str | None
    """Evenings and tallies have one."""
    evening: str | None
    """The id of the evening that it was played in."""
    typed_in: bool


class _ListedOpening(BaseModel):
    """What a listing needs of how a game began."""

    badges: dict[str, str] = {}
    head_starts: dict[str, int] = {}
    guests: list[str] = []
    name: str | None = None
    evening: str | None = None
    typed_in: bool = False


def _opening(stored: str) -> _ListedOpening:
    try:
        return _ListedOpening.model_validate_json(stored)
    except ValidationError:
        return _ListedOpening()


def _listed(reader: GameReader, game_id: str) -> Listed | None:
    with reader.database.transaction(UNREADABLE) as db:
        about = db.execute(
            "SELECT kind, started, virtual, opening,"
            " (SELECT count(*) FROM commands WHERE game = id) FROM games WHERE id = ?",
            (game_id,),
        ).fetchall()
        rows = db.execute(
            "SELECT name, total, won, name IN"
            " (SELECT key FROM json_each(iif(json_valid(opening), opening, '{}'), '$.bots'))"
            " FROM seats JOIN players ON player = players.id JOIN games ON game = games.id"
            " WHERE game = ? ORDER BY seat",
            (game_id,),
        ).fetchall()
    if not about:
        return None
    kind, stored_date, virtual, stored_opening, length = about[0]
    opening = _opening(stored_opening)
    badges, head_starts = (
        assign_badges([name for name, *_ in rows], opening.badges),
        opening.head_starts,
    )
    seats = [
        ListedSeat(
            name,
            total,
            bool(won),
            bool(bot),
            badge,
            head_starts.get(name, 0),
            name in opening.guests,
        )
        for (name, total, won, bot), badge in zip(rows, badges, strict=True)
    ]
    started, finished = checked_date(stored_date), any(seat.won for seat in seats)
    labels = opening.name, opening.evening, opening.typed_in
    return Listed(game_id, kind, started, bool(virtual), finished, length, seats, *labels)


def _page(
    reader: GameReader, condition: str, count: int, skip: int = 0, kind: str | None = None
) -> list[Listed]:
    query = f"SELECT id FROM games WHERE {condition} AND kind = coalesce(?, kind) {_NEWEST_FIRST}"
    with reader.database.transaction(UNREADABLE) as db:
        ids = db.execute(f"{query} LIMIT ? OFFSET ?", (kind, count, skip)).fetchall()
        return [listed for (game_id,) in ids if (listed := _listed(reader, game_id))]


def _with_current_names(game: Listed, roster: Roster) -> Json:
    """Two seats that are one person on the roster keep the names that told them apart."""
    names = [
        seat.name if seat.bot or seat.guest else roster.known_as(seat.name) for seat in game.players
    ]
    listed = asdict(game)
    for seat, name in zip(listed["players"], names, strict=True):
        seat["known_as"] = name if names.count(name) == 1 else seat["name"]
    return listed


class History:
    """Any thread may use it. Each call reads from a snapshot, on a connection of its own."""

    def __init__(self, database: Path, kinds: Kinds) -> None:
        self._database, self._kinds = database, kinds

    def open(self, backup: Path | None = None) -> closing[GameReader]:
        """A reader of the station's games, or of those in a backup."""
        return closing(GameReader(Database(backup or self._database, Mode.READ), self._kinds))

    @contextmanager
    def results(self, roster: Roster) -> Iterator[Results]:
        with self.open() as reader, reader.database.transaction(UNREADABLE) as db:
            yield Results(db, roster)

    def _listing(self, condition: str, count: int) -> list[Listed]:
        with self.open() as reader:
            return _page(reader, condition, count)

    def games(
        self,
        roster: Roster,
        skip: int = 0,
        *,
        player: str | None = None,
        kind: str | None = None,
        period: Period = ALL_TIME,
    ) -> Json:
        """A page of them, newest first."""
        with self.open() as reader, reader.database.transaction(UNREADABLE) as db:
            condition = f"{in_period(period)} AND {games_with(db, roster, player)}"
            games = _page(reader, condition, PAGE + 1, skip, kind)
        listed = [_with_current_names(game, roster) for game in games[:PAGE]]
        return {"games": listed, "more": len(games) > PAGE}

    def with_secrets(self) -> list[Listed]:
        return self._listing("has_secrets", -1)

    def players(self, roster: Roster) -> list[str]:
        """Who has played lately, most recent first."""
        seats = (seat for game in self._listing("1", PAGE) for seat in game.players)
        people = (roster.find(seat.name) for seat in seats if not (seat.bot or seat.guest))
        return list(dict.fromkeys(person.name for person in people if person and not person.hidden))

    def latest(self, count: int, kind: str | None = None) -> Iterator[HostedGame]:
        """Newest first, without any that can no longer be replayed."""
        with self.open() as reader:
            for listed in _page(reader, "1", count, kind=kind):
                with suppress(StoreError):
                    yield reader.load_game(listed.id)

    def load(self, game_id: str) -> HostedGame:
        with self.open() as reader:
            return reader.load_game(game_id)

    def summaries(self, kind: str, game_id: str | None = None) -> list[Json]:
        """The name and counts of each game of a kind, or of one, with no replay. Newest first."""
        with self.open() as reader, reader.database.transaction(UNREADABLE) as db:
            rows = db.execute(
                "SELECT id, started, opening, counts FROM games WHERE kind = ? AND"
                f" id = coalesce(?, id) AND json_valid(counts) {_NEWEST_FIRST}",
                (kind, game_id),
            ).fetchall()
        return [
            {"id": each, "name": _opening(opening).name, "started": checked_date(started)}
            | json.loads(counts)
            for each, started, opening, counts in rows
        ]

    def everything(self, warn: Warn) -> Iterator[tuple[Listed, list[Json]]]:
        """Oldest first, each from one snapshot. It warns of each game whose moves are damaged."""
        with self.open() as reader:
            for placed in reader.games():
                stored, moves = None, None
                with reader.database.transaction(UNREADABLE):
                    if not (listed := _listed(reader, placed.id)):
                        continue
                    is_intact, damage = (
                        reader.is_intact(placed.id),
                        reader.damage_in_words(placed.id),
                    )
                    with suppress(StoreError):
                        stored = reader.stored_game(placed.id)
                with suppress(StoreError):
                    moves = reader.replay(stored).exported() if stored else None
                if moves is None or not is_intact:
                    warn(damage)
                yield listed, moves or []

    def poses(self) -> Counter[Pose]:
        with self.open() as reader:
            counts = _counts(reader)
        return Counter({pose: counts[pose] for pose in Pose})

    def statistics(self, roster: Roster) -> Json:
        with self.open() as reader, reader.database.transaction(UNREADABLE) as db:
            counts, by_name = _counts(reader), Results(db, roster).records()
        hidden = {person.name for person in roster.people if person.hidden}
        records = [
            {"name": name, **vars(each)} for name, each in by_name.items() if name not in hidden
        ]
        return {
            "records": sorted(records, key=lambda each: (-each["wins"], each["name"])),
            "poses": [
                {"pose": pose, "count": counts[pose], "kern": POSE_SHARES[pose]} for pose in Pose
            ],
            "camera": {key: counts[key] for key in _CAMERA_COUNTS},
        }


def _counts(reader: GameReader) -> dict[str, int]:
    keys = [*Pose, *_CAMERA_COUNTS]
    sums = ", ".join(f"total(json_extract(counts, '$.{key}'))" for key in keys)
    with reader.database.transaction(UNREADABLE) as db:
        row = db.execute(f"SELECT {sums} FROM games WHERE json_valid(counts)").fetchone()
    return dict(zip(keys, map(int, row), strict=True))
