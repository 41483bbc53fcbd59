"""Reads games from a database or a backup. One of an older format must be converted first."""

import json
import logging
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from pigstation.engine import IllegalMove
from pigstation.languages.text import gettext, joined
from pigstation.station.errors import CannotReplay, Damaged, NoSuchGame
from pigstation.station.state.change import RestoredGame
from pigstation.station.state.game import EVENING, HostedGame, Kinds, StoredGame
from pigstation.station.state.game_state import GameState
from pigstation.station.state.session import Notice, Session
from pigstation.station.storage import checksums
from pigstation.station.storage.chronology import (
    LAST_POSITION,
    checked_date,
    parse_date,
    position_after,
)
from pigstation.station.storage.database import Database
from pigstation.station.storage.station_rows import StationRows, read_rows

_log = logging.getLogger(__name__)
UNREADABLE = gettext("The saved games cannot be read")
RARE_THROWS = "games, json_each(iif(json_valid(rare), rare, '[]')) AS throw"
_STORED_GAME = TypeAdapter(StoredGame)


@dataclass(frozen=True)
class HistoryEntry:
    """A game's place in the history."""

    id: str
    position: int
    win_position: int
    has_bad_date: bool


class GameReader:
    """It never writes. For one thread at a time."""

    def __init__(self, database: Database, kinds: Kinds) -> None:
        self.database, self._kinds = database, kinds

    def close(self) -> None:
        self.database.close()

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self.database.transaction(UNREADABLE) as db:
            return db.execute(query, values).fetchall()

    @property
    def format(self) -> int:
        with self.database.transaction(UNREADABLE):
            return self.database.format

    def check(self) -> None:
        with self.database.transaction(UNREADABLE):
            if not self.database.is_sound():
                raise Damaged(f"{UNREADABLE}.")

    def station_rows(self) -> StationRows:
        with self.database.transaction(UNREADABLE) as db:
            return read_rows(db)

    def session(self) -> Session:
        kept = self.station_rows()
        session = Session(kept.revision, options=kept.options, roster=kept.roster)
        session.evening_key = kept.evening_key
        with suppress(Damaged, NoSuchGame, CannotReplay):  # The game on the table can do without.
            session.evening = self.load_game(kept.evening) if kept.evening else None
        if not kept.game:
            return session
        try:
            game = self.load_game(kept.game)
            session.put_on_table(game, game.state_type.load(kept.game_state))
        except (NoSuchGame, ValidationError) as error:
            raise Damaged(f"{UNREADABLE}.") from error
        except CannotReplay as error:
            session.notice = Notice(
                "not_resumed", joined(gettext("The last game could not be resumed."), str(error))
            )
            return session
        session.paused = kept.paused
        session.boot, session.waiting = kept.boot, kept.waiting
        return session

    def games(self) -> list[HistoryEntry]:
        """Oldest first."""
        query = "SELECT id, started, position, win_position FROM games ORDER BY position, number"
        placed, position = [], 0
        for game_id, started, stored, won in self._rows(query):
            date = parse_date(started)
            position = position_after(position, date, stored if isinstance(stored, int) else 0)
            won = won if isinstance(won, int) and 0 < won < LAST_POSITION else position
            placed.append(HistoryEntry(game_id, position, won, started is not None and not date))
        return placed

    def has_game(self, game_id: str) -> bool:
        return bool(self._rows("SELECT 1 FROM games WHERE id = ?", game_id))

    def games_of_evening(self, evening_id: str) -> list[str]:
        query = (
            "SELECT id FROM games WHERE EXISTS (SELECT 1 FROM games WHERE id = ? AND kind = ?)"
            " AND json_extract(iif(json_valid(opening), opening, '{}'), '$.evening') = ?"
        )
        return [game for (game,) in self._rows(query, evening_id, EVENING, evening_id)]

    def member_names(self, except_in: str | None = None) -> list[str]:
        """Each name under which a member has played, oldest first."""
        query = (
            "SELECT CAST(name AS TEXT) FROM players WHERE id IN"
            " (SELECT player FROM seats WHERE role = 'member' AND game IS NOT ?) ORDER BY id"
        )
        return [name for (name,) in self._rows(query, except_in)]

    def rare_photos(self) -> set[str]:
        """The photos in the hall of fame."""
        query = f"SELECT json_extract(throw.value, '$.photo') FROM {RARE_THROWS}"
        return {photo for (photo,) in self._rows(query) if photo}

    def moves_of(self, game_id: str) -> list[tuple[str, str]] | None:
        query = "SELECT type, arguments FROM commands WHERE game = ? ORDER BY number"
        with self.database.transaction(UNREADABLE):
            return self._rows(query, game_id) if self.has_game(game_id) else None

    def stored_game(self, game_id: str) -> StoredGame:
        with self.database.transaction(UNREADABLE):
            query = "SELECT kind, rules_version, opening, rematch_of, started, ended FROM games"
            if not (found := self._rows(f"{query} WHERE id = ?", game_id)):
                raise NoSuchGame(gettext("There is no such game."))
            commands = self._rows(
                "SELECT number, type, arguments, seat, turn, source, evidence, outcome"
                " FROM commands WHERE game = ? ORDER BY number",
                game_id,
            )
            standing = self._rows(
                "SELECT name, total, out, won FROM seats JOIN players ON player = players.id"
                " WHERE game = ? ORDER BY seat",
                game_id,
            )
        *about, started, ended = found[0]
        fields = dict(zip(("kind", "rules_version", "opening", "rematch_of"), about, strict=True))
        fields |= {"id": game_id, "started": checked_date(started), "ended": checked_date(ended)}
        try:
            rows = {"commands": commands, "standing": standing}
            return _STORED_GAME.validate_python(fields | rows)
        except ValidationError as error:
            raise Damaged(gettext("That game cannot be read.")) from error

    def replay(self, stored: StoredGame) -> HostedGame:
        """Only rows that make no sense count as damage. A fault of our own leaves them in peace."""
        if not (kind := self._kinds.get(stored.kind)):
            raise Damaged(gettext("That game is of no known kind."))
        if stored.rules_version > kind.rules_version:
            raise CannotReplay(
                gettext("That game was played under newer rules. Upgrade to open it.")
            )
        differs = gettext("That game is kept, but its moves no longer add up to its score.")
        try:
            game = kind.replay(stored)
        except Damaged:
            raise
        except ValidationError as error:
            raise Damaged(gettext("That game cannot be read.")) from error
        except IllegalMove as error:
            raise CannotReplay(differs) from error
        except Exception as error:
            _log.exception("Game %.8s could not be replayed", stored.id)
            raise CannotReplay(
                gettext("That game is kept, but Pigstation failed to replay it.")
            ) from error
        if game.standing != stored.standing:
            raise CannotReplay(differs)
        return game

    def load_game(self, game_id: str) -> HostedGame:
        return self.replay(self.stored_game(game_id))

    def is_intact(self, game_id: str) -> bool:
        with self.database.transaction(UNREADABLE) as db:
            return not checksums.damaged(db, game_id)

    def to_restore(self, placed: HistoryEntry) -> RestoredGame:
        """Raises `StoreError` unless it is whole."""
        stored = self.stored_game(placed.id)
        if not self.is_intact(placed.id):
            raise Damaged(gettext("That game cannot be read."))
        return RestoredGame(stored, self.replay(stored), placed.position, placed.win_position)

    def damage_in_words(self, game_id: str) -> str:
        """It names no player, because warnings are logged."""
        ((started,),) = self._rows("SELECT started FROM games WHERE id = ?", game_id)
        game = (
            f"{game_id} ({date:%Y-%m-%d %H:%M} UTC)" if (date := parse_date(started)) else game_id
        )
        return gettext("The moves of game {game} are damaged. Its result is kept.", game=game)

    def state_of(self, game_id: str) -> GameState:
        """What the game held when it left the table. If that is damaged, it starts with nothing."""
        for kind, text in self._rows("SELECT kind, state FROM games WHERE id = ?", game_id):
            if kind in self._kinds:
                with suppress(ValueError, TypeError):
                    return self._kinds[kind].state_type.load(json.loads(text))
                return self._kinds[kind].state_type()
        return GameState()

    def other_versions(self, game_id: str) -> list[str]:
        """The games that began as this one did, as when a backup had gone another way."""
        query = (
            "SELECT other.id FROM games AS this JOIN games AS other"
            " ON other.opening = this.opening AND other.started IS this.started"
            " WHERE this.id = ? AND other.id != this.id"
        )
        return [other for (other,) in self._rows(query, game_id)]

    def photos_in(self, game_id: str) -> list[str]:
        """The photos of its moves, and of any open question."""
        photos = []
        for (text,) in self._rows("SELECT evidence FROM commands WHERE game = ?", game_id):
            with suppress(ValueError, TypeError, LookupError):
                photos.append(json.loads(text)["photo"])
        photos += self.state_of(game_id).photos
        return [photo for photo in photos if isinstance(photo, str)]
