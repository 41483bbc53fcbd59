"""The few things that the station asks of NetworkManager, over D-Bus.

Names and passwords travel as typed values, so nothing in them is ever parsed or quoted.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from pigstation.languages.text import gettext, joined
from pigstation.station.errors import Refusal

_NM, _ROOT = "org.freedesktop.NetworkManager", "/org/freedesktop/NetworkManager"
_ANSWER_SECONDS = 20
_WIFI_DEVICE = 2
_PREPARING, _ACTIVATED, _FAILED = 40, 100, 120
_PRIVACY = 0x1
_PSK, _SAE, _OWE, _OWE_TRANSITION = 0x100, 0x400, 0x800, 0x1000
"""Bits of an access point's WPA flags."""


class Security(StrEnum):
    """OWE encrypts with no password. The last is WEP, or a company's network with user names."""

    OPEN = "open"
    OWE = "owe"
    WPA = "wpa-psk"
    WPA3 = "sae"
    UNSUPPORTED = "unsupported"

    @property
    def has_password(self) -> bool:
        return self in (Security.WPA, Security.WPA3)


class Failure(Enum):
    """Why a network could not be joined."""

    PASSWORD = gettext("The password was not accepted.")
    NOT_FOUND = gettext("No network with that name is in reach.")
    NO_ADDRESS = gettext("Its router gave the station no address.")
    NO_ANSWER = gettext("It did not answer in time.")


_REASONS = {
    **dict.fromkeys((7, 8), Failure.PASSWORD),
    **dict.fromkeys((5, 15, 16, 17), Failure.NO_ADDRESS),
    53: Failure.NOT_FOUND,
}
"""By NetworkManager's `NMDeviceStateReason`."""


@dataclass(frozen=True)
class InReach:
    """One access point. A network's name is any bytes, and is usually UTF-8."""

    ssid: bytes
    strength: int
    security: Security


@dataclass(frozen=True)
class Profile:
    """A network that NetworkManager has saved."""

    path: str
    ssid: bytes
    is_hotspot: bool


def _security(point: dict[str, Any]) -> Security:
    flags = point["WpaFlags"] | point["RsnFlags"]
    if flags & (_PSK | _SAE):
        return Security.WPA if flags & _PSK else Security.WPA3
    if flags & _OWE:
        return Security.OWE
    # In transition mode, an open network stands beside the OWE one, and any radio can join that.
    is_open = not (flags or point["Flags"] & _PRIVACY) or flags & _OWE_TRANSITION
    return Security.OPEN if is_open else Security.UNSUPPORTED


@contextmanager
def connect() -> Iterator["NetworkManager"]:
    """Anything that goes wrong within the block becomes a `Refusal`."""
    try:
        with open_dbus_connection("SYSTEM") as bus:
            yield NetworkManager(bus)
    except DBusErrorResponse as error:
        if error.name.endswith(("PermissionDenied", "AccessDenied")):
            message = gettext(
                "The station is not allowed to change the Wi-Fi. Run the installer again."
            )
        elif error.name.endswith(("ServiceUnknown", "NameHasNoOwner")):
            message = gettext("NetworkManager is not running.")
        else:
            message = gettext(
                "NetworkManager refused: {cause}", cause=" ".join(map(str, error.data))
            )
        raise Refusal("no_wifi", message) from error
    except OSError as error:
        raise Refusal("no_wifi", gettext("NetworkManager is not answering.")) from error


