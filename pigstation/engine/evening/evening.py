"""An evening is its plan and its commands. Each draw is one too, so a replay never draws again."""

from dataclasses import dataclass, replace
from enum import StrEnum

from pigstation.engine.errors import IllegalMove
from pigstation.engine.evening.draw import Seats
from pigstation.languages.text import gettext

MIN_PEOPLE, MAX_PEOPLE, MAX_ROUNDS = 4, 64, 10


class Format(StrEnum):
    """Heats send their winners on to a final. In a league, everyone plays every round."""

    HEATS = "heats"
    LEAGUE = "league"


@dataclass(frozen=True)
class Arrive:
    """Someone comes late, or comes back."""

    name: str


@dataclass(frozen=True)
class Depart:
    """Someone leaves early. Their results stand."""

    player: int


@dataclass(frozen=True)
class Draw:
    """The seats of every round. A table whose players change loses its game and its scores."""

    rounds: tuple[tuple[Seats, ...], ...]


@dataclass(frozen=True)
class TableResult:
    """Says which stored game is a table's, and how it ended if it has."""

    round: int
    table: int
    game: str
    scores: tuple[int, ...] | None = None
    is_typed_in: bool = False


EveningCommand = Arrive | Depart | Draw | TableResult


@dataclass(frozen=True)
class Table:
    """One game of the evening."""

    seats: Seats
    game: str | None = None
    scores: tuple[int, ...] | None = None
    is_typed_in: bool = False


@dataclass(frozen=True)
class Evening:
    """It never changes: `after` returns the next one, or raises `IllegalMove`."""

    names: tuple[str, ...]
    table_size: int
    format: Format
    league_rounds: int
    gone: frozenset[int] = frozenset()
    rounds: tuple[tuple[Table, ...], ...] = ()

    @property
    def present(self) -> list[int]:
        return [player for player in range(len(self.names)) if player not in self.gone]

    @property
    def open_tables(self) -> list[tuple[int, int]]:
        """The round and number of each that has no result, in order."""
        return [
            (round_, number)
            for round_, tables in enumerate(self.rounds)
            for number, table in enumerate(tables)
            if table.scores is None
        ]

    @property
    def games(self) -> set[str]:
        """The ids of the games that count, finished or not."""
        return {table.game for tables in self.rounds for table in tables if table.game}

    @property
    def is_over(self) -> bool:
        return bool(self.rounds) and not self.open_tables

    def table(self, round_: int, number: int) -> Table:
        if round_ not in range(len(self.rounds)) or number not in range(len(self.rounds[round_])):
            raise IllegalMove(gettext("That table is not in the draw."))
        return self.rounds[round_][number]

    def after(self, command: EveningCommand) -> "Evening":
        match command:
            case Arrive(name) if name in self.names:
                return replace(self, gone=self.gone - {self.names.index(name)})
            case Arrive(name):
                return replace(self, names=(*self.names, name))
            case Depart(player):
                return replace(self, gone=self.gone | {player})
            case Draw(rounds):
                return replace(self, rounds=tuple(map(self._redrawn, range(len(rounds)), rounds)))
            case TableResult():
                return self._recorded(command)

    def _redrawn(self, round_: int, seating: tuple[Seats, ...]) -> tuple[Table, ...]:
        if not all(0 <= player < len(self.names) for seats in seating for player in seats):
            raise IllegalMove(gettext("That table is not in the draw."))
        kept = {table.seats: table for tables in self.rounds[round_:][:1] for table in tables}
        return tuple(kept.get(seats) or Table(seats) for seats in seating)

    def _recorded(self, record: TableResult) -> "Evening":
        seats = self.table(record.round, record.table).seats
        if record.scores is not None and len(record.scores) != len(seats):
            raise IllegalMove(gettext("Give one score for each player at the table."))
        rounds = [list(tables) for tables in self.rounds]
        rounds[record.round][record.table] = Table(
            seats, record.game, record.scores, record.is_typed_in
        )
        return replace(self, rounds=tuple(map(tuple, rounds)))
