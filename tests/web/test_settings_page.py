import re
import tomllib

import pytest

from pigstation.station.cameras.pi import PiCamera
from pigstation.station.settings import Settings, load_settings, station_settings
from pigstation.station.settings.schema import flattened
from pigstation.station.system.addresses import listen
from tests.support.receivers import free_port

OWN = (
    "# Grandad's notes\n[Camera]\nMains-Hz = 50   # Ask him first.\n\n# More.\n[web]\nport = 8080\n"
)
STREAM = "rtsp://ann:topsecret@192.0.2.9/live?key=topsecret"


@pytest.fixture
def file(rig):
    return rig.folder / "settings.toml"


def post(rig, settings, query="", **options):
    return rig.client().post(f"/api/settings{query}", json=settings, **options)


def pending(rig):
    return rig.client().get("/api/settings/pending").json["restart"]


def test_the_settings_come_nested_as_in_the_file_and_can_be_sent_back(rig, file):
    file.write_text(OWN)
    shown = rig.client().get("/api/settings").json
    assert Settings.model_validate(shown) == Settings()
    assert shown["pins"]["undo"] == 16
    assert post(rig, shown).json == shown
    assert file.read_text() == OWN


def test_the_page_has_a_field_for_every_setting(rig):
    names = re.findall(r' name="(\w+\.\w+)"', rig.client().get("/settings").text)
    assert sorted(names) == sorted(flattened(Settings()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_change_keeps_the_owners_comments_and_spelling(rig, file, encoding):
    file.write_text(OWN, encoding, newline="\r\n")
    assert post(rig, {"camera": {"mains_hz": 60}}).json["camera"]["mains_hz"] == 60
    assert file.read_text() == OWN.replace("= 50", "= 60")
    assert file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "text",
    [None, "", "camera.height_cm = 40", "camera = {height_cm = 40}", "[camera]\n# Nothing yet."],
)
def test_a_change_fits_into_any_layout_of_the_file(rig, file, text):
    if text is not None:
        file.write_text(text)
    change = {"camera": {"mains_hz": "60"}, "pins": {"buzzer": None}, "web": {"names": "a.example"}}
    assert post(rig, change).status_code == 200
    written = tomllib.loads(file.read_text())
    assert (written["camera"]["mains_hz"], written["pins"]) == (60, {"buzzer": False})
    assert load_settings(file).web.names == ("a.example",)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"camera": {"mains_hz": 55}}, "camera.mains_hz: Give 50 or 60."),
        ({"camera": {"mains": 60}}, "Did you mean mains_hz?"),
        ({"mains_hz": 60}, "Put it under [camera]."),
        ({"camera": 60}, "camera: Give its settings in an object"),
        ({"pins": {"undo": 5}}, "roll and undo are both on GPIO5"),
        ({"storage": {"photo_megabytes": True}}, "storage.photo_megabytes: Give a whole number"),
        ({"camera": {"source": "/etc/passwd"}}, "camera.source: Choose auto"),
        ({"camera": {"source": "/no/such/file"}}, "A page cannot choose a file"),
        ({"camera": {"source": "file:///etc/passwd"}}, "camera.source: A stream's address must"),
        ({"events": {"webhook": "file:///etc/passwd"}}, "events.webhook: Give a whole address"),
        ({"events": {"mqtt": "mqtt://ann:top/secret@hub"}}, "/ as %2F"),
        ({"events": {"mqtt": "mqtt://ann:12/secret@hub"}}, "/ as %2F"),
        ({"web": {"host": "192.0.2.200"}}, "web.host: That is not one of this machine's"),
        ({"web": {"host": "pigs\n"}}, "web.host"),
        ([], "object"),
    ],
)
def test_a_mistake_is_refused_with_its_key_and_changes_nothing(rig, file, change, words):
    file.write_text(OWN)
    answer = post(rig, change and {"play": {"require_roll": True}, **change}, "?confirm=1")
    assert answer.status_code == 400
    assert words in answer.json["message"]
    assert "secret" not in answer.text
    assert file.read_text() == OWN


def test_a_file_that_was_broken_by_hand_is_left_alone_unless_the_change_mends_it(rig, file):
    file.write_text(broken := OWN.replace("= 50", "= 55"))
    assert "camera.mains_hz: Give 50" in post(rig, {"power": {"shut_down": True}}).json["message"]
    assert file.read_text() == broken
    assert post(rig, {"camera": {"mains_hz": 50}}).status_code == 200
    assert file.read_text() == OWN


