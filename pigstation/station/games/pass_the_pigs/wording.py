"""How the station puts moves and doubts into words."""

from pigstation.engine import (
    Contact,
    Finish,
    HogCall,
    Hold,
    Join,
    Leave,
    Rules,
    SetTotal,
    Skip,
    Throw,
    ThrowKind,
    Toss,
)
from pigstation.engine.sheet import Line, Sheet
from pigstation.vision.recognition.reading import Doubt, Reading
from pigstation.vision.tracking.landing import Movement

_DOUBTS = {
    Doubt.CONTACT: "The pigs are very close. Are they touching?",
    Doubt.CUT_OFF: "A pig is at the edge of the picture.",
    Doubt.HIDDEN: "A pig is partly hidden.",
    Doubt.BLURRED: "The picture is blurred.",
    Doubt.SNATCHED: "The pigs were picked up very soon. Is this how they landed?",
    Doubt.THIRD_PIG: "Is there a third pig? If so, tap No throw. Keep other things off the mat.",
    Doubt.TOSS: "Was that a throw?",
    Doubt.NOT_A_PIG: "One pig is hard to see. Are these both pigs?",
    Doubt.POSE: "It is hard to tell how a pig landed.",
}

_WORTH = {
    ThrowKind.MIXED_COMBO: "A Mixed Combo: add the two",
    ThrowKind.PIG_OUT: "Opposite sides: lose the turn's points",
}

WHY_NOT_A_TOSS = {
    Movement.PUT_DOWN: "The pigs seem to have been put down, not thrown.",
    Movement.ONE_MOVED: "The pigs were not thrown together.",
    Movement.BUMPED: "The pigs moved without being picked up, as if by a bump.",
}
OUT_OF_VIEW = "Only one pig is in view. How did the other land?"
UNCOUNTED = "The pigs on the mat have not been counted."
HIDDEN = "Something is in the way. Take your hand away, so that both pigs can be seen."


def penalties(rules: Rules) -> dict[ThrowKind, str]:
    """What the two busts cost that house rules can change."""
    cost = "lose the turn's points" if rules.oinker_costs_turn else "lose all your points"
    on_top = cost if rules.piggy_back_is_oinker else "you are out"
    return {ThrowKind.OINKER: f"Touching: {cost}", ThrowKind.PIGGY_BACK: f"One on top: {on_top}"}


def worth(throw: Throw) -> str:
    """Under the classic rules."""
    points = f"{throw.points} point{'s' * (throw.points != 1)}"
    return (_WORTH | penalties(Rules())).get(throw.kind, points)


def why_ask(reading: Reading) -> str:
    if reading.contact is Contact.PIGGYBACK and not reading.doubtful_toss:
        return "Is one pig on top of the other?"
    return _DOUBTS[reading.doubt or Doubt.POSE]


def wrong_count(pigs: int) -> str:
    if pigs > 2:
        return f"There are {pigs} pigs on the mat. Take the spare away, and toss again."
    if pigs:
        return "Only one pig is in view. Toss both again, or if it hides the other, tap Piggy Back."
    return "No pigs can be made out. Toss again, and leave them until they are counted."


def describe(line: Line) -> str:
    """A move, as in "Ann: Trotter"."""
    players = line.before.players
    name = players[line.move.player].name if line.move.player < len(players) else "?"
    match line.move.action:
        case Toss(throw):
            return f"{name}: {throw.label}"
        case Hold():
            return f"{name} holds"
        case Skip():
            return f"{name} is skipped"
        case Join(joiner):
            return f"{joiner} joins"
        case Finish(after_round):
            return "The host calls the last round" if after_round else "The host ends the game"
        case HogCall(seat, _) | Leave(seat) | SetTotal(seat, _) if seat >= len(players):
            return "A move by a player who had not joined"
        case HogCall(seat, prediction):
            return f"{players[seat].name} calls {prediction.label}"
        case SetTotal(seat, total):
            return f"The host sets {players[seat].name}'s total to {total}"
        case Leave(seat):
            return f"{players[seat].name} leaves"


def difference(shorter: Sheet, longer: Sheet) -> str:
    """What one command did to a sheet."""
    added = longer.lines and longer.lines[:-1] == shorter.lines
    return describe(longer.lines[-1]) if added else "A correction"
