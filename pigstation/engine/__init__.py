"""The rules of Pass the Pigs. Pure: a game is its settings plus its commands."""

from pigstation.engine.commands import (
    AddThrow,
    Command,
    Correct,
    Finish,
    HeldAfter,
    HogCall,
    Hold,
    Join,
    Leave,
    Redo,
    SetTotal,
    Skip,
    Strike,
    ThrownBy,
    Toss,
    Undo,
)
from pigstation.engine.errors import IllegalMove
from pigstation.engine.game import Game
from pigstation.engine.state import Rules
from pigstation.engine.throws import Contact, Pose, Throw, ThrowKind

__all__ = [
    "AddThrow",
    "Command",
    "Contact",
    "Correct",
    "Finish",
    "Game",
    "HeldAfter",
    "HogCall",
    "Hold",
    "IllegalMove",
    "Join",
    "Leave",
    "Pose",
    "Redo",
    "Rules",
    "SetTotal",
    "Skip",
    "Strike",
    "Throw",
    "ThrowKind",
    "ThrownBy",
    "Toss",
    "Undo",
]
