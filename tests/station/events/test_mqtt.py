"""Against a real mosquitto."""

import json
import re

import jinja2
import pytest
from paho.mqtt import publish

from pigstation.station.events import outbox
from pigstation.station.system.certificate import kept_certificate
from tests.support.receivers import eventually, free_port, mosquitto, subscriber
from tests.support.throws import FIVE, TEN

LOGIN = "ann", "oink/oink"


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def broker(tmp_path_factory, port):
    return lambda: mosquitto(tmp_path_factory.mktemp("mosquitto"), port, *LOGIN)


def connect(rig, port, password="oink%2Foink"):
    address = f"mqtt://ann:{password}@127.0.0.1:{port}/Den 1".replace(" ", "%20")
    assert rig.client().post("/api/settings", json={"events": {"mqtt": address}}).status_code == 200


def on(messages, topic):
    return [each.payload for each in messages if each.topic == f"pigstation/den_1/{topic}"]


def test_home_assistant_can_find_the_game_after_it_has_begun(rig, port, broker):
    with broker():
        connect(rig, port)
        with subscriber(port, *LOGIN) as live:
            rig.start().by_hand(TEN)
            rig.send("hold")
            rig.by_hand(FIVE)
            eventually(lambda: len(on(live, "event")) == 6 and b": 5," in on(live, "state")[-1])
        with subscriber(port, *LOGIN) as late:
            eventually(lambda: len(late) == 6)
            assert all(message.retain for message in late)
            retained = {message.topic: message.payload for message in late}
            rig.close()
            eventually(lambda: on(late, "availability") == [b"online", b"offline"])
    events = [json.loads(payload) for payload in on(live, "event")]
    assert [each["event"] for each in events][:4] == ["game_started", "turn", "throw", "hold"]

    shown = {}
    for topic in (topic for topic in retained if topic.startswith("homeassistant/")):
        platform, name = re.fullmatch(r"homeassistant/(\w+)/([\w-]+)/config", topic).groups()
        entity = json.loads(retained[topic])
        assert entity["unique_id"] == name
        assert entity["device"]["identifiers"] == ["pigstation_den_1"]
        assert retained[entity["availability_topic"]] == b"online"
        if platform == "sensor":
            state = json.loads(retained[entity["state_topic"]])
            shown[entity["name"]] = jinja2.Template(entity["value_template"]).render(
                value_json=state
            )
        else:
            assert entity["state_topic"] == "pigstation/den_1/event"
            assert {each["event_type"] for each in events} <= set(entity["event_types"])
    assert shown == {"Current player": "Bo", "Turn points": "5", "Leader": "Ann"}


def test_the_late_farewell_of_an_earlier_connection_is_corrected(rig, port, broker):
    with broker(), subscriber(port, *LOGIN) as messages:
        connect(rig, port)
        eventually(lambda: on(messages, "availability"))
        login = dict(zip(("username", "password"), LOGIN, strict=True))
        topic = "pigstation/den_1/availability"
        publish.single(topic, "offline", retain=True, hostname="127.0.0.1", port=port, auth=login)
        eventually(lambda: on(messages, "availability")[-2:] == [b"offline", b"online"])


def test_a_wrong_password_is_named_and_not_shown(rig, port, broker):
    with broker():
        connect(rig, port, "topsecret")
        tested, doctor = (rig.client().post(f"/api/{path}") for path in ("events/test", "doctor"))
    assert "Check the user name and password" in tested.json["mqtt"]["message"]
    assert "MQTT: 127.0.0.1 refused" in doctor.json["report"]
    assert "topsecret" not in tested.text + doctor.text + rig.client().get("/api/settings").text


def test_a_broker_that_comes_back_gets_the_state_but_no_old_events(rig, port, broker, monkeypatch):
    monkeypatch.setattr(outbox, "STALE_SECONDS", 0.05)
    connect(rig, port)
    box = rig.start().station.events.outboxes["mqtt"]
    eventually(lambda: box.dropped == 2)
    monkeypatch.undo()
    with broker(), subscriber(port, *LOGIN) as messages:
        assert json.loads(eventually(lambda: on(messages, "state"))[0])["player"] == "Ann"
        rig.by_hand(FIVE)
        assert json.loads(eventually(lambda: on(messages, "event"))[0])["event"] == "throw"


def test_the_broker_keeps_no_name_once_its_address_is_removed(rig, port, broker):
    with broker():
        connect(rig.start(), port)
        with subscriber(port, *LOGIN) as live:
            eventually(lambda: b"Ann" in b"".join(on(live, "state")))
            rig.client().post("/api/settings", json={"events": {"mqtt": ""}})
            eventually(lambda: on(live, "availability")[-1] == b"offline")
        with subscriber(port, *LOGIN) as late:
            eventually(lambda: len(late) == 5)
    assert on(late, "state") == []
    assert on(late, "availability") == [b"offline"]


def send_test(rig):
    return rig.client().post("/api/events/test").json["mqtt"]


def test_a_test_passes_only_if_the_broker_passes_it_on(rig, port, tmp_path_factory, monkeypatch):
    (rules := (folder := tmp_path_factory.mktemp("mosquitto")) / "rules").write_text(
        "user ann\ntopic read #\n"
    )
    with mosquitto(folder, port, *LOGIN):
        connect(rig, port)
        assert send_test(rig)["ok"]
    monkeypatch.setattr("pigstation.station.events.mqtt._ECHO_SECONDS", 0.2)
    with mosquitto(folder, port := free_port(), *LOGIN, f"acl_file {rules}\n"):
        connect(rig, port)
        assert "access list" in send_test(rig)["message"]


# paho leaves the socket of a failed handshake for the garbage collector to close.
@pytest.mark.filterwarnings("ignore:unclosed <ssl.SSLSocket:ResourceWarning")
def test_a_self_signed_broker_is_named_as_that(rig, port, tmp_path_factory):
    pem = kept_certificate(folder := tmp_path_factory.mktemp("mosquitto"))
    with mosquitto(folder, port, *LOGIN, f"certfile {pem}\nkeyfile {pem}\n"):
        rig.client().post("/api/settings", json={"events": {"mqtt": f"mqtts://127.0.0.1:{port}"}})
        assert "certificate is not trusted" in send_test(rig)["message"]
        rig.close()


def test_the_doctor_forgets_a_failure_once_the_broker_is_back(rig, port, broker):
    connect(rig, port)
    assert "cannot be reached" in send_test(rig)["message"]
    with broker():
        eventually(
            lambda: "MQTT: It can be reached" in rig.client().post("/api/doctor").json["report"]
        )
