"""Hands each change's events to the receivers that the settings name, once it is on disk."""

import threading
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from pigstation.languages.text import gettext, headed
from pigstation.station.errors import Refusal
from pigstation.station.events.home_assistant import TEST_EVENT
from pigstation.station.events.mqtt import Broker
from pigstation.station.events.outbox import NotDelivered, Outbox, Receiver
from pigstation.station.events.webhook import Webhook
from pigstation.station.settings import EventSettings
from pigstation.station.state.change import Change, Component
from pigstation.station.state.events import Event
from pigstation.station.state.game import HostedGame, Json

_KINDS: dict[str, Callable[[str], Receiver]] = {"webhook": Webhook, "mqtt": Broker}
"""By their keys in the settings."""
_GOODBYE_SECONDS = 2.0


def standing_of(game: HostedGame | None) -> Json:
    """How a game stands, for anyone to see."""
    if not game:
        keys = "game", "kind", "player", "leader"
        return dict.fromkeys(keys) | {"turn_points": 0, "totals": {}, "winners": []}
    still_in = [seat for seat in game.standing if not seat.out]
    best = max((seat.total for seat in still_in), default=0)
    leaders = [seat.name for seat in still_in if seat.total == best]
    return {
        "game": game.id,
        "kind": game.kind,
        "player": None if game.is_over or not game.to_play else game.names[game.to_play.seat],
        "leader": leaders[0] if len(leaders) == 1 else None,
        "turn_points": game.turn_points,
        "totals": {seat.name: seat.total for seat in game.standing},
        "winners": [game.names[seat] for seat in game.winners],
    }


class EventSender(Component):
    """The loop configures it and gives it events. Any thread may `send_test` or read `outboxes`."""

    def __init__(self, game: HostedGame | None, now: Callable[[], datetime]) -> None:
        self.outboxes: dict[str, Outbox] = {}
        self._settings, self._game, self._now = EventSettings(), game, now
        self._closing: list[threading.Thread] = []

    def configure(self, settings: EventSettings) -> None:
        outboxes = dict(self.outboxes)
        for key, address in settings:
            if address == getattr(self._settings, key):
                continue
            if old := outboxes.pop(key, None):
                self._closing.append(threading.Thread(target=old.close, daemon=True))
                self._closing[-1].start()
            if address:
                outboxes[key] = Outbox(_KINDS[key](address))
        self.outboxes, self._settings = outboxes, settings
        self._show()

    def close(self) -> None:
        self.configure(EventSettings())
        while self._closing:
            self._closing.pop().join(_GOODBYE_SECONDS)

    def react(self, change: Change) -> None:
        change.effects.append(lambda: self._send(change))

    def _send(self, change: Change) -> None:
        for event in change.events if self.outboxes else ():
            payload = self._payload(event)
            for outbox in self.outboxes.values():
                outbox.put(payload)
        if change.session.game is not self._game:
            self._game = change.session.game
            self._show()

    def _show(self) -> None:
        for outbox in self.outboxes.values():
            outbox.receiver.show(standing_of(self._game))

    def _stamped(self, name: str, game: HostedGame | None) -> Json:
        time = self._now().isoformat(timespec="milliseconds")
        return {"id": uuid.uuid4().hex, "event": name, "time": time, **standing_of(game)}

    def _payload(self, event: Event) -> Json:
        player = {"player": event.game.names[event.seat], "seat": event.seat}
        return self._stamped(event.name, event.game) | player | event.details

    def send_test(self) -> Json:
        """Tries each receiver once, and says how that went."""
        if not (outboxes := self.outboxes):
            raise Refusal("no_receiver", gettext("Save a webhook or MQTT address first."))

        def attempt(outbox: Outbox) -> Json:
            receiver = outbox.receiver
            try:
                outbox.send_now(self._stamped(TEST_EVENT, self._game))
            except NotDelivered as error:
                return {"ok": False, "message": headed(receiver.label, error)}
            return {"ok": True, "message": headed(receiver.label, receiver.after_a_test)}

        with ThreadPoolExecutor() as pool:
            return dict(zip(outboxes, pool.map(attempt, outboxes.values()), strict=True))
