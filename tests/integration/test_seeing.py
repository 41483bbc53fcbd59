"""What happens on the mat, as staged frames through the real models and the station's loop."""

from dataclasses import replace

import pytest

from pigstation.station.cameras.virtual.tumble import Sprite
from pigstation.station.errors import Refusal
from pigstation.station.state.signals import Signal
from pigstation.vision.recognition import reader as reader_module
from pigstation.vision.recognition.angle import CameraAngle
from pigstation.vision.recognition.pose import PoseModel
from pigstation.vision.tracking.landing import Movement
from tests.support.scenes import happenings, props
from tests.support.scenes.camera import CAMERAS
from tests.support.scenes.player import ScenePlayer
from tests.support.scenes.props import WIDTH, Hand
from tests.support.scenes.soak import soak, throws_of
from tests.support.throws import DOT, FIVE, PIG_OUT, RAZORBACK, SIDER, TROTTER, TWENTY

LYING = Sprite(TROTTER, 500, 330, turn=10), Sprite(DOT, 700, 280, view=1, turn=-20)
AT_THE_TOP = Sprite(RAZORBACK, 950, 120)


def by_name(happenings):
    return pytest.mark.parametrize("happening", happenings, ids=lambda each: each.__name__)


def scored(rig):
    return [throw.label for throw in throws_of(rig)]


def advice(rig):
    return (rig.state["station"]["camera_advice"] or {}).get("code")


@pytest.fixture
def table(rig):
    """A game has begun, with the pigs already lying there."""
    return ScenePlayer(rig.start()).lay(LYING)


@by_name(happenings.NOT_TOSSES)
@pytest.mark.slow
def test_what_is_not_a_toss_scores_nothing_and_the_next_toss_does(rig, table, happening):
    table.toss(FIVE)
    happening(table)
    assert scored(rig) == ["Trotter"]
    assert rig.standing == ([0, 0], 0, 5)
    is_new_panel = happening is happenings.station_restarts
    assert rig.panel.heard == ([] if is_new_panel else [Signal.COUNTED])
    table.toss(TWENTY)
    assert scored(rig) == ["Trotter", "Double Razorback"]


@by_name([happenings.hand_crosses, happenings.camera_knocked, happenings.light_switched_off_and_on])
def test_nor_does_it_over_a_bare_mat(rig, happening):
    happening(ScenePlayer(rig.start(), surface="wood").wait(0.1))
    assert scored(rig) == []
    assert rig.notice is None


@by_name([each for each in happenings.TOSSES if each is not happenings.snatched])
def test_a_toss_scores_once_and_soon(rig, table, happening):
    happening(table, FIVE)
    assert scored(rig) == ["Trotter"]
    assert rig.question is None
    if happening is not happenings.hand_stays_over_a_pig:  # There, the wait is the player's.
        assert table.shown_at - table.came_to_rest <= 0.4


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_noise_in_a_dim_room_does_not_keep_pigs_from_coming_to_rest(rig, seed):
    table = ScenePlayer(rig.start(), seed=seed, camera="noisy", surface="wood", light=(0.45,) * 3)
    table.wait().toss(FIVE)
    assert scored(rig) == ["Trotter"]
    assert table.shown_at - table.came_to_rest <= 0.65


def test_snatched_pigs_are_a_question(rig, table):
    happenings.snatched(table, FIVE)
    assert rig.question["guess"]["label"] == "Trotter"
    assert rig.standing[2] == 0
    assert "picked up" in rig.question["reason"]


def test_a_pig_turned_over_by_hand_does_not_revise_the_throw(rig, table):
    first, second = table.toss(FIVE).scene.pigs
    table.reach(first.x, first.y).frame(pigs=(replace(first, pose=DOT), second))
    table.withdraw().wait()
    assert scored(rig) == ["Trotter"]
    assert rig.notice == "moved"


def test_a_stray_pig_is_asked_about_and_putting_it_back_scores_nothing(rig, table):
    table.scoop().wait().fly(LYING[:1]).wait(2)
    assert "Only one pig" in rig.question["reason"]
    table.put_down(LYING[1]).wait()
    assert scored(rig) == []


def test_a_pig_that_rolls_back_into_view_completes_the_toss(rig, table):
    table.scoop().wait().fly(LYING[:1]).wait(0.3).fly(LYING[1:]).wait()
    assert scored(rig) == ["Trotter"]


def test_a_pig_cut_by_the_edge_waits_for_an_answer(rig, table):
    table.scoop().wait().fly((LYING[0], replace(LYING[1], x=WIDTH - 22))).wait()
    assert "edge" in rig.question["reason"]
    assert rig.question["grave"]


