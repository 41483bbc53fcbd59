import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pigstation.engine import IllegalMove
from pigstation.engine.evening.evening import Arrive, Depart, Evening, Format, TableResult
from pigstation.engine.evening.seating import draw_after
from pigstation.engine.evening.standings import placing_points, standings


def drawn(before, after):
    return after.after(draw) if (draw := draw_after(before, after, "seed")) else after


def planned(people, size=4, kind=Format.HEATS, rounds=3):
    plan = Evening(tuple(f"P{number}" for number in range(people)), size, kind, rounds)
    return drawn(plan, plan)


def then(evening, command):
    return drawn(evening, evening.after(command))


def game_id(evening, round_, number):
    return f"{round_} {evening.table(round_, number).seats}"


def scored(evening, place=None, scores=None):
    """Unless `scores` says otherwise, whoever has the lower number scores more."""
    round_, number = place or evening.open_tables[0]
    scores = scores or tuple(100 - seat for seat in evening.table(round_, number).seats)
    return then(evening, TableResult(round_, number, game_id(evening, round_, number), scores))


def seats(evening, round_):
    return [table.seats for table in evening.rounds[round_]]


@pytest.mark.parametrize("size", [2, 3, 4, 6, 12])
def test_everyone_sits_once_at_tables_of_nearly_one_size(size):
    for people in range(4, 65):
        tables = seats(planned(people, size), 0)
        sizes = [len(table) for table in tables]
        assert sorted(sum(tables, ())) == list(range(people))
        assert 2 <= min(sizes) >= max(sizes) - 1
        assert max(sizes) <= max(size, 3)


@pytest.mark.parametrize(
    ("people", "size", "rounds"), [(16, 4, 3), (9, 3, 3), (64, 4, 10), (8, 2, 4)]
)
def test_nobody_meets_twice_in_a_league_that_has_room(people, size, rounds):
    league = planned(people, size, Format.LEAGUE, rounds)
    tables = [table for number in range(rounds) for table in seats(league, number)]
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert set(met.values()) == {1}


def test_each_place_earns_more_than_the_one_below_it():
    for size in range(2, 12):
        points = placing_points(range(size))
        assert (points[0], points[-1], len(set(points))) == (0, 10, size)


def test_equal_points_go_by_wins_and_then_by_the_total_scored():
    league = planned(4, 4, Format.LEAGUE, 2)
    for totals in ((100, 90, 50, 10), (10, 60, 70, 100)):
        table = league.table(*league.open_tables[0])
        league = scored(league, scores=tuple(totals[seat] for seat in table.seats))
    rows = [(row.player, row.place, row.points) for row in standings(league)]
    assert rows == [(0, 1, 10), (3, 1, 10), (1, 3, 10), (2, 4, 10)]


def test_the_heats_winners_meet_in_the_final_and_a_correction_changes_it():
    evening = planned(16)
    for _ in range(4):
        evening = scored(evening)
    winners = [min(table) for table in seats(evening, 0)]
    assert sorted(*seats(evening, 1)) == sorted(winners)
    evening = scored(evening)
    assert evening.is_over
    assert [row.player for row in standings(evening)[:4]] == sorted(winners)
    first = seats(evening, 0)[0]
    evening = scored(evening, (0, 0), first)
    assert sorted(*seats(evening, 1)) == sorted([max(first), *winners[1:]])
    assert evening.open_tables == [(1, 0)]


def test_a_newcomer_and_a_leaver_leave_the_other_tables_of_the_round_alone():
    league = scored(planned(12, 4, Format.LEAGUE))
    played, *waiting = seats(league, 0)
    league = then(then(league, Depart(waiting[1][0])), Arrive("Late"))
    assert seats(league, 0) == [played, waiting[0], (*waiting[1][1:], 12)]
    for later in (1, 2):
        assert sorted(sum(seats(league, later), ())) == league.present


def test_nobody_joins_after_the_heats():
    with pytest.raises(IllegalMove, match="too late"):
        then(scored(scored(planned(8))), Arrive("Late"))


@settings(max_examples=60)
@given(st.integers(4, 20), st.integers(2, 6), st.sampled_from(Format), st.integers())
def test_any_evening_ends_and_no_coming_or_going_loses_a_result(people, size, kind, seed):
    evening, chance = planned(people, size, kind), random.Random(seed)
    for step in range(1000):
        if not evening.open_tables:
            break
        before = evening
        if chance.random() < 0.3 and step < 30:
            command = chance.choice(
                [
                    Arrive(f"Late {step}"),
                    Arrive(chance.choice(evening.names)),
                    Depart(chance.choice(evening.present)),
                ]
            )
            try:
                evening = then(evening, command)
            except IllegalMove:
                continue
        elif chance.random() < 0.2:
            round_, number = chance.choice(evening.open_tables)
            evening = then(evening, TableResult(round_, number, game_id(evening, round_, number)))
        else:
            table = evening.table(*evening.open_tables[0])
            evening = scored(
                evening, scores=tuple(chance.choice((0, 50, 100)) for _ in table.seats)
            )
        now = [table for tables in evening.rounds for table in tables]
        assert evening.games >= before.games
        for number in range(len(evening.rounds)):
            seated = sum(seats(evening, number), ())
            assert len(seated) == len(set(seated))
        for table in now:
            assert 2 <= len(table.seats) <= 12
            assert table.game or not evening.gone.intersection(table.seats)
    assert evening.is_over
