"""`pigstation run`, as a process of its own."""

import json
import subprocess
import sys
import urllib.request
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from pigstation.cli import main
from pigstation.web.server import listen

opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
LOCAL = ["--host", "127.0.0.1", "--port", "0"]


@contextmanager
def station(data, camera):
    command = [sys.executable, "-m", "pigstation", *LOCAL, "--data-dir", data, "--camera", camera]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            address = process.stdout.readline().split()[-1]

            def call(path, body=None):
                return opener.open(f"{address}api/{path}", body and json.dumps(body).encode(), 30)

            yield process, call
        finally:
            process.kill()


def test_a_killed_station_resumes_and_a_stopped_one_exits_cleanly(tmp_path):
    with station(tmp_path, "none") as (_, call):
        call("games", {"players": ["Ann", "Bo"]}).close()
        with call("commands", {"type": "throw", "pigs": ["snouter", "trotter"]}) as answer:
            shown = json.load(answer)
    with station(tmp_path, "none") as (process, call), call("events") as events:
        assert json.loads(events.readline()[5:]) == shown
        process.terminate()
        assert process.wait(20) == 0


def test_the_real_recording_puts_its_point_on_the_page(tmp_path, real_data):
    with station(tmp_path, real_data / "pigs/check/toss.mp4") as (_, call):
        call("games", {"players": ["Ann", "Bo"]}).close()
        with call("events") as events:
            states = (json.loads(line[5:]) for line in events if line.startswith(b"data:"))
            state = next(s for s in states if s["game"]["last_throw"] or s["station"]["question"])
    assert (state["game"]["turn_points"], state["station"]["question"]) == (1, None)


@pytest.mark.parametrize(
    ("file", "content", "words"),
    [
        ("settings.toml", "[pins]\nrol = 5", "Did you mean roll?"),
        ("pigstation.sqlite3", "x" * 200, "not a database"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(tmp_path, file, content, words):
    (tmp_path / file).write_text(content)
    result = CliRunner().invoke(main, [*LOCAL, "--camera", "none", "--data-dir", str(tmp_path)])
    assert (result.exit_code, file in result.stderr, words in result.stderr) == (1, True, True)
    assert (tmp_path / file).read_text() == content


def test_a_port_in_use_is_explained(tmp_path):
    with listen("127.0.0.1", 0) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(main, [*LOCAL[:3], port, "--data-dir", str(tmp_path)])
    assert (result.exit_code, "Try another --port" in result.stderr) == (1, True)
