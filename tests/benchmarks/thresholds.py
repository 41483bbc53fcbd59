"""Fits the verdict's thresholds on the episodes that a soak has saved, and tests them on the rest.

Every third seed is held out. No model is run.
"""

from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import click

from pigstation.vision.tracking.landing import Movement
from pigstation.vision.tracking.verdict import Thresholds, judge
from tests.support.scenes.happenings import NOT_TOSSES, TOSSES
from tests.support.scenes.soak import Tally

COSTS = {"right": 0, "asked": 1, "not counted": 10, "scored wrongly": 100}
_FACTORS = (0.9, 1.1, 0.75, 1.33, 0.5, 2)
_IS_TOSS = {each.__name__: each in TOSSES for each in (*TOSSES, *NOT_TOSSES)}


def outcome(happening, limits):
    verdicts = (judge(episode, limits) for episode in happening.episodes)
    tosses = [verdict for verdict in verdicts if verdict.change is Movement.TOSS]
    if sum(not toss.is_doubtful for toss in tosses) > _IS_TOSS[happening.name]:
        return "scored wrongly"
    if any(toss.is_doubtful for toss in tosses):
        return "asked"
    return "right" if len(tosses) == _IS_TOSS[happening.name] else "not counted"


def fit(happenings, limits):
    """Changes one threshold at a time, for as long as that saves more than two questions."""

    def cost(tried):
        return sum(COSTS[outcome(each, tried)] for each in happenings)

    while True:
        values = asdict(limits).items()
        others = [replace(limits, **{k: round(v * f, 2)}) for f in _FACTORS for k, v in values]
        if cost(best := min(others, key=cost)) >= cost(limits) - 2:
            return limits
        limits = best


@click.command(help=__doc__)
@click.argument("work", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(work):
    sets = {"fitted on": [], "held out": []}
    for number, path in enumerate(sorted(work.glob("*.json"))):
        happenings = Tally.model_validate_json(path.read_text()).happenings
        chosen = sets["held out" if number % 3 == 2 else "fitted on"]
        chosen += [each for each in happenings if each.name in _IS_TOSS]
    if not sets["held out"]:
        raise click.UsageError(f"{work} must hold the results of at least three seeds of a soak.")
    fitted = fit(sets["fitted on"], Thresholds())
    for name, limits in (("Now", Thresholds()), ("Fitted", fitted)):
        click.echo(f"{name}: {asdict(limits)}")
        for part, happenings in sets.items():
            click.echo(f"  {part}: {dict(Counter(outcome(each, limits) for each in happenings))}")


if __name__ == "__main__":
    main()
