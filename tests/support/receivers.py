"""A web server and a real mosquitto, on loopback, for the station to send its events to."""

import json
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.support.programs import needed


def eventually(condition):
    """Returns the condition's first true value."""
    until = time.monotonic() + 30
    while not (value := condition()):
        assert time.monotonic() < until, "It never happened."
        time.sleep(0.01)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        event = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status = self.server.answer(event)
        self.server.requests.append((self.path, self.headers, event, status))
        with suppress(OSError):
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    def log_message(self, *_):
        pass


class Hook(ThreadingHTTPServer):
    """`answer` is given each event, and returns the status to answer with."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests, self.answer = [], lambda event: 204
        self.address = f"http://127.0.0.1:{self.server_port}/hook"

    @property
    def events(self):
        return [event for _, _, event, status in self.requests if status < 300]

    def first(self, count):
        return eventually(lambda: len(self.events) >= count and self.events[:count])


@contextmanager
def webhook():
    with Hook() as hook:
        threading.Thread(target=hook.serve_forever, args=(0.01,), daemon=True).start()
        yield hook
        hook.shutdown()


def _is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def mosquitto(folder, port, user, password, more_settings=""):
    passwords, settings = folder / "passwords", folder / "mosquitto.conf"
    subprocess.run([needed("mosquitto_passwd"), "-b", "-c", passwords, user, password], check=True)
    # As root, it would otherwise become a user who cannot read these files.
    settings.write_text(
        f"user root\nlistener {port} 127.0.0.1\npassword_file {passwords}\n{more_settings}"
    )
    with subprocess.Popen(
        [needed("mosquitto"), "-c", settings], stderr=subprocess.DEVNULL
    ) as broker:
        try:
            eventually(lambda: _is_listening(port))
            yield
        finally:
            broker.kill()


@contextmanager
def subscriber(port, user, password):
    """Yields a list that fills with every message."""
    messages, subscribed = [], threading.Event()
    client = Client(CallbackAPIVersion.VERSION2)
    client.username_pw_set(user, password)
    client.on_connect = lambda *_: client.subscribe("#")
    client.on_subscribe = lambda *_: subscribed.set()
    client.on_message = lambda *arguments: messages.append(arguments[2])
    client.connect("127.0.0.1", port)
    client.loop_start()
    try:
        assert subscribed.wait(30)
        yield messages
    finally:
        client.disconnect()
        client.loop_stop()