@pytest.mark.parametrize(("apart", "points"), [(100, 1), (75, 1), (52, 0)])
def test_close_pigs_score_if_a_gap_shows_and_are_otherwise_asked_about(rig, table, apart, points):
    table.scoop().wait().fly((Sprite(DOT, 600, 300), Sprite(DOT, 600 + apart, 300))).wait()
    assert rig.standing == ([0, 0], 0, points)
    assert ("touching" in rig.question["reason"]) if not points else rig.question is None


@pytest.mark.slow
def test_a_doubtful_pig_is_one_question_however_long_it_lies(rig, table, monkeypatch):
    monkeypatch.setattr(reader_module, "unclear_poses", lambda pigs: [True] * len(pigs))
    asked = table.toss(FIVE).rig.question
    for _ in range(3):
        happenings.light_flickers(table.wait(18))
        happenings.hand_crosses(table)
    assert rig.question == asked
    assert rig.panel.heard == [Signal.NOT_COUNTED]


@pytest.mark.parametrize(
    ("spoil", "code"),
    [({"light": (0.05,) * 3}, "too_dark"), ({"blur": 3.5}, "blurred"), ({"blur": 7}, "blurred")],
)
def test_a_dark_or_blurred_picture_is_said(rig, table, spoil, code):
    happenings.hand_crosses(table.wait(**spoil))  # A slight blur is not motion, so cause a look.
    table.wait(3)
    assert advice(rig) == code
    happenings.hand_crosses(table.wait(light=(1, 1, 1), blur=0))
    assert advice(rig) is None
    assert scored(rig) == []


def test_a_toss_too_blurred_to_read_is_not_lost_in_silence(rig, table):
    table.wait(blur=11).scoop().wait().fly(LYING).wait(1.3)  # It is given a second to sharpen.
    assert (scored(rig), rig.notice) == ([], "wrong_count")


def test_another_room_offers_a_check_but_a_knock_or_a_lamp_does_not(rig):
    table = ScenePlayer(rig.start(), surface="wood").lay(LYING)
    assert advice(table.wait(3, shift=(12, 8), light=(0.5, 0.7, 0.9)).rig) is None
    rig.restart()
    assert advice(table.wait(3, surface="cloth").rig) == "view_changed"
    rig.send("dismiss")
    assert advice(table.toss(SIDER).wait(3).rig) is None
    assert scored(rig) == ["Sider"]


@pytest.mark.parametrize("kind", props.THINGS)
@pytest.mark.slow
def test_clutter_is_ignored(rig, table, kind):
    happenings.clutter_comes_or_goes(table, kind)
    assert scored(table.toss(FIVE).rig) == ["Trotter"]


def test_a_third_pig_is_said(rig, table):
    table.put_down(Sprite(RAZORBACK, 950, 150)).wait()
    assert "3 pigs" in rig.state["station"]["notice"]["message"]
    table.pick_up(*LYING).withdraw().wait().fly(table.landing(FIVE)).wait()
    assert scored(rig) == []
    assert rig.notice == "wrong_count"


@pytest.fixture
def doubt_the_top_pig(monkeypatch):
    """Limits how much the pose model believes in anything near the top of the picture."""
    look = PoseModel.look

    def limit(chance):
        def doubtful_look(self, picture, box):
            seen = look(self, picture, box)
            is_on_top = box.centre[1] < 0.25 * len(picture)
            return replace(seen, pig_chance=min(seen.pig_chance, chance)) if is_on_top else seen

        monkeypatch.setattr(PoseModel, "look", doubtful_look)

    return limit


def test_a_hard_to_see_pig_that_was_thrown_with_another_is_asked_about(
    rig, table, doubt_the_top_pig
):
    doubt_the_top_pig(0.4)
    table.scoop().wait().fly((LYING[0], AT_THE_TOP)).wait()
    assert rig.question["guess"]["label"] == "Razorback and Trotter"


def test_a_hard_to_see_thing_that_was_not_thrown_is_not_taken_for_a_pig(
    rig, table, doubt_the_top_pig
):
    doubt_the_top_pig(0.4)
    table.scoop().wait().put_down(AT_THE_TOP).wait().fly(LYING[:1]).wait(2)
    assert scored(rig) == []
    assert "Only one pig" in rig.question["reason"]
    rig.send("no_throw", question=rig.question["id"])
    table.pick_up(LYING[0]).withdraw().wait().fly(LYING).wait()
    assert (scored(rig), rig.question) == (["Trotter"], None)


