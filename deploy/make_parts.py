"""Builds the STL files that the station hands out: `python deploy/make_parts.py`."""

import subprocess
from pathlib import Path

SOURCES = Path(__file__).parent / "parts"
PRINTABLE = Path(__file__).parents[1] / "pigstation" / "web" / "printable"


def build(source: Path, target: Path) -> None:
    options = "--quiet", "--hardwarnings", "--export-format", "binstl"
    subprocess.run(["openscad", *options, "-o", target, source], check=True)


if __name__ == "__main__":
    for part in sorted(SOURCES.glob("*.scad")):
        build(part, PRINTABLE / f"{part.stem}.stl")
