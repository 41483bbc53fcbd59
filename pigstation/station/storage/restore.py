"""Adds the games in a backup to the station's own. Nothing here is removed or rewound."""

import hashlib
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from pigstation.languages.text import gettext, ngettext, replaced
from pigstation.station.errors import BadUpload, Damaged, DiskFull, StoreError
from pigstation.station.state.change import Ask, Change, Input, RestoredGame
from pigstation.station.state.game import Json
from pigstation.station.state.roster import Roster
from pigstation.station.storage.database import Database, Mode
from pigstation.station.storage.history import History
from pigstation.station.storage.migration import upgrade
from pigstation.station.storage.reader import UNREADABLE, GameReader, HistoryEntry
from pigstation.station.storage.store import Store

_log = logging.getLogger(__name__)
_ROWS_AT_ONCE = 400
"""So few that a toss is not kept waiting while the loop saves them."""
_ROWS_IN_ANY_GAME = 15
_MAX_NAMED = 3


@dataclass(frozen=True)
class RestoreGames(Input):
    """One slice of a backup."""

    games: Sequence[RestoredGame]
    roster: Roster = field(default_factory=Roster)


@dataclass(frozen=True)
class RestorePeople(Input):
    """Those on a backup's roster who have no game in it."""

    roster: Roster


def restore_games(history: History, backup: Path, ask: Ask, *, may_be_empty: bool = False) -> Json:
    """Reads and replays on the caller's thread. `ask` hands a slice to the loop, and waits.

    `backup` is a copy, which is converted where it is.
    """
    tally: Counter[str] = Counter()
    kept_twice: list[str] = []
    placed = _games_in(backup)
    if not (placed or may_be_empty):
        raise BadUpload("not_a_backup", gettext("That file holds no games."))
    with history.open(backup) as source:
        roster = _roster_in(source)
        for games in _slices(source, placed, tally):
            outcome = ask(RestoreGames(games, roster))
            tally.update(restored=outcome["restored"], kept=len(games) - outcome["restored"])
            kept_twice += outcome["kept_twice"]
        if (others := roster.replacing(roster.among(source.member_names()).people)).people:
            ask(RestorePeople(others))
    notes = _notes(kept_twice, tally["bad_dates"])
    answer: Json = {key: tally[key] for key in ("restored", "kept", "unreadable")}
    _log.info("Restored a backup: %s. Kept in two versions: %d.", answer, len(kept_twice))
    return answer | {"notes": notes} if notes else answer


def _games_in(backup: Path) -> list[HistoryEntry]:
    try:
        with closing(GameReader(Database(backup, Mode.READ), {})) as source:
            source.check()
            with source.database.transaction(UNREADABLE) as db:  # Converting would run them.
                if db.execute("SELECT 1 FROM sqlite_master WHERE type = 'trigger'").fetchall():
                    raise Damaged
        with closing(Store(backup, {})) as store:
            upgrade(store, back_up=False)
            return store.reader.games()
    except DiskFull:
        raise
    except Damaged as error:
        raise BadUpload("not_a_backup", gettext("That is not a backup, or is damaged.")) from error
    except StoreError as error:
        raise BadUpload(
            "not_a_backup", replaced(str(error), str(backup), gettext("That backup"))
        ) from error


def _roster_in(source: GameReader) -> Roster:
    """The games are still worth having without it."""
    try:
        return source.station_rows().roster
    except Damaged:
        return Roster()


def _slices(
    source: GameReader, games: list[HistoryEntry], tally: Counter[str]
) -> Iterator[list[RestoredGame]]:
    ready: list[RestoredGame] = []
    for placed in games:
        try:
            ready.append(source.to_restore(placed))
        except StoreError:
            tally["unreadable"] += 1
            continue
        tally["bad_dates"] += placed.has_bad_date
        if sum(each.game.length + _ROWS_IN_ANY_GAME for each in ready) >= _ROWS_AT_ONCE:
            yield ready
            ready = []
    if ready:
        yield ready


def _notes(kept_twice: list[str], bad_dates: int) -> list[str]:
    notes = kept_twice[:_MAX_NAMED]
    if (more := len(kept_twice) - _MAX_NAMED) > 0:
        notes.append(gettext("Both versions are kept of {more} more.", more=more))
    if bad_dates:
        notes.append(
            ngettext(
                "One game has a date that cannot be read, which is left blank.",
                "{count} games have a date that cannot be read, which is left blank.",
                bad_dates,
            )
        )
    return notes


def add_games(change: Change, request: RestoreGames) -> None:
    """Runs in the loop, so that no move can come between comparing a game and writing it."""
    restored, kept_twice = [], []
    for each in request.games:
        if (game_id := _id_to_write(change, each)) is None:
            continue
        restored.append(replace(each, game=replace(each.game, id=game_id)))
        if game_id != each.game.id:
            kept_twice.append(_why_kept_twice(change, each))
    change.restored = restored
    theirs = request.roster.among(name for each in request.games for name in each.game.members)
    change.session.roster = change.session.roster.adopting(theirs)
    change.reply = {"restored": len(restored), "kept_twice": kept_twice}


def add_people(change: Change, request: RestorePeople) -> None:
    people = tuple(replace(each, awaits_a_game=True) for each in request.roster.people)
    roster = change.session.roster.adopting(Roster(people))
    change.session.roster = roster.with_names(change.lookups.member_names(None))


def _why_kept_twice(change: Change, restored: RestoredGame) -> str:
    game, ours = restored.game, change.lookups.moves_of(restored.game.id) or []
    what = game.opening.get("name") or gettext("The game between {names}", names=game.names)
    if restored.stored.moves[: len(ours)] == ours:
        return gettext(
            "{game} is being played now, and has more moves in the backup, so History has both "
            "versions.",
            game=what,
        )
    return gettext(
        "{game} went differently in the backup, so History has both versions.", game=what
    )


def _id_to_write(change: Change, restored: RestoredGame) -> str | None:
    """None if the station has all of its moves already.

    A game that went differently here, or is on the table, is kept as a second version. The ids of
    such versions follow from the game's own, so that restoring twice adds nothing.
    """
    theirs, behind = restored.stored.moves, None
    for version in count():
        game_id = restored.game.id
        if version:
            game_id = hashlib.sha256(f"{game_id}/{version}".encode()).hexdigest()[:32]
        if (ours := change.lookups.moves_of(game_id)) is None:
            break
        if ours[: len(theirs)] == theirs:
            return None
        if theirs[: len(ours)] == ours and game_id not in change.session.in_progress:
            behind = behind or game_id
    return behind or game_id
