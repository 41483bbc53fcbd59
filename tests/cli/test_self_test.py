import sqlite3
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner
from flask import Flask

from pigstation.cli import main
from pigstation.station.storage.database import DATABASE
from pigstation.vision.recognition.detector import Detector


def self_test(folder):
    result = CliRunner().invoke(main, ["self-test", "--data-dir", str(folder)])
    failures = [line for line in result.stdout.splitlines() if not line.startswith("ok")]
    assert result.exit_code == bool(failures), result.output
    return failures


def test_it_passes_with_no_data_and_makes_none(tmp_path):
    assert self_test(tmp_path / "absent") == []
    assert list(tmp_path.iterdir()) == []


def test_it_passes_beside_a_running_station_which_plays_on(rig, tmp_path):
    before = rig.start().state
    assert (tmp_path / DATABASE).exists()
    assert self_test(tmp_path) == []
    assert rig.send("roll")["revision"] > before["revision"]


def test_only_a_copy_of_the_database_is_converted(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as old:
        old.execute("CREATE TABLE from_before_the_first_format (x)")
    before = (tmp_path / DATABASE).read_bytes()
    assert self_test(tmp_path) == []
    assert (tmp_path / DATABASE).read_bytes() == before


def test_it_sees_what_is_still_in_the_write_ahead_log(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA user_version = 999")
        (failure,) = self_test(tmp_path)
    assert f"{tmp_path / DATABASE} was written by a newer" in failure


@pytest.mark.parametrize(
    ("file", "content", "words"),
    [("settings.toml", "[pins]\nrol = 5", "Did you mean roll?"), (DATABASE, "x" * 200, DATABASE)],
)
def test_a_bad_file_fails_it_and_is_left_alone(tmp_path, file, content, words):
    (tmp_path / file).write_text(content)
    (failure,) = self_test(tmp_path)
    assert words in failure
    assert (tmp_path / file).read_text() == content


def test_a_picamera2_that_does_not_load_fails_it(tmp_path, monkeypatch):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    (failure,) = self_test(tmp_path)
    assert "picamera2 is installed, but does not load: numpy.dtype" in failure


def test_blind_models_fail_it(tmp_path, monkeypatch):
    monkeypatch.setattr(Detector, "search", lambda *_, **__: [])
    (failure,) = self_test(tmp_path)
    assert "0 pigs" in failure


def test_a_page_without_its_files_fails_it(tmp_path, monkeypatch):
    monkeypatch.setattr(Flask, "send_static_file", lambda *_, **__: ("", 404))
    (failure,) = self_test(tmp_path)
    assert "answers 404" in failure
