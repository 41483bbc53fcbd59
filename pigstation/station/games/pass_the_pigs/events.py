"""The events that a move or a question makes in Pass the Pigs."""

from pigstation import engine
from pigstation.engine import highlights
from pigstation.station.games.pass_the_pigs.match import Match
from pigstation.station.games.pass_the_pigs.score_sheet import CODEC, throw_json
from pigstation.station.state.events import Event, EventName, what_follows
from pigstation.station.state.game_state import Question


def of_command(before: Match, command: engine.Command, after: Match) -> list[Event]:
    return [*_own_event(before, command, after), *what_follows(before, after)]


def _own_event(before: Match, command: engine.Command, after: Match) -> list[Event]:
    state = before.game.state
    match command:
        case engine.Toss(throw) if throw.is_bust:
            loss = highlights.loss_in(after.game.sheet.lines[-1])
            details = throw_json(throw) | {"lost": loss.points if loss else 0}
            return [Event(EventName.BUST, after, state.current, details)]
        case engine.Toss(throw):
            return [Event(EventName.THROW, after, state.current, throw_json(throw))]
        case engine.Hold():
            return [Event(EventName.HOLD, after, state.current, {"points": state.turn_points})]
        case engine.HogCall(caller, prediction):
            return [Event(EventName.HOG_CALL, after, caller, throw_json(prediction))]
        case engine.Skip() | engine.Join() | engine.Leave() | engine.Finish():
            return []
        case engine.SetTotal(seat) | engine.ThrownBy(_, seat):
            return [Event(EventName.CORRECTION, after, seat, {"action": CODEC.name_of(command)})]
    details = {"action": CODEC.name_of(command)}
    if isinstance(command, engine.Correct | engine.AddThrow):
        details |= throw_json(command.throw)
    return [Event(EventName.CORRECTION, after, _corrected_seat(before, after), details)]


def _corrected_seat(before: Match, after: Match) -> int:
    """Whose turn holds the first line of the sheet that differs."""
    old, new = before.game.sheet.lines, after.game.sheet.lines
    changed = (a for a, b in zip(old, new, strict=False) if a != b)
    line = next(changed, None) or next(iter(old[len(new) :] + new[len(old) :]), None)
    is_seated = line and line.move.player < len(after.names)
    return line.move.player if line and is_seated else after.to_play.seat


def of_question(match: Match, question: Question) -> Event:
    details = {"guess": question.guess.kind, "blocking": question.is_blocking}
    return Event(EventName.QUESTION, match, match.to_play.seat, details)
