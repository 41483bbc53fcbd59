"""Checks the computer itself."""

import os
import shutil
import statistics
import subprocess
import time
import timeit
from pathlib import Path

from pigstation.languages.text import gettext
from pigstation.station.doctor.benchmark import HEIGHT, WIDTH, pictures
from pigstation.station.doctor.finding import Finding, Status
from pigstation.station.settings import WebSettings
from pigstation.station.system.addresses import EVERYWHERE, page_addresses
from pigstation.vision.recognition.reader import Reader

_SIZE = f"{WIDTH}x{HEIGHT}"
SENSORS = Path("/sys/class/hwmon")
_SLOW_SECONDS, _HOPELESS_SECONDS = 0.3, 3.0
_LITTLE_ROOM, _NO_ROOM = 500 * 10**6, 20 * 10**6
# Bits of the firmware's `get_throttled`. The same bits, shifted left by 16, mean "since boot".
_UNDER_VOLTAGE, _TOO_HOT = 0b0001, 0b1100


def model_and_speed(reader: Reader) -> list[Finding]:
    _, picture = pictures()
    began = time.perf_counter()
    count, seconds = len(reader.read(picture).pigs), time.perf_counter() - began
    if count == 2:
        taught = gettext("It finds both pigs in a test picture, and has been taught your pigs.")
        untaught = gettext(
            "It finds both pigs in a test picture, and has not been taught your pigs."
        )
        model = Finding(gettext("Model"), Status.OK, taught if reader.lesson else untaught)
    else:
        found = gettext(
            "The test picture has two pigs, but the model finds {number}.", number=count
        )
        model = Finding(gettext("Model"), Status.FAULT, found, gettext("Install Pigstation again."))
    if seconds < _HOPELESS_SECONDS:  # Otherwise timing it again would only keep the asker waiting.
        seconds = statistics.median(timeit.repeat(lambda: reader.read(picture), number=1, repeat=3))
    found = gettext("A {size} frame is read in {time} ms.", size=_SIZE, time=round(1000 * seconds))
    if seconds < _SLOW_SECONDS:
        return [model, Finding(gettext("Speed"), Status.OK, found)]
    advice = gettext(
        "Scores will lag. Stop other programs, and check the power supply and the cooling."
    )
    return [model, Finding(gettext("Speed"), Status.WARNING, found, advice)]


def disk(data_dir: Path) -> Finding:
    folder = next(each for each in (data_dir, *data_dir.parents) if os.path.exists(each))  # noqa: PTH110
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        advice = gettext(
            "Check who owns the folder. If the SD card has become read-only, replace it."
        )
        return Finding(
            gettext("Disk"), Status.FAULT, gettext("The data folder cannot be written to."), advice
        )
    free = shutil.disk_usage(folder).free
    found = gettext("{free} MB are free.", free=round(free / 10**6))
    if free >= _LITTLE_ROOM:
        return Finding(gettext("Disk"), Status.OK, found)
    advice = gettext("Delete something, or lower storage.photo_megabytes in the settings.")
    return Finding(
        gettext("Disk"), Status.FAULT if free < _NO_ROOM else Status.WARNING, found, advice
    )


def _throttling() -> int | None:
    try:
        said = subprocess.run(
            ["vcgencmd", "get_throttled"], capture_output=True, timeout=3, check=True
        )
        return int(said.stdout.partition(b"=")[2], 16)
    except (OSError, ValueError, subprocess.SubprocessError):
        pass
    try:
        for name in SENSORS.glob("*/name"):
            if name.read_text().strip() == "rpi_volt":
                return int(name.with_name("in0_lcrit_alarm").read_text())
    except (OSError, ValueError):
        pass
    return None


def voltage() -> Finding:
    if (flags := _throttling()) is None:
        return Finding(
            gettext("Power"), Status.MISSING, gettext("Only a Raspberry Pi reports under-voltage.")
        )
    ever = flags | flags >> 16
    supply = gettext("Use the official power supply, and fewer USB devices.")
    if flags & _UNDER_VOLTAGE:
        return Finding(
            gettext("Power"), Status.FAULT, gettext("There is under-voltage now."), supply
        )
    if ever & _UNDER_VOLTAGE:
        return Finding(
            gettext("Power"),
            Status.WARNING,
            gettext("There has been under-voltage since boot."),
            supply,
        )
    if ever & _TOO_HOT:
        advice = gettext("Give the Pi more ventilation, a heat sink or a fan.")
        return Finding(
            gettext("Power"),
            Status.WARNING,
            gettext("The Pi has slowed down to keep cool."),
            advice,
        )
    return Finding(gettext("Power"), Status.OK, gettext("No under-voltage is reported."))


def network(web: WebSettings) -> Finding:
    addresses = page_addresses(web.host, web.port)
    reachable = [
        each for each in addresses if not each[7:].startswith(("localhost", "127.", "[::1]"))
    ]
    if reachable:
        return Finding(
            gettext("Network"),
            Status.OK,
            gettext("Tablets can use {addresses}", addresses=reachable),
        )
    if web.host in EVERYWHERE:
        advice = gettext("Join a Wi-Fi network, or turn on the hotspot: sudo deploy/hotspot.sh on")
        return Finding(
            gettext("Network"), Status.MISSING, gettext("This machine is not on a network."), advice
        )
    advice = gettext(
        'To use a tablet, set web.host to "0.0.0.0" in the settings, and do not pass --host.'
    )
    return Finding(
        gettext("Network"), Status.WARNING, gettext("Only this machine can open the page."), advice
    )
