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
from pigstation.languages.text import gettext, headed, ngettext
from pigstation.vision.recognition.reading import Doubt, Reading
from pigstation.vision.tracking.landing import Movement

_DOUBTS = {
    Doubt.CONTACT: gettext("The pigs are very close. Are they touching?"),
    Doubt.CUT_OFF: gettext("A pig is at the edge of the picture."),
    Doubt.HIDDEN: gettext("A pig is partly hidden."),
    Doubt.BLURRED: gettext("The picture is blurred."),
    Doubt.SNATCHED: gettext("The pigs were picked up very soon. Is this how they landed?"),
    Doubt.THIRD_PIG: gettext(
        "Is there a third pig? If so, tap No throw. Keep other things off the mat."
    ),
    Doubt.TOSS: gettext("Was that a throw?"),
    Doubt.NOT_A_PIG: gettext("One pig is hard to see. Are these both pigs?"),
    Doubt.POSE: gettext("It is hard to tell how a pig landed."),
}

_WORTH = {
    ThrowKind.MIXED_COMBO: gettext("A Mixed Combo: add the two"),
    ThrowKind.PIG_OUT: gettext("Opposite sides: lose the turn's points"),
}

WHY_NOT_A_TOSS = {
    Movement.PUT_DOWN: gettext("The pigs seem to have been put down, not thrown."),
    Movement.ONE_MOVED: gettext("The pigs were not thrown together."),
    Movement.BUMPED: gettext("The pigs moved without being picked up, as if by a bump."),
}
OUT_OF_VIEW = gettext("Only one pig is in view. How did the other land?")
UNCOUNTED = gettext("The pigs on the mat have not been counted.")
HIDDEN = gettext("Something is in the way. Take your hand away, so that both pigs can be seen.")


def penalties(rules: Rules) -> dict[ThrowKind, str]:
    """What the two busts cost that house rules can change."""
    if rules.oinker_costs_turn:
        touching, on_top = (
            gettext("Touching: lose the turn's points"),
            gettext("One on top: lose the turn's points"),
        )
    else:
        touching, on_top = (
            gettext("Touching: lose all your points"),
            gettext("One on top: lose all your points"),
        )
    if not rules.piggy_back_is_oinker:
        on_top = gettext("One on top: you are out")
    return {ThrowKind.OINKER: touching, ThrowKind.PIGGY_BACK: on_top}


def worth(throw: Throw) -> str:
    """Under the classic rules."""
    points = ngettext("{count} point", "{count} points", throw.points)
    return (_WORTH | penalties(Rules())).get(throw.kind, points)


def why_ask(reading: Reading) -> str:
    if reading.contact is Contact.PIGGYBACK and not reading.doubtful_toss:
        return gettext("Is one pig on top of the other?")
    return _DOUBTS[reading.doubt or Doubt.POSE]


def wrong_count(pigs: int) -> str:
    if pigs > 2:
        return ngettext(
            "There is {count} pig on the mat. Take the spare away, and toss again.",
            "There are {count} pigs on the mat. Take the spare away, and toss again.",
            pigs,
        )
    if pigs:
        return gettext(
            "Only one pig is in view. Toss both again, or if it hides the other, tap Piggy Back."
        )
    return gettext("No pigs can be made out. Toss again, and leave them until they are counted.")


def describe(line: Line) -> str:
    """A move, as in "Ann: Trotter"."""
    players = line.before.players
    name = players[line.move.player].name if line.move.player < len(players) else "?"
    match line.move.action:
        case Toss(throw):
            return headed(name, throw.label)
        case Hold():
            return gettext("{name} holds", name=name)
        case Skip():
            return gettext("{name} is skipped", name=name)
        case Join(joiner):
            return gettext("{name} joins", name=joiner)
        case Finish(after_round):
            return (
                gettext("The last round is called")
                if after_round
                else gettext("The game is ended early")
            )
        case HogCall(seat, _) | Leave(seat) | SetTotal(seat, _) if seat >= len(players):
            return gettext("A move by a player who had not joined")
        case HogCall(seat, prediction):
            return gettext("{name} calls {throw}", name=players[seat].name, throw=prediction.label)
        case SetTotal(seat, total):
            return gettext("{name}'s total is set to {total}", name=players[seat].name, total=total)
        case Leave(seat):
            return gettext("{name} leaves", name=players[seat].name)


def difference(shorter: Sheet, longer: Sheet) -> str:
    """What one command did to a sheet."""
    added = longer.lines and longer.lines[:-1] == shorter.lines
    return describe(longer.lines[-1]) if added else gettext("A correction")
