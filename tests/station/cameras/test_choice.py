"""Choosing a camera on the page, and what is remembered."""

import json
import logging

import pytest

from pigstation.station.cameras.virtual.table import VirtualTable
from pigstation.station.errors import Refusal
from pigstation.station.settings import CameraSettings

STREAM = "rtsp://ann:truffle@camera.local/live"


def station(rig, *keys):
    return tuple(rig.state["station"][key] for key in keys)


@pytest.mark.parametrize(("chosen", "name"), [("virtual",) * 2, ("usb",) * 2, (STREAM, "stream")])
def test_the_first_run_asks_and_later_ones_remember(rig, chosen, name):
    rig.restart(VirtualTable())
    assert station(rig, "camera_choice_wanted") == (True,)
    rig.send("camera", camera=chosen)
    for _ in range(2):
        assert station(rig, "camera_name", "camera_choice_wanted") == (name, False)
        rig.restart(VirtualTable())


def test_a_camera_that_was_named_is_used_without_asking(rig):
    rig.settings = rig.settings.model_copy(update={"camera": CameraSettings(source="virtual")})
    for _ in range(2):
        rig.restart(VirtualTable())
        assert station(rig, "camera_name", "camera_choice_wanted") == ("virtual", False)
        rig.send("camera", camera="none")


def test_a_password_is_kept_private(rig, caplog):
    caplog.set_level(logging.DEBUG)
    rig.settings = rig.settings.model_copy(update={"camera": CameraSettings(source=STREAM)})
    rig.restart()
    rig.send("camera", camera=STREAM)
    shown = json.dumps([rig.state, rig.station.doctor.examine({})]) + caplog.text
    assert "camera.local" in shown
    assert "truffle" not in shown
    assert (rig.folder / "camera.json").stat().st_mode & 0o077 == 0


def test_the_page_cannot_name_a_file(rig, tmp_path):
    for source in (str(tmp_path), tmp_path.as_uri()):
        with pytest.raises(Refusal):
            rig.send("camera", camera=source)
    assert station(rig, "camera_name") == ("staged",)


@pytest.mark.parametrize("is_named", [False, True])
def test_a_stream_that_was_abandoned_does_not_come_back(rig, is_named):
    source = "usb" if is_named else "auto"
    rig.settings = rig.settings.model_copy(update={"camera": CameraSettings(source=source)})
    rig.restart()
    for camera in (STREAM, "staged"):
        rig.send("camera", camera=camera)
    rig.restart()
    assert station(rig, "camera_name") == ("staged",)


def test_an_address_can_be_forgotten(rig):
    rig.send("camera", camera=STREAM)
    rig.send("forget_stream")
    assert station(rig, "camera_name") == ("none",)
    rig.restart()
    assert "camera.local" not in json.dumps(rig.state) + (rig.folder / "camera.json").read_text()


def test_each_stream_has_its_own_set_up_and_an_older_stations_goes_to_its_stream(rig):
    def tilt_of(address):
        rig.send("camera", camera=address)
        return rig.station.camera_adjuster.describe()["setup"]["tilt"]

    (rig.folder / "camera.json").write_text(json.dumps({"camera": "stream", "stream": STREAM}))
    (rig.folder / "setup.json").write_text('{"stream": {"tilt": 30}}')
    rig.restart()
    assert tilt_of(STREAM.replace("live", "garden")) is None
    assert tilt_of(STREAM.replace("truffle", "acorn")) == 30
