"""Draws what the tracker believes on a frame: hands, tracks, its state and its last verdict."""

import cv2
import numpy as np

from pigstation.vision.images.geometry import Image
from pigstation.vision.recognition.detector import STRIDE
from pigstation.vision.tracking.pig import PigState, TrackedPig
from pigstation.vision.tracking.tracks import Tracks

OVERLAY_PIXELS = 640
_HAND = (255, 120, 0)
_INKS = {
    PigState.FLYING: (0, 220, 255),
    PigState.RESTING: (80, 220, 60),
    PigState.HELD: (255, 80, 255),
}


def enlarged(picture: Image) -> Image:
    """A copy at the size that overlays are drawn at."""
    scale = OVERLAY_PIXELS / max(picture.shape[:2])
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=method)


def _write(picture: Image, text: str, corner: tuple[int, int], ink: tuple[int, ...]) -> None:
    for colour, weight in (((0, 0, 0), 4), (ink, 1)):
        cv2.putText(
            picture, text, corner, cv2.FONT_HERSHEY_DUPLEX, 0.55, colour, weight, cv2.LINE_AA
        )


def draw_captions(picture: Image, *lines: str) -> None:
    for number, line in enumerate(lines, 1):
        _write(picture, line, (8, 22 * number), (255, 255, 255))


def draw_tracks(mat: Image, tracks: Tracks) -> None:
    """Tints hands blue, and boxes each pig with its number and how far it has flown."""
    scene = tracks.scene
    scale = mat.shape[1] / scene.view.shape[1]
    cells = np.diag([scale * STRIDE] * 2 + [1])[:2] + np.array([0, 0, scale * STRIDE / 2])
    hand = cv2.warpAffine(
        scene.hand * 255, cells, mat.shape[1::-1], borderMode=cv2.BORDER_REPLICATE
    )
    mat[hand > 127] = mat[hand > 127] // 2 + np.array(_HAND, np.uint8) // 2
    for track in tracks.pigs:
        if track.state is not PigState.HIDDEN and (
            track.reading or track.read_at < track.still_since
        ):
            _draw_track(mat, track, scale)


def _draw_track(mat: Image, track: TrackedPig, scale: float) -> None:
    ink = _INKS[track.state]
    if not track.reading:
        path = np.array([box.scaled(scale).centre for _, box in track.path], np.int32)
        cv2.polylines(mat, [path], False, ink, 1, cv2.LINE_AA)
    x0, y0, x1, y1 = (round(edge) for edge in track.box.scaled(scale))
    cv2.rectangle(mat, (x0, y0), (x1, y1), ink, 1)
    _write(mat, f"{track.number}: {track.flight:.1f}", (x0, y0 - 5), ink)
