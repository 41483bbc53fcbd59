"""A game's settings, and how it stands between two moves."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pigstation.engine.commands import HogCall

RULES_VERSION = 1
"""Stored with each game. Raise it with any change that would replay an old game differently."""

MIN_PLAYERS, MAX_PLAYERS = 2, 12


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The target and the house rules of one game."""

    target: int = 100
    hog_call: bool = False
    final_round: bool = False
    """Reaching the target takes a hold, and then everyone else gets one last turn."""
    oinker_costs_turn: bool = False
    """An Oinker leaves the total alone."""
    piggy_back_is_oinker: bool = False
    head_starts: Mapping[str, int] = field(default_factory=dict, hash=False)
    """The totals with which some players begin, by name."""

    @property
    def is_family(self) -> bool:
        """Whether nobody can be put out or lose their total to a bust."""
        return self.oinker_costs_turn and self.piggy_back_is_oinker


@dataclass(frozen=True)
class Player:
    """One player, and the points that they have banked."""

    name: str
    total: int = 0
    out: bool = False


@dataclass(frozen=True)
class State:
    """How a game stands between two moves."""

    rules: Rules
    players: tuple[Player, ...]
    current: int
    turn: int = 0
    turn_points: int = 0
    has_thrown: bool = False
    call: HogCall | None = None
    last_turns: frozenset[int] | None = None
    """In the final round, the seats whose last turn has not yet begun."""
    winners: tuple[int, ...] = ()
    first: int = 0
    """The seat with which each round begins."""

    @property
    def thrower(self) -> Player:
        return self.players[self.current]

    @property
    def still_in(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.out]
