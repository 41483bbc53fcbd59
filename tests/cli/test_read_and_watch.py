import json

import cv2
import pytest
from click.testing import CliRunner

from pigstation.cli import main
from tests.staging import mat, pair, still, toss, write_frames
from tests.throws import FIVE, TWENTY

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
    assert (result.exit_code, list(missing), list(folder)) == (
        1,
        ["file", "error"],
        ["file", "error"],
    )
    assert list(read) == ["file", *READING]
    assert list(read["pigs"][0]) == ["pose", "confidence", "sure", "box"]
    assert [read[key] for key in ("file", *READING[1:])] == [str(good), "apart", "trotter", 5, True]


def test_annotating_never_overwrites_a_photo(pigstation, tmp_path):
    cv2.imwrite(str(photo := tmp_path / "a.jpg"), mat().draw(pair(FIVE)))
    before = photo.read_bytes()
    result = pigstation("read", photo, "--annotate", tmp_path)
    assert (result.exit_code, "Trotter, 5 points" in result.stdout) == (0, True)
    assert photo.read_bytes() == before != (tmp_path / "a-2.jpg").read_bytes()


def test_watch_prints_a_line_a_toss(pigstation, tmp_path):
    scene = still([]) + toss(pair(FIVE)) + still([]) + toss(pair(TWENTY))[:-9]
    tosses = lines(pigstation("watch", "--json", write_frames(tmp_path / "frames", scene)))
    assert [(list(each), each["points"]) for each in tosses] == [
        (["time", *READING], n) for n in (5, 20)
    ]


def test_watch_says_what_it_cannot_play(pigstation, tmp_path):
    (path := tmp_path / "a.mp4").write_text("not a video")
    result = pigstation("watch", path)
    assert (result.exit_code, "not a video" in result.stderr) == (1, True)


def test_the_real_recording_is_exactly_one_sider(pigstation, real_data):
    (line,) = lines(pigstation("watch", "--json", real_data / "pigs/check/toss.mp4"))
    assert (line["throw"], [pig["pose"] for pig in line["pigs"]]) == ("sider", ["side_plain"] * 2)
