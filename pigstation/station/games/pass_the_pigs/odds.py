"""Solves games on a thread of its own, so that a score never waits for its odds."""

import logging
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pigstation.engine import Pose, Throw
from pigstation.engine.chances import MAX_TARGET, Chances, Solution, solve
from pigstation.engine.odds import KERN, own_odds
from pigstation.engine.turns import Die
from pigstation.station.errors import StoreError
from pigstation.station.games.pass_the_pigs.match import match_in
from pigstation.station.state.callers import Action
from pigstation.station.state.change import Input
from pigstation.station.state.session import Session

_log = logging.getLogger(__name__)
RETRY_SECONDS = 30

Runner = Callable[[Callable[[], None]], None]


def in_background(work: Callable[[], None]) -> None:
    threading.Thread(target=work, name="odds", daemon=True).start()


class Solved(Input):
    """The odds are ready. That is no change to the game, so the revision stays."""

    action = Action.ACT_UNASKED


@dataclass(frozen=True)
class _Problem:
    target: int
    oinker_costs_turn: bool
    own_for_game: str | None
    """These pigs' own odds are counted once for each game, not again at each throw."""


class OddsSolver:
    """The loop asks it for chances, and it calls `when_solved` from the solving thread.

    If solving fails, the game goes on without odds, and it tries again a little later.
    """

    def __init__(
        self, poses: Callable[[], Mapping[Pose, int]], run: Runner, clock: Callable[[], float]
    ) -> None:
        self.when_solved: Callable[[Solved], None] = lambda news: None
        self.has_failed = self._is_solving = False
        self._poses, self._run, self._clock = poses, run, clock
        self._solved: tuple[_Problem, Solution] | None = None
        self._failed: tuple[_Problem | None, float] = None, 0
        self._latest: tuple[object, Solution, Chances] | None = None

    def chances(self, session: Session) -> Chances | None:
        """None if they are not worked out yet, or cannot be."""
        if (
            not (match := match_in(session))
            or (state := match.game.state).rules.target > MAX_TARGET
        ):
            return None
        own = match.id if session.options.own_odds else None
        problem = _Problem(state.rules.target, state.rules.oinker_costs_turn, own)
        if (solved := self._solved) and solved[0] == problem:
            try:
                if not self._latest or self._latest[:2] != (state, solved[1]):
                    self._latest = state, solved[1], solved[1].chances(state)
                return self._latest[2]
            except Exception:  # noqa: BLE001 (No fault in the odds may stop a game.)
                self._fail(problem)
        failed, retry_at = self._failed
        if not self._is_solving and (problem != failed or self._clock() >= retry_at):
            self._is_solving = True
            self._run(lambda: self._work_out(problem))
        return None

    def _work_out(self, problem: _Problem) -> None:
        try:
            die = Die.of(self._counts(problem), oinker_costs_turn=problem.oinker_costs_turn)
            self._solved = problem, solve(die, problem.target)
            self.has_failed = False
        except Exception:  # noqa: BLE001 (No fault in the odds may stop a game.)
            self._fail(problem)
        finally:
            self._is_solving = False
        self.when_solved(Solved())

    def _counts(self, problem: _Problem) -> Mapping[Throw, float]:
        try:
            return own_odds(self._poses()) if problem.own_for_game else KERN
        except StoreError as error:
            _log.warning("Kern's odds are used in place of these pigs' own. %s", error)
            return KERN

    def _fail(self, problem: _Problem) -> None:
        _log.exception("The odds could not be worked out")
        self.has_failed = True
        self._solved, self._failed = None, (problem, self._clock() + RETRY_SECONDS)
