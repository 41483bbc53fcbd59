"""An evening, as the station keeps it. It is stored as a game, so backups and History have it."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Self

from pydantic import BaseModel

from pigstation.engine import Rules
from pigstation.engine.evening import evening as rules
from pigstation.engine.evening.evening import Evening, EveningCommand, Format
from pigstation.engine.evening.seating import draw_after
from pigstation.engine.evening.standings import Placing, placing_points, standings
from pigstation.languages.text import gettext
from pigstation.station.errors import Refusal
from pigstation.station.games.codec import Codec
from pigstation.station.state.game import (
    EVENING,
    HostedGame,
    Json,
    Source,
    Standing,
    StoredCommand,
    StoredGame,
)
from pigstation.station.state.game_state import GameState
from pigstation.station.state.session import Session

_CODEC = Codec(
    {
        rules.Arrive: "arrive",
        rules.Depart: "depart",
        rules.Draw: "draw",
        rules.TableResult: "result",
    }
)


class _EveningOpening(BaseModel):
    name: str
    players: tuple[str, ...]
    table_size: int
    format: Format
    rounds: int
    rules: Rules


@dataclass(frozen=True)
class Tournament(HostedGame):
    """The engine's evening, with its name and the rules of its games. Any thread may read it."""

    kind = EVENING
    rules_version = 1
    state_type = GameState

    name: str
    rules: Rules
    planned: Evening
    """As it was before its first draw."""
    evening: Evening
    commands: int = 0

    @classmethod
    def replay(cls, stored: StoredGame) -> Self:
        plan = _EveningOpening.model_validate_json(stored.opening)
        evening = planned = Evening(plan.players, plan.table_size, plan.format, plan.rounds)
        for row in stored.commands:
            evening = evening.after(_CODEC.decode(row))
        return cls(stored.id, plan.name, plan.rules, planned, evening, len(stored.commands))

    def after(self, command: EveningCommand | None) -> tuple[Self, list[StoredCommand]]:
        """Also makes any draw that is then due. With no command, that is all that it does."""
        evening = self.evening.after(command) if command else self.evening
        draw = draw_after(self.evening, evening, self.id)
        rows = [
            StoredCommand(number, *_CODEC.encode(each), 0, 0, Source.HAND.value, None, "{}")
            for number, each in enumerate(filter(None, (command, draw)), self.commands + 1)
        ]
        evening = evening.after(draw) if draw else evening
        return replace(self, evening=evening, commands=self.commands + len(rows)), rows

    @property
    def opening(self) -> Json:
        plan = self.planned
        return {
            "name": self.name,
            "players": plan.names,
            "table_size": plan.table_size,
            "format": plan.format,
            "rounds": plan.league_rounds,
            "rules": asdict(self.rules),
        }

    @property
    def length(self) -> int:
        return self.commands

    @cached_property
    def placings(self) -> list[Placing]:
        return standings(self.evening)

    @property
    def standing(self) -> list[Standing]:
        evening, is_over = self.evening, self.evening.is_over
        return [
            Standing(
                evening.names[x.player],
                x.points,
                x.player in evening.gone,
                is_over and x.place == 1,
            )
            for x in sorted(self.placings, key=lambda row: row.player)
        ]

    @property
    def computers(self) -> Collection[str]:
        return ()

    @property
    def to_play(self) -> None:
        return None

    def sheet(self) -> list[Json]:
        """The points that each placing earned, in the shape of a move."""
        lines, totals = [], [0] * len(self.evening.names)
        for number, tables in enumerate(self.evening.rounds):
            for table in tables:
                earned = dict(zip(table.seats, placing_points(table.scores or ()), strict=False))
                totals = [total + earned.get(player, 0) for player, total in enumerate(totals)]
                about = {"action": "placing", "turn": number, "counts": True, "totals": totals}
                about |= {"game": table.game, "source": Source.TYPED if table.is_typed_in else None}
                lines += [about | {"by": player, "points": n} for player, n in earned.items()]
        return lines


def tournament_in(session: Session) -> Tournament | None:
    return session.evening if isinstance(session.evening, Tournament) else None


def current_tournament(session: Session) -> Tournament:
    if not (tournament := tournament_in(session)):
        raise Refusal("no_evening", gettext("No evening is under way."))
    return tournament
