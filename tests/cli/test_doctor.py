import json
import sys

from click.testing import CliRunner

from pigstation.cli import main
from tests.support.process import station


def doctor(folder, *options, answers=None):
    command = ["doctor", "--data-dir", folder, *options]
    return CliRunner().invoke(main, command, answers, catch_exceptions=False)


def test_with_no_hardware_it_says_what_is_missing(tmp_path):
    (tmp_path / "settings.toml").write_text('[camera]\nsource = "none"')
    assert doctor(tmp_path).exit_code == 0
    report = (tmp_path / "doctor.txt").read_text()
    assert all(f"missing  {name}:" in report for name in ("Camera", "Focus", "Light", "GPIO"))
    assert "ok       Model:" in report
    assert sorted(path.name for path in tmp_path.iterdir()) == ["doctor.txt", "settings.toml"]


def test_it_names_a_mistake_in_the_settings(tmp_path):
    (tmp_path / "settings.toml").write_text("[web]\nprot = 1")
    assert "Did you mean port?" in json.loads(doctor(tmp_path, "--json").stdout)["report"]


def test_it_walks_through_the_lights_of_a_running_station(tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(sys.modules["pigstation.cli.doctor"], "_PRESS_SECONDS", 0.1)
    with station(tmp_path, "none") as (_, call):
        call("commands", {"type": "dismiss"}).close()
        result = doctor(tmp_path, "--walk", answers="y\nn\ny\ny\n")
    report = (tmp_path / "doctor.txt").read_text().splitlines()
    faults = [line[9:].split(":")[0] for line in report if line.startswith("fault")]
    assert result.exit_code == 1
    assert faults == ["ROLL button", "HOLD button", "Undo button", "Yellow light"]
