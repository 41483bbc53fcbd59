"""Takes a landing from the camera to a score, a question, or the reason why it did not count."""

import uuid
from dataclasses import replace

from pigstation.engine import AddThrow, Hold, Pose, Throw, Undo
from pigstation.languages.text import gettext, joined
from pigstation.station.errors import Refusal
from pigstation.station.games.pass_the_pigs import evidence, wording
from pigstation.station.games.pass_the_pigs.queued_moves import enqueue
from pigstation.station.games.pass_the_pigs.referee import Referee
from pigstation.station.games.pass_the_pigs.requests import Photographed
from pigstation.station.games.pass_the_pigs.state import CountedLanding, QueuedMove
from pigstation.station.state.game import Source
from pigstation.station.state.game_state import Evidence, Question
from pigstation.station.state.session import Notice
from pigstation.vision.recognition.reading import Doubt, Reading
from pigstation.vision.tracking.landing import Landing, Movement

_FELL_LATE = gettext("A pig fell over after play moved on. The throw stands.")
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
        raise Refusal(
            "turn_changed", gettext("Not counted, because the turn changed during that toss.")
        )
    elif session.turn is None or landing.change is Movement.FALL:
        return
    elif session.paused:
        if is_toss:
            raise Refusal("paused", gettext("Not counted, because the game is paused."))
    elif not is_toss:
        session.notice = _why_not_counted(landing)
    elif require_roll and not referee.state.rolling:
        raise Refusal("roll_first", gettext("Not counted. Press ROLL before each toss."))
    else:
        _score(referee, landing, toss_seen=not landing.reading.doubtful_toss)


def count_as_they_lie(referee: Referee) -> None:
    referee.check_playing()
    if not (lying := referee.mat.lying) or not lying.reading.pigs:
        raise Refusal("nothing_to_read", gettext("The camera does not see the pigs at rest."))
    if referee.state.has_counted(lying.number):
        raise Refusal(
            "already_read", gettext("The pigs have been read as they lie. Toss them again.")
        )
    # Whoever asks for this has just said that it was a throw.
    reading = replace(lying.reading, doubtful_toss=False)
    _score(referee, replace(lying, reading=reading), toss_seen=False)


def photographed(referee: Referee, photo: Photographed) -> None:
    """A photo belongs to the turn in which it was taken, even if a HOLD came while it was read."""
    referee.check_playing()
    state, match = referee.state, referee.tossed
    landing = Landing(referee.change.now, Movement.TOSS, photo.reading, photo.picture, _UPLOADED)
    if photo.game not in (None, match.id):
        raise Refusal("turn_over", gettext("Another game has begun since that photo was taken."))
    if photo.turn not in (None, match.turn):
        _add_to_ended_turn(referee, landing, photo.turn)
    elif state.queue[photo.queued :] == (QueuedMove(),):
        state.queue = state.queue[:-1]
        _score(referee, landing, toss_seen=True)
        state.queue += (QueuedMove(),)
    else:
        _score(referee, landing, toss_seen=True)


def _add_to_ended_turn(referee: Referee, landing: Landing, turn: int | None) -> None:
    moves, state, throw = referee.game.sheet.moves, referee.state, landing.reading.throw
    hold = next((x for x in moves if (x.turn, x.action, x.struck) == (turn, Hold(), False)), None)
    if hold and hold.id == referee.game.commands and not (state.question or state.queue):
        referee.play(Undo())
        _score(referee, landing, toss_seen=True)
        state.queue += (QueuedMove(),)
    elif hold and throw and landing.reading.sure and not state.question:
        seen = evidence.record(referee.change, referee.match.id, landing, Source.PHOTO, True)
        referee.play(AddThrow(hold.id, throw), seen)
    else:
        message = gettext("That photo's turn has ended. Add its throw on the score sheet.")
        raise Refusal("turn_over", message)


def _why_not_counted(landing: Landing) -> Notice:
    if landing.change is Movement.HIDDEN:
        return Notice("hidden", wording.HIDDEN)
    if (count := len(landing.reading.pigs)) > 2:
        return Notice("wrong_count", wording.wrong_count(count))
    return Notice("moved", joined(gettext("Not counted."), wording.WHY_NOT_A_TOSS[landing.change]))


def _score(referee: Referee, landing: Landing, *, toss_seen: bool) -> None:
    """Queues the toss. Unless a question is in its way, it is played before the change is saved."""
    change, reading = referee.change, landing.reading
    referee.make_way_for_a_toss()
    if not (reading.throw or (len(reading.pigs) == 1 and toss_seen and not reading.snatched)):
        raise Refusal("wrong_count", wording.wrong_count(len(reading.pigs)))
    source = Source.PHOTO if landing.number == _UPLOADED else referee.camera_source
    toss = _as_question(
        reading, evidence.record(change, referee.tossed.id, landing, source, toss_seen)
    )
    change.effects.append(referee.mat.forget_uncounted)
    enqueue(referee, QueuedMove(toss, reading.sure))
    referee.state.counted = CountedLanding(landing.number, question=toss.id)


def _as_question(reading: Reading, seen: Evidence) -> Question:
    plain = [pig.pose for pig in reading.pigs if not pig.doubt]
    if not (guess := reading.throw):
        pose = reading.pigs[0].pose
        sides = (Throw((pose, side)) for side in (Pose.SIDE_PLAIN, Pose.SIDE_DOT))
        guess, runner_up = sorted(sides, key=lambda throw: throw.is_bust)
        details = wording.OUT_OF_VIEW, guess, runner_up, seen, next(iter(plain), None)
        return Question(uuid.uuid4().hex, True, *details, has_guess=False)
    is_blocking = guess.is_bust or _is_risky_to_guess(reading)
    seen_pose = plain[0] if plain and reading.doubt is Doubt.CUT_OFF else None
    reason, runner_up = "" if reading.sure else wording.why_ask(reading), reading.runner_up or guess
    return Question(uuid.uuid4().hex, is_blocking, reason, guess, runner_up, seen, seen_pose)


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
        raise Refusal("fell_late", gettext("A pig fell over during the pause. The throw stands."))
    last = referee.state.queue[-1].toss if referee.state.queue else None
    if last and last.id == counted.question:
        referee.state.queue, toss_seen = referee.state.queue[:-1], last.evidence.toss_seen
    elif referee.state.queue:
        raise Refusal("fell_late", _FELL_LATE)
    elif question and question.id == counted.question:
        referee.state.question, toss_seen = None, question.evidence.toss_seen
    elif not question and counted.move and referee.tossed.length == counted.move:
        toss_seen = referee.tossed.evidence[counted.move].toss_seen
        referee.play(Undo())
    else:
        raise Refusal("fell_late", _FELL_LATE)
    _score(referee, landing, toss_seen=toss_seen)
