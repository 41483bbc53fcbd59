"""What each player did in a game. Records add up to a career."""

from dataclasses import astuple, dataclass, replace

from pigstation.engine.commands import Hold, Toss
from pigstation.engine.sheet import Line, Sheet
from pigstation.engine.throws import ThrowKind


@dataclass(frozen=True)
class Record:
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

    def __add__(self, other: "Record") -> "Record":
        summed = Record(*map(sum, zip(astuple(self), astuple(other), strict=True)))
        return replace(summed, best_turn=max(self.best_turn, other.best_turn))


def _record(line: Line) -> Record:
    before, action = line.before, line.move.action
    if not isinstance(action, Toss):
        return Record(best_turn=before.turn_points if isinstance(action, Hold) else 0)
    throw = action.throw
    won_by_it = line.move.player in line.after.winners and throw.points and not before.call
    return Record(
        throws=1,
        points=throw.points,
        pig_outs=int(throw.kind is ThrowKind.PIG_OUT),
        oinkers=int(throw.kind is ThrowKind.OINKER),
        best_turn=before.turn_points + throw.points if won_by_it else 0,
    )


def records(sheet: Sheet) -> list[Record]:
    """By seat."""
    winners, seats = sheet.state.winners, range(len(sheet.state.players))
    found = [Record(games=int(bool(winners)), wins=int(seat in winners)) for seat in seats]
    for line in sheet.lines:
        if line.counts and line.move.player in seats:
            found[line.move.player] += _record(line)
    return found
