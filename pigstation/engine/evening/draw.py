"""Seats people at tables of nearly one size, so that few of them meet twice."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

Seats = tuple[int, ...]
"""The players at one table, by their numbers, in the order of play."""
_MAX_SWAPS, _REST_SWAPS = 150, 3


def by_lot(players: Iterable[int], seed: str) -> list[int]:
    return sorted(players, key=lambda player: hashlib.sha256(f"{seed}/{player}".encode()).digest())


def draw_round(
    players: Iterable[int], table_size: int, earlier: Sequence[Seats], seed: str
) -> tuple[Seats, ...]:
    """`earlier` has the tables of the rounds before. Nobody is left at a table alone.

    >>> [len(table) for table in draw_round(range(10), 4, [], "seed")]
    [4, 3, 3]
    """
    order = by_lot(players, seed)
    if not (tables := min(-(-len(order) // table_size), len(order) // 2)):
        return ()
    places = {player: place for place, player in enumerate(order)}
    met = np.zeros((len(order), len(order)), int)
    for table in earlier:
        here = [places[player] for player in table if player in places]
        met[np.ix_(here, here)] += 1
    np.fill_diagonal(met, 0)
    seated = _fewest_repeats(met**2, np.arange(len(order)) % tables)
    return tuple(tuple(order[n] for n in np.flatnonzero(seated == at)) for at in range(tables))


def _fewest_repeats(costs: NDArray[np.int_], seated: NDArray[np.int_]) -> NDArray[np.int_]:
    """Makes the best swap again and again, even if it is for the worse, and keeps the best seen.

    Whoever has just moved stays put for a few swaps, which keeps it from going in circles.
    """
    best, least, moved_at = seated, np.inf, np.full(len(seated), -np.inf)
    for step in count():
        at_table_of = (costs @ np.eye(seated.max() + 1, dtype=int)[seated])[:, seated]
        own = at_table_of.diagonal()
        if own.sum() < least:
            best, least = seated.copy(), own.sum()
        if not least or step == _MAX_SWAPS:
            break
        change = at_table_of - own[:, None] - costs
        is_free = step - moved_at > _REST_SWAPS + step % 4
        allowed = np.outer(is_free & (own > 0), is_free) & (seated[:, None] != seated)
        if allowed.any():
            swap = np.where(allowed, change + change.T, np.inf).argmin()
            pair = list(divmod(int(swap), len(seated)))
            seated[pair], moved_at[pair] = seated[pair[::-1]], step
    return best
