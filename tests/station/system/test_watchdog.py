import os
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest

from pigstation.station.system.watchdog import Watchdog

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture
def systemd():
    """A socket of our own. Its path is short, as a socket's must be."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as ear,
    ):
        ear.bind(f"{folder}/notify")
        yield ear


def heard(ear):
    ear.setblocking(False)
    messages = []
    with suppress(BlockingIOError):
        while True:
            messages.append(ear.recv(100).decode())
    return messages


def watchdog(address, period="20000000", clock=lambda: 0):
    return closing(Watchdog({"NOTIFY_SOCKET": address, "WATCHDOG_USEC": period}, clock))


def test_it_pings_four_times_a_period_however_often_it_is_called(systemd):
    time, pinged = SimpleNamespace(now=0), []
    with watchdog(systemd.getsockname(), clock=lambda: time.now) as dog:
        for time.now in range(100, 120):
            dog.alive()
            pinged += [(time.now, message) for message in heard(systemd)]
    assert pinged == [(second, "WATCHDOG=1") for second in (100, 105, 110, 115)]


@pytest.mark.parametrize("period", ["", "0", "soon"])
def test_with_no_period_it_only_says_ready_and_stopping(systemd, period):
    with watchdog(systemd.getsockname(), period) as dog:
        dog.ready()
        dog.alive()
        dog.stopping()
    dog.ready()
    assert heard(systemd) == ["READY=1", "STOPPING=1"]


def test_a_restart_from_the_page_is_given_as_long_as_a_start(systemd):
    with watchdog(systemd.getsockname()) as dog:
        dog.restarting()
        dog.ready()
    assert heard(systemd) == ["WATCHDOG_USEC=120000000", "WATCHDOG_USEC=20000000"]


def test_it_reaches_an_abstract_socket():
    name = uuid.uuid4().hex
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as ear, watchdog(f"@{name}") as dog:
        ear.bind(f"\0{name}")
        dog.ready()
        assert heard(ear) == ["READY=1"]


def test_outside_systemd_it_opens_no_socket(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    with closing(Watchdog({"WATCHDOG_USEC": "1"}, lambda: 0)) as dog:
        dog.ready()
        dog.alive()
        dog.stopping()


def test_a_socket_that_has_gone_does_not_stop_the_station(systemd, caplog):
    with watchdog(systemd.getsockname()) as dog:
        systemd.close()
        dog.ready()
    assert "READY=1" in caplog.text


@pytest.mark.slow
def test_the_station_says_ready_then_keeps_pinging_then_says_stopping(systemd, tmp_path):
    command = [
        sys.executable,
        "-m",
        "pigstation",
        "--no-browser",
        "--camera",
        "none",
        "--data-dir",
        tmp_path,
    ]
    command += ["--host", "127.0.0.1", "--port", "0"]
    environ = os.environ | {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "1000000"}
    systemd.settimeout(60)
    with subprocess.Popen(command, env=environ, stdout=subprocess.DEVNULL) as station:
        try:
            assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", *[b"WATCHDOG=1"] * 2]
            station.terminate()
            while (last := systemd.recv(100)) == b"WATCHDOG=1":
                pass
            assert last == b"STOPPING=1"
            assert station.wait(60) == 0
        finally:
            station.kill()
