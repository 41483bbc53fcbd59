"""Network cameras, against servers on loopback."""

import base64
import os
import re
import shutil
import socket
import struct
import subprocess
import threading
import time
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, islice
from socketserver import StreamRequestHandler, TCPServer

import av
import cv2
import numpy as np
import pytest

from pigstation.station.cameras.base import CameraFault
from pigstation.station.cameras.stream import StreamCamera

PASSWORD = "tru@ffle"


def numbered(number):
    return np.full((240, 320, 3), min(number, 255), np.uint8)


class Mjpeg(BaseHTTPRequestHandler):
    def do_GET(self):
        wanted = base64.b64encode(f"ann:{PASSWORD}".encode()).decode()
        if self.headers["Authorization"] != f"Basic {wanted}":
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            return self.end_headers()
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        if self.path == "/":
            return self.wfile.write(b"<html>A page about the camera</html>")
        with suppress(OSError):
            for number in range(10 if self.path == "/short" else 250):
                jpeg = cv2.imencode(".jpg", numbered(number))[1].tobytes()
                length = f"Content-Length: {len(jpeg)}\r\n" * (self.path != "/unmeasured")
                boundary = "--frame\r\n" * (number > 0 or self.path != "/late-boundary")
                kind = "jpg" if self.path == "/jpg" else "jpeg"
                head = f"{boundary}Content-Type: image/{kind}\r\n{length}\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                self.server.sent = number
                time.sleep(0.01)
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def mjpeg():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mjpeg) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        server.sent = 0
        server.address = f"http://ann:{PASSWORD}@127.0.0.1:{server.server_port}"
        yield server
        server.shutdown()


@pytest.mark.parametrize("path", ["/video", "/unmeasured", "/late-boundary", "/jpg"])
def test_a_slow_reader_skips_frames_and_never_gets_a_backlog(mjpeg, path):
    with closing(StreamCamera(mjpeg.address + path).frames()) as frames:
        first = next(frames).picture()
        while mjpeg.sent < first[0, 0, 0] + 60:
            time.sleep(0.01)
        assert first.shape == (240, 320, 3)
        assert next(frames).picture()[0, 0, 0] > first[0, 0, 0] + 10


def test_a_stream_that_ends_is_a_fault_and_can_be_opened_again(mjpeg):
    camera = StreamCamera(f"{mjpeg.address}/short")
    for _ in range(2):
        frames = camera.frames()
        assert next(frames)
        with pytest.raises(CameraFault, match="has stopped"):
            list(frames)


def test_faults_name_the_cause_and_never_the_password(mjpeg, capfd):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        for address, words in (
            (mjpeg.address.replace("ann", "bo"), "refused the name or password"),
            (f"{mjpeg.address}/", "No MJPEG or RTSP stream"),
            (f"rtsp://ann:{PASSWORD}@127.0.0.1:{silent.getsockname()[1]}", "cannot be reached"),
        ):
            with pytest.raises(CameraFault, match=words) as fault:
                next((camera := StreamCamera(address)).frames())
            assert "ffle" not in f"{fault.value} {camera.name} {camera.label} {capfd.readouterr()}"


@pytest.mark.parametrize(
    "address",
    ["file:///a", "https://a", "udp://a:1", "http://", "http://ann:tru/ffle@a", "rtsp://a\nb"],
)
def test_any_other_address_is_refused_without_being_repeated(address):
    with pytest.raises(CameraFault, match="address") as fault:
        StreamCamera(address)
    assert "ffle" not in str(fault.value)


@contextmanager
def publishing(address, transport="tcp"):
    def publish():
        with av.open(address, "w", "rtsp", {"rtsp_transport": transport}) as out:
            stream = out.add_stream("libx264", 30, {"tune": "zerolatency", "g": "5"})
            stream.width, stream.height = 320, 240
            for number in count():
                (frame := av.VideoFrame.from_ndarray(numbered(120), "bgr24")).pts = number
                out.mux(stream.encode(frame))
                started.set()
                if done.wait(1 / 30):
                    return

    started, done = threading.Event(), threading.Event()
    (thread := threading.Thread(target=publish)).start()
    try:
        assert started.wait(20)
        yield
    finally:
        done.set()
        thread.join()


