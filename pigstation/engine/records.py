"""What each player did in a game."""

from dataclasses import dataclass

from pigstation.engine.commands import Finish, Hold, Toss
from pigstation.engine.sheet import Line, Sheet
from pigstation.engine.throws import ThrowKind


@dataclass(frozen=True)
class Record:
    """One player's figures."""

    games: int = 0
    """Only those that were finished."""
    wins: int = 0
    throws: int = 0
    points: int = 0
    """Thrown, whether or not they were banked."""
    pig_outs: int = 0
    oinkers: int = 0
    best_turn: int = 0
    """The most banked at once."""


def _banked(line: Line) -> int:
    before, action = line.before, line.move.action
    if isinstance(action, Hold) or action == Finish():
        return before.turn_points
    if isinstance(action, Toss) and line.move.player in line.after.winners and not before.call:
        return before.turn_points + action.throw.points if action.throw.points else 0
    return 0


def _record(sheet: Sheet, seat: int) -> Record:
    lines = [line for line in sheet.lines if line.counts and line.move.player == seat]
    throws = [line.move.action.throw for line in lines if isinstance(line.move.action, Toss)]
    kinds = [throw.kind for throw in throws]
    return Record(
        games=int(bool(sheet.state.winners)),
        wins=int(seat in sheet.state.winners),
        throws=len(throws),
        points=sum(throw.points for throw in throws),
        pig_outs=kinds.count(ThrowKind.PIG_OUT),
        oinkers=kinds.count(ThrowKind.OINKER),
        best_turn=max(map(_banked, lines), default=0),
    )


def records(sheet: Sheet) -> list[Record]:
    """By seat."""
    return [_record(sheet, seat) for seat in range(len(sheet.state.players))]
