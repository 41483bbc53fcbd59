"""Starting on a laptop: the browser, the launcher, and what Windows may lack."""

import configparser
import os
import shlex
import subprocess
import sys

import pytest

from tests.support.process import LOCAL
from tests.support.receivers import eventually

PIGSTATION = [sys.executable, "-m", "pigstation"]


def run(*arguments, **environment):
    options = {"env": os.environ | environment, "capture_output": True, "text": True}
    return subprocess.run([*PIGSTATION, *arguments], **options, check=False)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads a Linux launcher")
def test_the_launcher_starts_the_station_and_each_double_click_opens_its_page(tmp_path, program):
    opened, data = program("browser"), tmp_path / "Ann's pigs"
    desktop = {"HOME": str(tmp_path), "DISPLAY": ":none", "BROWSER": "browser"}
    assert "Double-click" in run("launcher", "--data-dir", data, **desktop).stdout
    (entry := configparser.RawConfigParser()).read(tmp_path / "Desktop/Pigstation.desktop")
    command = [*shlex.split(entry["Desktop Entry"]["Exec"]), *LOCAL[1:], "--camera", "none"]
    options = {"env": os.environ | desktop, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **options) as station:
        try:
            address = station.stdout.readline().split()[-1]
            eventually(opened.exists)
            subprocess.run(command, **options, check=True)
        finally:
            station.kill()
    assert opened.read_text().split() == [address] * 2
    assert (data / "pigstation.sqlite3").exists()


def test_a_folder_whose_name_would_be_run_gets_no_launcher(tmp_path):
    result = run("launcher", "--data-dir", tmp_path / "$(date)", HOME=str(tmp_path))
    assert "because of the '$'" in result.stderr
    assert not list(tmp_path.rglob("Pigstation*"))


@pytest.mark.slow
@pytest.mark.parametrize("library", ["cv2", "onnxruntime"])
def test_a_missing_windows_runtime_is_named_in_one_line(tmp_path, library):
    fault = f"raise ImportError('DLL load failed while importing {library}')"
    (tmp_path / f"{library}.py").write_text(fault)
    result = run(*LOCAL, "--camera", "none", "--data-dir", tmp_path, PYTHONPATH=str(tmp_path))
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith("Pigstation needs the Microsoft Visual C++")
    assert "Traceback" not in result.stderr
