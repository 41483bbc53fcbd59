"""What the camera has said about the mat: what lies on it, and whether a toss is under way."""

from pigstation.engine import Throw
from pigstation.station.games.pass_the_pigs.state import state_in
from pigstation.station.requests import CameraReport
from pigstation.station.state.session import Session
from pigstation.vision.tracking.landing import Landing, Movement

TOSS_SECONDS = 4.0
"""No toss takes longer. Past this, whatever is moving is not a toss, and play need not wait."""
HIDDEN_SECONDS = 15.0
"""How long to wait for a hand to be taken off pigs that have landed."""
_STALE_SECONDS = 1.5
"""The camera repeats that the pigs are in the air more often than this."""
_NEVER = float("-inf")


def _thrower(session: Session) -> tuple[str | None, str | None]:
    return session.game_id, session.game.thrower if session.game else None


class Mat:
    """These are observations, so they stand even if a move is refused. It is the loop's alone."""

    def __init__(self) -> None:
        self.lying: Landing | None = None
        self._uncounted: int | None = None
        self._began = self._until = self._hidden_until = _NEVER
        self._thrown_in: tuple[Session, float] | None = None

    def note_pigs(self, report: CameraReport, session: Session) -> None:
        landing = report.landing
        if landing or report.in_air:
            self.lying = landing
        if landing and landing.change is not Movement.NOTHING:
            is_open = session.turn and not session.is_setting_up
            could_count = is_open and not state_in(session).has_counted(landing.number)
            self._uncounted = landing.number if could_count else None

    def note_motion(self, report: CameraReport, now: float, *, is_virtual: bool) -> None:
        change = report.landing.change if report.landing else Movement.NOTHING
        if report.in_air and change is not Movement.TOSS:
            self.lifted(now)
        elif change is Movement.HIDDEN:
            self._began = self._until = _NEVER
        # The virtual table is still for a moment between ROLL and its toss.
        elif not is_virtual or change is not Movement.NOTHING:
            self.landed()
        if change is Movement.HIDDEN:
            self._hidden_until = now + HIDDEN_SECONDS

    @property
    def uncounted(self) -> Throw | None:
        """The throw on the mat, if nothing came of it and players can still have it counted."""
        lying = self.lying
        return lying.reading.throw if lying and lying.number == self._uncounted else None

    def forget_pigs(self) -> None:
        self.lying = None

    def forget_uncounted(self) -> None:
        self._uncounted = None

    def lifted(self, now: float) -> None:
        if now >= self._until - TOSS_SECONDS + _STALE_SECONDS:
            self._began = now
        self._until = now + TOSS_SECONDS

    def landed(self) -> None:
        self._began = self._until = self._hidden_until = _NEVER
        self._thrown_in = None

    def has_toss_begun(self, now: float) -> bool:
        """Whether it is too late to call. Someone fidgeting over a bare mat must not stop calls."""
        return now < max(self._began + TOSS_SECONDS, self._hidden_until)

    def is_in_air(self, now: float) -> bool:
        return now < max(self._until, self._hidden_until)

    def must_hold_wait(self, pressed: float, now: float) -> bool:
        """Nobody holds their way out of a Pig Out: a HOLD waits for pigs that are in the air."""
        return self.is_in_air(now) and now - pressed < self._patience(now)

    def remember_thrower(self, session: Session, now: float) -> None:
        """The turn may be about to move, so a toss that is under way is tied to its thrower."""
        if self.is_in_air(now) and not self._tied_to(now):
            self._thrown_in = session, now

    def is_someone_elses_toss(self, session: Session, now: float) -> bool:
        earlier = self._tied_to(now)
        return earlier is not None and _thrower(earlier) != _thrower(session)

    def _tied_to(self, now: float) -> Session | None:
        if self._thrown_in and now - self._thrown_in[1] < self._patience(now):
            return self._thrown_in[0]
        return None

    def _patience(self, now: float) -> float:
        return HIDDEN_SECONDS if now < self._hidden_until else TOSS_SECONDS
