"""Pig Pile's moves and results in words. They name only cards that the whole table has seen."""

from pigstation.engine.pig_pile.cards import WILD, Cards
from pigstation.engine.pig_pile.deal import DealEvent, Effect
from pigstation.engine.pig_pile.game import PigPile
from pigstation.engine.pig_pile.moves import Command, Flip, Lay, Take, UndoHand

_EFFECTS = {
    Effect.HOG_TIED: "Hog Tied!",
    Effect.HOG_WASH: "Hog Wash!",
    Effect.EWE_TURN: "Ewe Turn!",
}


def _cards(cards: Cards) -> str:
    return ", ".join("Hog Wild" if card == WILD else str(card) for card in cards)


def describe(game: PigPile, event: DealEvent) -> str:
    name, shown, pile = game.names[event.move.seat], _cards(event.shown), "takes the pile"
    match event.move:
        case Lay():
            words = [f"{name} lays {shown} face up."]
        case Take():
            words = [f"{name} {pile}, and the face-up {shown}." if shown else f"{name} {pile}."]
        case Flip():
            words = [
                f"{name} flips {shown}, and {pile}." if event.taken else f"{name} flips {shown}."
            ]
        case _:
            words = [f"{name} plays {shown}."]
    words += [_EFFECTS[event.effect]] if event.effect else []
    return " ".join(words + [f"{name} is out!"] * event.went_out)


def last_hand(game: PigPile) -> str | None:
    if not game.results:
        return None
    result = game.results[-1]
    earned = sorted(zip(game.names, result.pigs, strict=True), key=lambda each: -each[1])
    stalemate = " was a stalemate, so fewest cards won" * result.stalemate
    pigs = ", ".join(f"{name} {pigs}" for name, pigs in earned)
    return f"Hand {len(game.results)}{stalemate}. Pigs: {pigs}."


def winners(game: PigPile) -> str:
    names = " and ".join(game.names[seat] for seat in game.winners)
    return f"{names} {'wins' if len(game.winners) == 1 else 'share the win'}!"


def announcement(before: PigPile, command: Command, after: PigPile) -> tuple[str, str]:
    """The sound to play after a command, and the words to call out."""
    if isinstance(command, UndoHand):
        return "change", f"Hand {len(after.results) + 1} is undone."
    if after.winners:
        return "win", f"{last_hand(after)} {winners(after)}"
    if after.results != before.results:
        return "hold", str(last_hand(after))
    event = after.recent[-1]
    sound = "pig_out" if event.taken else "score" if event.effect else "change"
    return sound, describe(after, event)
