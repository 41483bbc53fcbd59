from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pigstation import engine
from pigstation.engine import Contact, Game, Pose, Rules, Throw
from pigstation.engine.game import replay
from pigstation.engine.records import records
from pigstation.engine.sheet import add_up
from tests.engine.playing import HOLD, after, standing
from tests.support.throws import OINKER, PIG_OUT

poses, seats, moves = st.sampled_from(Pose), st.integers(0, 4), st.integers(1, 25)
contacts = st.sampled_from([Contact.APART] * 8 + list(Contact))
throws = st.builds(Throw, st.tuples(poses, poses), contacts)
busts, computers = st.sampled_from([PIG_OUT, OINKER]), st.sampled_from([(), (), (1,)])
kinds = (
    [st.builds(engine.Toss, throws)] * 8
    + [st.just(engine.Hold())] * 5
    + [st.builds(engine.HogCall, seats, throws), st.builds(engine.Correct, moves, throws)] * 2
    + [st.builds(engine.ThrownBy, moves, seats, computers)] * 2
    + [
        st.builds(engine.Correct, moves, busts, st.just(False), st.just(True), computers),
        st.builds(engine.SetTotal, seats, st.integers(0, 45)),
        st.sampled_from([engine.Undo(), engine.Redo(), engine.Skip(), engine.Join("Eve")]),
        st.builds(engine.Leave, seats),
        st.builds(engine.Strike, moves, computers),
        st.builds(engine.AddThrow, moves, throws),
        st.builds(engine.HeldAfter, moves),
    ]
)
scripts = st.lists(st.sampled_from(kinds).flatmap(lambda kind: kind), min_size=30, max_size=60)
flag = st.booleans()
rules = st.builds(
    Rules,
    target=st.sampled_from([40, 100, 300]),
    hog_call=flag,
    final_round=flag,
    oinker_costs_turn=flag,
    piggy_back_is_oinker=flag,
)


def check_state(state):
    assert all(player.total >= 0 for player in state.players)
    if state.winners:
        best = max(state.players[seat].total for seat in state.still_in)
        assert all(seat in state.still_in for seat in state.winners)
        assert all(state.players[seat].total == best for seat in state.winners)
        assert best >= state.rules.target or len(state.still_in) == 1 or state.rules.final_round
        return
    assert not state.thrower.out
    assert len(state.still_in) >= 2
    assert state.has_thrown or state.turn_points == 0
    assert state.rules.final_round or state.thrower.total + state.turn_points < state.rules.target
    assert state.call is None or state.call.caller in set(state.still_in) - {state.current}


def keeps_the_throwers(game, command):
    if isinstance(command, engine.Strike):
        return all(move.action != HOLD for move in game.sheet.moves if move.id == command.move)
    return isinstance(command, engine.Correct | engine.AddThrow) and not getattr(
        command, "pass_on", 0
    )


@settings(max_examples=200)
@given(rules, st.integers(2, 4), scripts)
def test_any_run_of_commands_keeps_the_invariants(rules, players, script):
    game = Game.start("ABCD"[:players], rules=rules)
    log = []
    for command in script:
        if not game.allows(command):
            continue
        before, game = game, game.after(command)
        log.append((command, before.state.current, before.state.turn))
        check_state(game.state)
        assert add_up(game.opening, game.sheet.moves) == game.sheet
        if isinstance(command, engine.Undo):
            assert game.after(engine.Redo()).sheet == before.sheet
        else:
            assert game.after(engine.Undo()).sheet == before.sheet
        if keeps_the_throwers(before, command):
            throwers = {move.id: move.player for move in game.sheet.moves}
            assert all(throwers[move.id] == move.player for move in before.sheet.moves)
    for line in game.sheet.lines:
        if line.counts and isinstance(line.move.action, engine.Toss):
            assert line.before.current == line.move.player
    assert replay(game.opening, log) == game


def play_out(game, actions):
    """As at a table, where a move that the rules forbid simply does not happen."""
    for action in actions:
        game = game.after(action) if game.allows(action) else game
    return game


def totals_and_records(game):
    return standing(game), game.state.winners, records(game.sheet)


plays = st.lists(
    st.one_of(
        *[st.builds(engine.Toss, throws)] * 3,
        st.just(HOLD),
        st.builds(engine.HogCall, seats, throws),
    ),
    min_size=8,
    max_size=40,
)


@settings(max_examples=300)
@given(rules, st.integers(2, 4), plays, st.data())
def test_a_corrected_game_is_the_game_played_that_way_from_the_start(rules, players, actions, data):
    start = Game.start("ABCD"[:players], rules=rules)
    game = play_out(start, actions)
    lines = [line for line in game.sheet.lines if not isinstance(line.move.action, engine.HogCall)]
    assume(lines)
    line = data.draw(st.sampled_from(lines))
    made, move = [each.action for each in game.sheet.moves], line.move
    at, later = move.id - 1, made[move.id :]
    if move.action == HOLD:
        correction, wanted = engine.Strike(move.id), play_out(start, made[:at])
    elif not move.action.throw.is_bust and data.draw(flag):
        correction = engine.Correct(move.id, PIG_OUT, pass_on=True)
        wanted = after(play_out(start, made[:at]), PIG_OUT)
    else:
        seat = data.draw(st.sampled_from([x for x in line.before.still_in if x != move.player]))
        correction, at = engine.ThrownBy(move.id, seat), at - bool(line.before.call)
        wanted, later = play_out(start, made[:at]), made[at:]
        while wanted.state.current != seat and not wanted.state.winners:
            wanted = wanted.after(HOLD if wanted.state.has_thrown else engine.Skip())
        if wanted.state.winners:
            assert not game.allows(correction)
            return
    assert totals_and_records(game.after(correction)) == totals_and_records(play_out(wanted, later))
