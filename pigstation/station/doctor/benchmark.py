"""Measures vision on this machine, on frames the size of a Camera Module 3's."""

import statistics
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, count, cycle, islice, repeat, takewhile

import cv2
import numpy as np

from pigstation import models
from pigstation.engine import Pose
from pigstation.station.cameras.base import Camera, Frames
from pigstation.station.cameras.virtual.mat import Hand, VirtualMat, VirtualScene
from pigstation.station.cameras.virtual.tumble import Sprite
from pigstation.vision.images.frame import Frame
from pigstation.vision.images.geometry import Image
from pigstation.vision.recognition.angle import CameraAngle
from pigstation.vision.recognition.reader import Reader
from pigstation.vision.recognition.runtime import open_session
from pigstation.vision.tracking.recorder import Recorder
from pigstation.vision.tracking.tracker import Tracker

WIDTH, HEIGHT, RATE = 2304, 1296, 30
MOVING_FRAME = "One moving frame, tracked"
FULL_READ, BASELINE = "One frame, read in full", "Baseline: ResNet-18 at 224 px"


_PIGS = Sprite(Pose.TROTTER, 400, 250, height=3), Sprite(Pose.SIDE_DOT, 640, 330, height=3)
"""Held high, they are 100 pixels long."""


def _widened(mat: VirtualMat, middle: Image) -> Image:
    rows, columns, _ = middle.shape
    picture = cv2.copyMakeBorder(
        mat.draw([]), 0, HEIGHT - rows, 0, WIDTH - columns, cv2.BORDER_REFLECT
    )
    picture[:rows, :columns] = middle
    return picture


def pictures() -> tuple[Image, Image]:
    """A mat bare, and with two rendered pigs."""
    mat = VirtualMat()
    return _widened(mat, mat.draw([])), _widened(mat, mat.draw(_PIGS))


def _moving_frames(pictures: int = 12) -> Iterator[Frame]:
    """A hand and two pigs that go round and round, so that every frame is a moving one.

    Each of the `pictures` takes 9 MB, which would count towards the station's peak memory.
    """
    mat, frames = VirtualMat(), []
    for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False)[:pictures]:
        x, y = 110 * np.cos(angle), 110 * np.sin(angle)
        pigs = [replace(pig, x=pig.x + x, y=pig.y + y - 80, turn=x) for pig in _PIGS]
        picture = _widened(mat, mat.film(VirtualScene(pigs, Hand(150, 500 - x)), VirtualScene()))
        frames.append(Frame.of(0, picture))
    return (replace(frame, time=n / RATE) for n, frame in enumerate(cycle(frames)))


class BenchCamera(Camera):
    """Shows one toss and then a still mat, as a Pi camera would: its thumbnail costs nothing."""

    name = label = "bench"

    def __init__(self) -> None:
        super().__init__()
        self._bare, self._lying = (Frame.of(0, picture) for picture in pictures())
        self.tossed = threading.Event()

    def roll_pressed(self) -> None:
        self.tossed.set()

    def frames(self) -> Frames:
        waiting = takewhile(lambda _: not self.tossed.is_set(), repeat(self._bare))
        for frame in chain(waiting, islice(_moving_frames(5), 5), repeat(self._lying)):
            yield Frame(time.monotonic(), frame.thumbnail, frame.picture().copy)
            time.sleep(1 / RATE)


def peak_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def stage_times(reader: Reader, rounds: int) -> dict[str, float]:
    """Median milliseconds. The stages take turns, so that a busy spell slows them all alike."""
    _, picture = pictures()
    frame, tracker, found = Frame.of(0, picture), Tracker(reader), reader.find(picture)
    tracker.see(frame)
    seconds = count(1)
    moving, follower, recorder = _moving_frames(), Tracker(reader), Recorder()

    def follow() -> None:
        follower.see(frame := next(moving))
        recorder.add(frame, follower)

    baseline, angle = (
        open_session(models.FOLDER / models.BASELINE),
        CameraAngle.of(tracker.viewpoint),
    )
    photo = {"picture": cv2.dnn.blobFromImage(picture[:224, :224])}
    stages: dict[str, Callable[[], object]] = {
        "Shrink a frame for the gate (webcams only)": lambda: Frame.of(0, picture),
        "Gate, on a still frame": lambda: tracker.see(replace(frame, time=next(seconds))),
        MOVING_FRAME: follow,
        "Find": lambda: reader.detector.search(picture),
        "Pose, for one pig": lambda: reader.pose_model.look(picture, found.pigs[0].box),
        "Confidence and contact": lambda: reader.name(found, picture, angle),
        FULL_READ: lambda: reader.read(picture),
        BASELINE: lambda: baseline.run(None, photo),
    }
    times: dict[str, list[float]] = {name: [] for name in stages}
    for _ in range(rounds + 1):
        for name, stage in stages.items():
            began = time.perf_counter()
            stage()
            times[name].append(1000 * (time.perf_counter() - began))
    return {name: statistics.median(each[1:]) for name, each in times.items()}
