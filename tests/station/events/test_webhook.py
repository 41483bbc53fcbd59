import base64
import logging
import socket
import threading

import pytest

from pigstation.station.errors import StoreError
from pigstation.station.events import outbox, webhook
from pigstation.station.storage.store import Store
from tests.support import receivers
from tests.support.receivers import eventually, free_port
from tests.support.rig import sql
from tests.support.throws import FIVE, OINKER, PIG_OUT, SIXTY, TEN, TWENTY


def send_to(rig, address):
    assert (
        rig.client().post("/api/settings", json={"events": {"webhook": address}}).status_code == 200
    )


@pytest.fixture
def hook(rig, monkeypatch):
    monkeypatch.setattr(outbox, "FIRST_RETRY_SECONDS", 0.01)
    with receivers.webhook() as hook:
        send_to(rig, hook.address)
        yield hook


def told(hook, count):
    return [f"{event['event']} {event['player']}" for event in hook.first(count)]


def finding(rig):
    findings = rig.client().post("/api/doctor").json["findings"]
    return next(each for each in findings if each["name"] == "Webhook")


def test_nothing_is_sent_unless_the_owner_sets_it_up(rig):
    assert rig.start().station.events.outboxes == {}
    assert rig.client().post("/api/events/test").json["error"] == "no_receiver"


def test_a_game_is_told_in_order(rig, hook):
    rig.start().by_hand(FIVE, PIG_OUT, TEN)
    rig.send("hold")
    rig.by_hand(SIXTY, SIXTY)
    assert told(hook, 11) == [
        *("game_started Ann", "turn Ann", "throw Ann", "bust Ann"),
        *("turn Bo", "throw Bo", "hold Bo"),
        *("turn Ann", "throw Ann", "throw Ann", "win Ann"),
    ]
    _, _, throw, bust, _, _, hold, *_, win = events = hook.events
    assert len({event["id"] for event in events}) == 11
    assert {event["game"] for event in events} == {rig.state["game"]["id"]}
    assert (throw["throw"], throw["points"], throw["turn_points"]) == ("trotter", 5, 5)
    assert (bust["throw"], bust["points"], bust["lost"]) == ("pig_out", 0, 5)
    assert (hold["points"], hold["totals"]) == (10, {"Ann": 0, "Bo": 10})
    assert (win["winners"], win["totals"]) == (["Ann"], {"Ann": 120, "Bo": 10})


def test_calls_questions_and_corrections_are_told(rig, hook):
    rig.start(hog_call=True, head_starts={"Bo": 20}).by_hand(TWENTY)
    rig.send("hog_call", player=1, pigs=FIVE.pigs)
    rig.land(OINKER)
    rig.send("answer", question=rig.question["id"], pigs=OINKER.pigs, contact="touching")
    rig.send("undo")
    assert told(hook, 9)[3:] == [
        *("hog_call Bo", "question Ann", "bust Ann"),
        *("turn Bo", "correction Ann", "turn Ann"),
    ]
    assert (hook.events[4]["guess"], hook.events[5]["throw"]) == ("oinker", "oinker")


def test_an_accepted_guess_is_told_before_the_hold_that_accepted_it(rig, hook):
    rig.start().land(FIVE, sure=False)
    rig.send("hold")
    assert told(hook, 6)[2:] == ["question Ann", "throw Ann", "hold Ann", "turn Bo"]


def test_an_event_is_sent_only_once_its_move_is_on_disk(rig, hook, monkeypatch):
    def fail(*_):
        raise StoreError("The card failed.")

    stored = []
    rig.start()
    hook.first(2)
    hook.answer = lambda _: stored.append(sql(rig.database, "SELECT count(*) FROM commands")) or 204
    with monkeypatch.context() as patch, pytest.raises(StoreError):  # noqa: PT012
        patch.setattr(Store, "save", fail)
        rig.by_hand(SIXTY)
    rig.by_hand(FIVE)
    assert hook.first(3)[2]["points"] == 5
    assert stored == [[(1,)]]


