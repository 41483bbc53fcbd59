"""Keeps a table's stored game, and so each person's record, in step with its final scores."""

from collections.abc import Sequence
from dataclasses import replace

from pigstation import engine
from pigstation.engine.evening.evening import Table
from pigstation.languages.text import gettext
from pigstation.station.errors import Refusal
from pigstation.station.games.evening.tournament import Tournament
from pigstation.station.games.pass_the_pigs.match import Match, match_in
from pigstation.station.games.pass_the_pigs.requests import MAX_TARGET
from pigstation.station.games.pass_the_pigs.starting import new_match
from pigstation.station.state.change import Change
from pigstation.station.state.game import Source, StoredCommand
from pigstation.station.state.game_state import Evidence


def scores_of(match: Match, table: Table) -> tuple[int, ...]:
    """Someone who was put out has none. Anyone who joined the game is no part of the evening."""
    return tuple(0 if seat.out else seat.total for seat in match.standing[: len(table.seats)])


def new_game(change: Change, tournament: Tournament, table: Table, *, is_typed_in: bool) -> Match:
    """A game that is typed in has a target that nobody reaches, so that any scores fit it."""
    names = [tournament.evening.names[player] for player in table.seats]
    rules = engine.Rules(target=MAX_TARGET) if is_typed_in else tournament.rules
    match = new_match(change.session.roster, names, 0, rules)
    return replace(match, evening=tournament.id, is_typed_in=is_typed_in)


def stored_game(change: Change, table: Table) -> Match | None:
    """None if the table has none yet, or if it has been deleted."""
    if table.game == change.session.game_id:
        return match_in(change.session)
    if not table.game or change.lookups.moves_of(table.game) is None:
        return None
    game, _ = change.lookups.load_game(table.game)
    return game if isinstance(game, Match) else None


def end_with(change: Change, match: Match, scores: Sequence[int]) -> None:
    """Adds the moves that make a game end on those scores."""
    rows: list[StoredCommand] = []

    def play(command: engine.Command) -> None:
        nonlocal match
        match, row = match.after(command, Evidence(Source.TYPED))
        rows.append(row)

    while match.is_over:
        play(engine.Undo())
    if match.turn_points:
        play(engine.Skip())
    try:
        for seat in sorted(range(len(scores)), key=scores.__getitem__):
            if not match.standing[seat].out or scores[seat]:
                play(engine.SetTotal(seat, scores[seat]))
        if not match.is_over:
            play(engine.Finish())
    except engine.IllegalMove as error:
        message = gettext(
            "Those scores do not fit the game that the station saw. Correct its score sheet, or "
            "delete that game in History and enter them again."
        )
        raise Refusal("cannot_mend", message) from error
    if match.id == change.session.game_id:
        change.session.put_on_table(match)
        change.commands += rows
    else:
        change.off_the_table.append((match, rows))
