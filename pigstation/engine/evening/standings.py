"""Points by placing, and the order that they put everyone in."""

from collections.abc import Sequence
from dataclasses import dataclass

from pigstation.engine.evening.evening import Evening, Format

WINNER_POINTS = 10


def placing_points(scores: Sequence[int]) -> list[int]:
    """From 10 for the winner to 0 for the last, in even steps. A tie shares its places' points.

    >>> placing_points([100, 83, 70, 62]), placing_points([100, 40, 40])
    ([10, 7, 3, 0], [10, 3, 3])
    """
    others = len(scores) - 1
    halves = (sum((own > each) + (own >= each) for each in scores) - 1 for own in scores)
    return [(WINNER_POINTS * beaten + others) // (2 * others) for beaten in halves]


@dataclass
class Placing:
    """How one person stands."""

    player: int
    place: int = 0
    points: int = 0
    wins: int = 0
    scored: int = 0
    """All their final scores, added up."""
    games: int = 0
    stage: tuple[int, int] = (0, 0)
    """With heats, the last round that they reached and their points in it."""

    @property
    def merit(self) -> tuple[object, ...]:
        return self.stage, self.points, self.wins, self.scored


def standings(evening: Evening, rounds: int | None = None) -> list[Placing]:
    """Best first, over all rounds or only the first so many. Those who tie share a place."""
    rows = [Placing(player) for player in range(len(evening.names))]
    for number, tables in enumerate(evening.rounds[:rounds]):
        for table in tables:
            earned = placing_points(table.scores) if table.scores else [0] * len(table.seats)
            for at, player in enumerate(table.seats):
                row = rows[player]
                if evening.format is Format.HEATS:
                    row.stage = number, earned[at]
                if table.scores:
                    row.points, row.scored = row.points + earned[at], row.scored + table.scores[at]
                    row.wins, row.games = (
                        row.wins + (table.scores[at] == max(table.scores)),
                        row.games + 1,
                    )
    rows.sort(key=lambda row: row.merit, reverse=True)
    places: dict[object, int] = {}
    for number, row in enumerate(rows, 1):
        row.place = places.setdefault(row.merit, number)
    return rows
