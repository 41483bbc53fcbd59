"""The kinds of game that may be found in storage."""

from pigstation.station.games.evening.tournament import Tournament
from pigstation.station.games.pass_the_pigs.match import Match
from pigstation.station.games.pass_the_pigs.tally import Tally
from pigstation.station.games.pig_pile.pile import Pile
from pigstation.station.state.game import Kinds

KINDS: Kinds = {kind.kind: kind for kind in (Match, Pile, Tally, Tournament)}
