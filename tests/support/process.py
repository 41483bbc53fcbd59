"""`pigstation run` as a process of its own, on a port of its own."""

import json
import subprocess
import sys
import urllib.request
from contextlib import contextmanager

LOCAL = ["--no-browser", "--host", "127.0.0.1", "--port", "0"]
_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def station(data, camera, log=subprocess.DEVNULL):
    """Yields the process, and a function that opens one of its `/api/` routes."""
    command = [sys.executable, "-m", "pigstation", *LOCAL, "--data-dir", data, "--camera", camera]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8") as process:
        try:
            address = process.stdout.readline().split()[-1]

            def call(path, body=None):
                sent = json.dumps(body).encode() if isinstance(body, dict) else body
                return _opener.open(f"{address}api/{path}", sent, 600)

            yield process, call
        finally:
            process.kill()


def states(events):
    return (json.loads(line[5:]) for line in events if line.startswith(b"data:"))
