"""From a landing to a score or a question."""

from dataclasses import replace

import pytest

from pigstation.station.errors import Refusal
from pigstation.station.state.signals import Signal
from pigstation.vision.recognition.reading import Reading
from pigstation.vision.tracking.landing import Movement
from tests.support.rig import reading_of
from tests.support.throws import FIVE, OINKER, PIG_OUT, PIGGY_BACK, SIDER, SIXTY, TEN, TWENTY


def test_a_sure_reading_scores_at_once_with_its_photo(rig):
    rig.start().land(TEN)
    last = rig.state["game"]["last_throw"]
    assert rig.standing == ([0, 0], 0, 10)
    assert last["source"] == "camera"
    assert rig.panel.heard == [Signal.COUNTED]
    assert (rig.folder / "photos" / last["photo"].rpartition("/")[2]).exists()


def test_nothing_scores_with_no_game_or_while_paused(rig):
    rig.land(TEN)
    rig.start().send("pause")
    rig.land(TEN)
    with pytest.raises(Refusal, match="paused"):
        rig.by_hand(TEN)
    rig.send("resume")
    rig.land(FIVE)
    assert rig.standing == ([0, 0], 0, 5)


def test_a_pig_that_falls_in_a_pause_is_reported_and_changes_nothing(rig):
    rig.start().land(TEN)
    rig.send("pause")
    rig.land(FIVE, change=Movement.FALL)
    assert rig.notice == "fell_late"
    assert rig.standing[2] == 10


def test_the_next_toss_accepts_an_optional_question(rig):
    rig.start().land(FIVE, sure=False)
    assert not rig.question["grave"]
    assert rig.standing[2] == 0
    rig.land(TEN)
    assert rig.question is None
    assert rig.standing[2] == 15


@pytest.mark.parametrize(
    ("throw", "sure"), [(OINKER, True), (PIGGY_BACK, True), (PIG_OUT, False), (SIXTY, False)]
)
def test_a_bust_or_a_win_in_doubt_is_blocking_and_the_score_waits(rig, throw, sure):
    rig.start(target=60).land(throw, sure=sure)
    asked = rig.question
    assert asked["grave"]
    assert asked["guess"]["throw"] == throw.kind
    assert asked["runner_up"]["label"] != asked["guess"]["label"]
    rig.land(TEN)
    assert rig.question == asked
    assert rig.standing == ([0, 0], 0, 0)
    assert rig.panel.heard == [Signal.NOT_COUNTED] * 2
    for command in ("skip", "finish", "undo"):
        with pytest.raises(Refusal, match="Answer the question"):
            rig.send(command)


def test_a_question_is_answered_once(rig):
    rig.start().land(OINKER)
    answer = {"question": rig.question["id"], "pigs": FIVE.pigs}
    rig.send("answer", **answer)
    assert rig.standing == ([0, 0], 0, 5)
    assert rig.state["game"]["last_throw"]["source"] == "camera"
    rig.land(OINKER)
    with pytest.raises(Refusal, match="already been answered"):
        rig.send("answer", **answer)


def test_no_throw_leaves_a_hog_call_open(rig):
    rig.start(hog_call=True).by_hand(TWENTY)
    rig.send("hold")
    rig.send("hog_call", player=0, pigs=FIVE.pigs)
    rig.land(TEN, sure=False)
    rig.send("no_throw", question=rig.question["id"])
    rig.land(FIVE)
    assert rig.standing == ([30, 0], 1, 0)


def test_a_refused_command_does_not_accept_the_question_in_its_way(rig):
    rig.start().land(FIVE, sure=False)
    before = rig.state
    with pytest.raises(Exception, match="without Hog Calls"):
        rig.send("hog_call", player=1, pigs=FIVE.pigs)
    assert rig.state == before


@pytest.mark.parametrize(("count", "words"), [(0, "No pigs"), (3, "3 pigs")])
def test_the_wrong_number_of_pigs_is_said_and_not_scored(rig, count, words):
    rig.start().land(Reading((reading_of(FIVE).pigs * 2)[:count]))
    assert words in rig.state["station"]["notice"]["message"]
    assert rig.standing == ([0, 0], 0, 0)
    assert rig.question is None


def test_require_roll_wants_a_press_for_each_toss(rig):
    rig.start().send("options", require_roll=True)
    rig.land(TEN)
    rig.press("roll")
    rig.land(FIVE)
    rig.land(TWENTY)
    assert rig.standing[2] == 5
    assert rig.notice == "roll_first"


@pytest.mark.parametrize("sure", [True, False])
def test_a_fall_revises_its_throw(rig, sure):
    rig.start().land(PIG_OUT, sure=sure)
    rig.land(SIDER, change=Movement.FALL)
    assert rig.standing == ([0, 0], 0, 1)
    assert rig.question is None


def test_a_fall_revises_a_winning_throw(rig):
    rig.start(target=10).land(TEN)
    rig.land(SIDER, change=Movement.FALL)
    assert rig.standing == ([0, 0], 0, 1)
    assert rig.state["game"]["winners"] == []


def test_a_fall_after_a_hold_changes_nothing(rig):
    rig.start().land(TEN)
    rig.send("hold")
    rig.land(PIG_OUT, change=Movement.FALL)
    assert rig.standing == ([10, 0], 1, 0)
    assert rig.notice == "fell_late"


def test_pigs_too_close_to_tell_offer_the_oinker_second(rig):
    rig.start().land(replace(reading_of(FIVE), surely_apart=False))
    assert rig.question["runner_up"]["throw"] == "oinker"


