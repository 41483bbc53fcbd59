from types import SimpleNamespace

import cv2
import pytest

from pigstation.station.cameras.virtual.table import VirtualTable
from pigstation.station.doctor import machine
from pigstation.station.gpio.outputs import TRIAL_SECONDS
from pigstation.station.settings import WebSettings
from tests.support.staging import pair, still
from tests.support.throws import FIVE

NAMES = ["Camera", "Focus", "Light", "GPIO", "Model", "Speed", "Disk", "Power", "Network"]


def findings(rig, **walked):
    answer = rig.client().post("/api/doctor", json={"walked": walked}).json
    return {each["name"]: each for each in answer["findings"]}


@pytest.mark.parametrize(
    ("spoil", "statuses", "words"),
    [
        (lambda picture: picture, ["ok", "ok", "ok"], ""),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 3.6), ["ok", "warning", "ok"], "Wipe"),
        (lambda picture: picture * 0, ["warning", "missing", "warning"], "Switch on a light"),
    ],
)
def test_it_judges_the_picture(rig, spoil, statuses, words):
    rig.show(spoil(still(pair(FIVE))[0]))
    found = findings(rig)
    assert list(found) == NAMES
    assert [found[name]["status"] for name in NAMES[:3]] == statuses
    assert words in " ".join(found[name]["advice"] for name in NAMES[:3])


def test_it_names_a_silent_camera_a_stuck_button_and_a_dark_light(rig):
    rig.push("hold", True)
    rig.wait(3)
    found = findings(rig, red=False, roll=True)
    assert found["Camera"]["status"] == "fault"
    assert found["GPIO"]["found"] == "Held down: HOLD button."
    assert "GPIO22" in found["Red light"]["advice"]
    assert found["ROLL button"]["status"] == "ok"


def test_an_old_picture_is_not_judged_and_scoring_by_hand_needs_no_camera(rig):
    rig.show(still(pair(FIVE))[0])
    rig.wait(3)
    assert all("Not checked" in findings(rig)[name]["found"] for name in ("Focus", "Light"))
    rig.send("camera", camera="none")
    found = findings(rig)
    assert [found[name]["advice"] for name in NAMES[:3]] == [""] * 3


def test_a_trial_lights_one_part_keeps_presses_from_the_game_and_lapses(rig):
    rig.start(["Annabel", "Bo"]).by_hand(FIVE)
    client = rig.client()
    client.post("/api/doctor/panel", json={"part": "yellow"})
    rig.press("hold")
    assert [rig.is_on(each) for each in ("green", "yellow", "buzzer")] == [False, True, False]
    assert client.post("/api/doctor/panel", json={"part": "hold"}).json["presses"]["hold"] == 1
    assert rig.standing[1] == 0
    rig.wait(TRIAL_SECONDS + 0.1)
    rig.press("hold")
    assert rig.standing[1] == 1
    assert client.post("/api/doctor/panel", json={"part": "blue"}).status_code == 409
    assert rig.client("192.0.2.1").post("/api/doctor").status_code == 401
    assert "Annabel" not in client.post("/api/doctor").json["report"]


@pytest.mark.parametrize(
    ("said", "status"),
    [("0x0", "ok"), ("0x50005", "fault"), ("0x50000", "warning"), ("0x80000", "warning")],
)
def test_under_voltage_as_the_firmware_reports_it(program, said, status):
    program("vcgencmd", f"echo throttled={said}")
    assert machine.voltage().status == status


def test_under_voltage_as_the_kernel_reports_it(program, monkeypatch, tmp_path):
    program("vcgencmd", "exit 255")
    monkeypatch.setattr(machine, "SENSORS", tmp_path)
    assert machine.voltage().status == "missing"
    (sensor := tmp_path / "hwmon1").mkdir()
    (sensor / "name").write_text("rpi_volt\n")
    (sensor / "in0_lcrit_alarm").write_text("1\n")
    assert machine.voltage().status == "fault"


@pytest.mark.parametrize(("free", "status"), [(10**9, "ok"), (10**8, "warning"), (10**6, "fault")])
def test_the_disk(tmp_path, monkeypatch, free, status):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=free))
    assert machine.disk(tmp_path / "not yet made").status == status


@pytest.mark.parametrize(
    ("host", "own", "status"),
    [("0.0.0.0", ["192.0.2.1"], "ok"), ("0.0.0.0", [], "missing"), ("127.0.0.1", [], "warning")],
)
def test_the_network(monkeypatch, host, own, status):
    monkeypatch.setattr("pigstation.station.system.addresses._own_addresses", lambda: own)
    assert machine.network(WebSettings(host=host)).status == status


@pytest.mark.parametrize(("board", "words"), [(None, "Use a phone"), ("Raspberry Pi 4", "ribbon")])
def test_with_no_camera_the_advice_suits_the_machine(rig, monkeypatch, board, words):
    monkeypatch.setattr("pigstation.station.doctor.parts.board_name", lambda: board)
    rig.restart(VirtualTable())
    assert words in findings(rig)["Camera"]["advice"]
