"""Learning the owner's pigs in play, through the real vision code and the station's loop."""

from dataclasses import replace

import pytest

from pigstation.engine import Pose, Throw
from pigstation.vision.recognition.pose import PoseModel
from tests.support.staging import pair, still, toss
from tests.support.throws import DOT, FIVE, RAZORBACK, SNOUTER, TROTTER


@pytest.fixture(autouse=True)
def odd_pigs(monkeypatch):
    """With this set, every Trotter looks a good deal like a Snouter."""
    look_at_crop, (trotter, snouter) = (
        PoseModel.look_at_crop,
        map(list(Pose).index, (TROTTER, SNOUTER)),
    )

    def unsure(*arguments):
        look = look_at_crop(*arguments)
        logits, leans = look.pose_logits.copy(), look.leans.copy()
        if logits.max(axis=0).argmax() == trotter:
            logits[:, snouter], leans[:, snouter] = logits[:, trotter] - 1.5, leans[:, trotter]
        return replace(look, pose_logits=logits, leans=leans)

    monkeypatch.setattr(PoseModel, "look_at_crop", unsure)


def throw(rig, turn, answer=None):
    """Returns whether it was asked about."""
    for picture in still([], 6) + toss(pair(FIVE, turn=turn)):
        rig.show(picture)
    if (question := rig.question) and answer:
        rig.send("answer", question=question["id"], pigs=answer.pigs)
    rig.solve()
    return bool(question)


def examples(rig):
    return {pose: n for pose, n in rig.station.teaching.progress()["examples"].items() if n}


def test_a_question_that_is_answered_is_not_asked_all_evening_until_the_pigs_are_forgotten(rig):
    rig.start()
    assert [throw(rig, 5 * n, FIVE) for n in range(4)] == [True, True, False, False]
    rig.restart()
    assert not throw(rig, 12)
    assert rig.standing[2] == 25
    rig.client().post("/api/teaching/reset", json={})
    assert examples(rig) == {}
    assert throw(rig, 7)


def test_a_guess_that_is_only_let_pass_teaches_nothing(rig):
    rig.start()
    assert [throw(rig, 5 * n) for n in range(3)] == [True] * 3
    assert examples(rig) == {}


@pytest.mark.parametrize("wrong", [SNOUTER, RAZORBACK])
def test_a_wrong_answer_changes_no_reading(rig, wrong):
    reader, (picture,) = rig.station.reader, still(pair(FIVE, turn=3), 1)
    before = reader.read(picture).pigs[0].chances
    throw(rig.start(), 0, Throw((wrong, DOT)))
    assert examples(rig) == {wrong: 1, DOT: 1}
    after = reader.read(picture).pigs[0].chances
    assert after == before
    assert not rig.station.teaching.progress()["taught"]


def test_an_answer_that_is_corrected_or_undone_is_unlearnt(rig):
    throw(rig.start(), 0, Throw((SNOUTER, DOT)))
    rig.send("correct", move=1, pigs=[RAZORBACK, DOT])
    rig.solve()
    assert examples(rig) == {RAZORBACK: 1, DOT: 1}
    for _ in range(2):
        rig.send("undo")
    rig.solve()
    assert examples(rig) == {}
    for _ in range(2):
        rig.send("redo")
    rig.solve()
    assert examples(rig) == {RAZORBACK: 1, DOT: 1}
