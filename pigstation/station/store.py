"""The SQLite file. `schema.sql` describes its format."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from pigstation import engine
from pigstation.engine import Game
from pigstation.engine.state import RULES_VERSION
from pigstation.station.session import Entry, Evidence, Match, Notice, Question, Session, Source

DATABASE = "pigstation.sqlite3"
FORMAT = 1

# These names, and the fields of these classes, are part of the format.
_TYPES: dict[type, str] = {
    engine.Toss: "throw",
    engine.Hold: "hold",
    engine.HogCall: "hog_call",
    engine.Skip: "skip",
    engine.Join: "join",
    engine.Leave: "leave",
    engine.Correct: "correct",
    engine.Strike: "strike",
    engine.AddThrow: "add_throw",
    engine.HeldAfter: "held_after",
    engine.Undo: "undo",
    engine.Redo: "redo",
}
_COMMANDS: dict[str, TypeAdapter[engine.Command]] = {
    name: TypeAdapter(kind) for kind, name in _TYPES.items()
}
_EVIDENCE = TypeAdapter(Evidence)
_QUESTION = TypeAdapter(Question)


class StoreError(Exception):
    """The database could not be read or written. Its text says why, for a person."""


def _standing(game: Game) -> list[tuple[str, int, bool, bool]]:
    return [
        (player.name, player.total, player.out, seat in game.state.winners)
        for seat, player in enumerate(game.state.players)
    ]


class Store:
    """For one thread at a time."""

    def __init__(self, path: Path) -> None:
        try:
            self._db = sqlite3.connect(path, check_same_thread=False)
        except sqlite3.Error as error:
            raise StoreError(f"{path} cannot be opened: {error}.") from error
        try:
            self._prepare(path)
        except BaseException:
            self._db.close()
            raise

    def _prepare(self, path: Path) -> None:
        with self._transaction(f"{path} cannot be used"):
            (found,) = self._db.execute("PRAGMA user_version").fetchone()
            if found > FORMAT:
                raise StoreError(f"{path} was written by a newer Pigstation. Upgrade to open it.")
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                self._db.execute(f"PRAGMA {pragma}")
            if found == 0:
                schema = Path(__file__).with_name("schema.sql").read_text()
                self._db.executescript(f"BEGIN; {schema} PRAGMA user_version = {FORMAT}; COMMIT")

    @contextmanager
    def _transaction(self, failure: str) -> Iterator[None]:
        try:
            with self._db:
                yield
        except sqlite3.Error as error:
            raise StoreError(f"{failure}: {error}.") from error

    def close(self) -> None:
        self._db.close()

    def has_receipt(self, request_id: str) -> bool:
        with self._transaction("The saved games cannot be read"):
            found = self._db.execute("SELECT 1 FROM receipts WHERE id = ?", (request_id,))
            return found.fetchone() is not None

    def load(self) -> Session:
        with self._transaction("The saved games cannot be read"):
            rows = self._db.execute("SELECT key, value FROM station").fetchall()
        kept = {key: json.loads(value) for key, value in rows}
        session = Session(kept.get("revision", 0), require_roll=kept.get("require_roll"))
        if kept.get("game"):
            try:
                session.match = self.load_match(kept["game"])
            except StoreError as error:
                session.notice = Notice("not_resumed", str(error))
                return session
            session.paused = kept["paused"]
            session.question = kept["question"] and _QUESTION.validate_python(kept["question"])
        return session

    def latest_matches(self, count: int) -> Iterator[Match]:
        """Newest first, without any that can no longer be replayed."""
        with self._transaction("The saved games cannot be read"):
            query = "SELECT id FROM games ORDER BY number DESC LIMIT ?"
            ids = self._db.execute(query, (count,)).fetchall()
        for (game_id,) in ids:
            with suppress(StoreError):
                yield self.load_match(game_id)

    def load_match(self, game_id: str) -> Match:
        with self._transaction("The last game cannot be read"):
            game = self._db.execute(
                "SELECT opening, rematch_of FROM games WHERE id = ?", (game_id,)
            )
            opening, rematch_of = game.fetchone()
            commands = self._db.execute(
                "SELECT type, arguments, evidence FROM commands WHERE game = ? ORDER BY number",
                (game_id,),
            ).fetchall()
            standing = self._db.execute(
                "SELECT name, total, out, won FROM seats JOIN players ON player = players.id"
                " WHERE game = ? ORDER BY seat",
                (game_id,),
            ).fetchall()
        differs = StoreError("The last game is kept, but does not add up as it did. Start anew.")
        try:
            setup = json.loads(opening)
            rules = engine.Rules(**setup["rules"])
            start = Game.start(setup["players"], first=setup["first"], rules=rules)
            match = Match(game_id, start, rematch_of)
            for kind, arguments, seen in commands:
                evidence = _EVIDENCE.validate_json(seen) if seen else Evidence()
                match = match.after(_COMMANDS[kind].validate_json(arguments), evidence)
        except (engine.IllegalMove, ValueError, KeyError, TypeError) as error:
            raise differs from error
        if _standing(match.game) != standing:
            raise differs
        return match

    def commit(self, session: Session, entries: Sequence[Entry], request_id: str | None) -> None:
        """Writes one change, whole or not at all, and returns once it is on disk."""
        match, question = session.match, session.question
        kept = {
            "revision": session.revision,
            "game": match and match.id,
            "question": question and asdict(question),
            "paused": session.paused,
            "require_roll": session.require_roll,
        }
        with self._transaction("That could not be saved"):
            if match and (self._add_game(match) or entries):
                for entry in entries:
                    self._append(entry)
                self._write_standing(match)
            if request_id is not None:
                self._db.execute("INSERT INTO receipts VALUES (?)", (request_id,))
            values = [(key, json.dumps(value)) for key, value in kept.items()]
            self._db.executemany("REPLACE INTO station VALUES (?, ?)", values)

    def _add_game(self, match: Match) -> bool:
        """Returns whether it is new."""
        start = match.game.opening
        names = [player.name for player in start.players]
        opening = {"players": names, "first": start.current, "rules": asdict(start.rules)}
        added = self._db.execute(
            "INSERT OR IGNORE INTO games (id, kind, rules_version, opening, rematch_of)"
            " VALUES (?, 'pass_the_pigs', ?, ?, ?)",
            (match.id, RULES_VERSION, json.dumps(opening), match.rematch_of),
        )
        return added.rowcount > 0

    def _append(self, entry: Entry) -> None:
        before, after, command = entry.before.game.state, entry.after.game.state, entry.command
        outcome: dict[str, Any] = {
            "totals": [player.total for player in after.players],
            "turn_points": after.turn_points,
            "current": after.current,
            "winners": after.winners,
        }
        if isinstance(command, engine.Toss | engine.Correct | engine.AddThrow):
            outcome |= {"throw": command.throw.kind, "points": command.throw.points}
        source = entry.evidence.source
        self._db.execute(
            "INSERT INTO commands VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                entry.after.id,
                entry.after.game.commands,
                _TYPES[type(command)],
                json.dumps(asdict(command)),
                before.current,
                before.turn,
                source.value,
                None if source is Source.HAND else json.dumps(asdict(entry.evidence)),
                json.dumps(outcome),
            ),
        )

    def _write_standing(self, match: Match) -> None:
        self._db.execute("UPDATE games SET virtual = ? WHERE id = ?", (match.is_virtual, match.id))
        self._db.execute("DELETE FROM seats WHERE game = ?", (match.id,))
        for seat, (name, *result) in enumerate(_standing(match.game)):
            self._db.execute(
                "INSERT INTO players (name) SELECT ? EXCEPT SELECT name FROM players", (name,)
            )
            self._db.execute(
                "INSERT INTO seats SELECT ?, ?, id, ?, ?, ? FROM players WHERE name = ?",
                (match.id, seat, *result, name),
            )
