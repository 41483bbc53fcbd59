import subprocess
from pathlib import Path

import pytest

from pigstation.station.errors import Refusal
from pigstation.station.settings import PowerSettings
from pigstation.station.state.signals import Signal
from pigstation.station.system import power
from tests.support.staging import still
from tests.support.throws import FIVE, PIG_OUT, SIXTY


@pytest.fixture
def reboot(rig, monkeypatch, tmp_path):
    monkeypatch.setattr(power, "BOOT_ID", boot := tmp_path / "boot")

    def reboot():
        boot.write_text(f"{rig.now}")
        rig.now += 1
        rig.restart()

    reboot()
    return reboot


@pytest.fixture
def allowed(rig):
    rig.settings = rig.settings.model_copy(update={"power": PowerSettings(shut_down=True)})
    rig.restart()
    return rig


def test_it_signals_ready_go_a_lasting_fault_and_ready_again(rig):
    rig.start().show(still([])[0], 1)
    rig.press("roll")
    assert rig.panel.signs == [Signal.DONE, Signal.DONE]
    assert rig.is_on("green")
    rig.wait(10)
    rig.show(still([])[0], 0.2)
    assert (rig.panel.heard, rig.panel.signs[2:]) == ([Signal.NOT_COUNTED], [Signal.DONE])


def test_a_damaged_file_gets_the_fault_signal_once(rig):
    (rig.folder / "setup.json").write_text("oink")
    rig.restart()
    rig.show(still([])[0], 3)
    assert (rig.panel.signs, rig.panel.heard) == ([Signal.DONE], [Signal.NOT_COUNTED])


def test_a_muted_buzzer_stays_so_and_the_lights_still_work(rig):
    rig.start().send("options", require_roll=False)
    rig.send("options", muted=True)
    rig.restart()
    rig.land(PIG_OUT)
    assert not rig.is_on("buzzer")
    assert rig.is_on("red")
    rig.send("options", muted=False)
    assert rig.is_on("buzzer")


def test_after_a_cold_start_nothing_scores_until_roll_resumes(rig, reboot):
    rig.start().by_hand(FIVE)
    rig.restart()
    assert not rig.state["station"]["waiting"]
    reboot()
    rig.land(SIXTY)
    rig.press("hold")
    rig.press("undo")
    rig.restart()
    assert rig.state["station"]["waiting"]
    assert rig.standing == ([0, 0], 0, 5)
    rig.press("roll")
    rig.restart()
    rig.land(FIVE)
    assert rig.standing[2] == 10


def test_a_long_hold_starts_anew_instead_and_undo_goes_back(rig, reboot):
    rig.start().by_hand(FIVE)
    reboot()
    rig.press("hold", long=True)
    assert not rig.state["station"]["paused"]
    assert rig.standing == ([0, 0], 1, 0)
    rig.press("undo")
    assert rig.standing == ([0, 0], 0, 5)


def test_a_won_game_does_not_wait(rig, reboot):
    rig.start(target=5).by_hand(FIVE)
    reboot()
    assert not rig.state["station"]["waiting"]


def test_both_buttons_for_five_seconds_switch_off(allowed, program):
    log = program("systemctl")
    allowed.start().press_both(4.5)
    assert not log.exists()
    allowed.press_both(12)
    assert log.read_text() == "poweroff\n"
    assert allowed.panel.signs[-1] == Signal.DONE
    assert allowed.state["station"]["shutting_down"]


@pytest.mark.parametrize(("muted", "pins"), [(False, ["17", "12"]), (True, ["17"])])
def test_the_farewell_flashes_the_pins_that_the_station_named(allowed, program, muted, pins):
    program("systemctl"), program("sleep"), program("grep", 'exec /bin/grep "$@"')
    log, script = program("pinctrl"), Path(__file__).parents[3] / "deploy" / "farewell.sh"
    allowed.send("options", muted=muted)
    allowed.send("shut_down")
    for how in ("reboot", "poweroff"):
        subprocess.run([script, how, allowed.folder / power.FAREWELL_FILE], check=True)
    flashes = [f"set {pin} op {level}" for level in ("dh", "dl") * 3 for pin in pins]
    assert log.read_text().splitlines() == flashes


def test_a_refusal_to_switch_off_is_told(allowed, program):
    program("systemctl", "echo Access denied >&2; exit 1")
    with pytest.raises(Refusal, match="Access denied"):
        allowed.send("shut_down")
    assert not allowed.state["station"]["shutting_down"]


def test_by_default_it_never_switches_a_machine_off(rig, program):
    log = program("systemctl")
    rig.press_both(6)
    assert not log.exists()
    assert rig.notice == "cannot_shut_down"
