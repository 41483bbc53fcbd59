"""Takes a landing from the camera to a score, a question, or the reason why it did not count."""

import uuid
from dataclasses import replace

from pigstation.engine import Toss, Undo
from pigstation.station.errors import Refusal
from pigstation.station.games.pass_the_pigs import events, evidence, wording
from pigstation.station.games.pass_the_pigs.referee import Referee
from pigstation.station.games.pass_the_pigs.requests import Photographed
from pigstation.station.games.pass_the_pigs.state import CountedLanding
from pigstation.station.state.game import Source
from pigstation.station.state.game_state import Question
from pigstation.station.state.session import Notice
from pigstation.station.state.signals import Signal
from pigstation.vision.recognition.reading import Doubt, Reading
from pigstation.vision.tracking.landing import Landing, Movement

_UPLOADED = -1
"""The number given to a landing in a photo that the station's camera did not take."""


def landed(referee: Referee, landing: Landing, *, require_roll: bool) -> None:
    session, is_toss = referee.session, landing.change is Movement.TOSS
    if landing.change is Movement.NOTHING:
        if session.notice and session.notice.code == "hidden":
            session.notice, referee.change.must_be_saved = None, False
    elif session.is_setting_up:
        return
    elif referee.state.has_counted(landing.number):
        if landing.change is Movement.FALL:
            _revise(referee, landing)
    elif is_toss and referee.mat.is_someone_elses_toss(session, referee.change.now):
        raise Refusal("turn_changed", "Not counted, because the turn changed during that toss.")
    elif session.turn is None or landing.change is Movement.FALL:
        return
    elif session.paused:
        if is_toss:
            raise Refusal("paused", "Not counted, because the game is paused.")
    elif not is_toss:
        session.notice = _why_not_counted(landing)
    elif require_roll and not referee.state.rolling:
        raise Refusal("roll_first", "Not counted. Press ROLL before each toss.")
    else:
        _score(referee, landing, toss_seen=not landing.reading.doubtful_toss)


def count_as_they_lie(referee: Referee) -> None:
    referee.check_playing()
    if not (lying := referee.mat.lying) or not lying.reading.pigs:
        raise Refusal("nothing_to_read", "The camera does not see the pigs at rest.")
    if referee.state.has_counted(lying.number):
        raise Refusal("already_read", "The pigs have been read as they lie. Toss them again.")
    # Whoever asks for this has just said that it was a throw.
    reading = replace(lying.reading, doubtful_toss=False)
    _score(referee, replace(lying, reading=reading), toss_seen=False)


def photographed(referee: Referee, photo: Photographed) -> None:
    referee.check_playing()
    landing = Landing(referee.change.now, Movement.TOSS, photo.reading, photo.picture, _UPLOADED)
    _score(referee, landing, toss_seen=True)


def _why_not_counted(landing: Landing) -> Notice:
    if landing.change is Movement.HIDDEN:
        return Notice("hidden", wording.HIDDEN)
    if (count := len(landing.reading.pigs)) > 2:
        return Notice("wrong_count", wording.wrong_count(count))
    return Notice("moved", f"Not counted. {wording.WHY_NOT_A_TOSS[landing.change]}")


def _score(referee: Referee, landing: Landing, *, toss_seen: bool) -> None:
    referee.check_a_person_throws()
    change, reading = referee.change, landing.reading
    if not (guess := reading.throw):
        raise Refusal("wrong_count", wording.wrong_count(len(reading.pigs)))
    referee.accept_optional_guess()
    would_win = bool(referee.game.after(Toss(guess)).state.winners)
    source = Source.PHOTO if landing.number == _UPLOADED else referee.camera_source
    seen = evidence.record(change, referee.match.id, landing, source, toss_seen)
    change.effects.append(referee.mat.forget_uncounted)
    if reading.sure:
        referee.play(Toss(guess), seen)
        referee.state.counted = CountedLanding(landing.number, move=referee.game.commands)
        return
    is_blocking = guess.is_bust or would_win or _is_risky_to_guess(reading)
    reason, runner_up = wording.why_ask(reading), reading.runner_up or guess
    question = referee.state.question = Question(
        uuid.uuid4().hex, is_blocking, reason, guess, runner_up, seen
    )
    referee.state.counted = CountedLanding(landing.number, question=question.id)
    change.events.append(events.of_question(referee.match, question))
    referee.clear_prompts()
    change.signal = Signal.BLOCKING_QUESTION if is_blocking else Signal.OPTIONAL_QUESTION


def _is_risky_to_guess(reading: Reading) -> bool:
    """Any doubt about contact puts an Oinker at stake, whichever way the guess goes.

    A pig at the edge may well be tossed again, and so may pigs that were only put down or that
    may share the mat with a third pig. Such a throw must not score twice.
    """
    is_cut_off = any(pig.doubt is Doubt.CUT_OFF for pig in reading.pigs)
    may_be_tossed_again = is_cut_off or reading.doubtful_toss or reading.may_have_third_pig
    return not reading.surely_apart or may_be_tossed_again


def _revise(referee: Referee, landing: Landing) -> None:
    """A pig that falls over changes its own throw, and nothing else."""
    session = referee.session
    counted, question = referee.state.counted, session.question
    if not counted or not (counted.question or counted.move):
        return
    if session.paused:
        raise Refusal("fell_late", "A pig fell over during the pause. The throw stands.")
    if question and question.id == counted.question:
        referee.state.question, toss_seen = None, question.evidence.toss_seen
    elif not question and counted.move and referee.game.commands == counted.move:
        toss_seen = referee.match.evidence[counted.move].toss_seen
        referee.play(Undo())
    else:
        raise Refusal("fell_late", "A pig fell over after play moved on. The throw stands.")
    _score(referee, landing, toss_seen=toss_seen)
