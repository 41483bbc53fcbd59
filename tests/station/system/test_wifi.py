import pytest

from pigstation.station.errors import Refusal
from pigstation.station.system import network_manager, wifi
from tests.support.fake_network_manager import AWKWARD, AWKWARD_PASSWORD, FakeNetworkManager


@pytest.fixture
def radio(monkeypatch):
    monkeypatch.setattr(wifi, "ANSWER_SECONDS", 0)
    (radio := FakeNetworkManager()).wifi.status()
    return radio


def join(radio, name, password=None):
    radio.wifi.join(name, password).join()
    return radio.wifi.status()


@pytest.mark.parametrize(("name", "password"), [(AWKWARD, AWKWARD_PASSWORD), ("Caf\ufffd", None)])
def test_any_name_and_password_reach_the_radio_as_they_are(radio, name, password):
    status = join(radio, name, password)
    assert (status["connected"], status["attempt"]["state"]) == (name, "joined")
    assert radio.connected in radio.kept
    assert "oink" not in str(status)


@pytest.mark.parametrize(
    ("name", "why"), [(AWKWARD, "password"), ("Home", "password"), ("Far away", "in reach")]
)
def test_a_failure_goes_back_to_what_worked_and_says_why(radio, name, why):
    saved = dict(radio.saved)
    status = join(radio, name, "not the password")
    assert status["connected"] == "Home"
    assert why in status["attempt"]["message"]
    assert status["attempt"]["message"].endswith("The station is back on Home.")
    assert radio.saved == saved


def test_a_new_password_replaces_the_old_one_once_it_works(radio):
    radio.routers[b"Home"] = "a new password"
    join(radio, "Home", "a new password")
    assert [radio.passwords[path] for path in radio.kept] == ["a new password"]


def test_a_hotspot_lists_what_was_in_reach_before_and_comes_back_after_a_failure(radio):
    radio.connected = "hotspot"
    status = join(radio, AWKWARD, "not the password")
    assert status["hotspot"] == {"name": "Pigstation", "on": True}
    assert AWKWARD in [network["name"] for network in status["networks"]]
    assert join(radio, "Home")["connected"] == "Home"


@pytest.mark.parametrize(
    ("name", "password"), [("", None), ("é" * 17, None), (AWKWARD, None), (AWKWARD, "short")]
)
def test_what_cannot_work_is_refused_before_the_link_is_dropped(radio, name, password):
    with pytest.raises(Refusal, match=r"(32 bytes|63 characters)"):
        radio.wifi.join(name, password)
    assert radio.wifi.status()["attempt"] is None


def test_forgetting_the_network_in_use_asks_first_and_the_hotspot_cannot_be_forgotten(radio):
    with pytest.raises(Refusal, match="Its hotspot, Pigstation, will start"):
        radio.wifi.forget("Home", is_confirmed=False)
    with pytest.raises(Refusal, match="has not saved"):
        radio.wifi.forget("Pigstation", is_confirmed=True)
    radio.wifi.forget("Home", is_confirmed=True)
    assert list(radio.saved) == ["hotspot"]


def test_a_station_leaves_the_machines_wifi_alone_unless_it_is_told_otherwise(rig):
    assert "--wifi" in rig.client().post("/api/wifi/join", json={"name": "Home"}).json["message"]


@pytest.mark.parametrize(
    ("flags", "secured"),
    [
        (0x888, {"key-mgmt": ("s", "owe")}),
        (0x1000, None),
        (0x588, {"key-mgmt": ("s", "wpa-psk"), "psk": ("s", "oink oink")}),
        (0x488, {"key-mgmt": ("s", "sae"), "psk": ("s", "oink oink")}),
    ],
)
def test_a_network_is_saved_with_the_security_that_it_announces(flags, secured):
    manager, sent = object.__new__(network_manager.NetworkManager), []
    manager._call = lambda *arguments: sent.append(arguments[-1]) or ["path"]
    security = network_manager._security({"WpaFlags": 0, "RsnFlags": flags, "Flags": 0})
    manager.add(b"Cafe", security, "oink oink", is_hidden=False)
    assert sent[0].get("802-11-wireless-security") == secured
