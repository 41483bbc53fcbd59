"""Five hands of Pig Pile, and the pigs that they earn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pigstation.engine.errors import BadSeating, GameOver, NoSuchPlayer, NothingToUndo
from pigstation.engine.pig_pile.cards import shuffled
from pigstation.engine.pig_pile.deal import Deal, DealEvent
from pigstation.engine.pig_pile.moves import (
    BadResult,
    Command,
    Move,
    ScoreHand,
    UndoHand,
    WrongDeck,
)
from pigstation.languages.text import gettext

RULES_VERSION = 1
MIN_PLAYERS, MAX_PLAYERS, HANDS = 3, 6, 5
_RECENT_EVENTS = 8


@dataclass(frozen=True)
class Result:
    """How one hand ended, and the pigs that each seat earned."""

    places: ScoreHand
    pigs: tuple[int, ...]
    stalemate: bool


@dataclass(frozen=True)
class PigPile:
    """A whole game. It never changes: `after` returns the next one, or raises `IllegalMove`."""

    names: tuple[str, ...]
    seed: str | None
    """All five deals follow from it. None for a game with a real deck."""
    first: int = 0
    third_gets_one: bool = False
    results: tuple[Result, ...] = ()
    deal: Deal | None = None
    recent: tuple[DealEvent, ...] = ()
    commands: int = 0

    @classmethod
    def start(
        cls, names: Sequence[str], seed: str | None, *, first: int = 0, third_gets_one: bool = False
    ) -> "PigPile":
        if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS or first not in range(len(names)):
            raise BadSeating(
                gettext(
                    "Pig Pile needs {least} to {most} players, one to lead.",
                    least=MIN_PLAYERS,
                    most=MAX_PLAYERS,
                )
            )
        return cls(tuple(names), seed, first, third_gets_one)._dealt()

    @property
    def tokens(self) -> list[int]:
        return [sum(each.pigs[seat] for each in self.results) for seat in range(len(self.names))]

    @property
    def winners(self) -> tuple[int, ...]:
        if len(self.results) < HANDS:
            return ()
        tokens = self.tokens
        return tuple(seat for seat, pigs in enumerate(tokens) if pigs == max(tokens))

    @property
    def lead(self) -> int:
        return (self.first + len(self.results)) % len(self.names)

    def legal(self, seat: int) -> list[Move]:
        return self.deal.legal(seat) if self.deal else []

    def after(self, command: Command) -> "PigPile":
        game = replace(self, commands=self.commands + 1)
        if self.winners and not (isinstance(command, UndoHand) and self.seed is None):
            raise GameOver(gettext("This game is over."))
        if isinstance(command, Move):
            return game._moved(command)
        if self.seed is not None:
            raise WrongDeck(gettext("The station deals and scores this game by itself."))
        if isinstance(command, ScoreHand):
            return game._scored(command)
        if not self.results:
            raise NothingToUndo(gettext("No hand has been scored yet."))
        return replace(game, results=self.results[:-1])

    def _dealt(self) -> "PigPile":
        if self.seed is None or self.winners:
            return replace(self, deal=None)
        deck = shuffled(f"{self.seed}/{len(self.results)}")
        return replace(self, deal=Deal.of(deck, len(self.names), self.lead))

    def _check_seated(self, *seats: int) -> None:
        if any(seat not in range(len(self.names)) for seat in seats):
            raise NoSuchPlayer(gettext("Nobody has that seat."))

    def _moved(self, move: Move) -> "PigPile":
        if not self.deal:
            raise WrongDeck(gettext("This game is played with a real deck."))
        self._check_seated(move.seat)
        deal = self.deal.after(move)
        recent = (*self.recent, deal.last)[-_RECENT_EVENTS:] if deal.last else self.recent
        game = replace(self, deal=deal, recent=recent)
        return game._scored(result, deal.is_stalemate) if (result := deal.result) else game

    def _scored(self, places: ScoreHand, stalemate: bool = False) -> "PigPile":
        named = (places.first, places.second, *places.most)
        self._check_seated(*named)
        if len(set(named)) < len(named):
            raise BadResult(gettext("Each place must go to a different player."))
        if not places.most:
            raise BadResult(gettext("Say who had the most cards left."))
        spared = self.third_gets_one and len(self.names) == MIN_PLAYERS
        earned = dict.fromkeys(places.most, int(spared)) | {places.first: 3, places.second: 2}
        pigs = tuple(earned.get(seat, 1) for seat in range(len(self.names)))
        return replace(self, results=(*self.results, Result(places, pigs, stalemate)))._dealt()
