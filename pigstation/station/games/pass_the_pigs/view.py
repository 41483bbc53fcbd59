"""The game as JSON. The page shows this, and works nothing out for itself."""

from collections import Counter
from dataclasses import asdict
from itertools import groupby, islice, pairwise, product

from pigstation import engine
from pigstation.engine import Contact, Pose, Throw, highlights
from pigstation.engine.chances import Chances
from pigstation.engine.play import pass_the_pigs
from pigstation.engine.state import State
from pigstation.engine.throws import CALLS
from pigstation.languages.text import gettext
from pigstation.station.errors import Refusal
from pigstation.station.games.pass_the_pigs import requests, wording
from pigstation.station.games.pass_the_pigs.commands import CLAIM_SECONDS
from pigstation.station.games.pass_the_pigs.match import Match, match_in
from pigstation.station.games.pass_the_pigs.moments import latest_moment
from pigstation.station.games.pass_the_pigs.passing import Sides
from pigstation.station.games.pass_the_pigs.queued_moves import FULL, MAX_QUEUED
from pigstation.station.games.pass_the_pigs.score_sheet import (
    evidence_json,
    line_json,
    reading_json,
    throw_json,
)
from pigstation.station.games.pass_the_pigs.state import QueuedMove, state_in
from pigstation.station.games.pass_the_pigs.tally import Tally
from pigstation.station.games.pass_the_pigs.tossed import tossed_in
from pigstation.station.state.badges import Badge
from pigstation.station.state.game import Json
from pigstation.station.state.game_state import Question
from pigstation.station.state.session import Session

_STRIP_MOVES = 14


def chart() -> Json:
    """Every pose, throw and call."""
    return {
        "poses": {pose: pose.label for pose in Pose},
        "throws": [
            throw_json(Throw((a, b), contact)) for a, b, contact in product(Pose, Pose, Contact)
        ],
        "calls": [throw_json(call) for call in CALLS],
        "badges": list(Badge),
    }


def score_chart() -> list[Json]:
    """One example of each kind of throw."""
    kinds = {call.kind: call for call in reversed(CALLS)}
    scores = [kinds[kind] for kind in dict.fromkeys(call.kind for call in CALLS)]
    standing = (Pose.TROTTER, Pose.TROTTER)
    busts = [Throw((Pose.SIDE_DOT, Pose.SIDE_PLAIN)), Throw(standing, Contact.TOUCHING)]
    throws = [*scores, *busts, Throw(standing, Contact.PIGGYBACK)]
    return [throw_json(throw) | {"worth": wording.worth(throw)} for throw in throws]


def _standing(game: engine.Game) -> Json:
    state = game.state
    return {
        "players": [asdict(player) for player in state.players],
        "current": state.current,
        "turn_points": state.turn_points,
        "winners": list(state.winners),
    }


def preview(session: Session, correction: requests.Correction) -> Json:
    """How the game would stand after a correction, or why it would be refused."""
    if not (match := match_in(session)):
        raise Refusal("no_game", gettext("Start a game first."))
    match = match.with_guess(session.question)
    try:
        after = match.game.after(correction.command(match))
    except engine.IllegalMove as error:
        return {"error": error.code, "message": str(error)}
    return _standing(after) | {
        "passed_over": sorted(_passed_over(after) - _passed_over(match.game))
    }


def _passed_over(game: engine.Game) -> Counter[int]:
    """How often the pigs have gone past each seat with no move from it."""
    missed = Counter[int]()
    for earlier, later in pairwise(line for line in game.sheet.lines if line.counts):
        state = earlier.after
        while state.current != later.before.current and later.before.current in state.still_in:
            missed[state.current] += 1
            state = pass_the_pigs(state)
    return missed


def _strip(match: Match, asked: Question | None) -> Json:
    """This turn's throws and the end of the turn before, with any guess among them."""
    sheet, state = match.game.sheet, match.game.state
    shown = (
        x
        for x in reversed(sheet.lines)
        if x.counts and isinstance(x.move.action, engine.Toss | engine.Hold)
    )
    turns = [
        list(lines)
        for _, lines in islice(groupby(islice(shown, _STRIP_MOVES), lambda x: x.move.turn), 2)
    ]
    this = turns.pop(0) if turns and turns[0][0].move.turn == state.turn else []
    lines = [*this, *(turns[0][:2] if turns else ())][::-1]
    moves = [line_json(line, sheet, match.evidence) for line in lines]
    if asked and not asked.is_blocking:
        moves[-1]["question"] = asked.id
    return {"moves": moves, **_figures(state)}


def _figures(state: State) -> Json:
    return {
        "turn_points": state.turn_points,
        "total_if_held": state.thrower.total + state.turn_points,
        "points_needed": highlights.points_needed(state),
    }


def _pass_offer(match: Match) -> Json | None:
    for each in Sides(match).passes[:1]:
        message = gettext("Did {name} pass the pigs?", name=match.names[each.holder])
        return {"message": message, "move": each.move, "player": each.thrower}
    return None


def _queued(move: QueuedMove) -> Json:
    if not (toss := move.toss):
        return {"action": "hold"}
    guess = throw_json(toss.guess) if toss.has_guess else {}
    return {"action": "throw", "sure": move.is_sure, **guess, **evidence_json(toss.evidence)}


