"""What stands out in a game: a loss, a rare throw, a new leader, and the best and worst of them."""

from collections import Counter
from dataclasses import dataclass

from pigstation.engine.commands import Toss
from pigstation.engine.odds import KERN, THROW_COUNT
from pigstation.engine.play import callers_gain
from pigstation.engine.sheet import Line, Sheet
from pigstation.engine.state import State
from pigstation.engine.throws import Throw

RARE_ONE_IN = 100
"""A throw is rare if it comes less often than once in this many."""


@dataclass(frozen=True)
class Loss:
    """What one throw cost one player."""

    line: Line
    player: int
    points: int


def _counts_by_label() -> Counter[str]:
    counts: Counter[str] = Counter()
    for throw, count in KERN.items():
        counts[throw.label] += int(count)
    return counts


_COUNTS = _counts_by_label()


def rarity(throw: Throw) -> int | None:
    """For a rare throw that scores, about how many throws it takes to get one. Otherwise None.

    >>> from pigstation.engine import Pose
    >>> rarity(Throw((Pose.TROTTER, Pose.TROTTER))), rarity(Throw((Pose.TROTTER, Pose.SIDE_DOT)))
    (130, None)
    """
    if throw.is_bust or (one_in := THROW_COUNT / _COUNTS[throw.label]) < RARE_ONE_IN:
        return None
    return int(round(one_in, -1 if one_in < 1000 else -2))


def leader(state: State) -> int | None:
    """The seat with the highest total among those still in, unless that total is shared."""
    best = max(state.players[seat].total for seat in state.still_in)
    seats = [seat for seat in state.still_in if state.players[seat].total == best]
    return seats[0] if len(seats) == 1 else None


def new_leader(line: Line) -> int | None:
    """Who took the lead with this move. The first points of a game overtake nobody."""
    had_scored = any(player.total for player in line.before.players)
    now = leader(line.after)
    return now if had_scored and now != leader(line.before) else None


def total_change(line: Line, seat: int) -> int:
    return line.after.players[seat].total - line.before.players[seat].total


def loss_in(line: Line) -> Loss | None:
    """What a bust cost its thrower, or a Hog Call its loser. None if nobody lost anything."""
    if not line.counts or not isinstance(action := line.move.action, Toss):
        return None
    seat, before = line.move.player, line.before
    if action.throw.is_bust:
        is_out = line.after.players[seat].out
        banked = before.players[seat].total if is_out else -total_change(line, seat)
        points = before.turn_points + banked
    elif before.call:
        gain = callers_gain(before.call, action.throw)
        seat = seat if gain > 0 else before.call.caller
        points = min(abs(gain), before.players[seat].total)
    else:
        return None
    return Loss(line, seat, points) if points else None


def worst_loss(sheet: Sheet) -> Loss | None:
    """The first, if several are as bad."""
    losses = filter(None, map(loss_in, sheet.lines))
    return max(losses, key=lambda loss: loss.points, default=None)


def throwers_gain(line: Line) -> int:
    """What a throw won its thrower. A Hog Call doubles that, or turns it into a loss."""
    if not line.counts or not isinstance(action := line.move.action, Toss):
        return 0
    call = line.before.call
    return -callers_gain(call, action.throw) if call else action.throw.points


def best_throw(sheet: Sheet) -> Line | None:
    """The throw that won the most points, and of those the rarest, and of those the first."""
    scores = [
        ((gain, -_COUNTS[action.throw.label]), line)
        for line in sheet.lines
        if isinstance(action := line.move.action, Toss) and (gain := throwers_gain(line)) > 0
    ]
    return max(scores, key=lambda score: score[0])[1] if scores else None


def points_needed(state: State) -> int:
    """How many more the thrower needs: to reach the target, or in the final round to lead."""
    goal = state.rules.target
    if state.last_turns is not None:
        others = (state.players[seat].total for seat in state.still_in if seat != state.current)
        goal = max(others, default=-1) + 1
    return max(0, goal - state.thrower.total - state.turn_points)
