"""Set-up and teaching, through the real vision code."""

import io
import zipfile
from dataclasses import replace

import cv2
import numpy as np
import pytest

from pigstation.engine import Pose, Throw
from pigstation.models.training.photos import labelled_photos
from pigstation.station.cameras.setups import Setup
from pigstation.station.errors import Refusal
from pigstation.station.teaching.teacher import taught_reader
from tests.support.staging import mat, pair, still, toss
from tests.support.throws import DOT, FIVE, SNOUTER, TEN, TROTTER


def play(rig, pictures):
    for picture in pictures:
        rig.show(picture)


def show_each_pose(rig):
    for number, pose in enumerate(Pose):
        play(rig, still([]) + toss(pair(Throw((pose, pose)), turn=25 * number)))
        rig.station.teaching.take_example(pose)


def test_nothing_scores_until_the_page_closes_or_falls_silent(rig):
    rig.start().send("workshop", open=True)
    rig.land(TEN)
    rig.send("workshop", open=False)
    rig.land(FIVE)
    rig.send("workshop", open=True)
    rig.wait(7)
    rig.land(FIVE)
    assert rig.standing[2] == 10


def test_only_the_marked_mat_is_watched_and_the_set_up_outlives_a_restart(rig):
    rig.start().station.camera_adjuster.set_up(setup := Setup(mat=(0.25, 0.1, 0.75, 0.9), tilt=0))
    rig.restart()
    spare = [replace(pair(TEN)[0], x=80)]
    play(rig, still(spare) + toss(spare + pair(FIVE)))
    assert rig.standing[2] == 5
    assert Setup(**rig.station.camera_adjuster.describe()["setup"]) == setup
    left, right = (pig.lean[0] for pig in rig.station.camera_worker.last_landing.reading.pigs)
    assert left < 0 < right


def test_a_damaged_set_up_is_set_aside(rig):
    (rig.folder / "setup.json").write_text("{")
    rig.restart()
    assert rig.station.camera_adjuster.describe()["setup"]["tilt"] is None
    assert (rig.folder / "setup.json.damaged-1").read_text() == "{"


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda picture: picture // 12, "too dark"),
        (lambda picture: cv2.resize(picture, None, fx=0.45, fy=0.45), "closer"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 3.6), "blurred"),
        (lambda picture: picture[:, :500], "Only one pig"),
        (lambda picture: picture[:, :200], "No pigs"),
    ],
)
def test_advice(rig, spoil, words):
    rig.show(good := mat().draw(pair(FIVE)))
    assert rig.station.camera_adjuster.describe()["advice"] == []
    rig.restart()
    rig.show(spoil(good))
    assert words in " ".join(rig.station.camera_adjuster.describe()["advice"])


def test_a_wrong_pose_is_refused_at_once_and_any_example_can_be_removed(rig):
    play(rig, still([]) + toss(pair(Throw((TROTTER, TROTTER)))))
    client, shown = rig.client(), {"pose": "razorback"}
    refusal = client.post("/api/teaching/examples", json=shown).json
    assert "look like Trotter, not Razorback" in refusal["message"]
    first, second = client.post("/api/teaching/examples", json=shown | {"insist": True}).json[
        "pictures"
    ]
    with client.get(first["photo"]) as photo:
        assert photo.mimetype == "image/jpeg"
    assert client.delete(first["photo"]).json["pictures"] == [second]
    assert client.get(first["photo"]).json["error"] == "no_such_picture"


def test_a_lesson_is_kept_relearnt_exported_and_reset(rig, tmp_path):
    show_each_pose(rig)
    with pytest.raises(Refusal, match="Move or turn"):
        rig.station.teaching.take_example(DOT)
    assert rig.station.teaching.learn()["kept"]
    weights = taught_reader(rig.folder).lesson.weights

    saved = rig.folder / "taught/lesson.npz"
    for spoil in (lambda: np.savez(saved, model="an older one"), lambda: saved.write_text("junk")):
        spoil()
        np.testing.assert_allclose(taught_reader(rig.folder).lesson.weights, weights, atol=1e-5)

    zipfile.ZipFile(io.BytesIO(rig.station.teaching.teacher.examples.as_zip())).extractall(
        tmp_path / "out"
    )
    photos = labelled_photos(tmp_path / "out", "train/")
    assert sorted(photo.pigs[0].pose for photo in photos) == sorted([*Pose] * 2)
    assert all(photo.path.exists() and photo.pigs[0].outline for photo in photos)

    rig.station.teaching.reset()
    assert not rig.station.teaching.progress()["taught"]
    assert taught_reader(rig.folder).lesson is None


@pytest.mark.parametrize("use", [True, False])
def test_a_correction_is_offered_once_and_the_host_can_vouch_for_it_or_drop_it(rig, use):
    play(rig.start(), still([]) + toss(pair(FIVE)))
    assert rig.station.teaching.progress()["corrections"] == []
    rig.send("correct", move=1, pigs=[DOT, SNOUTER])
    (offer,) = rig.station.teaching.progress()["corrections"]
    rig.solve()
    assert rig.station.teaching.progress()["examples"][SNOUTER] == 1
    rig.station.teaching.settle_correction(offer["id"], use=use)
    progress = rig.station.teaching.progress()
    assert progress["corrections"] == []
    assert progress["examples"][SNOUTER] == use
    assert progress["examples"][TROTTER] == 0
    if use:
        labels = {
            each.pigs[0].pose: each for each in rig.station.teaching.teacher.examples.labels()
        }
        assert labels[DOT].toss is None
        picture = rig.station.teaching.teacher.examples.load(labels[DOT]).picture
        assert taught_reader(rig.folder).read(picture).pigs[0].pose is DOT
