import sys
import threading
from collections import Counter
from contextlib import closing
from itertools import islice
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from pigstation.engine import Contact
from pigstation.station.cameras import choose_cameras, usb
from pigstation.station.cameras.base import CameraFault
from pigstation.station.cameras.pi import PiCamera
from pigstation.station.cameras.recording import Recording
from pigstation.station.cameras.virtual.mat import HEIGHT, WIDTH
from pigstation.station.cameras.virtual.table import VirtualTable
from pigstation.station.errors import Refusal
from pigstation.station.settings import CameraSettings
from pigstation.vision.images.geometry import Box
from pigstation.vision.tracking.landing import Movement
from pigstation.vision.tracking.tracker import Tracker
from tests.support import fake_picamera2 as fake
from tests.support.throws import FIVE


@pytest.fixture(autouse=True)
def _no_hardware(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    monkeypatch.setattr(usb, "BY_ID", tmp_path)
    monkeypatch.setattr(usb, "_LINUX", True)


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(*args, **options):
        library = fake.library(*args, **options)
        monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=library))
        return library

    return plug_in


def names(**settings):
    return [camera.name for camera in choose_cameras(CameraSettings(**settings))]


def test_auto_takes_the_pi_camera_then_a_webcam_then_the_virtual_table(plug_in, tmp_path):
    assert names() == ["virtual", "phone", "none"]
    assert names(virtual_table=False) == ["usb", "phone", "none"]
    (tmp_path / "usb-Cam-video-index0").symlink_to(tmp_path / "video8")
    plug_in(ribbon=False)
    assert names() == ["usb:8", "virtual", "phone", "none"]
    plug_in()
    assert names() == ["pi", "usb:8", "virtual", "phone", "none"]
    assert names(source="none") == ["none", "pi", "usb:8", "virtual", "phone"]


def test_an_unknown_camera_lists_the_choices():
    with pytest.raises(CameraFault, match="Choose auto, pi"):
        names(source="ubs")


@pytest.mark.parametrize(
    ("modes", "size"), [(fake.MODULE_3, (2304, 1296)), (fake.MODULE_2, (1640, 1232))]
)
def test_the_pi_camera_sees_the_full_view_in_bgr_with_its_exposure_locked(plug_in, modes, size):
    library = plug_in(modes)
    with closing(PiCamera(CameraSettings(height_cm=40)).frames()) as frames:
        frame = next(islice(frames, 40, None))
        picture = frame.picture()
    (device,) = library.made
    assert device.config["sensor"] == {"output_size": size, "bit_depth": 10}
    assert picture.shape[1::-1] == size
    assert tuple(picture[0, 0]) == fake.BLUE
    assert frame.thumbnail.shape[1:] == (320, 3)
    # Video levels run from 16 to 235. Any other value would be the padding of a row.
    assert set(frame.thumbnail.flat) == {round((fake.GREY - 16) * 255 / 219)}
    assert device.controls["ExposureTime"] == 10000
    assert not device.controls["AwbEnable"]
    assert device.controls.get("LensPosition") == (2.5 if modes is fake.MODULE_3 else None)
    assert device.closed


def test_the_pi_camera_closes_cleanly_after_a_hang_and_opens_again(plug_in):
    library, camera = plug_in(), PiCamera(CameraSettings())
    next(frames := camera.frames())
    library.made[0].cable_out = True
    with pytest.raises(CameraFault, match="cable"):
        next(frames)
    with closing(camera.frames()) as frames:
        assert next(frames)


@pytest.mark.parametrize(
    ("options", "words"),
    [({"busy": True}, "busy"), ({"ribbon": False}, "No Pi camera"), (None, "apt")],
)
def test_the_pi_camera_says_why_it_cannot_open(plug_in, options, words):
    if options:
        plug_in(**options)
    with pytest.raises(CameraFault, match=words):
        next(PiCamera(CameraSettings()).frames())


def test_a_webcam_rides_out_one_bad_read_and_is_released_when_unplugged(monkeypatch):
    good, bad, calls = (True, np.zeros((48, 64, 3), np.uint8)), (False, None), []
    reads = iter([good, bad, good] + [bad] * 9)
    device = SimpleNamespace(
        isOpened=lambda: True,
        grab=lambda: True,
        set=lambda key, _: calls.append(key),
        read=lambda: next(reads),
        release=lambda: calls.append("release"),
    )
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: device)
    frames = usb.UsbCamera(2).frames()
    assert len(list(islice(frames, 2))) == 2
    with pytest.raises(CameraFault, match="unplugged"):
        next(frames)
    assert calls[0] == cv2.CAP_PROP_FOURCC
    assert calls[-1] == "release"


def test_off_linux_every_webcam_is_listed_even_past_one_that_is_in_use(monkeypatch):
    def capture(number):
        return SimpleNamespace(isOpened=lambda: number in (0, 2, 3), release=lambda: None)

    monkeypatch.setattr(usb, "_LINUX", False)
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    assert names()[:4] == ["usb:0", "usb:2", "usb:3", "virtual"]
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: capture(1))
    with pytest.raises(CameraFault, match="Privacy & Security, Camera"):
        next(usb.UsbCamera(None).frames())