@pytest.fixture
def rtsp(tmp_path, request):
    if not (program := shutil.which(os.environ.get("PIGSTATION_MEDIAMTX", "mediamtx"))):
        pytest.skip("needs the MediaMTX server: install it, or set PIGSTATION_MEDIAMTX to its path")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (settings := tmp_path / "mediamtx.yml").write_text(
        f"rtspAddress: 127.0.0.1:{port}\npaths: {{all_others: }}\n"
        f"rtspTransports: [{getattr(request, 'param', 'tcp')}]\n"
        f"rtpAddress: 127.0.0.1:{port & ~1}\nrtcpAddress: 127.0.0.1:{port | 1}\n"
        "rtmp: no\nhls: no\nwebrtc: no\nsrt: no\n"
        "authInternalUsers: [{user: ann, pass: truffle,"
        " permissions: [{action: publish}, {action: read}]}]\n"
    )
    with subprocess.Popen([program, settings], stdout=subprocess.PIPE, cwd=tmp_path) as server:
        try:
            assert any(b"[RTSP]" in line for line in server.stdout)
            yield f"rtsp://ann:truffle@127.0.0.1:{port}/mat"
        finally:
            server.kill()


def test_rtsp_is_read_and_its_end_is_noticed(rtsp):
    with publishing(rtsp):
        with pytest.raises(CameraFault, match="refused the name or password"):
            next(StreamCamera(rtsp.replace("truffle", "acorn")).frames())
        seen = list(islice(frames := StreamCamera(rtsp).frames(), 5))
    assert seen[-1].picture().mean() == pytest.approx(120, abs=3)
    with pytest.raises(CameraFault, match="has stopped"):
        list(frames)


@pytest.mark.parametrize("rtsp", ["udp"], indirect=True)
def test_rtsp_over_udp_alone_is_read(rtsp):
    with publishing(rtsp, "udp"), closing(StreamCamera(rtsp).frames()) as frames:
        assert next(frames).picture().mean() == pytest.approx(120, abs=3)


class Rtsp(StreamRequestHandler):
    """A camera that is joined after a keyframe, and describes its video only in the video."""

    def handle(self):
        while request := b"".join(iter(self.rfile.readline, b"\r\n")).decode():
            sdp = "v=0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:video\r\n"
            body = sdp * request.startswith("DESCRIBE")
            self.wfile.write(
                f"RTSP/1.0 200 OK\r\n{re.search(r'CSeq: .*', request)[0]}\nSession: 1\r\n"
                "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            if request.startswith("PLAY"):
                return self.play()
        return None

    def play(self):
        encoder, sequence = av.CodecContext.create("libx264", "w"), count()
        encoder.width, encoder.height, encoder.pix_fmt = 320, 240, "yuv420p"
        encoder.options = {"tune": "zerolatency", "g": "30", "threads": "1"}
        for number in range(90):
            (frame := av.VideoFrame.from_ndarray(numbered(120), "bgr24")).pts = number
            video = b"".join(map(bytes, encoder.encode(frame.reformat(format="yuv420p"))))
            for unit in re.split(b"\0?\0\0\1", video)[1:] if number >= 5 else ():
                packet = struct.pack("!BBHII", 128, 96, next(sequence), 3000 * number, 1) + unit
                with suppress(OSError):
                    self.wfile.write(struct.pack("!cBH", b"$", 0, len(packet)) + packet)
            time.sleep(0.005)


def test_rtsp_that_is_joined_between_keyframes_is_read():
    with TCPServer(("127.0.0.1", 0), Rtsp) as server:
        (thread := threading.Thread(target=server.handle_request)).start()
        with closing(
            StreamCamera(f"rtsp://127.0.0.1:{server.server_address[1]}/").frames()
        ) as frames:
            assert next(frames).picture().mean() == pytest.approx(120, abs=3)
        thread.join()
