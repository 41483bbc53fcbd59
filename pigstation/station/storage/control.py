"""Decides on the requests that are about stored games, and not about a move."""

from collections.abc import Mapping
from dataclasses import replace

from pigstation.languages.text import gettext
from pigstation.station import requests
from pigstation.station.errors import Refusal
from pigstation.station.state.change import Change, Component, Handler, Input
from pigstation.station.state.events import what_follows
from pigstation.station.state.session import Session
from pigstation.station.storage import restore


class StoredGames(Component):
    """Reopens, deletes and restores games."""

    def handlers(self) -> Mapping[type[Input], Handler]:
        return {
            requests.Reopen: _reopen,
            requests.Delete: _delete,
            requests.DeleteAll: _delete_all,
            restore.RestoreGames: restore.add_games,
            restore.RestorePeople: restore.add_people,
        }


def _reopen(change: Change, request: requests.Reopen) -> None:
    session = change.session
    if request.game not in session.in_progress:
        session.resume(*change.lookups.load_game(request.game))
    if request.game != session.game_id:
        return
    if session.game and session.game.is_over:
        raise Refusal("game_over", gettext("That game is over."))
    session.paused = session.waiting = False
    if session.game and session.game_id != change.before.game_id:
        change.events += what_follows(None, session.game)


def _delete(change: Change, request: requests.Delete) -> None:
    change.deleted_game, game = request.game, change.session.game
    if game and game.id == request.game:
        _clear_table(change.session)
    elif game and game.rematch_of == request.game:
        change.session.game = replace(game, rematch_of=None)


def _delete_all(change: Change, _: requests.DeleteAll) -> None:
    change.deletes_all = True
    _clear_table(change.session)


def _clear_table(session: Session) -> None:
    session.put_on_table(None)
    session.announcement = None  # It names players.
