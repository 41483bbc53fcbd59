"""Frames from a phone, and the HTTPS that they come over."""

import json
import socket
import ssl
from contextlib import closing
from http.client import HTTPSConnection

import cv2
import numpy as np
import pytest

from pigstation.station.cameras.phone import MAX_FRAME_BYTES, MAX_FRAMES_A_SECOND, PhoneCamera
from pigstation.station.cameras.setups import Setup
from pigstation.station.system.certificate import kept_certificate


def jpeg(level=0, shape=(360, 640)):
    return cv2.imencode(".jpg", np.full((*shape, 3), level, np.uint8))[1].tobytes()


@pytest.fixture
def send(rig):
    rig.restart(PhoneCamera(lambda: rig.now))
    client = rig.client()

    def send(time, data=None, sender="a", **more):
        query = {"time": time, "sender": sender, **more}
        answer = client.post("/api/camera/frames", query_string=query, data=data or jpeg())
        return answer.json["error"] if answer.data else answer.status_code

    return send


def test_only_the_newest_frame_is_used_and_it_keeps_the_phones_time(rig, send):
    assert [send(time, jpeg(10 * time)) for time in (1, 3, 2)] == [204] * 3
    frame = next(frames := rig.camera.frames())
    assert (frame.time, frame.picture()[0, 0, 0], frame.thumbnail.shape) == (3, 30, (180, 320, 3))
    send(4, jpeg(shape=(640, 360)))
    assert next(frames) is None, "turning the phone is a cut"


def test_one_phone_sends_at_a_time(rig, send):
    assert (send(50), send(1, sender="b")) == (204, "camera_taken")
    next(frames := rig.camera.frames())
    rig.now += 3
    assert send(1, sender="b") == 204
    assert next(frames) is None
    assert next(frames).time == 1


def test_a_phone_that_is_told_to_takes_over_at_once(rig, send):
    assert (send(1), send(1, sender="b", take_over=1), send(2)) == (204, 204, "camera_taken")


@pytest.mark.parametrize("jump", [3600, -3600, -2])
@pytest.mark.parametrize("jumped", [1, 99])
def test_frames_go_on_after_any_jump_of_the_phones_clock(rig, send, jump, jumped):
    frames, times = rig.camera.frames(), []
    for number in range(12):
        rig.now += 0.1
        send(5000 + number / 10 + jump * (2 <= number < 2 + jumped), jpeg(20 * number))
        if number < 2 or number > 5:
            frame = next(frames)
            assert frame.picture()[0, 0, 0] == 20 * number
            times.append(frame.time)
    assert all(0.09 < gap < 0.6 for gap in np.diff(times))


def held(degrees):
    """What the camera sees of a table with one bright corner, when the phone is turned."""
    (table := np.zeros((360, 640, 3), np.uint8))[:90, :160] = 255
    return cv2.imencode(".jpg", np.rot90(table, degrees // 90))[1].tobytes()


def test_the_picture_stays_the_way_up_that_it_was_when_the_mat_was_marked(rig, send):
    send(0, held(0), angle=0)
    rig.station.camera_adjuster.set_up(Setup(mat=(0, 0, 0.5, 0.5)))
    rig.restart(camera := PhoneCamera(lambda: rig.now))
    frames = camera.frames()
    for time, angle in enumerate((180, 90, 270, 0)):
        rig.client().post(f"/api/camera/frames?time={time}&angle={angle}", data=held(angle))
        picture = next(frames).picture()
        assert (picture.shape, picture[10, 10, 0]) == ((360, 640, 3), 255)
    assert send(9, angle=45) == "bad_request"


@pytest.mark.parametrize(("rate", "warning"), [(3, "too_slow"), (7, "too_slow"), (9, None)])
def test_too_few_frames_a_second_are_warned_of(rig, send, rate, warning):
    frames = rig.camera.frames()
    for number in range(4 * rate):
        rig.now += 1 / rate
        send(number / rate, jpeg(128))
        rig.station.camera_worker.see(rig.camera, next(frames))
    rig.step()
    assert (rig.state["station"]["camera_advice"] or {}).get("code") == warning


def test_frames_are_limited_in_kind_size_and_rate(rig, send):
    assert send(1, b"text") == send(1, jpeg(shape=(8, 2000))) == "not_a_frame"
    assert send(1, jpeg() + bytes(MAX_FRAME_BYTES)) == "too_large"
    assert send("nan") == send("") == "bad_request"
    answers = [send(time) for time in range(MAX_FRAMES_A_SECOND + 1)]
    assert answers == [204] * MAX_FRAMES_A_SECOND + ["too_fast"]
    rig.now += 1
    assert send(99) == 204


def test_only_a_paired_device_may_send_and_only_to_the_phone_camera(rig, send):
    assert rig.client("192.0.2.1").post("/api/camera/frames?time=1", data=jpeg()).status_code == 401
    rig.send("camera", camera="none")
    assert send(1) == "not_the_camera"


def test_the_certificate_is_kept_private_and_replaced_if_damaged(tmp_path):
    first = (path := kept_certificate(tmp_path)).read_bytes()
    assert kept_certificate(tmp_path).read_bytes() == first
    assert path.stat().st_mode & 0o077 == 0
    path.write_bytes(first[:200])
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(kept_certificate(tmp_path))


def test_https_serves_others_while_a_caller_is_silent_and_stops_with_a_stream_open(
    launch, tmp_path
):
    port = launch(secure=True).client.application.config["HTTPS_PORT"]
    trust = ssl.create_default_context(cafile=kept_certificate(tmp_path))
    with (
        socket.create_connection(("127.0.0.1", port)),
        closing(HTTPSConnection("localhost", port, timeout=8, context=trust)) as link,
    ):
        link.request("POST", "/api/camera/frames?time=1", bytes(2**20), {"Origin": "null"})
        assert json.load(link.getresponse())["error"] == "foreign_origin"
        link.request("GET", "/api/events")
        with link.getresponse() as events:
            assert events.readline().startswith(b"data: ")
