"""`pigstation run`, as a process of its own."""

import json
import re
from contextlib import suppress
from http.client import HTTPException
from urllib.error import HTTPError

import pytest
from click.testing import CliRunner

from pigstation.cli import main
from pigstation.station.system.addresses import listen
from tests.support.process import LOCAL, station
from tests.support.receivers import eventually


@pytest.mark.slow
def test_a_killed_station_resumes_and_a_stopped_one_exits_cleanly(tmp_path):
    with station(tmp_path, "none") as (_, call):
        call("games", {"players": ["Ann", "Bo"]}).close()
        with call("commands", {"type": "throw", "pigs": ["snouter", "trotter"]}) as answer:
            shown = json.load(answer)
    with station(tmp_path, "none") as (process, call), call("events") as events:
        resumed = json.loads(events.readline()[5:])
        assert resumed["revision"] == shown["revision"]
        assert resumed["game"] == shown["game"]
        process.terminate()
        assert process.wait(20) == 0


def test_the_log_has_the_start_each_move_and_each_refusal_but_no_name_or_secret(tmp_path):
    with (tmp_path / "log").open("w") as log, station(tmp_path, "none", log) as (process, call):
        call("games", {"players": ["Wilhelmina", "Bo"]}).close()
        with pytest.raises(HTTPError) as refusal:
            call("commands", {"type": "join", "name": "Wilhelmina"})
        refusal.value.close()
        call("commands", {"type": "throw", "pigs": ["snouter", "trotter"]}).close()
        call("commands", {"type": "join", "name": "Wilhelmina II"}).close()
        with call("invitations", {"player": 0}) as answer:
            invitation = json.load(answer)
        process.terminate()
        process.wait(20)
    logged = (tmp_path / "log").read_text()
    for words in ("is starting", "Camera (none): off", "name_taken", "Move 1: throw"):
        assert words in logged
    for private in ("Wilhelmina", invitation["code"], invitation["link"].partition("=")[2]):
        assert private not in logged


@pytest.mark.slow
def test_the_real_recording_puts_its_point_on_the_page(tmp_path, real_data):
    with station(tmp_path, real_data / "pigs/check/toss.mp4") as (_, call):
        call("games", {"players": ["Ann", "Bo"]}).close()
        with call("events") as events:
            states = (json.loads(line[5:]) for line in events if line.startswith(b"data:"))
            state = next(s for s in states if s["game"]["last_throw"] or s["station"]["question"])
    assert state["game"]["turn_points"] == 1
    assert state["station"]["question"] is None


def test_a_mistake_in_the_named_settings_file_stops_it_and_changes_nothing(tmp_path):
    (path := tmp_path / "mine.toml").write_text("[pins]\nrol = 5")
    result = CliRunner().invoke(main, [*LOCAL, "--config", str(path), "--data-dir", str(tmp_path)])
    assert result.exit_code == 1
    assert "Did you mean roll?" in result.stderr
    assert list(tmp_path.iterdir()) == [path]


def test_pair_prints_a_code_only_while_a_station_runs(tmp_path):
    def pair():
        return CliRunner().invoke(main, ["pair", "--data-dir", str(tmp_path)])

    with station(tmp_path, "none") as (_, call):
        call("state").close()
        assert re.search(r"#pair=\w{32}.*type \d{3} \d{3}", pair().output, re.DOTALL)
    assert "No station is running" in pair().stderr


def test_a_port_in_use_is_explained(tmp_path):
    with listen("127.0.0.1", 0) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(main, [*LOCAL[:-1], port, "--data-dir", str(tmp_path)])
    assert result.exit_code == 1
    assert "Try another --port" in result.stderr


def test_a_host_can_restart_it_with_new_settings_and_download_the_log(tmp_path):
    def answer(path, body=None):
        with suppress(OSError, HTTPException), call(path, body) as reply:
            return reply.read()

    with station(tmp_path, "none") as (process, call):
        answer("games", {"players": ["Ann", "Bo"]})
        answer("settings", {"camera": {"virtual_table": False}})
        assert b"virtual_table" in answer("settings/pending")
        answer("restart", {})
        eventually(lambda: b'"restart":[]' in (answer("settings/pending") or b""))
        state = json.loads(answer("state"))
        assert state["game"]["players"][0]["name"] == "Ann"
        assert "virtual" not in [camera["name"] for camera in state["station"]["cameras"]]
        assert b"is on the table" in answer("log")
        card = CliRunner().invoke(main, ["card", "--terminal", "--data-dir", str(tmp_path)])
        assert json.loads((tmp_path / "running.json").read_text())["address"] in card.stdout
        process.terminate()
        assert process.wait(20) == 0
    assert "port" not in (tmp_path / "settings.toml").read_text()
