"""The loop's save step: everything that one change writes, whole or not at all."""

import json
import logging
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from pigstation.station.access.pairing import Pairing
from pigstation.station.errors import DiskFull, StoreError
from pigstation.station.state.change import Change
from pigstation.station.state.game import HostedGame, Source
from pigstation.station.state.game_state import GameState
from pigstation.station.storage.backups import Backups
from pigstation.station.storage.cleanup import Cleanup
from pigstation.station.storage.photos import PhotoStore
from pigstation.station.storage.station_rows import Deletion
from pigstation.station.storage.store import Store
from pigstation.station.system.dates import Dates

_log = logging.getLogger(__name__)


class Saver:
    """Writes a change to the database, photos and pairings. The loop's thread uses it."""

    def __init__(
        self,
        store: Store,
        photos: PhotoStore,
        backups: Backups,
        cleanup: Cleanup,
        pairing: Pairing,
        dates: Dates,
    ) -> None:
        self._store, self._photos, self._backups = store, photos, backups
        self._cleanup, self._pairing, self._dates = cleanup, pairing, dates
        self._unsaved_receipts: deque[str | None] = deque(maxlen=100)

    def has_receipt(self, request_id: str | None) -> bool:
        if request_id is None:
            return False
        return request_id in self._unsaved_receipts or self._store.has_receipt(request_id)

    def load_game(self, game_id: str) -> tuple[HostedGame, GameState]:
        return self._store.reader.load_game(game_id), self._store.reader.state_of(game_id)

    def moves_of(self, game_id: str) -> list[tuple[str, str]] | None:
        return self._store.reader.moves_of(game_id)

    def games_of_evening(self, evening_id: str) -> list[str]:
        return self._store.reader.games_of_evening(evening_id)

    def member_names(self, except_in: str | None) -> list[str]:
        return self._store.reader.member_names(except_in)

    def name_photo(self, game_id: str) -> str | None:
        return self._photos.next_name(game_id)

    def save(self, change: Change, request_id: str | None) -> None:
        for attempt in change.attempts:
            attempt()
        if not (change.is_news or change.restored or request_id):
            return
        try:
            if change.deletes:
                self._delete(change, request_id)
            else:
                self._write(change, request_id, None)
        except StoreError as error:
            if change.must_be_saved:
                raise
            _log.warning("%s", error)
            self._unsaved_receipts.append(request_id)
            return
        game = change.session.game
        if change.commands and game:
            self._photos.rare |= {each.photo for each in game.statistics().rare if each.photo}
        is_won = bool(change.commands and game and game.is_over)
        if is_won:
            self._store.checkpoint()
            self._cleanup.reserve.keep()
        if change.must_be_saved:
            self._backups.note_change(is_urgent=is_won or bool(change.off_the_table))
        _log_change(change)

    def _delete(self, change: Change, request_id: str | None) -> None:
        game, reader = change.deleted_game, self._store.reader
        photos = [] if game is None else reader.photos_in(game)
        if game == change.before.game_id:
            photos += change.before.game_state.photos
        others = [] if game is None else reader.other_versions(game)
        deletion = Deletion(
            game=game,
            photos=tuple(photos),
            kept_photos=tuple(photo for other in others for photo in reader.photos_in(other)),
            last_photo=self._photos.last_number,
        )
        self._photos.check_removable(deletion)
        try:
            self._write(change, request_id, deletion)
        except DiskFull:
            self._cleanup.reserve.release()
            self._write(change, request_id, deletion)
        self._cleanup.begin(deletion)

    def _write(self, change: Change, request_id: str | None, deletion: Deletion | None) -> None:
        """The other files are written first, and kept only if the database takes the change."""
        with ExitStack() as files:
            if change.photo:
                files.enter_context(self._photos.adding(*change.photo))
            if change.deletes_all or change.unpaired_player:
                files.enter_context(self._pairing.revoking_seats(partial(_is_unpaired, change)))
            self._store.save(change, request_id, self._dates.now(), deletion)

    def when_finished(self, change: Change, answer: Callable[[], None]) -> None:
        """A deletion is only finished when nothing of it is left on the disk."""
        if change.deletes:
            self._cleanup.when_done(answer)
        else:
            answer()

    @property
    def is_busy(self) -> bool:
        return self._cleanup.is_busy

    def tidy(self) -> None:
        """The work that nobody should have to wait for."""
        self._cleanup.step()
        if not self._cleanup.is_busy:
            self._store.checkpoint()
        self._backups.tick()


def _is_unpaired(change: Change, player: str) -> bool:
    return change.deletes_all or change.before.plays_as(player) == change.unpaired_player


def _log_change(change: Change) -> None:
    """Players appear as seat numbers, so that deleting a game leaves no name in the log."""
    game = change.session.game
    if game and game.id != change.before.game_id:
        about = game.id, game.kind, len(game.names), game.opening["rules"]
        _log.info("Game %.8s (%s, %d players) is on the table. Rules: %s", *about)
    for each in change.commands:
        details = {key: value for key, value in json.loads(each.arguments).items() if key != "name"}
        move = each.number, each.type, details or "", each.seat, each.source, each.outcome
        _log.info("Move %d: %s %s in seat %d's turn, by %s. Then: %s", *move)
        if each.evidence and each.source != Source.BOT:
            _log.info("The camera saw: %s", each.evidence)
    if (question := change.session.question) and question is not change.before.question:
        _log.info("Asked: %s The camera saw: %s", question.reason, question.evidence.reading)
    if (notice := change.session.notice) and notice is not change.before.notice:
        _log.debug("Told the table: %s", notice.code)
    if change.deletes:
        _log.info("Deleted %.8s.", change.deleted_game or "all")
