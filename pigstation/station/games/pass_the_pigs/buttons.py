"""What each press of the station's buttons means."""

from dataclasses import replace

from pigstation.engine import ThrownBy
from pigstation.languages.text import gettext
from pigstation.station.errors import Refusal
from pigstation.station.games.pass_the_pigs.landings import count_as_they_lie
from pigstation.station.games.pass_the_pigs.match import match_in
from pigstation.station.games.pass_the_pigs.passing import Sides
from pigstation.station.games.pass_the_pigs.queued_moves import hold
from pigstation.station.games.pass_the_pigs.referee import Referee
from pigstation.station.games.pass_the_pigs.tossed import tossed_in
from pigstation.station.requests import Button, Press
from pigstation.station.state.game_state import Question
from pigstation.station.state.signals import Signal


def pressed(referee: Referee, press: Press) -> None:
    """A press does nothing if a tablet has meanwhile done what the press was meant for."""
    session = referee.session
    now, is_answer = session.moment, press.long and press.moment.question
    match press.button, press.long, session.question:
        case _ if session.game and not tossed_in(session):
            pass
        case _ if session.waiting:
            _wake(referee, press)
        case Button.HOLD, _, _ if session.turn and referee.must_hold_wait and not is_answer:
            referee.change.postponed = replace(press, long=False)
        case Button.UNDO, _, _:
            if press.moment == now:
                referee.undo()
        case _, True, _ if press.moment.question != now.question:
            pass
        case Button.ROLL, True, Question(guess=guess, has_guess=True):
            referee.answer(guess)
        case _, True, Question():
            referee.no_throw()
        case Button.ROLL, True, _ if session.turn:
            _say_yes(referee)
        case Button.ROLL, _, _:
            referee.roll()
        case _ if press.moment.turn == now.turn:
            hold(referee)


def _say_yes(referee: Referee) -> None:
    """Counts any pigs that lie uncounted, or else agrees that the pigs were passed."""
    offers = Sides(match).passes if (match := match_in(referee.session)) else []
    if referee.mat.uncounted or not offers:
        count_as_they_lie(referee)
        return
    referee.check_playing()
    referee.keep_toss_for_its_thrower()
    referee.play(ThrownBy(offers[0].move, offers[0].thrower, referee.match.computer_seats))
    referee.change.signal = referee.change.signal or Signal.BANKED


def _wake(referee: Referee, press: Press) -> None:
    if press.button is Button.ROLL:
        referee.set_paused(False)
    elif press.button is Button.HOLD and press.long:
        referee.start_again()
    else:
        raise Refusal(
            "paused", gettext("Tap ROLL to resume, or keep HOLD down to start a new game.")
        )
    referee.change.signal = Signal.DONE
