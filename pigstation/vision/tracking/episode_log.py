"""Writes down the episode that is under way, from what the tracks show."""

import math

from pigstation.engine.throws import Throw
from pigstation.vision.tracking.episode import Arrival, Departure, Episode, LastToss
from pigstation.vision.tracking.pig import PigState, TrackedPig
from pigstation.vision.tracking.tracks import GAP_SECONDS, Tracks

_EMPTY_SECONDS = 0.09
_MAX_HIDDEN_PIGS, _MAX_GAPS = 3, 20


class EpisodeLog:
    """Remembers how the pigs lay at the last verdict, and what has been seen since."""

    def __init__(self, tracks: Tracks) -> None:
        self._tracks, self._knows_pigs = tracks, False
        self.last_toss: LastToss | None = None
        self._hand_seen_at: float | None = None
        self.begin([], -math.inf)

    def begin(self, in_view: list[TrackedPig], time: float) -> None:
        """What each pig has done so far has been judged, and must not make a second toss."""
        unseen = [x for x in self._tracks.pigs if x.reading and not x.has_left and x not in in_view]
        self._before = in_view + (unseen[:_MAX_HIDDEN_PIGS] if len(in_view) < 2 else [])
        self._tracks.pigs = self._before + [pig for pig in self._tracks.pigs if not pig.reading]
        for pig in self._tracks.pigs:
            pig.flight = pig.appeared = 0
        for pig in self._before:
            pig.read_at, pig.rolled_on = time, True
        self._knows_pigs |= bool(in_view)
        self._went_far: set[TrackedPig] = set()
        self._gaps: list[tuple[float, float]] = []
        self._emptied_at, self._was_emptied, self._saw_flight = math.inf, False, False

    @property
    def arrivals(self) -> list[TrackedPig]:
        """The pigs that have been read somewhere new, unless they have rolled on from there."""
        new = (pig for pig in self._tracks.pigs if pig.reading and pig not in self._before)
        return [pig for pig in new if pig.was_touched or not pig.has_left]

    @property
    def pig_size(self) -> float | None:
        """In pixels of a small frame, at the last verdict."""
        return max((pig.box.size for pig in self._before), default=None)

    @property
    def are_lifted(self) -> bool:
        """Whether the pigs cannot be seen where they lay, if only because of a hand."""
        in_place = sum(pig.state is PigState.RESTING for pig in self._before)
        return not self._before or in_place < min(2, len(self._before))

    def watch(self, previous: float, time: float) -> None:
        """For each frame. `previous` is the time of the one before."""
        if time - previous > GAP_SECONDS:
            self._gaps = [*self._gaps[-_MAX_GAPS:], (previous, time)]
        if self._tracks.scene.has_hand:
            self._hand_seen_at = time
        loose = [
            pig for pig in self._tracks.pigs if pig.is_unread or (pig.is_clear and pig.reading)
        ]
        gone = [pig for pig in self._before if pig.has_left]
        self._went_far.update(pig for pig in gone if all(pig.distance(x) > 1.5 for x in loose))
        is_empty = len(gone) >= 2 and len(loose) <= len(self._before) - len(gone)
        self._emptied_at = min(self._emptied_at, time) if is_empty else math.inf
        self._was_emptied |= time - self._emptied_at >= _EMPTY_SECONDS
        self._saw_flight |= sum(pig.was_thrown and pig.is_tumbling for pig in loose) >= 2

    def episode(
        self, time: float, in_view: list[TrackedPig], throw: Throw | None, roll_time: float | None
    ) -> Episode:
        """`in_view` are the pigs that have just been read."""
        has_hand = self._tracks.scene.has_hand
        new = [pig for pig in self.arrivals if pig in in_view or len(in_view) < 2]
        return Episode(
            time=time,
            departures=tuple(
                Departure(pig.box, pig.has_left, pig.was_touched or pig in self._went_far)
                for pig in self._before
            ),
            arrivals=tuple(
                self._arrival(pig, is_missing=pig.has_left or not (has_hand or pig in in_view))
                for pig in new
            ),
            pigs_in_view=len(in_view),
            throw=throw,
            has_hand=has_hand,
            hand_seen_at=self._hand_seen_at,
            was_emptied=self._was_emptied,
            saw_flight=self._saw_flight and self._knows_pigs,
            gaps=tuple(self._gaps),
            roll_time=roll_time,
            last_toss=self.last_toss,
        )

    def _arrival(self, pig: TrackedPig, *, is_missing: bool) -> Arrival:
        before = list(enumerate(self._before))
        return Arrival(
            place=pig.box,
            stopped=(pig.arrived_at, pig.still_since),
            flight=pig.flight,
            appeared=pig.appeared,
            rolled_on=pig.rolled_on,
            may_share_pose_with=tuple(n for n, old in before if pig.may_share_pose(old)),
            lies_like=tuple(n for n, old in before if pig.lies_like(old)),
            was_taken=pig.was_touched and is_missing,
        )
