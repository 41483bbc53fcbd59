"""Reads a throw from a photo that a tablet or phone took."""

import threading

from pigstation.languages.text import gettext, joined, ngettext
from pigstation.station.errors import BadUpload, Refusal
from pigstation.station.games.pass_the_pigs.requests import Photographed
from pigstation.station.games.pass_the_pigs.state import state_in
from pigstation.station.state.session import Session
from pigstation.vision.images.geometry import shrink
from pigstation.vision.images.photos import UnreadableFile, decode_photo
from pigstation.vision.recognition.reader import Reader

_LONG_SIDE = 2304
_one_at_a_time = threading.Lock()
"""A large photo takes much memory to open."""


def read_snapshot(
    reader: Reader, photo: bytes, request_id: str | None, taken_in: Session, turn: int | None
) -> Photographed:
    """`taken_in` is the station as it was when the photo began to arrive. `turn` may be earlier."""
    with _one_at_a_time:
        try:
            picture = shrink(decode_photo(photo), _LONG_SIDE)
        except UnreadableFile as error:
            raise BadUpload("unreadable_photo", str(error)) from error
        reading = reader.read(picture)
    if not reading.throw:
        found = gettext("No pigs are in that photo.")
        if count := len(reading.pigs):
            found = ngettext(
                "{count} pig is in that photo.", "{count} pigs are in that photo.", count
            )
        advice = gettext("Take it again from close above, with just the two.")
        raise Refusal("wrong_count", joined(found, advice))
    game, current = taken_in.turn or (None, None)
    return Photographed(
        id=request_id,
        picture=picture,
        reading=reading,
        game=game,
        turn=current if turn is None else turn,
        queued=len(state_in(taken_in).queue),
    )