@pytest.mark.parametrize("mat", [Box(0, 0, 0.35, 0.45), Box(0.6, 0.7, 1, 1)])
def test_virtual_pigs_land_on_a_small_mat(mat):
    (table := VirtualTable(seed=1)).mat = mat
    for pig in (pig for _ in range(40) for pig in table._landing(FIVE)):
        assert mat.x0 * WIDTH + 50 < pig.x < mat.x1 * WIDTH - 50
        assert mat.y0 * HEIGHT + 50 < pig.y < mat.y1 * HEIGHT - 50


def test_a_recording_plays_once_when_a_game_starts_and_its_last_frame_stays(tmp_path):
    for number in (1, 2, 10):
        cv2.imwrite(str(tmp_path / f"{number}.png"), np.full((20, 20, 3), number, np.uint8))
    frames = (camera := Recording(tmp_path)).frames()

    def shown(count):
        return [frame and frame.picture()[0, 0, 0] for frame in islice(frames, count)]

    assert shown(2) == [1, 1]
    camera.game_started()
    assert shown(6) == [None, 1, 2, 10, 10, 10]


def test_the_virtual_table_throws_at_the_measured_odds():
    table = VirtualTable(seed=1)
    throws = [table.next_throw() for _ in range(6000)]
    assert np.mean([throw.points for throw in throws]) == pytest.approx(4.714, abs=0.25)
    assert 10 < Counter(throw.contact for throw in throws)[Contact.TOUCHING] < 40


def test_a_silent_camera_is_reported_and_play_goes_on_by_hand(rig):
    rig.start().show(blank := np.full((90, 160, 3), 120, np.uint8))
    assert rig.state["station"]["camera"] == "ready"
    rig.wait(3)
    assert rig.state["station"]["camera"] == "failed"
    assert rig.is_on("red")
    rig.by_hand(FIVE)
    rig.show(blank)
    assert rig.state["station"]["camera"] == "ready"
    assert rig.standing[2] == 5


def test_after_a_switch_the_old_camera_scores_nothing(rig):
    assert rig.start().send("camera", camera="none")["station"]["camera"] == "none"
    rig.land(FIVE)
    assert rig.standing[2] == 0
    with pytest.raises(Refusal, match="staged, none"):
        rig.send("camera", camera="/etc")


def test_scoring_by_hand_outlasts_a_restart_unless_there_is_a_real_camera(rig):
    rig.send("camera", camera="none")
    rig.restart(VirtualTable())
    assert rig.state["station"]["camera_name"] == "none"
    rig.restart()
    assert rig.state["station"]["camera_name"] == "staged"
    rig.settings = rig.settings.model_copy(update={"camera": CameraSettings(source="virtual")})
    rig.restart(VirtualTable())
    assert rig.state["station"]["camera_name"] == "virtual"


def test_the_pi_camera_focuses_when_asked_and_keeps_that_focus(plug_in):
    library, camera = plug_in(), PiCamera(CameraSettings())
    with closing(camera.frames()) as frames:
        next(frames)
        camera.focus_wanted.set()
        next(frames)
        assert library.made[0].controls["AfMode"] == 1
        assert not camera.focused.is_set()
        list(islice(frames, 25))
        assert library.made[0].controls["AfMode"] == 0
        assert camera.focused.is_set()
    with closing(camera.frames()) as frames:
        next(frames)
    assert library.made[1].controls["LensPosition"] == 3.1


def test_a_failed_autofocus_is_not_called_done(plug_in, launch):
    plug_in().focus_state = 3
    answer = launch(PiCamera(CameraSettings())).client.post("/api/setup/focus")
    assert "could not focus" in answer.json["message"]


def test_a_webcam_gets_a_minute_to_open(rig, monkeypatch):
    opening, opened = threading.Event(), threading.Event()
    closed = SimpleNamespace(isOpened=lambda: False, release=lambda: None)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: (opening.set(), opened.wait(), closed)[2])
    rig.restart(usb.UsbCamera(0))
    (worker := rig.station.camera_worker).start()
    opening.wait()
    try:
        for seconds, threads in ((59, 1), (2, 2)):
            rig.now += seconds
            worker.revive()
            assert len(worker._threads) == threads
    finally:
        opened.set()
        worker.stop()


def test_the_pi_camera_meters_again_in_new_light_but_not_for_a_passing_hand(plug_in):
    library = plug_in()
    with closing(PiCamera(CameraSettings()).frames()) as frames:
        list(islice(frames, 10))

        def exposures(grey, count):
            library.made[0].grey = grey
            return [library.made[0].controls["ExposureTime"] for _ in islice(frames, count)]

        assert set(exposures(20, 20) + exposures(fake.GREY, 50)) == {10000}
        dimmed = exposures(20, 80)
    assert 0 in dimmed
    assert dimmed[-1] == 10000


def test_each_virtual_toss_is_seen_as_one_toss(reader):
    table, tracker = VirtualTable(seed=5), Tracker(reader)
    frames = table.unpaced()
    for frame in islice(frames, 5):
        tracker.see(frame)
    for _ in range(4):
        table.roll_pressed()
        landings = filter(None, map(tracker.see, islice(frames, 45)))
        changes = [each.change for each in landings if each.change is not Movement.NOTHING]
        assert changes == [Movement.TOSS]
