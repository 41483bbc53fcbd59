import gc
import json
import weakref
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from pigstation.station.system.addresses import page_addresses
from pigstation.web.routes.events import MAX_STREAMS
from tests.support.receivers import eventually
from tests.support.running import running_station

THROW = {"type": "throw", "pigs": ["trotter", "side_dot"]}


@pytest.fixture
def running(launch):
    running = launch()
    assert running.client.post("/api/games", json={"players": ["Ann", "Bo"]}).status_code == 201
    return running


def test_before_the_first_game(launch):
    client = launch().client
    state = client.get("/api/state").json
    assert state["game"] is None
    assert state["odds"] is None
    assert state["station"]["question"] is None
    refused = client.post("/api/commands", json=THROW)
    assert refused.status_code == 409
    assert refused.json["error"] == "no_game"


def test_a_game_through_the_routes(running):
    new = {"players": ["Ann", "Bo"], "first": 1, "rules": {"target": 30, "hog_call": True}}
    revision = running.client.post("/api/games", json=new).json["revision"]
    for command in (
        {"type": "roll"},
        {"type": "throw", "pigs": ["trotter", "trotter"], "contact": "apart"},
        {"type": "hold"},
        {"type": "hog_call", "player": 1, "pigs": ["snouter", "side_dot"]},
        {"type": "throw", "pigs": ["side_plain", "snouter"]},
        {"type": "undo"},
        {"type": "redo"},
    ):
        answer = running.client.post("/api/commands", json={**command, "revision": revision})
        assert answer.status_code == 200
        assert answer.json["revision"] > revision
        revision = answer.json["revision"]
    game = answer.json["game"]
    assert game["players"][1] == {"name": "Bo", "total": 40, "out": False}
    assert game["winners"] == [1]
    assert game["turn_points"] == 0
    assert running.client.get("/api/state").json == answer.json


@pytest.mark.parametrize(
    ("route", "body", "status", "code"),
    [
        ("commands", {"type": "hold"}, 409, "nothing_to_hold"),
        ("commands", {"type": "undo"}, 409, "nothing_to_undo"),
        ("commands", {**THROW, "revision": 0}, 409, "stale"),
        ("commands", {"type": "join", "name": "Bo"}, 409, "name_taken"),
        ("commands", {"type": "oink"}, 400, "malformed"),
        ("commands", {**THROW, "pigs": ["trotter"]}, 400, "malformed"),
        ("commands", {**THROW, "contcat": "touching"}, 400, "malformed"),
        ("commands", {**THROW, "type": "hog_call", "player": True}, 400, "malformed"),
        ("commands", b"{", 400, "malformed"),
        ("commands", b"\xff\xfe", 400, "malformed"),
        pytest.param("commands", b"[" * 9000, 400, "malformed", id="deep"),
        pytest.param("commands", b" " * 70_000, 413, "too_large", id="large"),
        ("games", {"players": ["Ann"]}, 400, "malformed"),
        ("games", {"players": ["Ann", " "]}, 400, "malformed"),
        ("games", {"players": ["Ann", "Ann"]}, 400, "malformed"),
        ("games", {"players": ["Ann", "\ud800"]}, 400, "malformed"),
        ("games", {"players": ["Ann", "Bo"], "first": 2}, 400, "malformed"),
        ("games", {"players": ["Ann", "Bo"], "rules": {"target": 0}}, 400, "malformed"),
        ("nowhere", {}, 404, "not_found"),
    ],
)
def test_a_refusal_has_a_code_and_a_message_and_changes_nothing(running, route, body, status, code):
    before = running.client.get("/api/state").json
    data = body if isinstance(body, bytes) else json.dumps(body)
    answer = running.client.post(f"/api/{route}", data=data)
    assert answer.status_code == status
    assert answer.json["error"] == code
    assert answer.json.keys() == {"error", "message"}
    # The odds are worked out meanwhile, and are no change to the game.
    assert running.client.get("/api/state").json | {"odds": None} == before | {"odds": None}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "pigs.example.com"}, 403),
        ({"Origin": "http://pigs.example.com"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "pigs.local:80", "Origin": "http://pigs.local"}, 200),
        ({"Host": "[::1]:8080"}, 200),
    ],
)
def test_other_websites_are_refused(running, headers, status):
    assert running.client.post("/api/commands", json=THROW, headers=headers).status_code == status


def test_a_preview_changes_nothing(running):
    before = running.client.post("/api/commands", json=THROW).json
    (move,) = running.client.get("/api/sheet").json["moves"]
    mends = [
        {"type": "correct", "move": move["id"], "pigs": ["snouter", "snouter"]},
        {"type": "strike", "move": 99},
    ]
    good, bad = running.client.post("/api/previews", json=mends).json["previews"]
    assert good["turn_points"] == 40
    assert bad["error"] == "cannot_mend"
    # The odds are worked out meanwhile, and are no change to the game.
    assert running.client.get("/api/state").json | {"odds": None} == before | {"odds": None}


def test_streams_are_live_and_capped_so_that_commands_still_get_through(running):
    with ExitStack() as stack:

        def call(method, path, body=None):
            link = stack.enter_context(closing(HTTPConnection("127.0.0.1", running.port, 20)))
            link.request(method, path, body)
            return stack.enter_context(link.getresponse())

        streams = [call("GET", "/api/events") for _ in range(MAX_STREAMS)]
        assert call("GET", "/api/events").status == 503
        posted = json.load(call("POST", "/api/commands", json.dumps(THROW)))
        for stream in streams:
            states = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
            assert next(s for s in states if s["revision"] >= posted["revision"]) == posted


def test_addresses():
    assert page_addresses("::1", 80) == ["http://[::1]/"]
    assert page_addresses("0.0.0.0", 8080)[-1] == "http://localhost:8080/"


def test_a_stopped_station_is_freed_so_that_restarts_take_no_more_memory(tmp_path):
    with running_station(tmp_path, secure=True) as running:
        running.client.post("/api/games", json={"players": ["Ann", "Bo"]})
        parts = [weakref.ref(running.station), weakref.ref(running.station.reader)]
    del running
    eventually(lambda: gc.collect() >= 0 and not any(part() for part in parts))
