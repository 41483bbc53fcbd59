"""Pig Pile's moves and results in words. They name only cards that the whole table has seen."""

from pigstation.engine.pig_pile.cards import WILD, Cards
from pigstation.engine.pig_pile.deal import DealEvent, Effect
from pigstation.engine.pig_pile.game import PigPile
from pigstation.engine.pig_pile.moves import Command, Flip, Lay, Take, UndoHand
from pigstation.languages.text import gettext, joined

_EFFECTS = {
    Effect.HOG_TIED: gettext("Hog Tied!"),
    Effect.HOG_WASH: gettext("Hog Wash!"),
    Effect.EWE_TURN: gettext("Ewe Turn!"),
}


def _cards(cards: Cards) -> str:
    return joined(*(gettext("Hog Wild") if card == WILD else str(card) for card in cards), by=", ")


def _move(name: str, event: DealEvent) -> str:
    cards = _cards(event.shown)
    match event.move:
        case Lay():
            return gettext("{name} lays {cards} face up.", name=name, cards=cards)
        case Take() if cards:
            return gettext(
                "{name} takes the pile, and the face-up {cards}.", name=name, cards=cards
            )
        case Take():
            return gettext("{name} takes the pile.", name=name)
        case Flip() if event.taken:
            return gettext("{name} flips {cards}, and takes the pile.", name=name, cards=cards)
        case Flip():
            return gettext("{name} flips {cards}.", name=name, cards=cards)
    return gettext("{name} plays {cards}.", name=name, cards=cards)


def describe(game: PigPile, event: DealEvent) -> str:
    name = game.names[event.move.seat]
    effect = _EFFECTS[event.effect] if event.effect else None
    return joined(
        _move(name, event), effect, gettext("{name} is out!", name=name) if event.went_out else None
    )


def last_hand(game: PigPile) -> str | None:
    if not game.results:
        return None
    result, number = game.results[-1], len(game.results)
    earned = sorted(zip(game.names, result.pigs, strict=True), key=lambda each: -each[1])
    pigs = ", ".join(f"{name} {pigs}" for name, pigs in earned)
    if result.stalemate:
        return gettext(
            "Hand {number} was a stalemate, so fewest cards won. Pigs: {pigs}.",
            number=number,
            pigs=pigs,
        )
    return gettext("Hand {number}. Pigs: {pigs}.", number=number, pigs=pigs)


def winners(game: PigPile) -> str:
    names = [game.names[seat] for seat in game.winners]
    return (
        gettext("{names} share the win!", names=names)
        if names[1:]
        else gettext("{name} wins!", name=names[0])
    )


def announcement(before: PigPile, command: Command, after: PigPile) -> tuple[str, str]:
    """The sound to play after a command, and the words to call out."""
    if isinstance(command, UndoHand):
        return "change", gettext("Hand {number} is undone.", number=len(after.results) + 1)
    if after.winners:
        return "win", joined(last_hand(after), winners(after))
    if after.results != before.results:
        return "hold", str(last_hand(after))
    event = after.recent[-1]
    sound = "pig_out" if event.taken else "score" if event.effect else "change"
    return sound, describe(after, event)
