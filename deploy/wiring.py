"""Redraws the build guide's wiring from the default pins: `python deploy/wiring.py`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gpiozero.pins.mock import MockFactory

from pigstation.station.settings import Pins

DOCS = Path(__file__).parents[1] / "docs"
_PI_4 = "c03111"
"""A board revision, for gpiozero's map of the header. The Pi 5's header is the same."""
_INK, _FAINT = "#33202a", "#8d7f85"
_COLOURS = {"orange": "#e07b00", "green": "#1c7048", "blue": "#1d5fa8", "brown": "#7a4a21"}


class Wire(NamedTuple):
    """One lead from the Pi's header. If it has a `core`, it goes on through the console's cable."""

    pin: int
    name: str
    core: str | None
    goes_to: str


def wires(pins: Pins) -> list[Wire]:
    header = MockFactory(revision=_PI_4).board_info.headers["J8"].pins
    free = {number: pin.name for number, pin in header.items()}

    def take(name: str, near: int = 1) -> tuple[int, str]:
        """The free pin of that name which is nearest to another."""
        number = min((n for n in free if free[n] == name), key=lambda n: abs(n - near))
        return number, {"GND": "ground", "3V3": "3.3 V"}.get(free.pop(number), name)

    at = {use: take(f"GPIO{gpio}") for use, gpio in pins}
    return [
        Wire(*at["hold"], "orange", "HOLD's NO terminal"),
        Wire(*at["roll"], "orange and white", "ROLL's NO terminal"),
        Wire(*at["undo"], "brown", "Undo's NO terminal"),
        Wire(*take("GND", at["hold"][0]), "brown and white", "Each button's COM terminal"),
        Wire(*at["green"], "green", "330 ohms, then the green LED's long leg"),
        Wire(*at["yellow"], "green and white", "330 ohms, then the yellow LED's long leg"),
        Wire(*at["red"], "blue", "330 ohms, then the red LED's long leg"),
        Wire(*take("GND", at["yellow"][0]), "blue and white", "Each LED's short leg"),
        Wire(*at["buzzer"], None, "The buzzer module's I/O or S"),
        Wire(*take("3V3", at["buzzer"][0]), None, "The buzzer module's VCC"),
        Wire(*take("GND", at["buzzer"][0]), None, "The buzzer module's GND"),
    ]


def table(leads: list[Wire]) -> Iterator[str]:
    yield "| From the Pi | Terminal, at both ends | Core of the cable | To |"
    yield "|---|---|---|---|"
    for terminal, (pin, name, core, goes_to) in enumerate(leads, 1):
        yield f"| Pin {pin} ({name}) | {terminal if core else ''} | {core or ''} | {goes_to} |"


def _text(x: float, y: float, words: object, colour: str = _INK, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y + 5}" fill="{colour}" text-anchor="{anchor}">{words}</text>'


def _box(x: float, y: float, label: int, colour: str | None, corner: int = 13) -> str:
    shape = f'x="{x - 13}" y="{y - 13}" width="26" height="26" rx="{corner}"'
    paint = f'fill="{colour or "#fff"}" stroke="{colour or _FAINT}"'
    return f"<rect {shape} {paint}/>" + _text(x, y, label, "#fff" if colour else _FAINT)


def _line(start: float, end: float, y: float, colour: str, extra: str = "") -> str:
    return f'<path d="M{start} {y}H{end}" stroke="{colour}" stroke-width="4" {extra}/>'


def _colour(wire: Wire) -> str:
    return _COLOURS[wire.core.split()[0]] if wire.core else _INK


def _row(terminal: int, wire: Wire, y: float) -> Iterator[str]:
    yield _line(190, 640, y, _colour(wire))
    yield _box(190, y, wire.pin, _colour(wire))
    yield _text(262, y - 15, wire.name)
    if wire.core:
        if wire.core.endswith("white"):
            yield _line(360, 570, y, "#fff", 'stroke-dasharray="5 9"')
        yield _text(460, y - 15, wire.core)
        yield from (_box(x, y, terminal, _FAINT, corner=2) for x in (340, 580))
    yield _text(648, y, wire.goes_to, anchor="start")


def diagram(leads: list[Wire]) -> Iterator[str]:
    yield '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 950 700" font-family="sans-serif">'
    yield '<title>The wiring</title><rect width="950" height="700" fill="#fff"/><g font-size="14">'
    for x, words in ((70, "SD card end"), (190, "Pin"), (340, "Terminal"), (580, "Terminal")):
        yield _text(x, 22, words)
    yield _text(460, 22, "The cable") + _text(70, 680, "USB end")
    used = {wire.pin: _colour(wire) for wire in leads}
    for pin in range(1, 41):
        x, y = 86 - 32 * (pin % 2), 56 + (pin - 1) // 2 * 31
        yield _box(x, y, pin, used.get(pin), corner=2 if pin == 1 else 13)
    for terminal, wire in enumerate(leads, 1):
        yield from _row(terminal, wire, 20 + 52 * terminal + 40 * (not wire.core))
    yield "</g></svg>"


def documents() -> dict[Path, str]:
    leads, guide = wires(Pins()), DOCS / "build.md"
    rows = "".join(f"{row}\n" for row in table(leads))
    return {
        DOCS / "wiring.svg": "".join(f"{line}\n" for line in diagram(leads)),
        guide: re.sub(r"\| From the Pi .*\n(\|.*\n)*", rows, guide.read_text("utf-8")),
    }


if __name__ == "__main__":
    for path, text in documents().items():
        path.write_text(text, "utf-8")
