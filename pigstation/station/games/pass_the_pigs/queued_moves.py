"""Plays each toss in order. While a blocking question is open, tosses and holds wait their turn."""

from dataclasses import replace

from pigstation.engine import Hold, Toss
from pigstation.languages.text import gettext, joined
from pigstation.station.errors import Refusal
from pigstation.station.games.pass_the_pigs import events
from pigstation.station.games.pass_the_pigs.match import match_in
from pigstation.station.games.pass_the_pigs.passing import Sides
from pigstation.station.games.pass_the_pigs.referee import Referee
from pigstation.station.games.pass_the_pigs.state import QueuedMove
from pigstation.station.games.pass_the_pigs.tossed import tossed_in
from pigstation.station.state.game_state import Question
from pigstation.station.state.session import Notice
from pigstation.station.state.signals import Signal

MAX_QUEUED = 30
FULL = gettext(
    "{most} moves are waiting, and no more can be kept. Answer the question first.", most=MAX_QUEUED
)


def enqueue(referee: Referee, move: QueuedMove) -> None:
    state = referee.state
    if len(state.queue) >= MAX_QUEUED:
        raise Refusal("queue_full", joined(gettext("Not counted."), FULL))
    if state.is_blocked:
        referee.change.signal = Signal.NOT_COUNTED  # It reminds the table to answer.
        referee.clear_prompts()
        referee.change.effects.append(referee.mat.forget_uncounted)
    if move.toss or state.queue[-1:] != (move,):
        state.queue += (move,)


def hold(referee: Referee) -> None:
    if referee.state.is_blocked and match_in(referee.session):
        referee.check_playing()
        enqueue(referee, QueuedMove())
    else:
        referee.take_turn(Hold())


def play_queue(referee: Referee) -> None:
    """Plays as much as it can. A toss waits for the computer to have its turn."""
    state, session = referee.state, referee.session
    while state.queue and tossed_in(session) and not session.paused:
        if state.question and state.question.is_blocking:
            return
        referee.accept_optional_guess()
        move, match = state.queue[0], referee.tossed
        if match.is_over:
            if any(each.toss for each in state.queue):
                session.notice = Notice(
                    "game_over", gettext("The game was won before the last tosses.")
                )
            state.queue = ()
        elif not move.toss:
            state.queue = state.queue[1:]
            has_thrown = referee.game.state.has_thrown  # If not, the hold came after a bust.
            if has_thrown and not match.is_computers_turn:
                referee.play(Hold())
        elif match.is_computers_turn:
            return
        elif _were_passed(referee, move.toss.evidence.arm):
            referee.play(Hold())
        else:
            state.queue = state.queue[1:]
            _play_toss(referee, move.toss, is_sure=move.is_sure)


def _were_passed(referee: Referee, arm: int | None) -> bool:
    if not (referee.session.options.pass_is_hold and match_in(referee.session)):
        return False
    return Sides(referee.match).passed_to(referee.game.state, arm) is not None


def _play_toss(referee: Referee, toss: Question, *, is_sure: bool) -> None:
    if is_sure:
        referee.play_toss(toss, toss.guess)
        return
    would_win = referee.tossed.after(Toss(toss.guess), toss.evidence)[0].is_over
    question = replace(toss, is_blocking=toss.is_blocking or would_win)
    referee.state.question = question
    if match := match_in(referee.session):
        referee.change.events.append(events.of_question(match, question))
    referee.clear_prompts()
    referee.change.signal = Signal.NOT_COUNTED
