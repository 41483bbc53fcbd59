"""Two people act at the same moment, and it has one effect."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.throws import FIVE, PIG_OUT, SIXTY, TEN, TWENTY


@pytest.mark.parametrize(
    "command", [{"type": "hold"}, {"type": "undo"}, {"type": "throw", "pigs": TEN.pigs}]
)
@pytest.mark.parametrize("guard", ["revision", "id"])
def test_eight_tablets(launch, command, guard):
    running, ready = launch(), threading.Barrier(8)
    running.client.post("/api/games", json={"players": ["Ann", "Bo"]})
    for _ in range(2):
        seen = running.client.post("/api/commands", json={"type": "throw", "pigs": FIVE.pigs}).json
    body = json.dumps(command | {guard: seen["revision"] if guard == "revision" else "the same"})

    def send(_):
        with closing(HTTPConnection("127.0.0.1", running.port, timeout=60)) as connection:
            connection.connect()
            ready.wait(60)
            connection.request("POST", "/api/commands", body)
            return connection.getresponse().status

    with ThreadPoolExecutor(8) as tablets:
        statuses = sorted(tablets.map(send, range(8)))
    assert statuses == [200] + [409 if guard == "revision" else 200] * 7
    assert running.station.loop.publisher.latest.session.game.length == 3


@pytest.mark.parametrize(("button", "after"), [("hold", ([15, 0], 1, 0)), ("undo", ([0, 0], 0, 5))])
def test_a_tablet_and_a_button(rig, button, after):
    rig.start().by_hand(FIVE, TEN)
    rig.push(button, True)
    rig.send(button)
    rig.push(button, False)
    rig.wait(0.3)
    assert rig.standing == after
    assert rig.notice in (None, "undone")


@pytest.mark.parametrize("button", ["hold", "roll"])
def test_a_long_press_lapses_if_a_tablet_answers_its_question_first(rig, button):
    rig.start().by_hand(TEN)
    rig.land(PIG_OUT, sure=False)
    rig.push(button, True)
    rig.send("no_throw", question=rig.question["id"])
    rig.wait(1)
    assert rig.standing == ([0, 0], 0, 10)
    assert rig.notice == "no_throw"


def test_a_correction_across_the_win_announces_only_its_result(rig):
    rig.start().by_hand(TWENTY)
    rig.send("hold")
    rig.by_hand(SIXTY, TWENTY, TWENTY)
    rig.panel.heard.clear()
    rig.send("correct", move=3, pigs=FIVE.pigs)
    assert rig.standing == ([20, 0], 1, 45)
    assert rig.panel.heard == []
    rig.send("undo")
    assert rig.state["game"]["winners"] == [1]
    assert (rig.panel.heard, rig.notice) == ([], "undone")
    assert [move["player"] for move in rig.client().get("/api/sheet").json["moves"]] == [
        0,
        0,
        1,
        1,
        1,
    ]
