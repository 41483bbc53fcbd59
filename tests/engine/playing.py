from pigstation.engine import Game, Hold, Rules, Throw, Toss

HOLD = Hold()


def after(game, *commands):
    for command in commands:
        game = game.after(Toss(command) if isinstance(command, Throw) else command)
    return game


def played(*commands, players=2, first=0, **rules):
    """Move ids count the commands from 1."""
    names = ["Ann", "Bo", "Cy", "Di"][:players]
    return after(Game.start(names, first=first, rules=Rules(**rules)), *commands)


def totals(game):
    return [player.total for player in game.state.players]


def standing(game):
    return totals(game), game.state.current, game.state.turn_points
