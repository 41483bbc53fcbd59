"""Puts right what is already on the sheet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard

from pigstation.engine.commands import (
    AddThrow,
    Correct,
    Correction,
    HeldAfter,
    HogCall,
    Hold,
    SetTotal,
    Strike,
    ThrownBy,
    Toss,
)
from pigstation.engine.errors import CannotCorrect
from pigstation.engine.following_on import follow_on
from pigstation.engine.play import playing
from pigstation.engine.sheet import Line, Move, Sheet, add_up
from pigstation.engine.state import State
from pigstation.engine.throws import Throw
from pigstation.languages.text import gettext

_Reseating = ThrownBy | Correct | Strike


def corrected(opening: State, sheet: Sheet, correction: Correction, new_id: int) -> Sheet:
    """The sheet after `correction`. A move that it has to add is given `new_id`."""
    at = _find([line.move.id for line in sheet.lines], correction)
    _check(sheet.lines[at], sheet.lines[at + 1 :], correction)
    if _changes_throwers(correction, sheet.lines[at].move):
        return add_up(opening, _followed_on(opening, sheet.lines, correction))
    start = _start_of_turn(sheet.lines, at)  # Earlier turns cannot change.
    state = sheet.lines[start].before if start else opening
    moves = [line.move for line in sheet.lines[start:] if not line.is_implied]
    rest = add_up(state, corrected_moves(state, moves, correction, new_id))
    if isinstance(correction, AddThrow) and not rest.lines[at - start].counts:
        raise CannotCorrect(gettext("That turn was already over."))
    return Sheet(rest.state, sheet.lines[:start] + rest.lines)


def corrected_moves(
    opening: State, moves: Sequence[Move], correction: Correction, new_id: int
) -> list[Move]:
    """The moves after `correction`, which is taken to be legal."""
    at = _find([move.id for move in moves], correction)
    earlier, move, later = moves[:at], moves[at], moves[at + 1 :]
    if _changes_throwers(correction, move):
        return _followed_on(opening, add_up(opening, moves).lines, correction)
    hold = Move(new_id, Hold(), move.player, move.turn)
    match correction:
        case Correct(_, throw, play_on):
            # If there are later moves, `add_up` sees for itself whether the turn went on.
            held = _throw_of(move).is_bust and not throw.is_bust and not play_on and not later
            return [*earlier, replace(move, action=Toss(throw)), *([hold] if held else later)]
        case Strike():
            return [*earlier, replace(move, struck=True), *later]
        case AddThrow(_, throw):
            return [*earlier, Move(new_id, Toss(throw), move.player, move.turn), move, *later]
        case _:
            later = [replace(each, turn=each.turn + 1) for each in later]
            return add_up(opening, [*earlier, move, hold, *later], reseat_after=move.turn).moves


def _changes_throwers(correction: Correction, move: Move) -> TypeGuard[_Reseating]:
    match correction:
        case Correct(throw=throw, pass_on=True, computers=computers):
            return throw.is_bust and not _throw_of(move).is_bust and move.player not in computers
        case Strike():
            return isinstance(move.action, Hold)
    return isinstance(correction, ThrownBy)


def _followed_on(opening: State, lines: Sequence[Line], correction: _Reseating) -> list[Move]:
    at = _find([line.move.id for line in lines], correction)
    move, thrower, own = lines[at].move, None, []
    match correction:
        case ThrownBy():
            thrower = correction.player
            # A Hog Call goes with the throw that it predicted.
            while at and lines[at].before.call:
                at -= 1
        case Correct(throw=throw):
            own = [replace(move, action=Toss(throw))]
        case Strike():
            own = [replace(move, struck=True)]
    kept = [line.move for line in lines[:at] if not line.is_implied] + own
    return follow_on(opening, kept, lines[at + len(own) :], correction.computers, thrower)


def _find(ids: list[int], correction: Correction) -> int:
    wanted = correction.before if isinstance(correction, AddThrow) else correction.move
    if wanted < 1 or wanted not in ids:
        raise CannotCorrect(gettext("That move is not on the score sheet."))
    return ids.index(wanted)


def _start_of_turn(lines: Sequence[Line], at: int) -> int:
    move = lines[at].move
    while at and (lines[at - 1].move.turn, lines[at - 1].move.player) == (move.turn, move.player):
        at -= 1
    return at


def _check(line: Line, later_lines: Sequence[Line], correction: Correction) -> None:
    move = line.move
    if not line.counts:
        raise CannotCorrect(gettext("That move has been struck out. Undo brings it back."))
    match correction:
        case Correct(_, throw) if _throw_of(move) == throw:
            raise CannotCorrect(gettext("The throw is already written that way."))
        case Strike() if not isinstance(move.action, Toss | HogCall | Hold | SetTotal):
            raise CannotCorrect(
                gettext("Only a throw, a call, a hold or a set total can be struck out.")
            )
        case Strike(_, computers) if isinstance(move.action, Hold) and move.player in computers:
            raise CannotCorrect(gettext("The computer chose that hold itself."))
        case ThrownBy(_, seat, computers):
            _throw_of(move)
            name = playing(line.before, seat).name
            if seat == move.player:
                raise CannotCorrect(gettext("That throw is already {name}'s.", name=name))
            if seat in computers or move.player in computers:
                raise CannotCorrect(gettext("The computer makes its own throws."))
        case HeldAfter():
            if _throw_of(move).is_bust or line.after.winners:
                raise CannotCorrect(gettext("That throw ended the turn by itself."))
            later = [each.move for each in later_lines]
            rest = [each for each in later if each.turn == move.turn and not each.struck]
            if later and not any(isinstance(each.action, Toss) for each in rest):
                raise CannotCorrect(
                    gettext("No later throw in that turn could go to the next player.")
                )


def _throw_of(move: Move) -> Throw:
    if not isinstance(move.action, Toss):
        raise CannotCorrect(gettext("That move is not a throw."))
    return move.action.throw
