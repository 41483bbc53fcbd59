"""Everything that can be done to a game. Players are named by seat, and moves by id."""

from dataclasses import dataclass

from pigstation.engine.throws import Throw


@dataclass(frozen=True)
class Toss:
    """The player whose turn it is throws the pigs."""

    throw: Throw


@dataclass(frozen=True)
class Hold:
    """Banks the turn's points, and passes the pigs."""


@dataclass(frozen=True)
class HogCall:
    """Another player predicts the next throw."""

    caller: int
    prediction: Throw


@dataclass(frozen=True)
class Skip:
    """Ends the turn and drops its points."""


@dataclass(frozen=True)
class Join:
    """Seats a new player, after the others."""

    name: str


@dataclass(frozen=True)
class Leave:
    """Takes a player out of the game."""

    player: int


@dataclass(frozen=True)
class SetTotal:
    """Gives a player this total, whatever they had."""

    player: int
    total: int


@dataclass(frozen=True)
class Finish:
    """Ends the game early. The points at risk are banked, and the highest total wins."""

    after_round: bool = False
    """Everyone first gets the same number of turns."""


@dataclass(frozen=True)
class Correct:
    """Changes a throw. A bust that becomes a score implies a hold after it."""

    move: int
    throw: Throw
    play_on: bool = False
    """Leaves out that hold, if the next player has not yet moved."""
    pass_on: bool = False
    """If it becomes a bust, the later moves follow on round the table, and are not struck out."""
    computers: tuple[int, ...] = ()
    """The seats that no person's throw can go to, and whose own throws go to nobody else."""


@dataclass(frozen=True)
class ThrownBy:
    """This player made that throw. The later moves follow on round the table from there.

    Whoever had points at risk is taken to have held, and anyone in between is passed over.
    """

    move: int
    player: int
    computers: tuple[int, ...] = ()


@dataclass(frozen=True)
class Strike:
    """Strikes out a throw, a call or a hold. After a hold, the later moves follow on."""

    move: int
    computers: tuple[int, ...] = ()


@dataclass(frozen=True)
class AddThrow:
    """Adds a throw that was missed, to the turn of the move that it goes before."""

    before: int
    throw: Throw


@dataclass(frozen=True)
class HeldAfter:
    """The pigs were passed after this throw with no hold: each later turn moves one seat on."""

    move: int


@dataclass(frozen=True)
class Undo:
    """Takes back the last move or correction."""


@dataclass(frozen=True)
class Redo:
    """Takes back the last undo."""


OutOfTurn = Join | Leave | SetTotal | Finish
"""These stand whoever has the turn."""
Action = Toss | Hold | HogCall | Skip | OutOfTurn
Correction = Correct | ThrownBy | Strike | AddThrow | HeldAfter
Command = Action | Correction | Undo | Redo
