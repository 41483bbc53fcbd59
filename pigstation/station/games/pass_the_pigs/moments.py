"""The moment that a move makes, such as "Oinker! Ann loses 70." The page and the voice share it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from pigstation.engine import HogCall, Hold, Throw, ThrowKind, Toss, highlights
from pigstation.engine.play import callers_gain
from pigstation.engine.sheet import Line, Sheet
from pigstation.languages.text import gettext, joined
from pigstation.station.games.pass_the_pigs import wording
from pigstation.station.games.pass_the_pigs.score_sheet import made_by


class Kind(StrEnum):
    """What sort of move it was."""

    SCORE = "score"
    RARE = "rare"
    BUST = "bust"
    BANK = "bank"
    CALL = "call"
    CALL_SETTLED = "call_settled"
    SEATING = "seating"


@dataclass(frozen=True)
class Swing:
    """Points that a player gained, or lost if they are negative."""

    player: int
    points: int


@dataclass(frozen=True)
class MoveMoment:
    """What to show and say about one move, and whose move it was."""

    kind: Kind
    player: int
    title: str
    text: str = ""
    swings: list[Swing] = field(default_factory=list)
    new_leader: int | None = None
    starts_final_round: bool = False

    @property
    def is_ordinary(self) -> bool:
        return self.kind is Kind.SCORE and self.new_leader is None


def latest_moment(sheet: Sheet) -> MoveMoment | None:
    line = next((line for line in reversed(sheet.lines) if line.counts), None)
    return moment_of(line) if line else None


def moment_of(line: Line) -> MoveMoment:
    if line.after.winners:
        return _move_moment(line)
    is_final = line.before.last_turns is None and line.after.last_turns is not None
    leader = highlights.new_leader(line)
    return replace(_move_moment(line), new_leader=leader, starts_final_round=is_final)


def _move_moment(line: Line) -> MoveMoment:
    seat, name = line.move.player, line.before.thrower.name
    match line.move.action:
        case Toss(throw) if throw.is_bust:
            return _bust(line, throw)
        case Toss(throw) if call := line.before.call:
            return _settled_call(line, throw, call)
        case Toss(throw):
            gain = [Swing(seat, throw.points)]
            if one_in := highlights.rarity(throw):
                text = gettext(
                    "{name} gets {points}, with a 1 in {one_in} throw.",
                    name=name,
                    points=throw.points,
                    one_in=one_in,
                )
                return MoveMoment(
                    Kind.RARE, seat, gettext("{throw}!", throw=throw.label), text, gain
                )
            return MoveMoment(Kind.SCORE, seat, throw.label, swings=gain)
        case Hold():
            points, total = line.before.turn_points, line.after.players[seat].total
            title = (
                gettext("{name} banks {points}!", name=name, points=points)
                if points
                else gettext("{name} holds.", name=name)
            )
            gain = [Swing(seat, points)] if points else []
            return MoveMoment(
                Kind.BANK, seat, title, gettext("{name} has {total}.", name=name, total=total), gain
            )
        case HogCall(caller, _):
            return MoveMoment(
                Kind.CALL, caller, gettext("Sooee!"), joined(wording.describe(line), ".", by="")
            )
    return MoveMoment(Kind.SEATING, made_by(line), joined(wording.describe(line), ".", by=""))


def _bust(line: Line, throw: Throw) -> MoveMoment:
    seat, loss = line.move.player, highlights.loss_in(line)
    player = line.after.players[seat]
    if player.out:
        text = gettext("{name} is out.", name=player.name)
    elif not loss:
        text = gettext("{name} loses nothing.", name=player.name)
    elif player.total and throw.kind is not ThrowKind.PIG_OUT:
        text = gettext(
            "{name} loses {points}, but keeps {total}.",
            name=player.name,
            points=loss.points,
            total=player.total,
        )
    else:
        text = gettext("{name} loses {points}.", name=player.name, points=loss.points)
    swings = [Swing(seat, -loss.points)] if loss and not player.out else []
    return MoveMoment(Kind.BUST, seat, gettext("{throw}!", throw=throw.label), text, swings)


def _settled_call(line: Line, throw: Throw, call: HogCall) -> MoveMoment:
    gain = callers_gain(call, throw)
    is_right, thrower = gain > 0, line.move.player
    winner, loser = (call.caller, thrower) if is_right else (thrower, call.caller)
    names, loss = [player.name for player in line.after.players], highlights.loss_in(line)
    gained, lost = abs(gain), loss.points if loss else 0
    name, values = names[call.caller], {"winner": names[winner], "loser": names[loser]}
    verdict = (
        gettext("{name} called it right.", name=name)
        if is_right
        else gettext("{name} called it wrong.", name=name)
    )
    if lost:
        outcome = gettext(
            "{winner} gains {gained}, and {loser} loses {lost}.", gained=gained, lost=lost, **values
        )
    else:
        outcome = gettext(
            "{winner} gains {gained}, and {loser} loses nothing.", gained=gained, **values
        )
    text = joined(verdict, outcome)
    swings = [Swing(winner, gained), Swing(loser, -lost)]
    return MoveMoment(
        Kind.CALL_SETTLED, call.caller, gettext("{throw}!", throw=throw.label), text, swings
    )
