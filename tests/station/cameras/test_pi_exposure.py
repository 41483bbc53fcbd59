import sys
import threading
from contextlib import closing
from itertools import islice
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from pigstation.station.cameras import pi_search
from pigstation.station.cameras.base import CameraFault
from pigstation.station.cameras.pi import PiCamera
from pigstation.station.settings import CameraSettings
from pigstation.vision.recognition.advice import light_advice
from pigstation.vision.recognition.light import Brightness
from tests.support import fake_picamera2 as fake
from tests.support.scenes.player import ScenePlayer
from tests.support.throws import FIVE

BURNT, GLINTING, FINE, DULL = (
    Brightness(0.9, 255),
    Brightness(0.2, 255),
    Brightness(0, 220),
    Brightness(0, 90),
)


@pytest.fixture
def library(monkeypatch):
    library = fake.library()
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=library))
    return library


def exposures_after(library, camera, *lights):
    found = []
    with closing(camera.frames()) as frames:
        for light in lights:
            list(islice(frames, 10))
            camera.light_on_pigs = light
            next(frames)
            controls = library.made[-1].controls
            found.append((controls["ExposureTime"], round(controls["AnalogueGain"], 2)))
    return found


@pytest.mark.parametrize(("converges_at", "locks_at"), [(0, 20), (70, 70), (999, 120), (None, 20)])
def test_the_exposure_locks_once_it_has_converged(library, converges_at, locks_at):
    library.converges_at = converges_at
    with closing(PiCamera(CameraSettings()).frames()) as frames:
        next(frames)
        assert library.made[0].captured == locks_at


def test_burnt_pigs_lower_the_gain_and_then_the_time_as_far_as_three_stops(library):
    camera = PiCamera(CameraSettings())
    assert exposures_after(library, camera, FINE, GLINTING, GLINTING, BURNT, BURNT, BURNT) == [
        (10000, 2),
        (10000, 1.41),
        (10000, 1),
        (5000, 1),
        (2500, 1),
        (2500, 1),
    ]
    exposures_after(library, camera, FINE)
    assert library.made[1].controls["ExposureValue"] == -3


def test_dull_pigs_raise_the_gain_by_a_stop_at_most(library):
    found = exposures_after(library, PiCamera(CameraSettings()), DULL, DULL, DULL)
    assert found == [(10000, 2.83), (10000, 4), (10000, 4)]


def test_an_exposure_in_the_settings_is_kept_whatever_the_pigs_look_like(library):
    camera = PiCamera(CameraSettings(exposure=-1))
    assert exposures_after(library, camera, BURNT, DULL) == [(10000, 1), (10000, 1)]


def test_the_camera_is_told_of_the_light_once_the_pigs_have_landed(rig):
    table = ScenePlayer(rig.start()).wait()
    rig.camera.light_on_pigs = None
    table.toss(FIVE)
    assert rig.camera.light_on_pigs == rig.station.camera_worker.last_landing.reading.light
    assert rig.camera.light_on_pigs.level > 150


def test_burnt_out_pigs_on_a_dark_mat_get_advice(rig, reader):
    ScenePlayer(rig.start()).wait().toss(FIVE)
    picture = rig.station.camera_worker.last_landing.picture
    mat = np.median(picture, axis=(0, 1))
    picture[np.abs(picture - mat).max(axis=2) < 30] = 40
    for gain, count in ((0.9, 0), (1.6, 1)):
        exposed = cv2.convertScaleAbs(picture, alpha=gain)
        said = light_advice(exposed, reader.read(exposed))
        assert ["washed out" in each for each in said] == [True] * count


def test_a_camera_that_failed_late_in_its_start_is_released_for_the_next_try(library):
    library.has_dma_heap, camera = False, PiCamera(CameraSettings())
    for _ in range(2):
        with pytest.raises(CameraFault, match="dmaHeap"):
            next(camera.frames())
    library.has_dma_heap = True
    with closing(camera.frames()) as frames:
        assert next(frames)


@pytest.mark.parametrize(("chosen", "used"), [(None, "pi"), ("none", "none")])
def test_a_camera_that_is_ready_late_is_used_unless_another_was_just_chosen(
    rig, monkeypatch, chosen, used
):
    monkeypatch.setattr(pi_search, "LOOK_EVERY_SECONDS", 0.01)
    module = SimpleNamespace(Picamera2=fake.library(ribbon=False))
    monkeypatch.setitem(sys.modules, "picamera2", module)
    rig.restart()
    if chosen:
        rig.send("camera", camera=chosen)
    module.Picamera2 = fake.library()
    for thread in threading.enumerate():
        if thread.name == "camera search":
            thread.join(10)
    rig.wait(0.1)
    station = rig.state["station"]
    assert (station["camera_name"], station["cameras"][0]["name"]) == (used, "pi")
