"""A game of Pass the Pigs, as the station keeps it."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from pydantic import BaseModel

from pigstation import engine
from pigstation.engine import Command, Contact, Game, Toss, highlights
from pigstation.engine.chances import MAX_TARGET, solve
from pigstation.engine.game import replay
from pigstation.engine.odds import KERN
from pigstation.engine.records import records
from pigstation.engine.sheet import Line
from pigstation.engine.state import RULES_VERSION
from pigstation.engine.turns import Die
from pigstation.station.games.pass_the_pigs import wording
from pigstation.station.games.pass_the_pigs.evidence import stored_evidence, stored_reading
from pigstation.station.games.pass_the_pigs.score_sheet import CODEC, line_json, made_by
from pigstation.station.games.pass_the_pigs.tossed import TossedGame, stored_form
from pigstation.station.state.game import (
    Json,
    RareThrow,
    Source,
    Standing,
    Statistics,
    StoredCommand,
    StoredGame,
    ToPlay,
)
from pigstation.station.state.game_state import Evidence
from pigstation.station.state.session import Session


class Level(StrEnum):
    """How well the computer plays."""

    EASY = "easy"
    PERFECT = "perfect"


class _Opening(BaseModel):
    players: list[str]
    first: int
    rules: engine.Rules
    bots: dict[str, Level] = {}
    badges: dict[str, str] = {}
    head_starts: dict[str, int] = {}
    guests: frozenset[str] = frozenset()
    evening: str | None = None
    typed_in: bool = False


@dataclass(frozen=True)
class Match(TossedGame):
    """The engine's game, with the camera's evidence. Any thread may read it."""

    kind = "pass_the_pigs"
    rules_version = RULES_VERSION

    game: Game
    bots: Mapping[str, Level] = field(default_factory=dict)
    """The players that are the computer, by name."""
    evening: str | None = None
    """The id of the evening that it is part of."""
    is_typed_in: bool = False
    """It was played at another table, and only its final scores are known."""

    @classmethod
    def replay(cls, stored: StoredGame) -> Self:
        opening, rows = _Opening.model_validate_json(stored.opening), stored.commands
        rules = replace(opening.rules, head_starts=opening.head_starts)
        start = Game.start(opening.players, first=opening.first, rules=rules).state
        game = replay(start, ((CODEC.decode(row), row.seat, row.turn) for row in rows))
        evidence = {row.number: stored_evidence(row) for row in rows if row.evidence}
        return cls(
            stored.id,
            game,
            opening.bots,
            opening.evening,
            opening.typed_in,
            evidence=evidence,
            rematch_of=stored.rematch_of,
            chosen_badges=opening.badges,
            guests=opening.guests,
        )

    def after(self, command: Command, evidence: Evidence) -> tuple[Self, StoredCommand]:
        game, seen = self.game.after(command), stored_form(evidence)
        match = replace(self, game=game)
        if seen:
            match = replace(match, evidence={**self.evidence, game.commands: evidence})
        outcome: Json = {
            "totals": [player.total for player in game.state.players],
            "turn_points": game.state.turn_points,
            "current": game.state.current,
            "winners": game.state.winners,
        }
        if isinstance(command, Toss | engine.Correct | engine.AddThrow):
            outcome |= {"throw": command.throw.kind, "points": command.throw.points}
        before, source = self.game.state, evidence.source.value
        details = before.current, before.turn, source, seen, json.dumps(outcome)
        kind, arguments = CODEC.encode(command)
        return match, StoredCommand(game.commands, kind, arguments, *details)

    @property
    def opening(self) -> Json:
        start, rules = self.game.opening, asdict(self.game.opening.rules)
        names = [player.name for player in start.players]
        # The rules are logged, and the log must hold no names.
        head_starts = rules.pop("head_starts")
        return {
            "players": names,
            "first": start.current,
            "rules": rules,
            "bots": dict(self.bots),
            "badges": dict(self.chosen_badges),
            "guests": sorted(self.guests),
            "head_starts": {name: points for name, points in head_starts.items() if name in names},
        } | ({"evening": self.evening, "typed_in": self.is_typed_in} if self.evening else {})

    @property
    def computers(self) -> Collection[str]:
        return self.bots

    @property
    def computer_seats(self) -> tuple[int, ...]:
        return tuple(seat for seat, name in enumerate(self.names) if name in self.bots)

    @property
    def to_play(self) -> ToPlay:
        return ToPlay(self.game.state.current, self.game.state.turn)

    @property
    def turn_points(self) -> int:
        return 0 if self.game.state.winners else self.game.state.turn_points

    @property
    def length(self) -> int:
        return self.game.commands

    @property
    def standing(self) -> list[Standing]:
        state = self.game.state
        return [
            Standing(player.name, player.total, player.out, seat in state.winners)
            for seat, player in enumerate(state.players)
        ]

    def sheet(self) -> list[Json]:
        return [line_json(line, self.game.sheet, self.evidence) for line in self._shown_lines]

    @property
    def _shown_lines(self) -> list[Line]:
        """A correction can end the game before someone joined. Their moves are then left out."""
        lines, seats = self.game.sheet.lines, len(self.game.state.players)
        return [line for line in lines if max(line.move.player, made_by(line)) < seats]

    def exported(self) -> list[Json]:
        """Each throw and hold also has the points that were at risk, and what was the best play."""
        moves, rules = self.sheet(), self.game.state.rules
        die = Die.of(KERN, oinker_costs_turn=rules.oinker_costs_turn)
        for move, line in zip(moves, self._shown_lines, strict=True):
            if line.counts and isinstance(line.move.action, Toss | engine.Hold):
                move["at_risk"] = line.before.turn_points
                if line.before.has_thrown and rules.target <= MAX_TARGET:
                    hold = solve(die, rules.target).chances(line.before).hold
                    move["best_play"] = "hold" if hold else "roll"
        return moves

    @property
    def can_undo(self) -> bool:
        return self.can_reopen_last or self.game.can_undo

    @property
    def can_redo(self) -> bool:
        return self.game.can_redo

    def change_from(self, shorter: Self) -> str:
        return wording.difference(shorter.game.sheet, self.game.sheet)

    def statistics(self) -> Statistics:
        return self._statistics

    @cached_property
    def _statistics(self) -> Statistics:
        """What real players and real pigs did: each pose, and how the camera fared."""
        if self.is_virtual:
            return Statistics()
        counts: Counter[str] = Counter()
        for move in self.game.sheet.moves:
            seen = self.evidence.get(move.id)
            if not isinstance(move.action, Toss) or (seen and seen.source is Source.BOT):
                continue
            throw = move.action.throw
            if throw.contact is Contact.APART and not move.struck:
                counts.update(throw.pigs)
            if seen and (read := stored_reading(seen)):
                wrong = move.struck or not read.throw.same_as(throw)
                counts.update(throws=1, asked=int(not read.sure), corrected=int(wrong))
        seats = enumerate(zip(self.names, records(self.game.sheet), strict=True))
        by_seat = {n: vars(each) for n, (name, each) in seats if name not in self.bots}
        return Statistics(by_seat, counts, list(self._rare_throws()))

    def _rare_throws(self) -> Iterator[RareThrow]:
        for line in self.game.sheet.lines:
            move = line.move
            if line.counts and isinstance(move.action, Toss):
                one_in, seen = highlights.rarity(move.action.throw), self.evidence.get(move.id)
                if one_in and line.before.thrower.name not in self.bots:
                    photo = seen.photo if seen else None
                    yield RareThrow(move.player, move.action.throw, one_in, photo)

    @property
    def turn(self) -> int | None:
        return None if self.game.state.winners else self.game.state.turn

    @property
    def thrower(self) -> str | None:
        return None if self.game.state.winners else self.game.state.thrower.name

    @property
    def is_virtual(self) -> bool:
        """A virtual toss that was undone or struck out leaves a real game real."""
        virtual = {move for move, seen in self.evidence.items() if seen.source is Source.VIRTUAL}
        moves = self.game.sheet.moves if virtual else []
        return any(move.id in virtual and not move.struck for move in moves)

    @property
    def bot_to_throw(self) -> Level | None:
        return self.bots.get(self.thrower or "")

    @property
    def can_reopen_last(self) -> bool:
        """Whether undo would go back to the game that this is a rematch of."""
        return self.rematch_of is not None and not self.game.can_undo


def match_in(session: Session) -> Match | None:
    return session.game if isinstance(session.game, Match) else None
