"""The computer's moves in Pass the Pigs. It throws at Kern's odds, and makes no calls."""

import random

from pigstation.engine import Hold, Toss
from pigstation.engine.chances import MAX_TARGET, Chances
from pigstation.engine.odds import KERN
from pigstation.engine.state import State
from pigstation.station.games.pass_the_pigs.match import Level, match_in
from pigstation.station.games.pass_the_pigs.moments import latest_moment
from pigstation.station.games.pass_the_pigs.state import state_in
from pigstation.station.state.session import Session

PAUSE_SECONDS = 2.5
"""Time for the voice to call a throw, and for a player to shout."""
MAX_PAUSE_SECONDS = 10.0
UNDO_SECONDS = 6.0
"""It waits longer after an undo, so that a player can undo on back to their own move."""
REVIEW_SECONDS = 6.0
"""A page on which a throw is being checked says so more often than this."""
_SECONDS_A_WORD = 0.4
_HOLDS_AT = {Level.EASY: 10, Level.PERFECT: 22}
"""The perfect one only falls back on this when the game cannot be solved."""


def pause_in(session: Session) -> float:
    """How long to wait before moving. A bust, a bank and the like need time to be read and said."""
    match = match_in(session)
    moment = latest_moment(match.game.sheet) if match and match.bot_to_throw else None
    if not moment or moment.is_ordinary or not session.announcement:
        return PAUSE_SECONDS
    words = len(session.announcement.words.split())
    return min(PAUSE_SECONDS + _SECONDS_A_WORD * words, MAX_PAUSE_SECONDS)


def _holds(state: State, level: Level, chances: Chances | None) -> bool:
    if not state.has_thrown:
        return False
    if chances and level is Level.PERFECT:
        return chances.hold
    reached = state.thrower.total + state.turn_points
    if state.last_turns is not None:
        others = (state.players[seat].total for seat in state.still_in if seat != state.current)
        return reached > max(others)
    return state.turn_points >= _HOLDS_AT[level] or reached >= state.rules.target


def next_move(
    session: Session, chances: Chances | None, rng: random.Random, *, can_solve: bool
) -> Toss | Hold | None:
    """None unless the computer should move now."""
    if not (match := match_in(session)) or not (level := match.bot_to_throw):
        return None
    state = match.game.state
    thinking = (
        level is Level.PERFECT and not chances and can_solve and state.rules.target <= MAX_TARGET
    )
    if (
        thinking
        or session.paused
        or session.is_setting_up
        or state_in(session).claim
        or session.question
    ):
        return None
    if _holds(state, level, chances):
        return Hold()
    return Toss(*rng.choices(list(KERN), list(KERN.values())))