def test_what_can_apply_at_once_does(rig):
    rig.restart(PiCamera(rig.settings.camera))
    rig.send("options", require_roll=False)
    change = {"play": {"require_roll": True}, "power": {"shut_down": True}}
    change |= {"storage": {"photo_megabytes": 7}, "web": {"names": ["pigs.example.net"]}}
    post(rig, change | {"camera": {"mains_hz": 60}, "pins": {"undo": 16}})
    assert rig.state["station"]["require_roll"]
    assert rig.state["station"]["can_shut_down"]
    assert rig.station.photos.budget_bytes == 7 * 10**6
    assert rig.camera._flicker_period == 8333
    assert rig.client().get("/", headers={"Host": "pigs.example.net"}).status_code == 200
    assert pending(rig) == []


def test_the_rest_wait_for_a_restart(rig):
    post(rig, {"pins": {"green": 23, "undo": 16}, "camera": {"source": "phone"}})
    assert pending(rig) == ["camera.source", "pins.green"]
    assert rig.station.settings.current.pins.green == 17


def test_a_change_that_could_lock_the_owner_out_asks_first(rig, file):
    post(rig, {"web": {"names": ["pigs.example.net"]}})
    by_name = {"headers": {"Host": "pigs.example.net"}}
    for web in ({"host": "127.0.0.1"}, {"port": free_port()}, {"port": 0}, {"names": []}):
        before = file.read_text()
        assert post(rig, {"web": web}, **by_name).json["error"] == "confirm"
        assert file.read_text() == before
        assert post(rig, {"web": web}, "?confirm=1", **by_name).status_code == 200


@pytest.mark.parametrize("key", ["port", "https_port"])
def test_a_port_that_is_taken_is_refused(rig, key):
    with listen("0.0.0.0", 0) as taken:
        answer = post(rig, {"web": {key: taken.getsockname()[1]}}, "?confirm=1")
    assert re.match(rf"web\.{key}: Port \d+ is in use", answer.json["message"])


def test_a_password_is_never_sent_back_or_sent_elsewhere(rig, file):
    answer = post(rig, {"camera": {"source": STREAM}})
    assert "topsecret" not in answer.text + rig.client().get("/api/settings").text
    assert post(rig, answer.json).status_code == 200
    moved = answer.json["camera"]["source"].replace("192.0.2.9", "192.0.2.66")
    assert "type each part" in post(rig, {"camera": {"source": moved}}).json["message"]
    assert load_settings(file).camera.source == STREAM


def test_the_card_has_the_address_that_the_page_was_opened_at(rig):
    (rig.folder / "hotspot.txt").write_text("<Pigs>\noinkoink\n")
    card = rig.client().get("/card", base_url="http://192.0.2.5:8123")
    codes = re.findall("<code>(.*?)</code>", card.text)
    assert codes[:4] == [
        "&lt;Pigs&gt;",
        "oinkoink",
        "http://10.42.0.1:8123/",
        "http://192.0.2.5:8123/",
    ]


def test_a_later_mistake_in_the_file_falls_back_on_the_settings_as_last_saved(rig, file):
    file.write_text('[events]\nwebhook = "http://ann:topsecret@127.0.0.1:9/hook"\n')
    station_settings(rig.folder, print)
    saved = post(rig, {"events": {"webhook": ""}, "web": {"host": "127.0.0.1"}}, "?confirm=true")
    assert saved.status_code == 200
    file.write_text(file.read_text() + "\n[plya]\n")
    settings = station_settings(rig.folder, print)
    assert (settings.events.webhook, settings.web.host) == (Settings().events.webhook, "127.0.0.1")
    assert not [path for path in rig.folder.rglob("*.toml") if "topsecret" in path.read_text()]


@pytest.mark.parametrize(
    ("line", "host"),
    [
        ('host = "127.0.0.1"', "127.0.0.1"),
        ("Host = localhost", "127.0.0.1"),
        ('host = "0.0.0.0"', "0.0.0.0"),
        ('# host = "127.0.0.1"', "0.0.0.0"),
    ],
)
def test_a_file_that_has_never_worked_opens_the_station_no_wider_than_it_asks(tmp_path, line, host):
    (tmp_path / "settings.toml").write_text(f"[web]\nprot = 81\n{line}\n")
    assert station_settings(tmp_path, print).web.host == host
