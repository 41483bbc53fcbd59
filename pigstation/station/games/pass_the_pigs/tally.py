"""A tally, as the station keeps it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from pydantic import BaseModel

from pigstation.engine import Command, Pose
from pigstation.engine.tally import APART, ThrowCount
from pigstation.languages.text import gettext
from pigstation.station.games.pass_the_pigs.evidence import stored_evidence
from pigstation.station.games.pass_the_pigs.score_sheet import CODEC, throw_json
from pigstation.station.games.pass_the_pigs.tossed import TossedGame, stored_form
from pigstation.station.state.game import (
    Json,
    Source,
    Standing,
    Statistics,
    StoredCommand,
    StoredGame,
    ToPlay,
)
from pigstation.station.state.game_state import Evidence
from pigstation.station.state.session import Session

_SOURCES = list(Source)
_REMEMBERED = 200
"""Only so many of the latest commands keep their evidence in memory. All of it is stored."""
_STEPS = 60


class _TallyOpening(BaseModel):
    name: str


@dataclass(frozen=True)
class Tally(TossedGame):
    """A named count of throws. Any thread may read it."""

    kind = "tally"
    rules_version = 1

    name: str
    count: ThrowCount = ThrowCount()  # noqa: RUF009 (It is frozen.)
    sources: bytes = b""
    """For each command, the place of its source in `Source`."""

    @classmethod
    def replay(cls, stored: StoredGame) -> Self:
        rows, name = stored.commands, _TallyOpening.model_validate_json(stored.opening).name
        count = ThrowCount().after(*map(CODEC.decode, rows))
        known = {source.value: place for place, source in enumerate(_SOURCES)}
        sources = bytes(known.get(row.source, 0) for row in rows)
        seen = {row.number: stored_evidence(row) for row in rows[-_REMEMBERED:] if row.evidence}
        return cls(stored.id, name, count, sources, evidence=seen)

    def after(self, command: Command, evidence: Evidence) -> tuple[Self, StoredCommand]:
        count, number = self.count.after(command), self.length + 1
        seen = {move: each for move, each in self.evidence.items() if move > number - _REMEMBERED}
        sources = self.sources + bytes([_SOURCES.index(evidence.source)])
        tally = replace(self, count=count, sources=sources, evidence=seen | {number: evidence})
        (kind, arguments), source = CODEC.encode(command), evidence.source.value
        return tally, StoredCommand(
            number, kind, arguments, 0, 0, source, stored_form(evidence), "{}"
        )

    @property
    def opening(self) -> Json:
        return {"name": self.name, "rules": {}}

    @property
    def length(self) -> int:
        return len(self.sources)

    @property
    def standing(self) -> list[Standing]:
        return []

    @property
    def computers(self) -> Collection[str]:
        return ()

    @property
    def to_play(self) -> ToPlay | None:
        return None

    @property
    def turn(self) -> int:
        return 0

    @property
    def can_undo(self) -> bool:
        return self.count.can_undo

    @property
    def can_redo(self) -> bool:
        return self.count.can_redo

    @property
    def is_virtual(self) -> bool:
        return _SOURCES.index(Source.VIRTUAL) in self.sources

    def change_from(self, shorter: Self) -> str:
        if len(self.count) <= len(shorter.count):
            return gettext("A correction")
        return next(self.count.throws(newest_first=True))[1].label

    def moves(self, *, newest_first: bool = False) -> Iterator[Json]:
        for move, throw in self.count.throws(newest_first=newest_first):
            source = _SOURCES[self.sources[move - 1]]
            yield {"id": move, "action": "throw", **throw_json(throw), "source": source}

    def sheet(self) -> list[Json]:
        return [move | {"turn": 0, "by": 0, "counts": True, "totals": []} for move in self.moves()]

    def statistics(self) -> Statistics:
        return Statistics(counts=self.summary)

    @cached_property
    def summary(self) -> Json:
        """`outcomes` counts each of `THROWS`. `settling` counts each pose at ever longer steps."""
        lengths = np.unique(np.geomspace(1, max(1, len(self.count)), _STEPS).round().astype(int))
        counts = self.count.running_counts(lengths)
        pairs = counts[:, :APART].reshape(-1, len(Pose), len(Pose))
        settling = np.column_stack([counts.sum(axis=1), pairs.sum(axis=1) + pairs.sum(axis=2)])
        return {"outcomes": counts[-1].tolist(), "settling": settling.tolist()}


def tally_in(session: Session) -> Tally | None:
    return session.game if isinstance(session.game, Tally) else None
