"""What each action does to the state, and when it is refused."""

from dataclasses import replace

from pigstation.engine import errors
from pigstation.engine.commands import (
    Action,
    Finish,
    HogCall,
    Hold,
    Join,
    Leave,
    SetTotal,
    Skip,
    Toss,
)
from pigstation.engine.state import MAX_PLAYERS, MIN_PLAYERS, Player, Rules, State
from pigstation.engine.throws import Throw, ThrowKind
from pigstation.languages.text import gettext, ngettext

MIN_TOTAL_TO_CALL = 20


def opening(names: tuple[str, ...], first: int, rules: Rules) -> State:
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise errors.BadSeating(
            gettext("A game needs {least} to {most} players.", least=MIN_PLAYERS, most=MAX_PLAYERS)
        )
    if not 0 <= first < len(names):
        raise errors.BadSeating(
            gettext("Nobody sits in seat {seat}. Seats count from 0.", seat=first)
        )
    if rules.target < 1:
        raise errors.IllegalMove(gettext("The target must be at least 1."))
    if not all(0 <= points < rules.target for points in rules.head_starts.values()):
        raise errors.IllegalMove(
            gettext("A head start must be from 0 to {most}.", most=rules.target - 1)
        )
    players = tuple(Player(name, rules.head_starts.get(name, 0)) for name in names)
    return State(rules, players, first, first=first)


def play(state: State, action: Action) -> State:
    """The state after `action`. Raises `IllegalMove` if the rules forbid it."""
    check_in_play(state)
    match action:
        case Toss(throw):
            return _bust(state, throw.kind) if throw.is_bust else _score(state, throw)
        case Hold():
            if not state.has_thrown:
                raise errors.NothingToHold(
                    gettext("{name} must throw before holding.", name=state.thrower.name)
                )
            return pass_the_pigs(_start_final_round(_bank(state)))
        case HogCall(caller, prediction):
            check_may_call(state, caller)
            if prediction.is_bust:
                raise errors.CallRefused(
                    gettext("Call a throw that scores, not {throw}.", throw=prediction.label)
                )
            return replace(state, call=action)
        case Skip():
            return pass_the_pigs(state)
        case Join(name):
            return _join(state, name)
        case Leave(seat):
            playing(state, seat)
            return _put_out(state, seat)
        case SetTotal(seat, total):
            if total < 0:
                raise errors.IllegalMove(gettext("A total cannot be below 0."))
            return _check_target(_seat(state, seat, replace(playing(state, seat), total=total)))
        case Finish(after_round):
            return _finish_round(state) if after_round else _highest_wins(_bank(state))


def playing(state: State, seat: int) -> Player:
    """The player in that seat, unless they are out of the game."""
    if (player := _seated(state, seat)).out:
        raise errors.NoSuchPlayer(gettext("{name} is already out of the game.", name=player.name))
    return player


def check_in_play(state: State) -> None:
    if state.winners:
        names = [state.players[seat].name for seat in state.winners]
        raise errors.GameOver(
            ngettext(
                "The game is over: {names} won.",
                "The game is over: {names} won.",
                len(names),
                names=names,
            )
        )


def check_may_call(state: State, seat: int) -> None:
    check_in_play(state)
    if not state.rules.hog_call:
        raise errors.CallRefused(gettext("This game is played without Hog Calls."))
    caller = _seated(state, seat)
    if seat == state.current:
        raise errors.CallRefused(
            gettext("{name} is throwing, and so cannot call.", name=caller.name)
        )
    if caller.out:
        raise errors.CallRefused(
            gettext("{name} is out of the game, and so cannot call.", name=caller.name)
        )
    if caller.total < MIN_TOTAL_TO_CALL:
        raise errors.CallRefused(
            ngettext(
                "{name} has {count} point, and a call takes {least}.",
                "{name} has {count} points, and a call takes {least}.",
                caller.total,
                name=caller.name,
                least=MIN_TOTAL_TO_CALL,
            )
        )
    if state.call:
        first = state.players[state.call.caller].name
        raise errors.CallRefused(gettext("{name} has already called this throw.", name=first))


