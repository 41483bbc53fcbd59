"""What a game of Pig Pile holds besides its moves."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pigstation.station.state.callers import Caller, digest
from pigstation.station.state.game_state import GameState
from pigstation.station.state.session import Session


@dataclass(frozen=True)
class SeatHolder:
    """The device that took a seat."""

    device: str | None
    is_host: bool


@dataclass
class PileState(GameState):
    """The seats that devices have taken."""

    claims: Mapping[str, int] = field(default_factory=dict)
    """By the digests of their secrets."""
    holders: Mapping[int, SeatHolder] = field(default_factory=dict)
    """By seat. Format 1 did not record them."""

    def seat_of(self, caller: Caller) -> int | None:
        return self.claims.get(digest(caller.seat_secret))


def seats_in(session: Session) -> PileState:
    """A blank one, if another kind of game is on the table."""
    return session.game_state if isinstance(session.game_state, PileState) else PileState()
