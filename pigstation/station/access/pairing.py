"""Which devices are hosts or have seats, and the ways in which one is let in."""

import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from pigstation.languages.text import gettext
from pigstation.station.errors import Refusal, TooManyTries, WrongCode
from pigstation.station.files import read_kept, reporting, staged_write
from pigstation.station.state.callers import digest
from pigstation.station.state.warnings import Warn

INVITATION_SECONDS = 30 * 60
BUTTON_REQUEST_SECONDS = 60
MAX_DEVICES = 100
_MAX_INVITATIONS = 20
_WRONG_A_MINUTE_EACH, _WRONG_A_MINUTE_IN_ALL = 5, 15


@dataclass(frozen=True)
class Device:
    """A tablet or phone that has been paired."""

    id: str
    label: str
    player: str | None
    """Whose seat it is. None for a host."""


@dataclass(frozen=True)
class Invitation:
    """Lets one device pair, once."""

    code: str
    """Six digits to type."""
    secret: str
    """For the QR code. Too long to guess, so it works even while codes are being refused."""
    player: str | None
    until: float


@dataclass
class _ButtonRequest:
    token: str
    label: str
    began: float
    answered: bool = False


TERMINAL = Device("terminal", gettext("The terminal"), None)
_FILE = TypeAdapter(dict[str, Device])


class Pairing:
    """The paired devices, and the invitations that are open. Any thread may use it.

    It has a file of its own, so that no backup of the games can bring back a revoked device.
    """

    def __init__(self, path: Path, *, clock: Callable[[], float], warn: Warn) -> None:
        self._path, self._clock, self._lock = path, clock, threading.RLock()
        lost = gettext("Every device must be paired again.")
        self._devices = read_kept(path, _FILE.validate_json, warn, lost) or {}
        """By the digest of their tokens."""
        self._invitations: deque[Invitation] = deque(maxlen=_MAX_INVITATIONS)
        self._standing: dict[str | None, Invitation] = {}
        """By player. These stay on a screen, so no number of newer ones pushes them out."""
        self._wrong: deque[tuple[float, str]] = deque(maxlen=_WRONG_A_MINUTE_IN_ALL)
        self._button_request: _ButtonRequest | None = None
        self.unpairings = 0
        """How often a device has lost its pairing, since the station started."""
        self.terminal_token = secrets.token_urlsafe(24)
        """For commands typed on the station itself. It lasts until the station stops."""

    @property
    def devices(self) -> list[Device]:
        return list(self._devices.values())

    def device(self, token: str) -> Device | None:
        if (key := digest(token)) == digest(self.terminal_token):
            return TERMINAL
        return self._devices.get(key)

    def is_paired(self, device_id: str) -> bool:
        return any(device.id == device_id for device in self.devices)

    def _save(self, devices: dict[str, Device]) -> None:
        with self._saving(devices):
            pass

    @contextmanager
    def _saving(self, devices: dict[str, Device]) -> Iterator[None]:
        with reporting(), staged_write(self._path, _FILE.dump_json(devices, indent=2)):
            yield
        self.unpairings += bool(self._devices.keys() - devices.keys())
        self._devices = devices

    def _admit(self, token: str, label: str, player: str | None) -> None:
        devices = dict(self._devices)
        # A seat that becomes a host is the same device, and keeps any cards that it holds.
        earlier = devices.pop(digest(token), None)
        device = Device(earlier.id if earlier else secrets.token_hex(4), label, player)
        if len(devices) >= MAX_DEVICES:  # The oldest seat makes room, or else the oldest host.
            del devices[min(devices, key=lambda key: devices[key].player is None)]
        self._save({**devices, digest(token): device})

    def revoke(self, device_id: str) -> None:
        with self._lock:
            self._save({key: each for key, each in self._devices.items() if each.id != device_id})

    @contextmanager
    def revoking_seats(self, is_revoked: Callable[[str], bool]) -> Iterator[None]:
        """Unpairs the devices of the players whose names pass that test, unless the block fails."""

        def stays(seat: str | None) -> bool:
            return seat is None or not is_revoked(seat)

        with self._lock:
            left = {key: each for key, each in self._devices.items() if stays(each.player)}
            with nullcontext() if left == self._devices else self._saving(left):
                yield
            for invitation in [each for each in self._open_invitations if not stays(each.player)]:
                self._close(invitation)

    # By code

    @property
    def _open_invitations(self) -> list[Invitation]:
        made = *self._invitations, *self._standing.values()
        return [invitation for invitation in made if invitation.until > self._clock()]

    def _close(self, invitation: Invitation) -> None:
        if invitation in self._invitations:
            self._invitations.remove(invitation)
        else:
            del self._standing[invitation.player]

    def invite(self, player: str | None = None, *, reuse: bool = False) -> Invitation:
        """With `reuse`, it is the same invitation as last time, renewed, until that is spent."""
        code, until = f"{secrets.randbelow(10**6):06}", self._clock() + INVITATION_SECONDS
        invitation = Invitation(code, secrets.token_hex(16), player, until)
        with self._lock:
            if not reuse:
                self._invitations.append(invitation)
                return invitation
            if (last := self._standing.get(player)) and last.until > self._clock():
                invitation = replace(last, until=until)
            self._standing[player] = invitation
            return invitation

    def redeem(self, code: str, *, label: str, address: str) -> str:
        """Spends an invitation, and returns the new device's token."""
        with self._lock:
            now, given = self._clock(), digest("".join(code.replace("-", " ").split()))
            open_ones = self._open_invitations
            found = next((each for each in open_ones if digest(each.secret) == given), None)
            if not found:
                recent = [origin for when, origin in self._wrong if now - when < 60]
                mine = recent.count(address)
                if mine >= _WRONG_A_MINUTE_EACH or len(recent) >= _WRONG_A_MINUTE_IN_ALL:
                    raise TooManyTries(
                        "too_many_tries", gettext("Too many wrong codes. Wait a minute.")
                    )
                found = next((each for each in open_ones if digest(each.code) == given), None)
            if not found:
                self._wrong.append((now, address))
                raise WrongCode(
                    "wrong_code", gettext("That code is wrong, used or too old. Get a new one.")
                )
            self._admit(token := secrets.token_urlsafe(24), label, found.player)
            self._close(found)
            return token

    # By the station's buttons

    @property
    def _open_button_request(self) -> _ButtonRequest | None:
        asking = self._button_request
        return asking if asking and self._clock() - asking.began < BUTTON_REQUEST_SECONDS else None

    @property
    def is_asking_for_buttons(self) -> bool:
        return bool((asking := self._open_button_request) and not asking.answered)

    def request_buttons(self, label: str, seat_token: str | None = None) -> str:
        """Returns a token that becomes a host's if both buttons are tapped in time."""
        with self._lock:
            # With two waiting, nobody could know which of them a tap would let in.
            if self.is_asking_for_buttons:
                raise Refusal(
                    "another_is_asking",
                    gettext(
                        "Another device has already asked. Tap the buttons only if you know whose "
                        "it is. Otherwise try again in a minute."
                    ),
                )
            self._button_request = _ButtonRequest(
                seat_token or secrets.token_urlsafe(24), label, self._clock()
            )
            return self._button_request.token

    def would_approve(self, pressed_at: float) -> bool:
        asking = self._open_button_request
        return bool(asking and not asking.answered and pressed_at >= asking.began)

    def approve_button_request(self, pressed_at: float) -> None:
        with self._lock:
            if (asking := self._button_request) and self.would_approve(pressed_at):
                self._admit(asking.token, asking.label, None)
                asking.answered = True