def test_a_pig_that_is_no_longer_there_is_forgotten(rig, table, monkeypatch):
    """Bare cloth can look much as it did with a pale pig on it, so the pig's track lives on."""
    table.scoop().wait().put_down(AT_THE_TOP).wait()
    (pig,) = (pig for pig in rig.station.camera_worker._tracker.tracks.pigs if pig.is_clear)
    monkeypatch.setattr(pig, "looks_the_same_in", lambda scene: True)
    table.scoop().wait().throw(LYING).wait()
    assert (scored(rig), rig.question) == (["Trotter"], None)


def test_a_doubtful_third_pig_waits_for_an_answer(rig, table, doubt_the_top_pig):
    doubt_the_top_pig(0.8)
    table.scoop().wait().put_down(AT_THE_TOP).wait().throw(LYING).wait()
    assert "third pig" in rig.question["reason"]
    assert rig.question["grave"]
    assert rig.question["guess"]["label"] == "Trotter"
    assert rig.standing[2] == 0


@pytest.mark.parametrize("start", ["in view", "in the dark", "under a hand"])
def test_pigs_there_from_the_start_only_score_on_a_long_roll(rig, start):
    table = ScenePlayer(rig.start(), light=(0.03 if start == "in the dark" else 1,) * 3)
    if start == "under a hand":
        table.scene = replace(table.scene, hand=Hand(600, 330, table.arm))
    table.lay(LYING).withdraw().wait(light=(1, 1, 1))
    assert scored(rig) == []
    rig.press("roll", long=True)
    assert scored(rig) == ["Trotter"]


def test_a_hand_over_a_pig_out_does_not_let_a_hold_through(rig, table):
    near, far = Sprite(PIG_OUT.pigs[0], 400, 500), Sprite(PIG_OUT.pigs[1], 900, 200)
    table.toss(TWENTY).scoop().wait().reach(near.x, near.y).fly((near, far)).wait()
    assert rig.notice == "hidden"
    rig.press("hold")
    table.wait(5).withdraw().wait()
    assert rig.standing == ([0, 0], 1, 0)


def test_a_hold_waits_for_pigs_in_flight_after_a_long_shake(rig, table):
    table.toss(TWENTY).scoop()
    for _ in range(12):
        table.reach(1100, 700, 0.2).reach(1200, 750, 0.2)
    rig.press("hold")
    table.throw((Sprite(PIG_OUT.pigs[0], 500, 150), Sprite(PIG_OUT.pigs[1], 700, 180))).wait()
    assert rig.standing == ([0, 0], 1, 0)


def check_soak(table, tosses):
    tally = soak(table, tosses)
    assert len(tally.happenings) >= tosses
    assert tally.oddities == []


@pytest.mark.slow
def test_a_short_soak(rig):
    check_soak(ScenePlayer(rig, seed=1, surface="wood"), 12)


@pytest.mark.slow
def test_a_short_soak_with_real_pigs_and_hands(rig, real_data):
    pigs, hands = props.real_pigs(real_data / "pigs"), props.real_hands(real_data / "hands/check")
    check_soak(ScenePlayer(rig, seed=2, pigs=pigs, hands=hands), 10)


@pytest.mark.parametrize(("surface", "skin"), [("wood", 2), ("cloth", 0), ("slate", 4)])
@pytest.mark.slow
def test_pigs_on_a_palm_are_no_toss_whatever_the_skin_or_the_last_hand(rig, surface, skin):
    table = ScenePlayer(rig.start(), surface=surface).lay(LYING)
    table.change_player(seat=0, skin=skin)
    if surface == "cloth":
        table.reach(470, 330).wait().withdraw().wait()
    happenings.held_on_a_palm(table)
    assert scored(rig) == []


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.slow
def test_a_poor_camera_scores_each_toss_once_and_no_put_down(rig, camera):
    table = ScenePlayer(rig.start(), camera=camera, surface="grey").wait()
    table.toss(FIVE, shake=0.3)
    happenings.put_down_from_the_palm(table)
    assert scored(rig) == ["Trotter"]


@pytest.mark.parametrize("seconds", [0.3, 1.2])
def test_a_stall_with_the_pigs_in_the_air_is_not_rest(rig, table, seconds):
    table.scoop().wait().hold_out(LYING, table.release_point(LYING))
    table.stall(after=0.25, seconds=seconds).fly(LYING).withdraw().wait(seconds + 0.5)
    assert scored(rig) == ["Trotter"]
    assert rig.panel.heard == [Signal.COUNTED]


def test_a_lamp_that_flickers_elsewhere_delays_nothing(rig, table):
    table.scoop().wait().throw(LYING)
    for number in range(12):
        table.frame(things=(props.Thing("die", 1100, 600),) * (number % 2))
    assert scored(rig) == ["Trotter"]
    assert table.shown_at - table.came_to_rest < 0.3


