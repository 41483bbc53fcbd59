"""Announces a record at the moment that it falls."""

import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from pigstation.languages.text import gettext, joined, ngettext
from pigstation.station.errors import StoreError
from pigstation.station.games.pass_the_pigs.odds import Runner
from pigstation.station.players.standings import WinCount, win_counts
from pigstation.station.state.callers import Action, Caller
from pigstation.station.state.change import Change, Component, Handler, Input
from pigstation.station.state.game import HostedGame, Json
from pigstation.station.state.roster import Roster
from pigstation.station.state.session import Session
from pigstation.station.storage.history import History

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RecordBook:
    """The records as they stood before one game, by each person's name. Nobody hidden is in it."""

    best_turns: Mapping[str, int]
    streaks: Mapping[str, WinCount]

    def beaten(self, before: HostedGame, after: HostedGame, roster: Roster) -> list[str]:
        """The records that fell between two moments of that game, in words."""
        if after.is_virtual:
            return []
        return [*self._turns(before, after, roster), *self._streaks(before, after, roster)]

    def _turns(self, before: HostedGame, after: HostedGame, roster: Roster) -> Iterator[str]:
        standing = dict(self.best_turns)
        for name, points in _best_turns(before, roster).items():
            standing[name] = max(points, standing.get(name, 0))
        holder = max(standing, key=standing.__getitem__, default="")
        for name, points in _best_turns(after, roster).items():
            # In someone's first game, nearly every turn would be their best.
            if any(self.best_turns.values()) and points > standing[holder]:
                yield _new_record(name, points, holder, standing[holder])
            elif self.best_turns.get(name) and points > (old := standing[name]):
                yield gettext(
                    "A personal best for {name}: {points} in one turn, up from {old}.",
                    name=name,
                    points=points,
                    old=old,
                )

    def _streaks(self, before: HostedGame, after: HostedGame, roster: Roster) -> Iterator[str]:
        longest = max((count.best_streak for count in self.streaks.values()), default=0)
        for seat in set(after.winners) - set(before.winners):
            name = roster.known_as(after.names[seat])
            streak = self.streaks.get(name, WinCount()).streak + 1
            if after.names[seat] in after.members and streak > longest > 0:
                yield ngettext(
                    "{name} has won {count} game in a row, which nobody has done before!",
                    "{name} has won {count} games in a row, which nobody has done before!",
                    streak,
                    name=name,
                )


def _new_record(name: str, points: int, holder: str, old: int) -> str:
    if name == holder:
        return gettext(
            "A new record! {name} banked {points} in one turn, beating their own {old}.",
            name=name,
            points=points,
            old=old,
        )
    return gettext(
        "A new record! {name} banked {points} in one turn, beating {holder}'s {old}.",
        name=name,
        points=points,
        holder=holder,
        old=old,
    )


def _best_turns(game: HostedGame, roster: Roster) -> dict[str, int]:
    names, records = game.names, game.statistics().records
    turns = [(names[seat], each["best_turn"]) for seat, each in records.items()]
    by_points = sorted(turns, key=lambda turn: turn[1])
    return {roster.known_as(name): points for name, points in by_points if name in game.members}


@dataclass(frozen=True)
class _BookOpened(Input):
    action = Action.ACT_UNASKED

    number: int
    book: RecordBook


class RecordWatch(Component):
    """Reads the records on another thread whenever a game comes on, and then checks each move."""

    def __init__(self, history: History, run: Runner) -> None:
        self.when_opened: Callable[[Input], None] = lambda news: None
        self._history, self._run = history, run
        self._book: RecordBook | None = None
        self._checked: HostedGame | None = None
        """The game as it was when it was last compared with the book."""
        self._number, self._has_begun = 0, False

    def handlers(self) -> Mapping[type[Input], Handler]:
        return {_BookOpened: self._take_book}

    def due(self, session: Session, now: float) -> list[tuple[Input, Caller]]:
        if not self._has_begun:
            self._open_book(session)
        return []

    def _open_book(self, session: Session) -> None:
        self._number, self._has_begun = self._number + 1, True
        self._book, self._checked, number = None, session.game, self._number

        def read() -> None:
            try:
                self.when_opened(_BookOpened(number, self._read(session)))
            except StoreError as error:
                _log.warning("No records will be announced in this game. %s", error)

        if session.game:
            self._run(read)

    def _read(self, session: Session) -> RecordBook:
        with self._history.results(session.roster) as results:
            records = results.records(except_game=session.game_id)
            table = win_counts(results.finished(except_game=session.game_id))
        shown = {person.name for person in session.roster.people if not person.hidden}
        return RecordBook(
            {name: each.best_turn for name, each in records.items() if name in shown},
            {
                who.name: each
                for who, each in table.items()
                if who.name in shown and not who.is_guest
            },
        )

    def _take_book(self, change: Change, opened: _BookOpened) -> None:
        change.must_be_saved = False
        if opened.number == self._number:
            self._book = opened.book

    def react(self, change: Change) -> None:
        session, before, game = change.session, change.before, change.session.game
        if game is not before.game or change.deletes:
            session.record = None
        is_same_game = session.game_id == before.game_id
        if is_same_game and game and self._book and self._checked and game is not self._checked:
            self._announce(change, self._book.beaten(self._checked, game, session.roster))
            change.effects.append(lambda: setattr(self, "_checked", game))
        others_changed = change.deletes or change.restored or change.off_the_table
        if not is_same_game or others_changed or session.roster != before.roster:
            change.effects.append(lambda: self._open_book(session))

    def _announce(self, change: Change, records: list[str]) -> None:
        if not records:
            return
        session = change.session
        session.record, said = joined(*records), session.announcement
        if said and said is not change.before.announcement:
            sound = said.sound if said.sound == "win" else "rare"
            session.announcement = replace(
                said, sound=sound, words=joined(said.words, session.record)
            )
        else:
            change.announce("rare", session.record)

    def describe(self, session: Session) -> Json:
        return {"station": {"record": session.record}}
