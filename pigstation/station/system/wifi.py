"""Lists, joins and forgets Wi-Fi networks, and goes back to what worked if joining fails."""

import logging
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from pigstation.languages.text import gettext, joined
from pigstation.station.errors import BadUpload, Refusal
from pigstation.station.state.game import Json
from pigstation.station.system import network_manager
from pigstation.station.system.network_manager import InReach, NetworkManager, Profile, Security
from pigstation.station.system.threads import keep_running

_log = logging.getLogger(__name__)
JOIN_SECONDS = 45.0
"""Less than the minute without Wi-Fi after which the hotspot starts."""
ANSWER_SECONDS = 1.0
"""The page's own link is about to drop, so its answer is given this long to get away."""
_LOOK_EVERY_SECONDS = 15.0
_MAX_NAME_BYTES = 32


def _text(ssid: bytes) -> str:
    return ssid.decode(errors="replace")


class Wifi:
    """Any thread may use it. Each method may raise `Refusal`."""

    def __init__(
        self,
        connect: Callable[[], AbstractContextManager[NetworkManager]] = network_manager.connect,
    ) -> None:
        self._connect, self._busy = connect, threading.Lock()
        self._in_reach: dict[str, InReach] = {}
        self._attempt: Json | None = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        """A radio cannot scan while it is a hotspot, so this notes what is in reach beforehand."""

        def look() -> None:
            with suppress(Refusal):
                self.status()
            stop.wait(_LOOK_EVERY_SECONDS)

        keep_running("wifi", look, stop := threading.Event())
        try:
            yield
        finally:
            stop.set()

    def status(self, *, scan: bool = False) -> Json:
        attempt = self._attempt
        with self._connect() as manager:
            if scan:
                manager.scan()
            profiles, active = manager.profiles(), manager.active()
            points = sorted(manager.in_reach(), key=lambda point: point.strength)
        current = next((each for each in profiles if each.path == active), None)
        hotspots = [each.ssid for each in profiles if each.is_hotspot]
        seen = {_text(x.ssid): x for x in points if x.ssid.strip(b"\0") and x.ssid not in hotspots}
        is_hotspot = bool(current and current.is_hotspot)
        if seen and not is_hotspot:
            self._in_reach = seen
        saved = {_text(each.ssid) for each in profiles if not each.is_hotspot}
        connected = _text(current.ssid) if current and not is_hotspot else None
        networks: list[Json] = [
            {
                "name": name,
                "strength": (point := self._in_reach.get(name)) and point.strength,
                "security": point and point.security,
                "saved": name in saved,
            }
            for name in sorted(saved | self._in_reach.keys())
        ]
        networks.sort(key=lambda each: (each["name"] != connected, -(each["strength"] or 0)))
        return {
            "connected": connected,
            "hotspot": {"name": _text(hotspots[0]), "on": is_hotspot} if hotspots else None,
            "networks": networks,
            "attempt": attempt,
        }

    def join(self, name: str, password: str | None) -> threading.Thread:
        """Starts an attempt, whose outcome `status` gives. A saved network needs no password."""
        with self._connect() as manager:
            saved = _saved_as(name, manager)
        point = self._in_reach.get(name)
        wanted = point or InReach(name.encode(), 0, Security.WPA if password else Security.OPEN)
        if password is not None or not saved:
            _check(wanted, password or "")
        self._claim()
        self._attempt = {
            "name": name,
            "state": "joining",
            "message": gettext("Joining {name}…", name=name),
        }

        def attempt() -> None:
            state, message = "failed", gettext("{name} could not be joined.", name=name)
            try:
                time.sleep(ANSWER_SECONDS)
                with self._connect() as manager:
                    state, message = _try(manager, wanted, password, is_hidden=not point)
            except Refusal as refusal:
                message = joined(message, str(refusal))
            finally:
                _log.info("An attempt to join a Wi-Fi network has ended: %s.", state)
                self._attempt = {"name": name, "state": state, "message": message}
                self._busy.release()

        (thread := threading.Thread(target=attempt, name="wifi join", daemon=True)).start()
        return thread

    def _claim(self) -> None:
        if not self._busy.acquire(blocking=False):
            raise Refusal(
                "busy", gettext("The station is still trying to join a network. Wait a minute.")
            )

    def forget(self, name: str, *, is_confirmed: bool) -> None:
        self._claim()
        try:
            with self._connect() as manager:
                if not (saved := _saved_as(name, manager)):
                    raise Refusal(
                        "no_such_network", gettext("The station has not saved that network.")
                    )
                if not is_confirmed and manager.active() in [each.path for each in saved]:
                    raise BadUpload("confirm", _cut_off_warning(name, manager.profiles()))
                for each in saved:
                    manager.delete(each.path)
            self._attempt = None
        finally:
            self._busy.release()


def _saved_as(name: str, manager: NetworkManager) -> list[Profile]:
    return [each for each in manager.profiles() if _text(each.ssid) == name and not each.is_hotspot]


def _check(network: InReach, password: str) -> None:
    if not 1 <= len(network.ssid) <= _MAX_NAME_BYTES:
        raise BadUpload(
            "bad_network", gettext("A network's name has 1 to {most} bytes.", most=_MAX_NAME_BYTES)
        )
    if network.security is Security.UNSUPPORTED:
        message = gettext(
            "That network needs a user name, or uses WEP. The station cannot join either."
        )
        raise BadUpload("bad_network", message)
    is_key = re.fullmatch("[0-9a-fA-F]{64}", password)
    shortest = 8 if network.security is Security.WPA else 1
    is_valid = is_key or (shortest <= len(password.encode()) <= 63 and "\0" not in password)
    if network.security.has_password and not is_valid:
        raise BadUpload(
            "bad_password",
            gettext("That network's password has {shortest} to 63 characters.", shortest=shortest),
        )


def _try(
    manager: NetworkManager, wanted: InReach, password: str | None, *, is_hidden: bool
) -> tuple[str, str]:
    """A new password only replaces a saved one once it has worked."""
    name, active = _text(wanted.ssid), manager.active()
    before = next((each for each in manager.profiles() if each.path == active), None)
    saved = _saved_as(name, manager)
    is_new = password is not None or not saved
    if is_new:
        profile = manager.add(wanted.ssid, wanted.security, password or "", is_hidden=is_hidden)
    else:
        profile = saved[0].path
    if not (failure := manager.activate(profile, JOIN_SECONDS)):
        if is_new:
            manager.keep(profile)
            for each in saved:
                manager.delete(each.path)
        return "joined", gettext("The station has joined {name}.", name=name)
    if is_new:
        manager.delete(profile)
    message = joined(gettext("{name} could not be joined.", name=name), failure.value)
    if before and not manager.activate(before.path, JOIN_SECONDS):
        message = joined(
            message, gettext("The station is back on {name}.", name=_text(before.ssid))
        )
    return "failed", message


def _cut_off_warning(name: str, profiles: list[Profile]) -> str:
    outcome = gettext("It has no hotspot, so you may need a network cable to reach it.")
    if hotspot := next((each for each in profiles if each.is_hotspot), None):
        outcome = gettext(
            "Its hotspot, {name}, will start in a minute. You will need the password on "
            "the table card.",
            name=_text(hotspot.ssid),
        )
    return joined(
        gettext(
            "The station is using {name}, and will be cut off unless it knows another.", name=name
        ),
        outcome,
    )