def game(match: Match) -> Json:
    state, lines = match.game.state, match.game.sheet.lines
    throws = (x for x in reversed(lines) if x.counts and isinstance(x.move.action, engine.Toss))
    last, call = next(throws, None), state.call
    moment = latest_moment(match.game.sheet)
    return _standing(match.game) | {
        "id": match.id,
        "rules": asdict(state.rules),
        "turn": state.turn,
        "final_round": state.last_turns is not None,
        "call": call and {"player": call.caller, **throw_json(call.prediction)},
        "last_throw": last and line_json(last, match.game.sheet, match.evidence),
        "virtual": match.is_virtual,
        "bots": dict(match.bots),
        "badges": match.badges,
        "guests": sorted(match.guests),
        "family": state.rules.is_family,
        "penalties": wording.penalties(state.rules),
        **_figures(state),
        "leader": highlights.leader(state),
        "moment": moment and asdict(moment),
    }


def tally(counted: Tally) -> Json:
    """Enough to add to it and correct it. Its figures have a route of their own."""
    latest = list(islice(counted.moves(newest_first=True), _STRIP_MOVES))
    for move in latest:
        if seen := counted.evidence.get(move["id"]):
            move |= evidence_json(seen) | {"reading": reading_json(seen)}
    about = {"id": counted.id, "name": counted.name, "length": counted.length}
    return about | {"throws": len(counted.count), "latest": latest}


def recap(match: Match) -> Json:
    """The moves to look back on, by their ids."""
    best, loss = highlights.best_throw(match.game.sheet), highlights.worst_loss(match.game.sheet)
    worst = loss and {"move": loss.line.move.id, "player": loss.player, "points": loss.points}
    return {"best_throw": best and best.move.id, "worst_loss": worst}


def is_public_photo(session: Session, name: str) -> bool:
    """Only photos of the game on the table ever are, and only if a host has chosen that."""
    if not session.options.public_photos or not (match := match_in(session)):
        return False
    return name in (*session.game_state.photos, *(seen.photo for seen in match.evidence.values()))


def odds(chances: Chances | None, session: Session) -> Json | None:
    if not chances:
        return None
    advice = ("hold" if chances.hold else "roll") if session.turn else None
    if_roll, if_hold = (
        (round(each, 6) for each in chances.choice) if chances.choice else (None,) * 2
    )
    wins = [round(win, 6) for win in chances.win]
    return {"win": wins, "advice": advice, "if_roll": if_roll, "if_hold": if_hold}


def question(asked: Question) -> Json:
    return {
        "id": asked.id,
        "grave": asked.is_blocking,
        "reason": asked.reason_in_words,
        "guess": throw_json(asked.guess),
        "runner_up": throw_json(asked.runner_up),
        "has_guess": asked.has_guess,
        "seen_pose": asked.seen_pose,
        **evidence_json(asked.evidence),
        "reading": reading_json(asked.evidence),
    }


def station(session: Session, uncounted: Throw | None) -> Json:
    """`uncounted` is a throw that lies on the mat, and that players may want counted."""
    offered, offer, claim = legal(session), None, state_in(session).claim
    if uncounted and offered["roll"]:
        offer = {"message": wording.UNCOUNTED, **throw_json(uncounted)}
    match, queue = match_in(session), state_in(session).queue
    match = match and match.with_guess(session.question)
    return {
        "strip": match and _strip(match, session.question),
        "pass_offer": _pass_offer(match) if match and offered["correct"] else None,
        "queued": [_queued(move) for move in queue],
        "queue_full": FULL if len(queue) >= MAX_QUEUED else None,
        "question": session.question and question(session.question),
        "claim": claim and {"player": claim.player, "seconds": CLAIM_SECONDS},
        "rolling": state_in(session).rolling,
        "legal": offered,
        "uncounted": offer,
    }


def legal(session: Session) -> Json:
    """What the page should offer just now."""
    match, asked, claim = match_in(session), session.question, state_in(session).claim
    is_on = bool(session.turn) and not (session.paused or session.is_setting_up)
    would_wait = is_on and state_in(session).is_blocked
    playing = is_on and not would_wait
    tossed = tossed_in(session)
    free = tossed if not asked else None
    ahead = match.game if match and playing else None
    if ahead and asked:
        ahead = ahead.after(engine.Toss(asked.guess))
    seats = [claim.player] if claim else range(len(ahead.state.players) if ahead else 0)
    bots = match.bots if match else {}
    by_a_person = playing and not (match and match.bot_to_throw)
    return {
        "roll": by_a_person or would_wait,
        "by_hand": by_a_person,
        "throw": by_a_person and not asked,
        "skip": playing and bool(match),
        "hold": (would_wait and bool(match))
        or bool(by_a_person and ahead and ahead.allows(engine.Hold())),
        "undo": bool(free and free.can_undo),
        "redo": bool(free and free.can_redo),
        "mend": bool(free),
        "correct": bool(tossed) and not (asked and asked.is_blocking),
        "call": [
            seat
            for seat in seats
            if ahead
            and ahead.allows(engine.HogCall(seat, CALLS[0]))
            and ahead.state.players[seat].name not in bots
        ],
    }
