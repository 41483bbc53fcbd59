"""Compares a player's holds with the best play. That needs replays, so it has its own thread."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache

from pigstation.engine.chances import MAX_TARGET, solve
from pigstation.engine.odds import KERN
from pigstation.engine.skill import Choices, choices
from pigstation.engine.turns import Die
from pigstation.station.errors import StoreError
from pigstation.station.games.pass_the_pigs.match import Match
from pigstation.station.state.game import SeatRole
from pigstation.station.state.roster import name_key
from pigstation.station.storage.history import History

_log = logging.getLogger(__name__)
LATEST_GAMES = 30
_PATIENCE_SECONDS = 0.05

Games = tuple[tuple[str, int], ...]
"""The id and length of each, so that a game which has been corrected is reviewed again."""


class HoldReviews:
    """Any thread may ask. It remembers the reviews that it has made."""

    def __init__(self, history: History) -> None:
        self._history, self._worker = history, ThreadPoolExecutor(1, "holds")
        self._started = lru_cache(maxsize=64)(self._start)

    def review(self, keys: frozenset[str], games: Games) -> tuple[int, Choices] | None:
        """How many games could be judged, and the choices in them. None until that is ready."""
        with suppress(TimeoutError):
            return self._started(keys, games).result(_PATIENCE_SECONDS)
        return None

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _start(self, keys: frozenset[str], games: Games) -> Future[tuple[int, Choices]]:
        return self._worker.submit(self._work_out, keys, games)

    def _work_out(self, keys: frozenset[str], games: Games) -> tuple[int, Choices]:
        judged, total = 0, Choices()
        for game_id, _ in games:
            try:
                with self._history.open() as reader:
                    match = reader.load_game(game_id)
            except StoreError as error:
                _log.info("Game %.8s is left out of a player's holds. %s", game_id, error)
                continue
            if (
                not isinstance(match, Match)
                or (rules := match.game.state.rules).target > MAX_TARGET
            ):
                continue
            solution = solve(Die.of(KERN, oinker_costs_turn=rules.oinker_costs_turn), rules.target)
            for seat, (name, role) in enumerate(zip(match.names, match.roles, strict=True)):
                if role is SeatRole.MEMBER and name_key(name) in keys:
                    total += choices(match.game.sheet, seat, solution)
            judged += 1
        return judged, total
