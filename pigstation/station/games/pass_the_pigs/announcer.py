"""What the voice calls out after each change, and the sound that goes with it."""

from pigstation.engine import Command, ThrowKind, Toss
from pigstation.engine.commands import Action
from pigstation.engine.sheet import Line, Sheet
from pigstation.engine.state import State
from pigstation.languages.text import gettext, joined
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
        points, at_risk = moment.swings[0].points, after.turn_points
        words = [gettext("{throw}, {points}.", throw=moment.title, points=points)]
        if at_risk > points:
            words.append(gettext("That makes {points}.", points=at_risk))
    if moment.new_leader is not None:
        words.append(gettext("{name} takes the lead!", name=after.players[moment.new_leader].name))
    if moment.starts_final_round:
        words.append(gettext("This is the final round!"))
    return joined(*words)


def _win(state: State) -> str:
    names = [state.players[seat].name for seat in state.winners]
    total = state.players[state.winners[0]].total
    if len(names) > 1:
        return gettext("{names} share the win, with {total}!", names=names, total=total)
    return gettext("{name} wins, with {total}!", name=names[0], total=total)


def _result(sheet: Sheet, *, only_standing: bool) -> str:
    """The last move and what follows it. After a correction, only the standing is told."""
    state, last = sheet.state, sheet.lines[-1] if sheet.lines and not only_standing else None
    words, name, points = [_call_of(last)] if last else [], state.thrower.name, state.turn_points
    if state.winners:
        words.append(_win(state))
    elif only_standing:
        totals = ", ".join(f"{each.name} {each.total}" for each in state.players)
        # Translators: It is spoken, and ends in a number, as in "Ann 20, Bo 35".
        words.append(gettext("{totals}.", totals=totals))
        words.append(gettext("{name} to throw, with {points} at risk.", name=name, points=points))
    elif not last or last.before.turn != state.turn:
        words.append(gettext("{name} to throw.", name=name))
    return joined(*words)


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
        guess = gettext("{throw}?", throw=asked.guess.label) if asked.has_guess else None
        change.announce("question", joined(guess, asked.reason_in_words))
    elif command and (match := match_in(change.session)):
        words = _result(match.game.sheet, only_standing=not isinstance(command, Action))
        change.announce(_sound(match, command), words)


def announce_game(change: Change) -> None:
    """Says how a game stands that has just come to the table."""
    if match := match_in(change.session):
        change.announce("change", _result(match.game.sheet, only_standing=match.game.can_undo))
