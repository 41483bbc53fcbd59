"""Plays one toss on an installed Pigstation, to show that its models and pages came with it."""

import json
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def play(address):
    def call(path, body=None):
        return opener.open(address + path, body and json.dumps(body).encode(), timeout=30)

    assets = re.findall(r'"/(static/[^"]+)"', call("").read().decode())
    assert assets
    assert all(call(asset).read() for asset in assets)
    call("api/games", {"players": ["Ann", "Bo"]})
    call("api/commands", {"type": "roll"})
    for line in call("api/events"):
        if line.startswith(b"data:"):
            state = json.loads(line[5:])
            if seen := state["game"]["last_throw"] or state["station"]["question"]:
                assert call(seen["photo"][1:]).read().startswith(b"\xff\xd8")
                return
    sys.exit("The toss was never read.")


with tempfile.TemporaryDirectory() as data:
    command = [Path(sys.executable).with_name("pigstation"), "--camera", "virtual"]
    command += ["--no-browser", "--host", "127.0.0.1", "--port", "0", "--data-dir", data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as station:
        try:
            play(station.stdout.readline().split()[-1])
        finally:
            station.terminate()
        station.communicate(timeout=20)
    assert station.returncode == 0
print("The installed station read a toss and served its page.")
