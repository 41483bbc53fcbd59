"""Plays seeded games of Pig Pile: bots alone, and then one bot among random players."""

import click

from pigstation.engine.pig_pile.game import HANDS
from tests.engine.pig_pile.playing import finish


@click.command(help=__doc__)
@click.option("--games", default=10_000)
@click.option("--duels", default=400, help="Games against random players, for each table size.")
def main(games, duels):
    longest = stalemates = 0
    for seed in range(games):
        game = finish(seed, 3 + seed % 4)
        assert game.winners
        longest = max(longest, game.commands)
        stalemates += sum(result.stalemate for result in game.results)
    click.echo(f"{games} games ended, with all 80 cards after every move")
    click.echo(f"Longest: {longest} moves. Stalemates: {stalemates} of {games * HANDS} hands")
    for players in range(3, 7):
        winners = (finish(seed, players, sensible=[0]).winners for seed in range(duels))
        wins = sum((0 in each) / len(each) for each in winners)
        click.echo(f"{players} players: the bot won {wins / duels:.0%}, not {1 / players:.0%}")


if __name__ == "__main__":
    main()
