"""The things that happen in a game, as other programs are told of them."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from pigstation.station.state.game import HostedGame, Json


class EventName(StrEnum):
    """`docs/events.md` says when each is sent."""

    GAME_STARTED = "game_started"
    TURN = "turn"
    THROW = "throw"
    BUST = "bust"
    HOLD = "hold"
    HOG_CALL = "hog_call"
    QUESTION = "question"
    CORRECTION = "correction"
    WIN = "win"


@dataclass(frozen=True)
class Event:
    """One of them. It may hold only what everyone at the table can see."""

    name: EventName
    game: HostedGame
    """As it stood afterwards."""
    seat: int
    details: Json = field(default_factory=dict)


def what_follows(before: HostedGame | None, after: HostedGame) -> list[Event]:
    """The win or the new turn that a move led to. `before` is None if the game has just come on."""
    if winners := after.winners:
        is_new = before is not None and winners != before.winners
        return [Event(EventName.WIN, after, winners[0])] if is_new else []
    is_new = not before or before.is_over or before.to_play != after.to_play
    return [Event(EventName.TURN, after, after.to_play.seat)] if is_new and after.to_play else []


def opening_of(game: HostedGame) -> list[Event]:
    first_turn = what_follows(None, game)
    return [*(replace(each, name=EventName.GAME_STARTED) for each in first_turn), *first_turn]
