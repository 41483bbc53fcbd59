"""A game of Pig Pile, as the station keeps it."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from pydantic import BaseModel

from pigstation.engine.pig_pile import moves
from pigstation.engine.pig_pile.game import RULES_VERSION, PigPile
from pigstation.languages.text import gettext
from pigstation.station.errors import Refusal
from pigstation.station.games.codec import Codec
from pigstation.station.games.pig_pile.state import PileState
from pigstation.station.state.game import (
    HostedGame,
    Json,
    Source,
    Standing,
    StoredCommand,
    StoredGame,
    ToPlay,
)
from pigstation.station.state.session import Session

CODEC = Codec(
    {
        moves.Lay: "lay",
        moves.Play: "play",
        moves.Take: "take",
        moves.Flip: "flip",
        moves.ScoreHand: "score_hand",
        moves.UndoHand: "undo_hand",
    }
)


class _Rules(BaseModel):
    third_gets_one: bool


class _PileOpening(BaseModel):
    players: list[str]
    first: int
    rules: _Rules
    bots: dict[str, str] = {}
    bot_pause: float
    seed: str | None
    badges: dict[str, str] = {}
    guests: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Pile(HostedGame):
    """The engine's game, and which seats the computer has. Any thread may read it."""

    kind = "pig_pile"
    rules_version = RULES_VERSION
    has_private_seats = True
    state_type = PileState

    game: PigPile
    bots: frozenset[int] = frozenset()
    bot_pause: float = 0
    """Seconds that the computer waits before a move, so that the table can follow."""

    @classmethod
    def replay(cls, stored: StoredGame) -> Self:
        opening = _PileOpening.model_validate_json(stored.opening)
        names, rules = opening.players, opening.rules.model_dump()
        game = PigPile.start(names, opening.seed, first=opening.first, **rules)
        for row in stored.commands:
            game = game.after(CODEC.decode(row))
        bots = frozenset(seat for seat, name in enumerate(names) if name in opening.bots)
        badges, guests = opening.badges, opening.guests
        return cls(stored.id, game, bots, opening.bot_pause, chosen_badges=badges, guests=guests)

    def after(self, command: moves.Command, source: Source) -> tuple["Pile", StoredCommand]:
        """The next state, and the row that records the command."""
        game = self.game.after(command)
        seat = command.seat if isinstance(command, moves.Move) else self.game.lead
        outcome = json.dumps({"totals": game.tokens, "winners": game.winners})
        (kind, arguments), hand = CODEC.encode(command), len(self.game.results)
        row = StoredCommand(game.commands, kind, arguments, seat, hand, source.value, None, outcome)
        return replace(self, game=game), row

    @property
    def opening(self) -> Json:
        game = self.game
        return {
            "players": game.names,
            "first": game.first,
            "rules": {"third_gets_one": game.third_gets_one},
            "bots": {game.names[seat]: "bot" for seat in self.bots},
            "bot_pause": self.bot_pause,
            "seed": game.seed,
            "badges": dict(self.chosen_badges),
            "guests": sorted(self.guests),
        }

    @property
    def computers(self) -> Collection[str]:
        return [self.game.names[seat] for seat in self.bots]

    @property
    def to_play(self) -> ToPlay:
        game = self.game
        return ToPlay(game.deal.current if game.deal else game.lead, len(game.results))

    @property
    def length(self) -> int:
        return self.game.commands

    @property
    def standing(self) -> list[Standing]:
        seats = enumerate(zip(self.game.names, self.game.tokens, strict=True))
        return [Standing(name, pigs, False, n in self.game.winners) for n, (name, pigs) in seats]

    def sheet(self) -> list[Json]:
        """What each player earned in each hand, in the shape of a move."""
        lines, totals = [], [0] * len(self.game.names)
        for hand, result in enumerate(self.game.results):
            totals = [total + pigs for total, pigs in zip(totals, result.pigs, strict=True)]
            about = {"action": "hand", "turn": hand, "counts": True, "totals": totals}
            lines += [about | {"by": seat, "points": pigs} for seat, pigs in enumerate(result.pigs)]
        return lines

    @property
    def has_secrets(self) -> bool:
        return self.game.seed is not None and not self.game.winners

    @property
    def bot_to_move(self) -> int | None:
        waiting_for = self.game.deal.waiting_for if self.game.deal else ()
        return next((seat for seat in waiting_for if seat in self.bots), None)


def pile_in(session: Session) -> Pile | None:
    return session.game if isinstance(session.game, Pile) else None


def pile_in_play(session: Session) -> Pile:
    if not (pile := pile_in(session)):
        raise Refusal("no_game", gettext("No game of Pig Pile is on the table."))
    return pile
