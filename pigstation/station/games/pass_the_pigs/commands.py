"""What each request from a page or a program does to the game."""

import uuid
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pigstation import engine
from pigstation.engine.play import check_may_call
from pigstation.languages.text import gettext, joined
from pigstation.station.errors import Refusal
from pigstation.station.games.pass_the_pigs import landings, queued_moves, requests
from pigstation.station.games.pass_the_pigs.referee import Referee
from pigstation.station.games.pass_the_pigs.starting import new_match, start
from pigstation.station.games.pass_the_pigs.state import Claim, CountedLanding
from pigstation.station.games.pass_the_pigs.tally import Tally
from pigstation.station.state.change import Input
from pigstation.station.state.seating import Seating
from pigstation.station.state.session import Notice

CLAIM_SECONDS = 10

Decision = Callable[[Referee, Any], None]


def _new_game(referee: Referee, request: requests.NewGame) -> None:
    rules = engine.Rules(**request.rules.model_dump())
    bots, badges, guests = request.bots, request.badges, request.guests
    roster, names, first = referee.session.roster, request.players, request.first
    match = new_match(roster, names, first, rules, bots=bots, badges=badges, guests=guests)
    start(referee.change, match)


def _new_tally(referee: Referee, request: requests.NewTally) -> None:
    start(referee.change, tally := Tally(uuid.uuid4().hex, request.name))
    referee.session.options = replace(referee.session.options, show_kern=False)
    referee.change.reply = {"id": tally.id}


def _by_hand(referee: Referee, request: requests.ByHand) -> None:
    referee.take_turn(engine.Toss(request.throw))
    lying = referee.mat.lying
    referee.state.counted = CountedLanding(lying.number) if lying else None


def _hold(referee: Referee, request: requests.HoldRequest) -> None:
    referee.check_playing()
    turn = referee.game.state.turn
    if request.turn not in (None, turn):
        raise Refusal("turn_over", gettext("That turn has already ended."))
    if referee.must_hold_wait:
        referee.change.postponed = request.model_copy(update={"turn": turn, "revision": None})
    else:
        queued_moves.hold(referee)


def _check_call(referee: Referee, seat: int) -> None:
    referee.check_playing()
    referee.accept_optional_guess()
    check_may_call(referee.game.state, seat)
    if referee.mat.has_toss_begun(referee.change.now):
        raise Refusal("too_late", gettext("Too late: the pigs are in the air."))
    if (claim := referee.state.claim) and claim.player != seat:
        raise Refusal(
            "claimed", gettext("{name} shouted first.", name=referee.match.names[claim.player])
        )


def _claim_call(referee: Referee, request: requests.ClaimCall) -> None:
    _check_call(referee, request.player)
    if not referee.state.claim:
        referee.state.claim = Claim(request.player, referee.change.now + CLAIM_SECONDS)


def _drop_claim(referee: Referee, request: requests.DropClaim) -> None:
    if referee.state.claim and referee.state.claim.player == request.player:
        referee.state.claim = None


def _discard_queue(referee: Referee, _: requests.DiscardQueue) -> None:
    referee.state.queue = ()


def _hog_call(referee: Referee, request: requests.HogCallRequest) -> None:
    _check_call(referee, request.player)
    referee.play(engine.HogCall(request.player, request.throw))


def _check_is_asked(referee: Referee, question_id: str) -> None:
    if not referee.session.question or referee.session.question.id != question_id:
        raise Refusal("no_question", gettext("That question has already been answered."))


def _answer(referee: Referee, request: requests.Answer) -> None:
    _check_is_asked(referee, request.question)
    referee.answer(request.throw)


def _no_throw(referee: Referee, request: requests.NoThrow) -> None:
    _check_is_asked(referee, request.question)
    referee.no_throw()


def _correct(referee: Referee, request: requests.Correction) -> None:
    referee.accept_optional_guess()
    referee.keep_toss_for_its_thrower()
    referee.play(request.command(referee.tossed))


def _join(referee: Referee, request: requests.JoinRequest) -> None:
    for player in referee.game.state.players:
        if player.name == request.name:
            taken = gettext("{name} is already on the sheet.", name=player.name)
            fix = (
                gettext("Undo to bring them back, or add an initial.")
                if player.out
                else gettext("Add an initial.")
            )
            raise Refusal("name_taken", joined(taken, fix))
    referee.accept_optional_guess()
    worn = dict(zip(referee.match.names, referee.match.badges, strict=True))
    referee.play(engine.Join(request.name))
    match = referee.match
    guests = match.guests | {request.name} if request.guest else match.guests - {request.name}
    seating = Seating.of(referee.session.roster, match.names, worn, outsiders=guests)
    referee.session.game = replace(match, chosen_badges=seating.badges, guests=guests)


def _leave(referee: Referee, request: requests.LeaveRequest) -> None:
    referee.accept_optional_guess()
    referee.keep_toss_for_its_thrower()
    referee.play(engine.Leave(request.player))


def _redo(referee: Referee, _: requests.RedoRequest) -> None:
    referee.check_no_question()
    referee.keep_toss_for_its_thrower()
    before = referee.tossed
    referee.play(engine.Redo())
    what = referee.tossed.change_from(before)
    referee.session.notice = Notice("redone", joined(gettext("Redone."), what))


def _skip(referee: Referee, _: requests.SkipRequest) -> None:
    referee.keep_toss_for_its_thrower()
    referee.take_turn(engine.Skip())


def _rematch(referee: Referee, _: requests.Rematch) -> None:
    if not referee.match.is_over:
        raise Refusal("still_playing", gettext("This game has not been won yet."))
    referee.start_again()


def _test_toss(referee: Referee, _: requests.TestToss) -> None:
    if not referee.session.is_setting_up:
        raise Refusal("not_setting_up", gettext("Test tosses are for the set-up page."))
    referee.tell_camera_of_roll()


DECISIONS: Mapping[type[Input], Decision] = {
    requests.NewGame: _new_game,
    requests.NewTally: _new_tally,
    requests.ByHand: _by_hand,
    requests.Photographed: landings.photographed,
    requests.CountAsTheyLie: lambda referee, _: landings.count_as_they_lie(referee),
    requests.Roll: lambda referee, _: referee.roll(),
    requests.HoldRequest: _hold,
    requests.ClaimCall: _claim_call,
    requests.HogCallRequest: _hog_call,
    requests.Answer: _answer,
    requests.NoThrow: _no_throw,
    requests.CorrectRequest: _correct,
    requests.AddThrowRequest: _correct,
    requests.AtMove: _correct,
    requests.ThrownByRequest: _correct,
    requests.SetTotalRequest: _correct,
    requests.FinishRequest: _correct,
    requests.DropClaim: _drop_claim,
    requests.DiscardQueue: _discard_queue,
    requests.JoinRequest: _join,
    requests.LeaveRequest: _leave,
    requests.UndoRequest: lambda referee, _: referee.undo(),
    requests.RedoRequest: _redo,
    requests.SkipRequest: _skip,
    requests.Pause: lambda referee, request: referee.set_paused(request.type == "pause"),
    requests.Rematch: _rematch,
    requests.TestToss: _test_toss,
}
