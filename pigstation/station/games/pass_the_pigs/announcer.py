"""What the voice calls out after each change, and the sound that goes with it."""

from pigstation.engine import Command, ThrowKind, Toss
from pigstation.engine.commands import Action
from pigstation.engine.sheet import Line, Sheet
from pigstation.station.games.pass_the_pigs.match import Match, match_in
from pigstation.station.games.pass_the_pigs.moments import Kind, moment_of
from pigstation.station.state.change import Change

_SOUNDS = {
    Kind.SCORE: "score",
    Kind.RARE: "rare",
    Kind.BANK: "hold",
    Kind.CALL: "call",
    Kind.CALL_SETTLED: "call",
}


def _call_of(line: Line) -> str:
    moment, after = moment_of(line), line.after
    words = [moment.title, moment.text]
    if moment.kind is Kind.SCORE:
        points = moment.swings[0].points
        so_far = f"That makes {after.turn_points}." if after.turn_points > points else ""
        words = [f"{moment.title}, {points}.", so_far]
    if moment.new_leader is not None:
        words.append(f"{after.players[moment.new_leader].name} takes the lead!")
    if moment.starts_final_round:
        words.append("This is the final round!")
    return " ".join(filter(None, words))


def _result(sheet: Sheet, *, only_standing: bool) -> str:
    """The last move and what follows it. After a correction, only the standing is told."""
    state, last = sheet.state, sheet.lines[-1] if sheet.lines and not only_standing else None
    words = [_call_of(last)] if last else []
    if state.winners:
        names = " and ".join(state.players[seat].name for seat in state.winners)
        verb = "wins" if len(state.winners) == 1 else "share the win"
        words.append(f"{names} {verb}, with {state.players[state.winners[0]].total}!")
    elif only_standing:
        words.append(", ".join(f"{each.name} {each.total}" for each in state.players) + ".")
        words.append(f"{state.thrower.name} to throw, with {state.turn_points} at risk.")
    elif not last or last.before.turn != state.turn:
        words.append(f"{state.thrower.name} to throw.")
    return " ".join(words)


def _sound(match: Match, command: Command) -> str:
    if match.is_over:
        return "win"
    if not isinstance(command, Action):
        return "change"
    if isinstance(command, Toss) and command.throw.is_bust:
        return "pig_out" if command.throw.kind is ThrowKind.PIG_OUT else "oinker"
    moment = moment_of(match.game.sheet.lines[-1])
    return _SOUNDS.get(moment.kind, "change") if moment.new_leader is None else "lead"


def announce_move(change: Change, command: Command | None) -> None:
    """Calls out a new question, or else the last command that the change made."""
    if (asked := change.session.question) and asked is not change.before.question:
        change.announce("question", f"{asked.guess.label}? " * asked.has_guess + asked.reason)
    elif command and (match := match_in(change.session)):
        words = _result(match.game.sheet, only_standing=not isinstance(command, Action))
        change.announce(_sound(match, command), words)


def announce_game(change: Change) -> None:
    """Says how a game stands that has just come to the table."""
    if match := match_in(change.session):
        change.announce("change", _result(match.game.sheet, only_standing=match.game.can_undo))
