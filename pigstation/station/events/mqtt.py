"""Publishes the events, the game's state and the station's availability to an MQTT broker."""

import json
import re
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any
from urllib.parse import unquote, urlsplit

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from pigstation.languages.text import gettext
from pigstation.station.events.home_assistant import TEST_EVENT, Topics, discovery
from pigstation.station.events.outbox import NotDelivered, NotReached, Receiver, cannot_reach
from pigstation.station.state.game import Json

_KEEPALIVE_SECONDS = 15
_CONNECTING_SECONDS, _ECHO_SECONDS = 6.0, 3.0


class Broker(Receiver):
    """paho's own thread keeps the connection, and makes it again after a break.

    Everything is sent at most once, so that paho keeps nothing to replay after such a break.
    """

    label = "MQTT"
    after_a_test = gettext("The test was sent, and the broker passed it on.")

    def __init__(self, address: str) -> None:
        parts = urlsplit(address)
        name = unquote(parts.path).strip("/") or socket.gethostname().partition(".")[0]
        self._topics = Topics(re.sub(r"[^a-z0-9_-]", "_", name.lower()))
        self._host, is_secure = parts.hostname or "", parts.scheme == "mqtts"
        self._standing: Json | None = None
        self._is_closing = False
        self._fault: str | None = gettext("{host} has not answered yet.", host=self._host)
        self._lock, self._has_tried = threading.Lock(), threading.Event()
        self._testing = threading.Lock()
        self._client = client = Client(CallbackAPIVersion.VERSION2)
        if parts.username is not None:
            client.username_pw_set(unquote(parts.username), unquote(parts.password or "") or None)
        if is_secure:
            client.tls_set()
        client.will_set(self._topics.availability, "offline", retain=True)
        client.reconnect_delay_set(1, 4)
        client.on_connect, client.on_disconnect = self._connected, self._disconnected
        client.on_message = self._keep_online
        client.on_connect_fail = self._failed
        port = parts.port or (8883 if is_secure else 1883)
        client.connect_async(self._host, port, _KEEPALIVE_SECONDS)
        client.loop_start()

    def examine(self) -> str | None:
        """A fault only counts if the next attempt to connect has it too."""
        self._has_tried.clear()
        if self._fault:
            self._has_tried.wait(_CONNECTING_SECONDS)
        return self._fault

    def _failed(self, *_: Any) -> None:
        """paho calls this while it is handling the error."""
        self._note(cannot_reach(self._host, sys.exception()))

    def _note(self, fault: str | None) -> None:
        self._fault = fault
        self._has_tried.set()

    def _connected(self, client: Client, _: Any, __: Any, reason: ReasonCode, ___: Any) -> None:
        if reason.is_failure:
            self._note(
                gettext(
                    "{host} refused the connection ({reason}). Check the user name and password.",
                    host=self._host,
                    reason=reason,
                )
            )
            return
        with self._lock:
            for topic, entity in discovery(self._topics).items():
                client.publish(topic, json.dumps(entity), retain=True)
            client.publish(self._topics.availability, "online", retain=True)
            client.subscribe(self._topics.availability)
            self._note(None)
            self._publish_standing()

    def _keep_online(self, client: Client, _: Any, message: MQTTMessage) -> None:
        """An earlier connection of ours may only now have closed, or been found dead."""
        with self._lock:
            if message.payload == b"offline" and not self._is_closing:
                client.publish(self._topics.availability, "online", retain=True)
                self._publish_standing()

    def _disconnected(self, *_: Any) -> None:
        self._note(self._fault or gettext("The connection to {host} was lost.", host=self._host))

    def show(self, standing: Json) -> None:
        with self._lock:
            if standing != self._standing:
                self._standing = standing
                self._publish_standing()

    def _publish_standing(self) -> None:
        if self._standing and not self._fault:
            self._client.publish(self._topics.state, json.dumps(self._standing), retain=True)

    def deliver(self, event: Json) -> None:
        if fault := self.examine():
            raise NotReached(fault)
        payload = json.dumps(event | {"event_type": event["event"]})  # Home Assistant's name.
        with self._expecting(payload) if event["event"] == TEST_EVENT else nullcontext():
            if self._client.publish(self._topics.event, payload).rc:
                raise NotReached(gettext("The connection to {host} was lost.", host=self._host))

    @contextmanager
    def _expecting(self, payload: str) -> Iterator[None]:
        """A broker says nothing when it drops what a user may not publish, so we listen for it."""
        topic, heard = self._topics.event, threading.Event()

        def listen(_: Client, __: Any, message: MQTTMessage) -> None:
            if message.payload == payload.encode():
                heard.set()

        with self._testing:
            self._client.message_callback_add(topic, listen)
            self._client.subscribe(topic)
            try:
                yield
                heard.wait(_ECHO_SECONDS)
            finally:
                self._client.unsubscribe(topic)
                self._client.message_callback_remove(topic)
        if not heard.is_set():
            raise NotDelivered(
                gettext(
                    "{host} did not pass the test on. Check that its access list allows this user "
                    "to publish and subscribe to {topic}.",
                    host=self._host,
                    topic=topic,
                )
            )

    def close(self) -> None:
        """The state names players, and the station may never connect again to take it back."""
        with self._lock:
            self._is_closing = True
            self._client.publish(self._topics.state, None, retain=True)
            self._client.publish(self._topics.availability, "offline", retain=True)
        self._client.disconnect()
        self._client.loop_stop()