class NetworkManager:
    """Works the first Wi-Fi radio. For one thread."""

    def __init__(self, bus: Any) -> None:
        self._bus = bus
        (devices,) = self._call(_ROOT, _NM, "GetDevices")
        radios = [d for d in devices if self._read(d, ".Device")["DeviceType"] == _WIFI_DEVICE]
        if not radios:
            raise Refusal("no_wifi", gettext("This machine has no Wi-Fi."))
        if not self._read(_ROOT, "")["WirelessEnabled"]:
            advice = gettext("Set its country in Raspberry Pi Imager, or with: sudo raspi-config")
            raise Refusal("no_wifi", joined(gettext("The Wi-Fi is switched off."), advice))
        self._radio = radios[0]

    def _call(self, path: str, interface: str, method: str, types: str = "", *values: Any) -> Any:
        message = new_method_call(DBusAddress(path, _NM, interface), method, types or None, values)
        return unwrap_msg(self._bus.send_and_get_reply(message, timeout=_ANSWER_SECONDS))

    def _read(self, path: str, interface: str) -> dict[str, Any]:
        (found,) = self._call(
            path, "org.freedesktop.DBus.Properties", "GetAll", "s", _NM + interface
        )
        return {name: value for name, (_, value) in found.items()}

    def scan(self) -> None:
        """Returns at once. NetworkManager refuses while it is busy, or is a hotspot."""
        with suppress(DBusErrorResponse):
            self._call(self._radio, f"{_NM}.Device.Wireless", "RequestScan", "a{sv}", {})

    def in_reach(self) -> list[InReach]:
        found = []
        for path in self._read(self._radio, ".Device.Wireless")["AccessPoints"]:
            with suppress(DBusErrorResponse):  # It has just gone out of reach.
                point = self._read(path, ".AccessPoint")
                found.append(InReach(bytes(point["Ssid"]), point["Strength"], _security(point)))
        return found

    def profiles(self) -> list[Profile]:
        found = []
        for path in self._call(f"{_ROOT}/Settings", f"{_NM}.Settings", "ListConnections")[0]:
            with suppress(DBusErrorResponse):  # It has just been deleted, or is another user's.
                (settings,) = self._call(path, f"{_NM}.Settings.Connection", "GetSettings")
                if wifi := settings.get("802-11-wireless"):
                    is_hotspot = wifi.get("mode") == ("s", "ap")
                    found.append(Profile(path, bytes(wifi["ssid"][1]), is_hotspot))
        return found

    def active(self) -> str | None:
        """The path of the profile by which the radio is connected."""
        device = self._read(self._radio, ".Device")
        with suppress(DBusErrorResponse):  # It has just been disconnected.
            if device["State"] == _ACTIVATED:
                return str(
                    self._read(device["ActiveConnection"], ".Connection.Active")["Connection"]
                )
        return None

    def add(self, ssid: bytes, security: Security, password: str, *, is_hidden: bool) -> str:
        """Returns the path of a profile that a reboot forgets, unless it is given to `keep`."""
        settings: dict[str, Any] = {
            "connection": {
                "type": ("s", "802-11-wireless"),
                "id": ("s", ssid.decode(errors="replace").replace("\0", " ")),
                "autoconnect": ("b", True),
            },
            "802-11-wireless": {"ssid": ("ay", ssid), "hidden": ("b", is_hidden)},
        }
        if security is not Security.OPEN:
            key = {"psk": ("s", password)} if security.has_password else {}
            settings["802-11-wireless-security"] = {"key-mgmt": ("s", security.value), **key}
        path, interface = f"{_ROOT}/Settings", f"{_NM}.Settings"
        return str(self._call(path, interface, "AddConnectionUnsaved", "a{sa{sv}}", settings)[0])

    def keep(self, profile: str) -> None:
        self._call(profile, f"{_NM}.Settings.Connection", "Save")

    def delete(self, profile: str) -> None:
        self._call(profile, f"{_NM}.Settings.Connection", "Delete")

    def activate(self, profile: str, seconds: float) -> Failure | None:
        """Waits for the outcome. A failure's reason is only in the signal, for a moment."""
        rule = MatchRule(interface=f"{_NM}.Device", member="StateChanged", path=self._radio)
        self._bus.send_and_get_reply(message_bus.AddMatch(rule), timeout=_ANSWER_SECONDS)
        with self._bus.filter(rule, bufsize=100) as signals, suppress(TimeoutError):
            self._call(_ROOT, _NM, "ActivateConnection", "ooo", profile, self._radio, "/")
            until, has_begun = time.monotonic() + seconds, False
            while (left := until - time.monotonic()) > 0:
                state, _, reason = self._bus.recv_until_filtered(signals, timeout=left).body
                has_begun |= state == _PREPARING
                if has_begun and state == _FAILED:
                    return _REASONS.get(reason, Failure.NO_ANSWER)
                if has_begun and state == _ACTIVATED:
                    break
        return None if self.active() == profile else Failure.NO_ANSWER
