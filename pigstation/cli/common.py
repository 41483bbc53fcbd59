"""Options and wording that the commands share."""

from pathlib import Path

import click
import platformdirs
import segno

from pigstation.station.access.pairing import INVITATION_SECONDS
from pigstation.vision.recognition.reading import Doubt, Reading

_DOUBTS = {
    Doubt.CONTACT: "they may be touching",
    Doubt.CUT_OFF: "a pig is cut off by the edge of the picture",
    Doubt.HIDDEN: "a pig is partly hidden",
    Doubt.BLURRED: "the picture is blurred",
    Doubt.NOT_A_PIG: "one of the two may not be a pig",
    Doubt.POSE: "a pose is unclear",
    Doubt.SNATCHED: "they were picked up too soon",
    Doubt.THIRD_PIG: "something else in the picture may be a third pig",
    Doubt.TOSS: "they were not clearly seen to fly",
}

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=lambda: platformdirs.user_data_path("pigstation", appauthor=False),
    help="Where games, photos and settings are kept. Default: your user data folder.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print lines of JSON.")


def show_invitation(link: str, code: str) -> None:
    try:
        segno.make_qr(link).terminal(compact=True, border=2)
    except UnicodeEncodeError:
        segno.make_qr(link).terminal(border=2)
    click.echo(
        "To run the game from a tablet, scan this QR code, or tap Pair on the page and type "
        f"{code[:3]} {code[3:]}. The code works once, within {INVITATION_SECONDS // 60} minutes. "
        "For a new code, run: pigstation pair"
    )


def in_words(reading: Reading) -> str:
    pigs = ", ".join(f"{pig.pose.label} {pig.chances[pig.pose]:.0%}" for pig in reading.pigs)
    if len(reading.pigs) == 1:
        return f"1 pig ({pigs}); no other was seen. If it hides the other, that is a Piggy Back"
    if not (throw := reading.throw):
        return f"{len(reading.pigs)} pigs" + (pigs and f" ({pigs})")
    points = f"{throw.points} point{'s' * (throw.points != 1)}"
    doubt = f"; would ask: {_DOUBTS[reading.doubt]}" if reading.doubt else ""
    if reading.doubt is Doubt.POSE:
        sides = (
            side for side, pig in zip(("left", "right"), reading.pigs, strict=True) if pig.doubt
        )
        doubt += f" (the {' and the '.join(sides)} pig)"
    return f"{throw.label}, {points} ({pigs}){doubt}"
