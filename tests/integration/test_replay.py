"""Saving what just happened, and playing it again."""

import pytest

from pigstation.station.cameras.recording import track_recording
from pigstation.station.cameras.setups import Setup
from pigstation.vision.images.photos import UnreadableFile
from pigstation.vision.images.videos import play_recording
from pigstation.vision.tracking.landing import TrackerState
from pigstation.vision.tracking.recorder import KEPT_SECONDS
from pigstation.vision.tracking.replay import notes_of
from pigstation.vision.tracking.tracker import Tracker
from tests.support.footage import tosses_in
from tests.support.scenes import happenings
from tests.support.scenes.player import ScenePlayer
from tests.support.throws import FIVE, SIDER, TWENTY


@pytest.fixture
def save(rig, tmp_path_factory):
    def save():
        answer = rig.client().get("/api/replay.mp4")
        assert answer.mimetype == "video/mp4"
        (path := tmp_path_factory.mktemp("saved") / "saved.mp4").write_bytes(answer.data)
        return path

    return save


def verdicts(decisions):
    states = [state.label for state in TrackerState]
    return [decision for decision in decisions if decision.name not in states]


@pytest.mark.parametrize("camera", ["good", pytest.param("stalling", marks=pytest.mark.slow)])
def test_a_replay_makes_the_same_decisions(rig, reader, save, camera):
    rig.station.camera_adjuster.set_up(Setup(mat=(0.05, 0, 1, 1), tilt=0))
    table = ScenePlayer(rig.start(), camera=camera).wait()
    table.toss(FIVE, shake=0.3)
    happenings.put_down_from_the_palm(table)
    rig.send("roll")
    happenings.dropped_from_the_fingertips(table, SIDER)
    video, tracker = save(), Tracker(reader)
    live = verdicts(notes_of(video).decisions)
    again = verdicts(d for _ in track_recording(video, tracker) for d in tracker.decisions)
    assert [each.name for each in live] == ["Toss, Trotter", "Put down", "Toss, Sider"]
    assert [each.name for each in again] == [each.name for each in live]
    assert [each.time for each in again] == pytest.approx([each.time for each in live], abs=0.1)
    assert tracker.viewpoint.tilt == 0


def test_only_the_last_while_is_kept_and_none_of_it_on_disk(rig, reader, save):
    table = ScenePlayer(rig.start(), camera="slow").wait()
    table.toss(FIVE).wait(KEPT_SECONDS + 5).toss(TWENTY)
    files = sorted(rig.folder.rglob("*"))
    video = save()
    assert [each.name for each in verdicts(notes_of(video).decisions)] == ["Toss, Double Razorback"]
    assert len(tosses_in(video, reader)) == 1
    assert KEPT_SECONDS <= max(time for time, _ in play_recording(video)) < KEPT_SECONDS + 3
    assert sorted(rig.folder.rglob("*")) == files


def test_only_a_host_may_save_and_only_what_a_camera_saw(rig):
    assert rig.client().get("/api/replay.mp4").json["error"] == "nothing_recorded"
    ScenePlayer(rig).wait(0.1)
    assert rig.client("192.168.1.9").get("/api/replay.mp4").status_code == 401


def test_half_of_a_saved_video_is_refused_by_name(rig, reader, save):
    ScenePlayer(rig.start()).wait().toss(FIVE)
    video = save()
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    with pytest.raises(UnreadableFile, match="not a video"):
        tosses_in(video, reader)
