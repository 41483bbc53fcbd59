"""What a game and a tally have in common: both take their throws from the camera, or by hand."""

import json
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Self

from pigstation.engine import Command, Toss
from pigstation.station.games.pass_the_pigs.state import MatchState
from pigstation.station.state.game import HostedGame, Source, StoredCommand
from pigstation.station.state.game_state import Evidence, Question
from pigstation.station.state.session import Session


@dataclass(frozen=True)
class TossedGame(HostedGame):
    """Tosses, photos, questions and the buttons need know no more of it than this."""

    state_type = MatchState

    evidence: Mapping[int, Evidence] = field(default_factory=dict, kw_only=True)
    """For moves that were not made by hand, by their ids."""

    @abstractmethod
    def after(self, command: Command, evidence: Evidence) -> tuple[Self, StoredCommand]:
        """The next state, and the row that records the command."""

    @property
    @abstractmethod
    def can_undo(self) -> bool: ...

    @property
    @abstractmethod
    def can_redo(self) -> bool: ...

    @abstractmethod
    def change_from(self, shorter: Self) -> str:
        """What one command did, in words, given how things stood without it."""

    @property
    def computer_seats(self) -> tuple[int, ...]:
        return ()

    @property
    def is_computers_turn(self) -> bool:
        return self.thrower in self.computers

    def with_guess(self, question: Question | None) -> Self:
        """As it will be if an optional question is ignored."""
        if not question or question.is_blocking:
            return self
        return self.after(Toss(question.guess), question.evidence)[0]


def stored_form(evidence: Evidence) -> str | None:
    return None if evidence.source is Source.HAND else json.dumps(asdict(evidence))


def tossed_in(session: Session) -> TossedGame | None:
    return session.game if isinstance(session.game, TossedGame) else None
