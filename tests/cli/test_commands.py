import json
from pathlib import Path

import cv2
import pytest
from click.testing import CliRunner

from pigstation.cli import main
from pigstation.engine import Pose, Throw
from pigstation.station.doctor.benchmark import BASELINE, FULL_READ, MOVING_FRAME
from pigstation.station.teaching.teacher import taught_reader
from pigstation.vision.images.videos import play_recording
from tests.support.staging import mat, pair, still, toss, write_frames
from tests.support.throws import FIVE, TWENTY

READING = ["pigs", "contact", "throw", "points", "sure"]


@pytest.fixture
def pigstation(tmp_path):
    def pigstation(*arguments):
        arguments = [*map(str, arguments), "--data-dir", str(tmp_path / "data")]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return pigstation


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_read_prints_a_line_a_photo_and_carries_on_past_a_bad_one(pigstation, tmp_path):
    cv2.imwrite(str(good := tmp_path / "a.jpg"), mat().draw(pair(FIVE)))
    result = pigstation("read", "--json", tmp_path / "gone.jpg", good, tmp_path)
    missing, read, folder = lines(result)
    assert result.exit_code == 1
    assert list(missing) == ["file", "error"]
    assert list(folder) == ["file", "error"]
    assert list(read) == ["file", *READING]
    assert list(read["pigs"][0]) == ["pose", "confidence", "sure", "box"]
    assert [read[key] for key in ("file", *READING[1:])] == [str(good), "apart", "trotter", 5, True]


def test_annotating_never_overwrites_a_photo(pigstation, tmp_path):
    cv2.imwrite(str(photo := tmp_path / "a.jpg"), mat().draw(pair(FIVE)))
    before = photo.read_bytes()
    result = pigstation("read", photo, "--annotate", tmp_path)
    assert result.exit_code == 0
    assert "Trotter, 5 points" in result.stdout
    assert photo.read_bytes() == before != (tmp_path / "a-2.jpg").read_bytes()


def test_watch_prints_a_line_a_toss(pigstation, tmp_path):
    scene = still([]) + toss(pair(FIVE)) + still([]) + toss(pair(TWENTY))[:-9]
    tosses = lines(pigstation("watch", "--json", write_frames(tmp_path / "frames", scene)))
    assert [(list(each), each["points"]) for each in tosses] == [
        (["time", *READING, "arm"], n) for n in (5, 20)
    ]


def test_watch_explains_itself_without_spoiling_its_json(pigstation, tmp_path):
    frames = write_frames(tmp_path / "frames", still([]) + toss(pair(FIVE)))
    assert "Toss, Trotter: they flew" in pigstation("watch", "--explain", frames).stdout
    result = pigstation("watch", "--explain", "--json", frames)
    assert [line["throw"] for line in lines(result)] == ["trotter"]
    assert "Pigs moving: 2 pigs are moving" in result.stderr


def test_watch_annotates_every_frame_and_never_its_own_video(pigstation, tmp_path):
    frames = write_frames(tmp_path / "frames", scene := still([]) + toss(pair(FIVE)))
    out = tmp_path / "out.mp4"
    assert pigstation("watch", frames, "--annotate", out).exit_code == 0
    assert len(list(play_recording(out))) == len(scene)
    before = out.read_bytes()
    assert "overwrite" in pigstation("watch", out, "--annotate", out).stderr
    assert pigstation("watch", tmp_path / "gone.mp4", "--annotate", out).exit_code == 1
    assert out.read_bytes() == before
    result = pigstation("watch", frames, "--annotate", tmp_path / "no" / "folder.mp4")
    assert result.exit_code == 1
    assert "cannot be written" in result.stderr


def test_annotating_never_overwrites_a_video_that_a_station_saved(pigstation, tmp_path):
    saved = (Path(__file__).parents[1] / "recordings/trotter/virtual-table.mp4").read_bytes()
    (precious := tmp_path / "saved.mp4").write_bytes(saved)
    result = pigstation("watch", write_frames(tmp_path / "a", still([])), "--annotate", precious)
    assert "a station saved" in result.stderr
    assert precious.read_bytes() == saved


def test_watch_says_what_it_cannot_play(pigstation, tmp_path):
    (path := tmp_path / "a.mp4").write_text("not a video")
    result = pigstation("watch", path)
    assert result.exit_code == 1
    assert "not a video" in result.stderr


def test_the_real_recording_is_exactly_one_sider(pigstation, real_data):
    (line,) = lines(pigstation("watch", "--json", real_data / "pigs/check/toss.mp4"))
    assert line["throw"] == "sider"
    assert [pig["pose"] for pig in line["pigs"]] == ["side_plain"] * 2


def test_teach_learns_from_folders_and_skips_what_it_cannot_use(pigstation, tmp_path):
    (tmp_path / "pigs/holiday").mkdir(parents=True)
    for pose in Pose:
        write_frames(tmp_path / "pigs" / pose, still(pair(Throw((pose, pose))), 1))
    (tmp_path / "pigs/trotter/broken.jpg").write_text("?")
    for _ in range(2):
        result = pigstation("teach", tmp_path / "pigs")
        assert result.exit_code == 0
        assert "Taught. Tested on 12" in result.stdout
    assert "holiday" in result.stderr
    assert "broken.jpg" in result.stderr
    assert taught_reader(tmp_path / "data").lesson

    assert pigstation("teach", "--export", tmp_path / "pigs/trotter/0.jpg").exit_code == 1
    assert "Wrote 12" in pigstation("teach", "--reset", "--export", tmp_path / "a.zip").stdout
    assert taught_reader(tmp_path / "data").lesson is None
    assert "named side_dot" in pigstation("teach", tmp_path / "pigs/holiday").stderr


@pytest.mark.slow
def test_bench_reports_each_figure():
    result = CliRunner().invoke(main, ["bench", "--json", "--rounds", "1", "--idle", "0.1"])
    figures = json.loads(result.stdout)
    assert figures["ratio"] == figures["ms"][FULL_READ] / figures["ms"][BASELINE]
    assert figures["moving_ratio"] == figures["ms"][MOVING_FRAME] / figures["ms"][BASELINE]
    assert figures.keys() == {"ms", "ratio", "moving_ratio", "idle_percent", "peak_mb", "models_mb"}
    assert figures["models_mb"] < 20
