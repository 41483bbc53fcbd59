"""Adds results up into tables, streaks and head-to-head records."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from pigstation.station.storage.results import Entrant, Result


@dataclass(slots=True)
class WinCount:
    """One person's finished games."""

    games: int = 0
    wins: int = 0
    streak: int = 0
    """Their latest wins in a row. Games that they sat out do not break it."""
    best_streak: int = 0


@dataclass(slots=True)
class Rivalry:
    """The games that two people both played. Any that are left were won by someone else."""

    games: int = 0
    wins: int = 0
    losses: int = 0


def win_counts(results: Iterable[Result]) -> dict[Entrant, WinCount]:
    """Most wins first. Of equal wins, the one who needed fewer games comes first."""
    table = defaultdict[Entrant, WinCount](WinCount)
    for result in results:
        for entrant, won in result.items():
            count = table[entrant]
            count.games += 1
            if won:
                count.wins, count.streak = count.wins + 1, count.streak + 1
                count.best_streak = max(count.best_streak, count.streak)
            else:
                count.streak = 0
    return dict(sorted(table.items(), key=lambda row: (rank_key(row[1]), row[0].name.casefold())))


def rank_key(count: WinCount) -> tuple[int, int]:
    return -count.wins, count.games if count.wins else 0


def rivalries(results: Iterable[Result], person: Entrant) -> dict[Entrant, Rivalry]:
    """Against each opponent, most played first. A win that both shared counts for neither."""
    table = defaultdict[Entrant, Rivalry](Rivalry)
    for result in results:
        if (won := result.get(person)) is None:
            continue
        for other, other_won in result.items():
            rivalry = table[other]
            rivalry.games += 1
            rivalry.wins += won and not other_won
            rivalry.losses += other_won and not won
    table.pop(person, None)
    return dict(sorted(table.items(), key=lambda row: (-row[1].games, row[0].name.casefold())))
