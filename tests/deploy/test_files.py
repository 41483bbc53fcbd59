"""Facts that are written both in deploy/ and elsewhere must agree."""

import tomllib

from deploy import wiring
from pigstation.station.settings import Pins, load_settings
from pigstation.web.table_card import HOTSPOT_FILE, HOTSPOT_HOST
from tests.deploy.conftest import DEPLOY


def test_the_first_settings_make_an_appliance():
    settings = load_settings(DEPLOY / "settings.toml")
    assert not settings.camera.virtual_table
    assert settings.web.port == 80
    assert settings.power.shut_down
    assert settings.pins == Pins(undo=16)


def test_a_pi_gets_the_versions_that_are_tested():
    lock = tomllib.loads((DEPLOY.parent / "uv.lock").read_text("utf-8"))
    lines = (DEPLOY / "constraints.txt").read_text().splitlines()
    pinned = {line for line in lines if not line.startswith("#")}
    assert pinned <= {f"{each['name']}=={each['version']}" for each in lock["package"]}


def test_the_card_and_the_hotspot_agree():
    assert f"ipv4.addresses {HOTSPOT_HOST}/" in (DEPLOY / "lib/wifi.sh").read_text()
    assert f'"$DATA/{HOTSPOT_FILE}"' in (DEPLOY / "lib/wifi.sh").read_text()


def test_the_wiring_in_the_guide_is_current():
    for path, text in wiring.documents().items():
        assert path.read_text("utf-8") == text, "Run: python deploy/wiring.py"
        assert "GPIO16" in text


def test_no_pin_has_two_leads_and_none_is_5_volts():
    pins = [wire.pin for wire in wiring.wires(Pins())]
    assert len(set(pins) - {2, 4}) == len(pins) == 11
