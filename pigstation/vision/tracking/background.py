"""Keeps the reference picture of the table, which the detector compares each frame with."""

import math
from collections import deque

import cv2
import numpy as np

from pigstation.vision.images.geometry import Image, shrink
from pigstation.vision.tracking.scene import Scene

_CLEAR_SECONDS, _PLAY_SECONDS, _ALIGN_SECONDS = 0.3, 3.0, 0.25
_FIXTURE_SECONDS = 7.0
"""Something that covers one place for this long is part of the table."""
_NEW_SCENE_SHARE, _NEW_SCENE_LEVELS = 0.7, 18
"""A picture is of a new scene if this share of it has changed by this many grey levels."""
_TINY_PIXELS = 40


class Background:
    """The reference is usually the latest frame that had no hand in it.

    Whatever stays in view for long becomes part of it, and is then no longer taken for a hand. So
    a mug that is put on the mat, or a false hand after a knock, does not stop play.
    """

    def __init__(self, first: Scene) -> None:
        self._scenes: deque[tuple[Image, Image]] = deque(maxlen=3)
        """The latest reference of each of the last few scenes, and a tiny copy of it."""
        self._hand_time = first.time
        self._bare_at = np.full(first.hand.shape, first.time)
        """For each cell, when it last had no hand on it."""
        self._take(first.time, first.view)

    def reference_for(self, view: Image) -> Image:
        """The one that is most like `view`. A sleeve can fill the view, and then go again."""
        if len(self._scenes) > 1:
            tiny = _tiny(view)
            best = min(range(len(self._scenes)), key=lambda n: _changed(self._scenes[n][1], tiny))
            if _changed(self._scenes[best][1], tiny) < _changed(self._scenes[-1][1], tiny) / 2:
                self._scenes.rotate(-1 - best)
        return self._scenes[-1][0]

    def keep_up(
        self, time: float, view: Image, scene: Scene, *, is_still: bool, is_in_play: bool
    ) -> bool:
        """Call it for every frame. Returns whether the detector should see the frame again.

        Pigs that are in play are kept out of the reference, so that they stand out on a busy cloth.
        """
        if not scene.has_hand:
            self._bare_at.fill(time)
            if time - max(self._hand_time, self._taken_at) > (
                _PLAY_SECONDS if is_in_play else _CLEAR_SECONDS
            ):
                self._take(time, view)
            return False
        self._hand_time = self._bare_at[scene.hand == 0] = time
        if is_still and self._is_new_scene(_tiny(view)):
            self._take(time, view)
        elif time - self._bare_at.min() > _FIXTURE_SECONDS:
            # A real hand may have come in meanwhile, and must be left out.
            recent = (scene.hand > 0) & (time - self._bare_at < _FIXTURE_SECONDS / 2)
            solid = cv2.erode(recent.view(np.uint8), np.ones((5, 5), np.uint8))
            left_out = cv2.resize(cv2.dilate(solid, np.ones((11, 11), np.uint8)), view.shape[1::-1])
            self._take(time, cv2.copyTo(self._scenes[-1][0], left_out, view.copy()))
        else:
            return time - self._taken_at > _ALIGN_SECONDS and self._align(time, view)
        self._bare_at.fill(time)
        return True

    def _align(self, time: float, view: Image) -> bool:
        """Shifts the reference if the camera has moved, which would otherwise look like a hand."""
        reference, self._taken_at = self._scenes[-1][0], time
        then, now = (_grey(each) for each in (reference, view))
        (right, down), _ = cv2.phaseCorrelate(then, now)
        if not 0.7 < math.hypot(right, down) < max(now.shape) / 8:
            return False
        shift = np.array([[1, 0, 2 * right], [0, 1, 2 * down]])
        size, border = view.shape[1::-1], cv2.BORDER_REPLICATE
        shifted = cv2.warpAffine(reference, shift, size, borderMode=border)
        misfits = [
            np.abs(each - now - np.median(each - now)).mean() for each in (then, _grey(shifted))
        ]
        if is_better := bool(misfits[1] < 0.85 * misfits[0]):
            self._scenes[-1] = shifted, _tiny(shifted)
        return is_better

    def _is_new_scene(self, tiny: Image) -> bool:
        return _changed(self._scenes[-1][1], tiny) > _NEW_SCENE_SHARE

    def _take(self, time: float, view: Image) -> None:
        tiny, self._taken_at = _tiny(view), time
        if self._scenes and _changed(self._scenes[-1][1], tiny) < _NEW_SCENE_SHARE / 2:
            self._scenes.pop()
        self._scenes.append((view, tiny))


def _grey(view: Image) -> Image:
    """At half the size."""
    return cv2.pyrDown(cv2.cvtColor(view, cv2.COLOR_BGR2GRAY)).astype(np.float32)


def _tiny(view: Image) -> Image:
    return shrink(view, _TINY_PIXELS)


def _changed(before: Image, after: Image) -> float:
    """The share of the picture that differs by more than exposure or lamp bands would explain."""
    gains = np.median((before[..., 1] + 1.0) / (after[..., 1] + 1.0), axis=1)
    after = cv2.convertScaleAbs(after * np.clip(gains, 0.67, 1.5)[:, None, None])
    return float((cv2.absdiff(before, after).max(axis=2) > _NEW_SCENE_LEVELS).mean())
