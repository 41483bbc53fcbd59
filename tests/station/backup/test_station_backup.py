import json
import shutil
from contextlib import closing

import pytest

from pigstation.station.cameras.setups import Setup
from tests.station.teaching.test_teaching import show_each_pose
from tests.support.archives import files_in, unzipped, zipped
from tests.support.rig import Rig, sql
from tests.support.throws import FIVE, SIXTY, TEN
from tests.web.test_pairing import paired

MAT = Setup(mat=(0.1, 0.1, 0.9, 0.9), tilt=12)


@pytest.fixture
def new(tmp_path_factory):
    with closing(Rig(tmp_path_factory.mktemp("new") / "data")) as rig:
        yield rig


def backup_of(rig):
    return rig.client().get("/api/backup").data


def restore(rig, data):
    return rig.client().post("/api/restore", data=data)


def photos(rig):
    return {path.name: path.read_bytes() for path in rig.folder.glob("photos/*")}


def seen(rig):
    paths = "export.json", "roster", "hall-of-fame", "teaching", "settings"
    return [rig.client().get(f"/api/{path}").json for path in paths]


def test_a_new_station_gets_everything_back(rig, new):
    show_each_pose(rig)
    assert rig.station.teaching.learn()["kept"]
    rig.start()
    for throw in (FIVE, SIXTY, SIXTY):
        rig.land(throw)
    rig.send("rename_player", name="Ann", to="Anna")
    rig.send("options", muted=True, show_chances=False)
    rig.client().post("/api/settings", json={"camera": {"mains_hz": 60}})
    rig.station.camera_adjuster.set_up(MAT)
    answer = restore(new, backup := backup_of(rig)).json
    assert answer["also"] == ["3 photos", "12 pictures of your pigs", "4 options or camera set-ups"]
    assert new.station.reader.lesson
    new.restart()
    assert (seen(new), photos(new)) == (seen(rig), photos(rig))
    assert (new.state["station"]["muted"], new.state["station"]["show_chances"]) == (True, False)
    assert new.station.camera_worker.setups.of("staged") == MAT
    assert restore(new, backup).json == {"restored": 0, "kept": 1, "unreadable": 0}
    new.send("delete", game=rig.state["game"]["id"])
    assert photos(new) == {}


def test_it_holds_no_password_token_or_key(rig):
    events = {"webhook": "http://ann:truffle@127.0.0.1:9/truffle"}
    camera = {"source": "rtsp://ann:truffle@127.0.0.1:9/"}
    rig.start().client().post("/api/settings", json={"events": events, "camera": camera})
    paired(rig)
    assert b"truffle" in (rig.folder / "settings.toml").read_bytes()
    names = ["pigstation.sqlite3", "preferences.json", "taught/labels.jsonl"]
    assert list(files_in(backup_of(rig))) == [*names, "taught/settled-corrections.txt"]
    assert b"truffle" not in unzipped(backup_of(rig))


def test_the_newer_choice_stands_even_if_it_went_back_to_the_default(rig, new):
    rig.start().send("options", muted=True)
    rig.station.camera_adjuster.set_up(MAT)
    older = backup_of(rig)
    rig.send("options", muted=False)
    rig.station.camera_adjuster.set_up(Setup(tilt=30))
    restore(rig, older)
    for backup in (older, backup_of(rig), older):
        restore(new, backup)
    for each in (rig, new):
        assert not each.state["station"]["muted"]
        assert each.station.camera_worker.setups.of("staged").tilt == 30


def test_restored_photos_push_none_of_the_stations_own_out(rig, new):
    for each, count in ((rig, 5), (new, 2)):
        each.start()
        for _ in range(count):
            each.land(FIVE)
    own = photos(new)
    new.station.photos.budget_bytes = 2 * sum(map(len, own.values()))
    assert "3 older photos did not fit" in restore(new, backup_of(rig)).json["notes"][0]
    new.land(FIVE)
    assert own.keys() <= photos(new).keys()


def test_people_whose_only_game_was_left_out_stay_on_the_roster(rig, new):
    players = [{"name": name} for name in ("Cy", "Di", "Ed")]
    rig.client().post("/api/pig-pile/games", json={"players": players})
    assert restore(new, backup_of(rig)).json["restored"] == 0
    new.restart()
    assert new.station.roster.people == tuple(new.station.roster.find(x["name"]) for x in players)
    new.send("delete", game=new.start(["Cy", "Flo"]).state["game"]["id"])
    assert sorted(person.name for person in new.station.roster.people) == ["Di", "Ed"]
    assert restore(rig, backup_of(rig)).status_code == 200
    rig.send("delete", game=rig.state["pig_pile"]["id"])
    assert rig.station.roster.people == ()


def test_a_backup_that_was_unzipped_and_zipped_again_restores(rig, new):
    rig.start().land(TEN)
    files = {f"pigstation-backup/{name}": data for name, data in files_in(backup_of(rig)).items()}
    assert restore(new, zipped(files | {"__MACOSX/._x": b"x"})).json["also"] == ["1 photo"]


def test_only_the_files_of_a_backup_are_taken_from_it(rig, new):
    rig.start().land(TEN)
    choices = {
        key: {"value": value, "position": 9}
        for key, value in {
            "setting.web.host": "::",
            "setting.camera.mains_hz": 7,
            "option.muted": "loud",
            "setup.staged": {"tilt": 900},
            "nonsense": 1,
        }.items()
    }
    strays = ["../x", "photos/../../x", f"{new.folder.parent}/x", "devices.json", "photos/x.html"]
    label = {"file": "../../x", "view": "top", "lean": None, "origin": "", "pigs": []}
    files = files_in(backup_of(rig)) | dict.fromkeys(strays, b"x")
    files |= {"preferences.json": json.dumps(choices), "taught/labels.jsonl": json.dumps(label)}
    assert restore(new, zipped(files)).json["also"] == ["1 photo"]
    assert [path for path in new.folder.parent.rglob("*") if path.stem in ("x", "devices")] == []
    assert not (new.folder / "settings.toml").exists()


def test_one_that_unpacks_to_more_than_the_disk_holds_changes_nothing(rig, new, monkeypatch):
    backup = zipped(files_in(backup_of(rig.start())) | {"photos/big": bytes(30 * 10**6)})
    usage = shutil.disk_usage(new.folder)._replace(free=25 * 10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    answer = restore(new, backup)
    assert (answer.status_code, sql(new.database, "SELECT * FROM games")) == (507, [])
    assert "unpacks to 30 MB" in answer.json["message"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:200] + bytes(50) + data[250:],
        lambda data: zipped({"holiday.jpg": b"x"}),
    ],
)
def test_a_broken_or_foreign_archive_is_refused(rig, new, spoil):
    assert restore(new, spoil(backup_of(rig.start()))).json["error"] == "not_a_backup"