def test_the_page_follows_a_toss_without_a_new_revision(rig, table):
    table.scoop().wait()
    revision, seen, show = rig.state["revision"], [], table.show

    def show_and_note(frame):
        show(frame)
        seen.append(rig.state["station"]["tracking"]["state"])

    table.show = show_and_note
    table.throw(LYING).wait()
    assert list(dict.fromkeys(seen)) == ["ready", "hand", "moving", "reading"]
    assert seen[-1] == "ready"
    assert rig.state["revision"] == revision + 1


@by_name([happenings.put_down_from_the_palm, happenings.put_down_with_the_fingers])
def test_a_put_down_says_why_and_can_be_counted_once(rig, table, happening):
    happening(table)
    assert "put down" in rig.state["station"]["notice"]["message"]
    happenings.hand_crosses(table)
    assert rig.state["station"]["uncounted"]
    rig.send("read")
    assert scored(rig) == ["Trotter"]
    assert rig.state["station"]["uncounted"] is None
    with pytest.raises(Refusal, match="have been read"):
        rig.send("read")


def test_count_it_is_withdrawn_when_the_pigs_are_picked_up(rig, table):
    happenings.put_down_from_the_palm(table)
    table.scoop().wait()
    assert rig.state["station"]["uncounted"] is None


def test_a_short_drop_is_asked_about(rig, table):
    happenings.dropped_from_the_fingertips(table, FIVE)
    assert rig.question["reason"] == "Was that a throw?"
    assert rig.question["grave"]


def test_after_roll_a_short_drop_scores(rig, table):
    rig.send("roll")
    happenings.dropped_from_the_fingertips(table, FIVE)
    assert rig.question is None
    assert rig.standing[2] == 5


def test_after_roll_a_put_down_is_only_asked_about(rig, table):
    rig.send("roll")
    happenings.put_down_from_the_palm(table)
    assert rig.question["reason"] == "Was that a throw?"
    assert rig.standing[2] == 0


def test_a_hand_that_passes_over_pigs_as_they_stop_does_not_spoil_the_toss(rig, table):
    table.scoop().wait().throw(LYING).reach(600, 300, 0.1).wait(0.5).withdraw().wait()
    assert scored(rig) == ["Trotter"]
    assert rig.question is None


def test_something_large_that_is_left_on_the_mat_stops_being_a_hand(rig, table):
    table.reach(1100, 650).wait(1)
    assert rig.state["station"]["tracking"]["state"] == "hand"
    table.wait(8)
    assert rig.state["station"]["tracking"]["state"] == "ready"


def test_lamp_bands_do_not_make_a_still_hand_part_of_the_table(rig):
    table = ScenePlayer(rig.start(), camera="banded", surface="wood").wait()
    table.reach(640, 500).wait(2)
    assert rig.state["station"]["tracking"]["state"] == "hand"


def test_pigs_that_are_carried_in_just_ahead_of_a_hand_were_not_thrown(rig):
    table = ScenePlayer(rig.start(), surface="grey").wait()
    for pig in (Sprite(TROTTER, 500, 570), Sprite(DOT, 750, 560)):
        table.carry(pig, (pig.x, pig.y), 0.5).wait(0.15).withdraw()
    table.wait()
    assert scored(rig) == []


@pytest.mark.parametrize(
    ("seat", "side"), [(0, "bottom"), (90, "right"), (180, "top"), (270, "left")]
)
def test_a_landing_says_which_side_the_arm_came_from(rig, seat, side):
    table = ScenePlayer(rig.start()).change_player(seat=seat).wait()
    landings = []
    seen, worker = rig.station.camera_worker.when_seen, rig.station.camera_worker
    worker.when_seen = lambda report: (landings.append(report.landing), seen(report))
    table.throw((Sprite(TROTTER, 580, 330), Sprite(DOT, 720, 390))).wait()
    assert [each.arm_side for each in landings if each and each.change is Movement.TOSS] == [side]


def test_the_cameras_angle_is_learnt_from_tosses_and_forgotten_after_a_knock(rig, table):
    tracker = rig.station.camera_worker._tracker
    unknown = CameraAngle.of(tracker.viewpoint).tilt
    for throw in (FIVE, SIDER, TWENTY):
        table.toss(throw)
    assert tracker.landings.angle.tilt < 10 < unknown  # These pigs are drawn from straight above.
    table.wait(3).wait(shift=(60, -45))
    assert tracker.landings.angle.tilt == pytest.approx(unknown)
