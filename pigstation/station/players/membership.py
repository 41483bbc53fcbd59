"""Keeps the roster in step with the games, on the loop's thread."""

from collections.abc import Mapping

from pigstation.station.players.edits import EDITS, Edit
from pigstation.station.state.change import Change, Component, Handler, Input
from pigstation.station.state.roster import Roster


class RosterMembership(Component):
    """People join the roster by playing, and leave it when their last game is deleted."""

    def handlers(self) -> Mapping[type[Input], Handler]:
        return dict.fromkeys(EDITS, _edit)

    def react(self, change: Change) -> None:
        session, before = change.session, change.before.game
        if change.deletes_all:
            session.roster = Roster()
        elif change.deletes:
            left = change.lookups.member_names(change.deleted_game)
            session.roster = session.roster.keeping(left)
        for restored in change.restored:
            session.roster = session.roster.with_names(restored.game.members, restored.game.members)
        for other, _ in change.off_the_table:
            session.roster = session.roster.with_names(other.names)
        if not (game := session.game):
            return
        if not before or game.id != before.id:
            is_new = not game.length
            add = session.roster.after_seating if is_new else session.roster.with_names
            session.roster = add(game.members)
        elif game.names != before.names:
            session.roster = session.roster.with_names(game.members, game.members)
            if len(game.names) < len(before.names):  # A mistyped newcomer has been undone.
                left = [*change.lookups.member_names(game.id), *game.members]
                session.roster = session.roster.keeping(left)


def _edit(change: Change, edit: Edit) -> None:
    before, played_as = change.session.roster, change.lookups.member_names(None)
    change.session.roster = (
        edit.apply(before).decided_since(before).keeping(played_as).with_names(played_as)
    )
