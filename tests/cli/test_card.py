import io
import socket
from html.parser import HTMLParser

import cv2
import numpy as np
import pytest
import segno
from click.testing import CliRunner

from pigstation.cli import main

NAME, PASSWORD = ' <b>"Pigs"; \\o/ & 猪', "{{7*7}}',:;\\</code> "


class Card(HTMLParser):
    def __init__(self, folder):
        super().__init__()
        self.tags, self.texts, self.codes = set(), [], []
        result = CliRunner().invoke(main, ["card", "--data-dir", str(folder)])
        assert result.exit_code == 0, result.output
        self.feed(result.stdout)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag == "img":
            self.codes.append(dict(attrs)["src"])

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(autouse=True)
def _a_pi(monkeypatch, tmp_path):
    """Each QR code is replaced by what a scanner makes of it."""

    def scanned(code, **_):
        code.save(png := io.BytesIO(), kind="png", scale=6)
        picture = cv2.imdecode(np.frombuffer(png.getvalue(), np.uint8), cv2.IMREAD_GRAYSCALE)
        return cv2.QRCodeDetector().detectAndDecode(picture)[0]

    monkeypatch.setattr(segno.QRCode, "svg_data_uri", scanned)
    monkeypatch.setattr(socket, "gethostname", lambda: "pigs.example")
    (tmp_path / "settings.toml").write_text("[web]\nport = 80")


def test_without_a_hotspot_it_has_the_one_address(tmp_path):
    assert Card(tmp_path).codes == ["http://pigs.local/"]
    (tmp_path / "settings.toml").unlink()
    assert Card(tmp_path).codes == ["http://pigs.local:8080/"]


@pytest.mark.parametrize("has_hotspot", [False, True])
def test_it_has_a_key_to_the_beeps(tmp_path, has_hotspot):
    if has_hotspot:
        (tmp_path / "hotspot.txt").write_text("Pigs\noinkoink\n")
    texts = [text.strip() for text in Card(tmp_path).texts if text.strip()]
    assert texts[texts.index("The lights and beeps") + 1 :] == [
        *("Counted", "one short beep"),
        *("Banked", "short, then long"),
        *("Bust", "one long beep"),
        *("Won", "a fanfare"),
        *("Not counted", "four quick beeps"),
        "Yellow stays on:",
        "should that throw count? Keep ROLL down for yes, or HOLD down for no."
        " Later throws wait, and are not lost.",
        "Yellow blinks:",
        "were the pigs passed on with no HOLD? Keep ROLL down for yes, or just play on.",
        "Red stays on:",
        "fetch a grown-up, as the camera has stopped.",
    ]


def test_an_awkward_name_and_password_stay_text(tmp_path):
    (tmp_path / "hotspot.txt").write_text(f"{NAME}\n{PASSWORD}\n", "utf-8")
    card = Card(tmp_path)
    assert {NAME, PASSWORD} <= set(card.texts)
    assert "b" not in card.tags
    assert card.codes == [
        r"""WIFI:T:WPA;S: <b>\"Pigs\"\; \\o/ & 猪;P:{{7*7}}'\,\:\;\\</code> ;;""",
        "http://10.42.0.1/",
        "http://pigs.local/",
    ]


@pytest.mark.parametrize("content", [b"", b"name only\n", b"a\nb\nc\n", b"\xff\nb\n"])
def test_a_spoilt_hotspot_file_is_named(tmp_path, content):
    (tmp_path / "hotspot.txt").write_bytes(content)
    result = CliRunner().invoke(main, ["card", "--data-dir", str(tmp_path)])
    assert result.exit_code == 1
    assert "hotspot.txt should hold" in result.stderr


def test_the_terminal_gets_the_name_the_number_and_a_code(tmp_path, monkeypatch):
    monkeypatch.setattr("pigstation.station.system.addresses._own_addresses", lambda: ["192.0.2.7"])
    result = CliRunner().invoke(main, ["card", "--terminal", "--data-dir", str(tmp_path)])
    name, number, *code = result.stdout.splitlines()
    assert name.split()[-1] == "http://pigs.local/"
    assert number.split()[-1] == "http://192.0.2.7/"
    segno.make_qr("http://192.0.2.7/").terminal(expected := io.StringIO(), compact=True, border=2)
    assert code == expected.getvalue().splitlines()
