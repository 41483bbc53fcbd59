"""What a game of Pass the Pigs holds besides its moves."""

from dataclasses import dataclass
from typing import Annotated

from pigstation.station.state.game_state import NOT_STORED, GameState, Question
from pigstation.station.state.session import Session


@dataclass(frozen=True)
class CountedLanding:
    """The last landing that was scored or asked about. With neither field, it was no throw."""

    number: int
    question: str | None = None
    """The id of the question about it, while that is open or queued."""
    move: int | None = None
    """The id of the move that scored it."""


@dataclass(frozen=True)
class Claim:
    """A player has shouted "Sooee!", and has until then to name a throw."""

    player: int
    until: float


@dataclass(frozen=True)
class QueuedMove:
    """A toss, or with no `toss` a hold, that has not been played yet."""

    toss: Question | None = None
    """As it would be asked about, if it is not sure."""
    is_sure: bool = True


@dataclass
class MatchState(GameState):
    """Any open question, the moves that wait behind it, and what the players have just done."""

    is_kept_off_the_table = True

    question: Question | None = None
    queue: tuple[QueuedMove, ...] = ()
    """What came while a blocking question was open, oldest first."""
    rolling: Annotated[bool, NOT_STORED] = False
    """ROLL has been pressed, and its toss has not landed."""
    claim: Annotated[Claim | None, NOT_STORED] = None
    counted: Annotated[CountedLanding | None, NOT_STORED] = None
    won_at: Annotated[float, NOT_STORED] = float("-inf")

    @property
    def open_question(self) -> Question | None:
        return self.question

    @property
    def expects_a_toss(self) -> bool:
        return self.rolling

    @property
    def photos(self) -> list[str]:
        tosses = self.question, *(each.toss for each in self.queue)
        return [toss.evidence.photo for toss in tosses if toss and toss.evidence.photo]

    @property
    def is_blocked(self) -> bool:
        """Whether a new toss or hold would have to wait."""
        return bool(self.queue or (self.question and self.question.is_blocking))

    def has_counted(self, landing: int) -> bool:
        return self.counted is not None and self.counted.number == landing


def state_in(session: Session) -> MatchState:
    """A blank one, if another kind of game is on the table."""
    return session.game_state if isinstance(session.game_state, MatchState) else MatchState()
