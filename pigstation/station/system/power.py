"""Switches the Pi off, and tells one boot from the next."""

import subprocess
from contextlib import suppress
from pathlib import Path

from pigstation.languages.text import gettext
from pigstation.station.errors import Refusal
from pigstation.station.files import write_whole
from pigstation.station.settings import LiveSettings

BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
FAREWELL_FILE = "farewell-pins"
"""`deploy/farewell.sh` flashes the pins named in it once it is safe to unplug."""


def boot_id() -> str | None:
    try:
        return BOOT_ID.read_text().strip()
    except OSError:
        return None


class Power:
    """Asks the system to switch off, if the settings allow it. It runs on the loop's thread."""

    def __init__(self, settings: LiveSettings, data_dir: Path) -> None:
        self._settings, self._farewell = settings, data_dir / FAREWELL_FILE

    @property
    def is_allowed(self) -> bool:
        return self._settings.current.power.shut_down

    def switch_off(self, *, muted: bool) -> None:
        """Returns once the system has agreed. It then stops the station as it does any service."""
        if not self.is_allowed:
            raise Refusal(
                "cannot_shut_down", gettext("The setting power.shut_down does not allow that.")
            )
        wired = self._settings.current.pins
        pins = (wired.green, None if muted else wired.buzzer)
        with suppress(OSError):  # A full disk must not keep it on.
            write_whole(self._farewell, "".join(f"{pin}\n" for pin in pins if pin).encode())
        try:
            subprocess.run(
                ["systemctl", "poweroff"], capture_output=True, text=True, timeout=15, check=True
            )
        except (OSError, subprocess.SubprocessError) as error:
            why = str(getattr(error, "stderr", None) or error).strip()
            raise Refusal(
                "cannot_shut_down", gettext("It could not be switched off: {cause}", cause=why)
            ) from error