class TestPigsInTheAir:
    @pytest.fixture(autouse=True)
    def _ann_has_twenty_and_bo_has_tossed(self, rig):
        rig.start(hog_call=True).by_hand(TWENTY)
        rig.send("hold")
        rig.by_hand(TEN)
        rig.lift()

    @pytest.mark.parametrize(("throw", "total"), [(PIG_OUT, 0), (FIVE, 15)])
    def test_a_hold_press_waits_for_them(self, rig, throw, total):
        rig.press("hold")
        assert rig.standing == ([20, 0], 1, 10)
        rig.land(throw)
        assert rig.standing == ([20, total], 0, 0)
        assert rig.notice is None

    def test_a_hold_from_the_page_waits_too(self, rig):
        reply = rig.begin("hold")
        assert not reply.done()
        rig.land(PIG_OUT)
        assert reply.exception(0).code == "turn_over"

    def test_a_long_hold_does_not_answer_a_question_that_came_after_it(self, rig):
        rig.press("hold", long=True)
        rig.land(PIG_OUT, sure=False)
        assert rig.question["grave"]

    def test_a_hold_does_not_wait_for_ever(self, rig):
        rig.press("hold")
        rig.wait(4)
        assert rig.standing == ([20, 10], 0, 0)

    def test_a_call_is_too_late(self, rig):
        with pytest.raises(Refusal, match="Too late"):
            rig.send("hog_call", player=0, pigs=FIVE.pigs)


def test_a_claim_keeps_the_call_for_ten_seconds(rig):
    rig.start(["Ann", "Bo", "Cy"], hog_call=True)
    for _ in range(2):
        rig.by_hand(TWENTY)
        rig.send("hold")
    assert rig.state["station"]["legal"]["call"] == [0, 1]
    rig.send("claim", player=0)
    rig.wait(9.5)
    with pytest.raises(Refusal, match="Ann shouted first"):
        rig.send("hog_call", player=1, pigs=FIVE.pigs)
    rig.wait(1)
    rig.send("claim", player=1)
    rig.land(FIVE)
    assert rig.standing == ([20, 20, 0], 2, 5)
    assert rig.state["station"]["claim"] is None


def test_a_fall_after_no_throw_and_a_hold_leaves_the_hold_alone(rig):
    rig.start().land(TEN)
    rig.land(FIVE, sure=False)
    rig.send("no_throw", question=rig.question["id"])
    rig.send("hold")
    rig.land(SIDER, change=Movement.FALL)
    assert rig.standing == ([10, 0], 1, 0)
    assert rig.question is None


def test_a_fall_does_not_bring_back_a_toss_that_was_no_throw(rig):
    rig.start().land(FIVE, sure=False)
    rig.send("no_throw", question=rig.question["id"])
    rig.land(SIDER, change=Movement.FALL)
    assert rig.standing == ([0, 0], 0, 0)
    assert rig.question is None


def test_a_fall_leaves_a_throw_that_was_entered_by_hand_alone(rig):
    rig.start().land(FIVE, sure=False)
    rig.by_hand(TEN)
    rig.land(PIG_OUT, change=Movement.FALL)
    assert rig.standing == ([0, 0], 0, 15)


def test_a_fall_revises_its_throw_after_the_question_about_it_was_answered(rig):
    rig.start().land(FIVE, sure=False)
    rig.send("answer", question=rig.question["id"], pigs=TEN.pigs)
    rig.land(SIDER, change=Movement.FALL)
    assert rig.standing == ([0, 0], 0, 1)


def test_pigs_that_may_be_touching_stop_play_even_if_the_guess_is_apart(rig):
    rig.start().land(replace(reading_of(FIVE), surely_apart=False))
    assert rig.question["guess"]["contact"] == "apart"
    assert rig.question["runner_up"]["contact"] == "touching"
    assert rig.question["grave"]
    rig.land(TEN)
    assert rig.standing[2] == 0


def test_a_fall_does_not_touch_the_question_about_an_earlier_toss(rig):
    rig.start().land(OINKER)
    asked = rig.question
    rig.land(TEN)
    rig.land(SIDER, change=Movement.FALL)
    assert rig.question == asked


class TestCountIt:
    @staticmethod
    def offered(rig):
        return rig.state["station"]["uncounted"] is not None

    @pytest.mark.parametrize("change", [Movement.PUT_DOWN, Movement.ONE_MOVED, Movement.BUMPED])
    def test_pigs_that_were_not_tossed_say_why(self, rig, change):
        rig.start().land(TEN, change=change)
        assert rig.notice == "moved"
        assert self.offered(rig)
        rig.send("read")
        assert rig.standing[2] == 10
        assert not self.offered(rig)

    def test_a_toss_that_lacked_its_roll(self, rig):
        rig.start().send("options", require_roll=True)
        rig.land(TEN)
        assert rig.notice == "roll_first"
        assert self.offered(rig)

    def test_a_toss_in_a_pause_is_offered_after_it(self, rig):
        rig.start().send("pause")
        rig.land(TEN)
        assert rig.notice == "paused"
        assert not self.offered(rig)
        rig.send("resume")
        assert self.offered(rig)

    def test_a_toss_during_a_question_is_not_offered_as_it_counts_by_itself(self, rig):
        rig.start().land(OINKER)
        rig.land(TEN)
        assert not self.offered(rig)
        rig.send("answer", question=rig.question["id"], pigs=FIVE.pigs)
        assert not self.offered(rig)
        assert rig.standing[2] == 15

    def test_it_is_not_offered_to_the_next_player(self, rig):
        rig.start().land(TEN)
        rig.land(FIVE, change=Movement.PUT_DOWN)
        rig.send("hold")
        assert not self.offered(rig)

    def test_it_is_not_offered_for_a_toss_that_scored(self, rig):
        rig.start().land(TEN)
        assert not self.offered(rig)