def test_pig_pile_tells_its_turns_and_no_cards(rig, hook):
    players = [{"name": name, "bot": True} for name in ("Ann", "Bo", "Cy")]
    rig.client().post("/api/pig-pile/games", json={"players": players})
    rig.wait(1)
    allowed = {"id", "event", "time", "game", "kind", "player", "seat"}
    allowed |= {"leader", "turn_points", "totals", "winners"}
    assert [event["event"] for event in hook.first(4)] == ["game_started", "turn", "turn", "turn"]
    assert all(event.keys() == allowed for event in hook.events)


def test_a_server_error_is_retried_in_order(rig, hook):
    answers = iter([500, 503, 429])
    hook.answer = lambda _: next(answers, 204)
    rig.start().by_hand(FIVE)
    assert told(hook, 3) == ["game_started Ann", "turn Ann", "throw Ann"]
    assert len({event["id"] for _, _, event, _ in hook.requests[:4]}) == 1


@pytest.mark.parametrize(("status", "words"), [(307, "Redirects are not"), (404, "the address")])
def test_a_redirect_or_a_refusal_is_neither_followed_nor_retried(rig, hook, status, words):
    hook.answer = lambda _: status
    box = rig.start().station.events.outboxes["webhook"]
    eventually(lambda: box.dropped == 2)
    assert [path for path, *_ in hook.requests] == ["/hook", "/hook"]
    assert words in finding(rig)["found"]


def test_a_stuck_receiver_holds_up_no_throw_and_the_queue_is_bounded(rig, hook, monkeypatch):
    monkeypatch.setattr(outbox, "MAX_WAITING", 3)
    monkeypatch.setattr(webhook, "TIMEOUT_SECONDS", 60)
    send_to(rig, f"{hook.address}/2")
    is_stuck, free = threading.Event(), threading.Event()
    hook.answer = lambda _: is_stuck.set() or (free.wait(60) and 204)
    rig.start()
    assert is_stuck.wait(30)
    rig.by_hand(*[FIVE] * 6)
    assert rig.standing[2] == 30
    free.set()
    assert [event["turn_points"] for event in hook.first(4)] == [0, 20, 25, 30]


def test_stale_events_are_dropped_and_not_replayed(rig, hook, monkeypatch):
    monkeypatch.setattr(outbox, "STALE_SECONDS", 0.1)
    hook.answer = lambda _: 503
    box = rig.start().station.events.outboxes["webhook"]
    eventually(lambda: box.dropped == 2)
    monkeypatch.setattr(outbox, "STALE_SECONDS", 30)
    hook.answer = lambda _: 204
    rig.by_hand(FIVE)
    assert told(hook, 1) == ["throw Ann"]


def test_a_password_is_sent_to_the_receiver_and_shown_nowhere(rig, hook, caplog):
    caplog.set_level(logging.DEBUG)
    send_to(rig, hook.address.replace("//", "//ann:se%23cret@") + "/zoë?key=topsecret")
    assert rig.client().post("/api/events/test").json["webhook"]["ok"]
    path, headers, event, _ = hook.requests[0]
    assert (path, event["event"]) == ("/hook/zo%C3%AB?key=topsecret", "test")
    assert base64.b64decode(headers["Authorization"].split()[1]) == b"ann:se#cret"

    send_to(rig, f"http://ann:topsecret@127.0.0.1:{free_port()}/topsecret")
    tested, doctor = (rig.client().post(f"/api/{path}") for path in ("events/test", "doctor"))
    assert "cannot be reached" in tested.json["webhook"]["message"]
    assert "warning  Webhook: 127.0.0.1 cannot be reached" in doctor.json["report"]
    assert "cannot be reached" in caplog.text
    assert "secret" not in tested.text + doctor.text + caplog.text


def test_the_doctor_forgets_a_failure_once_the_server_is_back(rig):
    send_to(rig, f"http://127.0.0.1:{(port := receivers.free_port())}/")
    assert not rig.client().post("/api/events/test").json["webhook"]["ok"]
    assert finding(rig)["status"] == "warning"
    with socket.create_server(("127.0.0.1", port)):
        assert finding(rig)["status"] == "ok"
