import pytest

from pigstation.station.gpio.panel import open_panel
from pigstation.station.settings import Pins
from pigstation.station.state.signals import Signal
from pigstation.vision.tracking.landing import Movement
from tests.support.throws import FIVE, OINKER, PIG_OUT, SIXTY, TEN, TWENTY

OPEN = "open"


@pytest.mark.parametrize(
    ("button", "long", "asked", "expected"),
    [
        ("roll", False, None, ([0, 0], 0, 20)),
        ("hold", False, None, ([20, 0], 1, 0)),
        ("hold", True, None, ([20, 0], 1, 0)),
        ("roll", False, FIVE, ([0, 0], 0, 25)),
        ("roll", True, FIVE, ([0, 0], 0, 25)),
        ("hold", False, FIVE, ([25, 0], 1, 0)),
        ("hold", True, FIVE, ([0, 0], 0, 20)),
        ("roll", False, OINKER, OPEN),
        ("roll", True, OINKER, ([0, 0], 1, 0)),
        ("hold", False, OINKER, OPEN),
        ("hold", True, OINKER, ([0, 0], 0, 20)),
        ("undo", False, None, ([0, 0], 0, 0)),
    ],
)
def test_each_button_in_each_state(rig, button, long, asked, expected):
    rig.start().by_hand(TWENTY)
    if asked:
        rig.land(asked, sure=False)
    rig.press(button, long=long)
    assert (OPEN if rig.question else rig.standing) == expected


def test_roll_lights_the_go_signal_until_the_toss(rig):
    rig.start().press("roll")
    assert rig.is_on("green")
    rig.land(FIVE)
    rig.wait(1)
    assert not rig.is_on("green")


def test_a_long_roll_reads_each_landing_once(rig):
    rig.start().land(TEN, change=Movement.NOTHING)
    rig.press("roll", long=True)
    assert rig.state["game"]["last_throw"]["toss_seen"] is False
    rig.press("roll", long=True)
    assert rig.standing[2] == 10
    assert rig.notice == "already_read"
    rig.land(FIVE)
    rig.press("roll", long=True)
    assert rig.standing[2] == 15


def test_a_hold_is_dropped_if_its_turn_ends_while_it_is_down(rig):
    rig.start().push("hold", True)
    rig.by_hand(PIG_OUT, TEN)
    rig.push("hold", False)
    rig.wait(0.2)
    assert rig.standing == ([0, 0], 1, 10)


@pytest.mark.parametrize("pause", [0.002, 0.1])
def test_bouncing_or_mashing_is_one_press_and_the_next_one_counts(rig, pause):
    rig.start().by_hand(FIVE, FIVE, FIVE)
    for down in (True, False) * 5:
        rig.push("undo", down)
        rig.now += pause
    rig.wait(0.3)
    assert rig.standing[2] == 10
    assert rig.notice == "undone"
    rig.press("undo")
    assert rig.standing[2] == 5


@pytest.mark.parametrize("seconds", [0.1, 6])
def test_both_buttons_together_make_no_move(rig, seconds):
    rig.start().by_hand(FIVE)
    for down in (True, False):
        rig.push("roll", down)
        rig.push("hold", down)
        rig.wait(seconds)
    assert rig.standing == ([0, 0], 0, 5)
    assert not rig.state["station"]["rolling"]


def test_roll_starts_a_rematch_ten_seconds_after_a_win_and_undo_goes_back(rig):
    rig.start(target=60).by_hand(SIXTY)
    won = rig.state["game"]
    rig.press("roll")
    assert rig.state["game"] == won
    rig.wait(10)
    rig.press("roll")
    assert rig.standing == ([0, 0], 1, 0)
    assert rig.state["game"]["rules"]["target"] == 60
    rig.restart()
    rig.press("undo")
    assert rig.state["game"] == won


def test_a_signal_sounds_and_then_ends(rig):
    rig.start().land(PIG_OUT)
    assert rig.is_on("buzzer")
    assert rig.is_on("red")
    assert not rig.is_on("green")
    rig.wait(1)
    assert not rig.is_on("buzzer")
    assert not rig.is_on("red")


def test_there_are_five_beeps_and_each_has_its_own_rhythm():
    assert len({signal.rhythm for signal in Signal if signal.has_beep}) == 5


def yellow_over_a_second(rig):
    rig.wait(2)
    seen = set()
    for _ in range(4):
        rig.wait(0.25)
        seen.add(rig.is_on("yellow"))
    return seen


def test_yellow_stays_on_while_tosses_wait_and_each_is_heard_as_not_counted(rig):
    rig.start().land(TEN, sure=False)
    rig.land(PIG_OUT, sure=False)
    rig.land(TEN)
    assert rig.panel.heard == [Signal.NOT_COUNTED] * 3
    assert yellow_over_a_second(rig) == {True}
    rig.press("hold", long=True)
    assert (rig.panel.heard[-1], yellow_over_a_second(rig)) == (Signal.COUNTED, {False})
    assert rig.standing == ([0, 0], 0, 20)


def test_yellow_blinks_if_the_pigs_were_passed_and_a_long_roll_says_yes(rig):
    rig.start().land(TEN, arm=0)
    rig.land(PIG_OUT, arm=180)
    assert yellow_over_a_second(rig) == {True, False}
    rig.press("roll", long=True)
    assert (rig.standing, rig.panel.heard[-1]) == (([10, 0], 0, 0), Signal.BANKED)
    assert yellow_over_a_second(rig) == {False}


def test_off_a_pi_the_panel_does_nothing(monkeypatch, tmp_path):
    monkeypatch.setattr("pigstation.station.gpio.panel._BOARD", tmp_path / "absent")
    panel = open_panel(Pins())
    panel.outputs.play(Signal.WON)
    assert not panel.outputs.is_playing
