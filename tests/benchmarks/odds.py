"""Times the solver, and plays games by its advice to see how often its chances come true."""

import random
import time
from dataclasses import replace
from functools import cache

import click
import numpy as np

from pigstation.engine import Game
from pigstation.engine.chances import Solution
from pigstation.engine.odds import KERN
from pigstation.engine.state import Player
from pigstation.engine.turns import Die, endings

TARGET = 100
TABLES = (
    (0, 50),
    (0, 0, 0),
    (20, 50, 80),
    (80, 50, 20),
    (0, 0, 0, 0),
    (10, 70, 40, 70),
    (0, 20, 40, 50, 60, 80),
)


def simulate(solution, die, start, games, rng):
    @cache
    def turn(totals):
        """Where a turn that is played by the advice can end, as cumulative chances."""
        worth = solution.outcomes(totals[1:])[0].tolist()
        return endings(die, worth, 1, total=totals[0], points=0, may_hold=False)[0].cumsum()

    wins = np.zeros(len(start))
    for _ in range(games):
        totals, turns = start, 0
        while (end := int(np.searchsorted(turn(totals), rng.random(), "right"))) < TARGET:
            totals, turns = (*totals[1:], end), turns + 1
        wins[turns % len(start)] += 1
    return wins / games


@click.command(help=__doc__)
@click.option("--games", default=4000)
@click.option("--seed", default=0)
def main(games, seed):
    die, rng = Die.of(KERN), random.Random(seed)
    for target in (200, TARGET):
        began = time.process_time()
        solution = Solution(die, target)
        click.echo(f"Solving for {target}: {time.process_time() - began:.1f} s")
    click.echo(f"| Totals | Stated, % | Won in {games} games, % | Largest gap |")
    for totals in TABLES:
        players = tuple(Player("", total) for total in totals)
        stated = 100 * np.array(
            solution.chances(replace(Game.start("AB").state, players=players)).win
        )
        won = 100 * simulate(solution, die, totals, games, rng)
        cells = (", ".join(f"{x:.0f}" for x in row) for row in (totals, stated, won))
        click.echo(f"| {' | '.join(cells)} | {np.abs(stated - won).max():.1f} |")


if __name__ == "__main__":
    main()
