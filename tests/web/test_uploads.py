"""Large files, through the real server."""

import json
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from pigstation.station.files import Scratch
from pigstation.web import access
from pigstation.web.uploads import MAX_PHOTO_BYTES
from tests.support.rig import Rig, sql
from tests.support.throws import TEN


def post(running, path, body, **headers):
    with closing(HTTPConnection("127.0.0.1", running.port, timeout=60)) as connection:
        connection.request("POST", path, body, headers)
        answer = connection.getresponse()
        return answer.status, json.load(answer)


def test_a_backup_larger_than_any_photo_is_restored(launch, tmp_path):
    with closing(Rig(tmp_path / "other")) as other:
        other.start().by_hand(TEN)
    sql(path := other.database, f"CREATE TABLE padding AS SELECT zeroblob({MAX_PHOTO_BYTES})")
    with path.open("rb") as file:
        status, answer = post(launch(), "/api/restore", file)
    assert status == 200
    assert answer["restored"] == 1
    assert list(tmp_path.glob("tmp/*")) == []


def test_only_a_host_may_send_one_so_large(launch, monkeypatch):
    monkeypatch.setattr(access, "device_for", lambda *_: None)
    status, _ = post(launch(), "/api/restore", None, **{"Content-Length": str(2 * MAX_PHOTO_BYTES)})
    assert status == 413


@pytest.mark.parametrize("size", [1000, 3_000_000])
def test_an_upload_with_nowhere_to_go_is_refused_with_the_reason(launch, monkeypatch, size):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Scratch, "folder", full)
    status, answer = post(launch(), "/api/restore", bytes(size))
    assert status == 507
    assert "the disk is full" in answer["message"]


def test_only_a_host_may_send_a_body_of_no_stated_size(launch, monkeypatch):
    monkeypatch.setattr(access, "device_for", lambda *_: None)
    assert post(launch(), "/api/pair", None, **{"Transfer-Encoding": "chunked"})[0] == 411


@pytest.mark.parametrize(
    "start",
    [b"", b"GET / HT", b"POST /api/pair HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"],
)
def test_slow_callers_hold_up_nobody_else(launch, start):
    running = launch()
    with ExitStack() as slow:
        for _ in range(60):
            slow.enter_context(socket.create_connection(("127.0.0.1", running.port))).sendall(start)
        with closing(HTTPConnection("127.0.0.1", running.port, timeout=15)) as connection:
            connection.request("GET", "/api/state")
            assert json.load(connection.getresponse())["game"] is None


def test_a_huge_header_is_refused_in_json(launch):
    status, answer = post(launch(), "/api/commands", b"{}", Padding="x" * 40_000)
    assert (status, answer["error"]) == (413, "too_large")
