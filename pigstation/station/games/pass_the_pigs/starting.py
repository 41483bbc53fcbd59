"""Seats the players of a new game, and puts it on the table."""

import uuid
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from pigstation.engine import Game, Rules
from pigstation.station.games.pass_the_pigs.match import Level, Match
from pigstation.station.state.badges import Badge
from pigstation.station.state.change import Change
from pigstation.station.state.events import opening_of
from pigstation.station.state.game import HostedGame
from pigstation.station.state.roster import Roster
from pigstation.station.state.seating import Seating


def new_match(
    roster: Roster,
    names: Sequence[str],
    first: int,
    rules: Rules,
    *,
    bots: Mapping[str, Level] = {},
    badges: Mapping[str, Badge] = {},
    guests: Collection[str] = (),
) -> Match:
    seating = Seating.of(roster, names, badges, outsiders={*bots, *guests})
    rules = replace(rules, head_starts=seating.renamed(rules.head_starts))
    return Match(
        uuid.uuid4().hex,
        Game.start(list(seating.names.values()), first=first, rules=rules),
        bots=bots,
        chosen_badges=seating.renamed(seating.badges),
        guests=frozenset(guests).intersection(names),
    )


def start(change: Change, game: HostedGame) -> None:
    change.session.put_on_table(game)
    change.events += opening_of(game)
