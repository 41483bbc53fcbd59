"""What players have said of throws that the camera read, and examples made from that."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from pigstation.engine import Contact, Pose, Throw, Toss
from pigstation.engine.sheet import Move
from pigstation.station.files import write_whole
from pigstation.station.games.pass_the_pigs.evidence import StoredReading, stored_reading
from pigstation.station.games.pass_the_pigs.match import Match
from pigstation.station.state.game import Source
from pigstation.station.storage.history import History
from pigstation.station.teaching.examples import Label, label
from pigstation.vision.images.geometry import Box, Image
from pigstation.vision.recognition.confidence import crop_chances
from pigstation.vision.recognition.pose import Look, PoseModel

_GAMES = 10
_MAX_REMEMBERED = 1000


@dataclass(frozen=True)
class NamedThrow:
    """A throw's photo, with what the camera made of it and what stands on the sheet."""

    photo: str
    read: StoredReading
    throw: Throw

    @property
    def is_correction(self) -> bool:
        return sorted(self.throw.pigs) != sorted(self.read.throw.pigs)

    def looks(self, picture: Image, model: PoseModel) -> list[Look]:
        """`picture` is the photo, which shows a part of the frame."""
        left, top, right, _ = self.read.photo_box
        boxes = (Box(*np.subtract(pig.box, (left, top) * 2)) for pig in self.read.pigs)
        return [model.look(picture, box.scaled(picture.shape[1] / (right - left))) for box in boxes]

    def labelled(self, picture: Image, looks: list[Look], origin: str) -> list[tuple[Label, bytes]]:
        """Players name a throw, so the model says which pig is which, and which side is up."""
        first, second = (
            dict(zip(Pose, crop_chances(x.pose_logits).sum(axis=0), strict=True)) for x in looks
        )
        pairs = (pair for pair in product(Pose, Pose) if Throw(pair).same_as(self.throw))
        poses = max(pairs, key=lambda pair: first[pair[0]] * second[pair[1]])
        return [
            label(picture, look, pose, lean, f"{origin} {pose.label}")
            for look, pose, lean in zip(looks, poses, self.read.leans, strict=True)
        ]


def named_throw(match: Match, move: Move) -> NamedThrow | None:
    """None unless the move stands, and is a photographed throw of real pigs that lay apart."""
    seen = match.evidence.get(move.id)
    if move.struck or not isinstance(move.action, Toss) or not seen or not seen.photo:
        return None
    if seen.source not in (Source.CAMERA, Source.PHOTO) or not (read := stored_reading(seen)):
        return None
    throw = move.action.throw
    return NamedThrow(seen.photo, read, throw) if throw.contact is Contact.APART else None


class Corrections:
    """Finds corrections, and remembers which have been dealt with. It runs on the web threads."""

    def __init__(self, path: Path, history: History) -> None:
        self._path, self._history = path, history

    def settled(self) -> list[str]:
        return self._path.read_text(errors="replace").split() if self._path.exists() else []

    def settle(self, *photos: str) -> None:
        if photos:
            latest = list(dict.fromkeys([*self.settled(), *photos]))[-_MAX_REMEMBERED:]
            write_whole(self._path, "\n".join(latest).encode())

    def unsettled(self) -> list[NamedThrow]:
        """From the last few games, newest first."""
        settled = set(self.settled())
        matches = (
            game for game in self._history.latest(_GAMES, Match.kind) if isinstance(game, Match)
        )
        found = (named_throw(match, x) for match in matches for x in match.game.sheet.moves[::-1])
        return [each for each in found if each and each.is_correction and each.photo not in settled]