def pass_the_pigs(state: State) -> State:
    """Ends the turn, dropping whatever has not been banked."""
    state = replace(state, turn_points=0, has_thrown=False, call=None)
    due = [seat for seat in state.still_in if state.last_turns is None or seat in state.last_turns]
    if len(state.still_in) == 1 or not due:
        return _highest_wins(state)
    following = next((seat for seat in due if seat > state.current), due[0])
    last_turns = state.last_turns and state.last_turns - {following}
    return replace(state, current=following, turn=state.turn + 1, last_turns=last_turns)


def _seated(state: State, seat: int) -> Player:
    if not 0 <= seat < len(state.players):
        raise errors.NoSuchPlayer(
            gettext("Nobody sits in seat {seat}. Seats count from 0.", seat=seat)
        )
    return state.players[seat]


def _seat(state: State, seat: int, player: Player) -> State:
    return replace(state, players=(*state.players[:seat], player, *state.players[seat + 1 :]))


def _add(state: State, seat: int, points: int) -> State:
    player = state.players[seat]
    return _seat(state, seat, replace(player, total=max(0, player.total + points)))


def _bank(state: State) -> State:
    return replace(_add(state, state.current, state.turn_points), turn_points=0)


def callers_gain(call: HogCall, throw: Throw) -> int:
    """What a throw that scores moves from the thrower to the caller. A wrong call is negative."""
    return 2 * throw.points * (1 if call.prediction.same_as(throw) else -1)


def _score(state: State, throw: Throw) -> State:
    if call := state.call:
        stake = callers_gain(call, throw)
        state = _add(_add(state, call.caller, stake), state.current, -stake)
    else:
        state = replace(state, turn_points=state.turn_points + throw.points)
    return _check_target(replace(state, has_thrown=True, call=None))


def _check_target(state: State) -> State:
    if state.rules.final_round:
        return _start_final_round(state)
    if state.thrower.total + state.turn_points >= state.rules.target:
        state = _bank(state)
    return _highest_wins(state) if _at_target(state) else state


def _bust(state: State, kind: ThrowKind) -> State:
    if kind is ThrowKind.PIGGY_BACK and not state.rules.piggy_back_is_oinker:
        return _put_out(state, state.current)
    if kind is not ThrowKind.PIG_OUT and not state.rules.oinker_costs_turn:
        state = _add(state, state.current, -state.thrower.total)
    return pass_the_pigs(state)


def _at_target(state: State) -> set[int]:
    return {seat for seat in state.still_in if state.players[seat].total >= state.rules.target}


def _start_final_round(state: State) -> State:
    """Starts it if a total has reached the target, unless it has begun already."""
    if state.last_turns is None and (leaders := _at_target(state)):
        return replace(state, last_turns=frozenset(state.still_in) - leaders)
    return state


def _finish_round(state: State) -> State:
    if state.last_turns is not None:
        raise errors.IllegalMove(gettext("This is already the final round."))
    order = sorted(state.still_in, key=lambda seat: (seat - state.first) % len(state.players))
    if state.current == order[0] and not state.has_thrown:
        return _highest_wins(state)
    return replace(state, last_turns=frozenset(order[order.index(state.current) + 1 :]))


def _highest_wins(state: State) -> State:
    best = max(state.players[seat].total for seat in state.still_in)
    winners = tuple(seat for seat in state.still_in if state.players[seat].total == best)
    return replace(state, winners=winners, turn_points=0, has_thrown=False, call=None)


def _put_out(state: State, seat: int) -> State:
    state = _seat(state, seat, replace(state.players[seat], out=True))
    if seat == state.current or len(state.still_in) == 1:
        return pass_the_pigs(state)
    return replace(state, call=None) if state.call and state.call.caller == seat else state


def _join(state: State, name: str) -> State:
    seat = len(state.players)
    if seat >= MAX_PLAYERS:
        raise errors.BadSeating(gettext("The table is full: {most} can play.", most=MAX_PLAYERS))
    last_turns = None if state.last_turns is None else state.last_turns | {seat}
    return replace(state, players=(*state.players, Player(name)), last_turns=last_turns)
