"""What one or more tallies add up to, as JSON. It works from their stored counts alone."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np

from pigstation.engine import Pose, Throw, statistics, strategies
from pigstation.engine.odds import KERN, PAIR_COUNTS, THROW_COUNT
from pigstation.engine.statistics import ChiSquared
from pigstation.engine.tally import APART, THROWS
from pigstation.engine.turns import Die
from pigstation.languages.text import gettext, joined
from pigstation.station.games.pass_the_pigs.score_sheet import throw_json
from pigstation.station.state.game import Json

_UNUSUAL = 0.05
_KERN_POSES = [sum(n * pair.count(pose) for pair, n in PAIR_COUNTS.items()) for pose in Pose]


class TallyReport:
    """Tallies added together, as if each had been counted after the one before."""

    def __init__(self, summaries: Sequence[Json]) -> None:
        self._summaries = summaries
        self._outcomes = np.sum([each["outcomes"] for each in summaries], axis=0)
        self._pairs = self._outcomes[:APART].reshape(len(Pose), len(Pose))
        self.poses: list[int] = (self._pairs.sum(axis=0) + self._pairs.sum(axis=1)).tolist()
        """Pigs that touch can hold each other up, so only those that lie apart count here."""
        self.throws = int(self._outcomes.sum())

    @property
    def die(self) -> Die:
        counts = {throw: int(n) for throw, n in zip(THROWS, self._outcomes, strict=True) if n}
        return Die.of(counts) if counts else Die((), 0)

    def as_json(self, *, with_kern: bool, other: "TallyReport | None") -> Json:
        first, independence = self._summaries[0], statistics.independence_test(self._pairs)
        return {
            "id": first["id"],
            "name": " + ".join(each["name"] for each in self._summaries),
            "throws": self.throws,
            "touching": int(self._outcomes[APART:].sum()),
            "poses": _shares(self.poses),
            "settling": self._settling(),
            "outcomes": self._pairs_json(),
            "expected_points": strategies.gain_of_a_throw(self.die, 0),
            "independence": _test_json(independence, _independence_in_words(independence)),
            "kern": self._against(gettext("Kern"), _KERN_POSES) if with_kern else None,
            "compared": other and self._against(other._summaries[0]["name"], other.poses),
        }

    def _settling(self) -> list[Json]:
        steps, earlier = [], np.zeros(1 + len(Pose), int)
        for each in self._summaries:
            rows = earlier + each["settling"]
            steps += [
                {"throws": throws, "shares": [count / sum(poses) for count in poses]}
                for throws, *poses in rows.tolist()
                if any(poses)
            ]
            earlier = rows[-1]
        return steps

    def _pairs_json(self) -> list[Json]:
        counts, poses = statistics.unordered(self._pairs), list(Pose)
        return [
            throw_json(Throw((poses[a], poses[b])))
            | {"count": int(counts[a, b]), "share": counts[a, b] / max(1, self.throws)}
            for a, b in combinations_with_replacement(range(len(poses)), 2)
        ]

    def _against(self, name: str, poses: list[int]) -> Json:
        test = statistics.difference_test(self.poses, poses)
        return {
            "name": name,
            "poses": _shares(poses),
            **_test_json(test, _difference_in_words(test)),
        }


def _shares(counts: list[int]) -> Json:
    pigs = sum(counts)
    return {
        pose: {"count": count, "share": count / max(1, pigs)}
        | dict(zip(("low", "high"), statistics.wilson(count, pigs), strict=True))
        for pose, count in zip(Pose, counts, strict=True)
    }


def _test_json(test: ChiSquared | None, words: str) -> Json:
    return {"test": test and test._asdict(), "words": words}


def _how_often(p: float) -> str:
    if p < 0.001:
        return gettext(
            "If 1,000 classes counted as many throws, luck alone would hardly ever give "
            "one of them a difference this big."
        )
    times, classes = (round(1000 * p), 1000) if p < 0.1 else (round(100 * p), 100)
    return gettext(
        "If {classes} classes counted as many throws, luck alone would give about "
        "{times} of them a difference this big.",
        times=times,
        classes=classes,
    )


def _difference_in_words(test: ChiSquared | None) -> str:
    if not test:
        return gettext("There are too few throws to tell yet.")
    if test.p < _UNUSUAL:
        return joined(gettext("These pigs do seem to land differently."), _how_often(test.p))
    return joined(
        gettext("The differences could just be luck."),
        _how_often(test.p),
        gettext("More throws could still show a small real difference."),
    )


def _independence_in_words(test: ChiSquared | None) -> str:
    if not test:
        return gettext("There are too few throws to tell yet.")
    if test.p < _UNUSUAL:
        verdict = gettext(
            "They do not look independent. Some pairs come up more often than they would if each "
            "pig landed on its own."
        )
    else:
        verdict = gettext(
            "They look independent: how one pig lands seems to tell you nothing about the other."
        )
    return joined(verdict, _how_often(test.p))


def strategy_report(
    tally: TallyReport | None, first: strategies.Strategy, second: strategies.Strategy
) -> Json:
    """With no tally, the pigs land as Kern's did."""
    die = tally.die if tally else Die.of(KERN)
    chance = strategies.chance_to_win(die, first, second)
    return {
        "throws": tally.throws if tally else THROW_COUNT,
        "wins": [round(chance, 4), round(1 - chance, 4)],
        "gains": [strategies.gain_of_a_throw(die, at_risk) for at_risk in range(51)],
        "break_even": strategies.break_even(die),
    }
