"""Fixing who threw, playing on past a question, and finishing early, in real Chromium."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from pigstation.station.requests import CameraReport
from pigstation.station.state.callers import CAMERA
from pigstation.vision.tracking.landing import Landing, Movement
from tests.browser.test_fit import TELEVISION, faults_at
from tests.browser.test_game_screen import doubtful, new_game, throw
from tests.browser.test_look import NAMES, check
from tests.browser.test_page import click, expect_score, menu
from tests.support.rig import reading_of
from tests.support.throws import FIVE, OINKER, PIG_OUT, SIXTY, TEN, TWENTY

pytestmark = pytest.mark.slow
THREE, SMALL_PHONE = ("Ann", "Bo", "Cy"), (375, 553)
landings = iter(range(1, 999))

BROKEN_WORDS = """() => [...document.querySelectorAll("bdi")].filter((name) => {
  const range = new Range();
  range.selectNodeContents(name);
  return name.offsetParent && !name.closest(".unseen") && range.getClientRects().length > 1;
}).map((name) => name.parentElement.outerHTML)"""


def land(running, reading, change=Movement.TOSS, arm=None):
    reading = reading_of(reading) if hasattr(reading, "points") else reading
    landing = Landing(0, change, reading, np.full((90, 160, 3), 90, np.uint8), next(landings), arm)
    running.station.loop.ask(CameraReport("none", landing), CAMERA).result()


def test_a_throw_goes_to_another_player_in_two_taps(launch, visit):
    page = visit(running := new_game(launch(), THREE))
    throw(running, FIVE, TEN, PIG_OUT, FIVE)
    expect(page.locator("#strip b")).to_have_text(["+10", "Pig Out", "+5"])
    check(page, "strip")
    click(page, "Change Ann: Pig Out", "#strip")
    expect(page.locator("#correction h3")).to_have_text(
        ["Who threw it?", "How did they land?", "Or"]
    )
    choice = page.locator("#correction").get_by_role("button", name="Bo").first
    expect(choice).to_contain_text("Ann 0 → 15")
    check(page, "who-threw")
    choice.click()
    expect_score(page, [15, 0, 0], 5)


def test_a_corrected_bust_passes_the_later_throws_on(launch, visit):
    page = visit(running := new_game(launch()))
    throw(running, FIVE, TEN)
    for name in ("Change Ann: Trotter", "Not Trotter", "Makes: Pig Out"):
        click(page, name)
    expect(page.locator("#headline")).to_contain_text("Bo")
    expect_score(page, [0, 0], 10)


def test_a_forgotten_hold_is_one_tap(launch, visit):
    page = visit(running := new_game(launch()), size=(390, 800))
    land(running, TEN, arm=270)
    land(running, PIG_OUT, arm=90)
    expect(page.locator("#notice")).to_have_text("Did Ann pass the pigs?")
    check(page, "passed")
    page.locator("#passed").click()
    expect_score(page, [10, 0], 0)


@pytest.mark.parametrize("size", [SMALL_PHONE, (1024, 700)])
def test_eight_players_can_read_a_question_and_play_on(launch, visit, size):
    page = visit(running := new_game(launch(), NAMES[:8]), size=size, reduced_motion="reduce")
    font = "parseFloat(getComputedStyle(document.querySelector('#moment h3')).fontSize)"
    doubtful(running, FIVE)
    expect(page.locator("#moment h3")).to_have_text("Trotter?")
    assert (faults_at(page, [size]), page.evaluate(font) >= 14) == ({}, True)
    check(page, "optional")
    whole = reading_of(TEN)
    land(running, replace(whole, pigs=whole.pigs[:1], contact=None))
    land(running, TWENTY)
    click(page, "HOLD")
    expect(page.locator("#notice")).to_have_text("2 moves waiting for the answer.")
    assert (faults_at(page, [size]), page.evaluate(font) >= 14) == ({}, True)
    check(page, "one-pig")
    click(page, "Snouter", "#answers")
    expect(page.locator(".total").first).to_have_text("65")


def test_count_it_shows_the_pigs_that_it_would_count(launch, visit):
    page = visit(running := new_game(launch()))
    land(running, FIVE)
    expect(page.get_by_alt_text("The last throw")).to_be_visible()
    land(running, TWENTY, Movement.PUT_DOWN)
    expect(page.locator("#photo")).to_be_hidden()
    expect(page.locator("#drawn img[src$='razorback.png']")).to_have_count(2)
    click(page, "Count it")
    expect_score(page, [0, 0], 25)


def test_setting_a_total_leaving_and_finishing(launch, visit):
    page = visit(new_game(launch(), THREE), size=(390, 800))
    menu(page, "Players")
    check(page, "seating")
    page.once("dialog", lambda question: question.dismiss())
    click(page, "Leave: Cy")
    page.get_by_label("Newcomer").fill(" ")
    click(page, "Join")
    expect(page.locator("#seating .problem")).to_have_text("A name cannot be blank.")
    click(page, "Set the total of Cy")
    page.keyboard.type("42")
    expect(page.locator("#total-effect")).to_contain_text("Cy 0 → 42")
    click(page, "Set it")
    click(page, "Close", "#seating")
    menu(page, "Finish the game")
    expect(page.get_by_role("button", name="Now")).to_contain_text("would win")
    click(page, "Now")
    expect(page.locator("#headline")).to_have_text("Cy wins!")


def test_a_hog_call_on_a_phone_and_the_television(launch, visit):
    players = ("Ann", "Christopher", "Maximiliana", "Di")
    running = new_game(launch(), players, hog_call=True, head_starts=dict.fromkeys(players, 20))
    page, television = visit(running, size=(390, 700)), visit(running, "/tv", TELEVISION)
    click(page, "SOOEE!")
    assert page.evaluate(BROKEN_WORDS) == []
    for name in ("Maximiliana", "Someone else shouted first", "Christopher"):
        click(page, name, "dialog[open]")
    expect(television.locator("#moment")).to_contain_text("Christopher is making")
    assert [each.evaluate(BROKEN_WORDS) for each in (page, television)] == [[], []]
    click(page, "Trotter 5 points", "#calls")
    expect(page.locator("#players")).to_contain_text("Called Trotter")
    throw(running, FIVE)
    for each in (page, television):
        expect(each.locator("#moment")).to_contain_text("Christopher called it right")
        expect(each.locator(".swing")).to_have_text(["Christopher +10", "Ann \u221210"])
        assert each.evaluate(BROKEN_WORDS) == []
        check(each, "settled-call")
    menu(page, "Score sheet")
    assert page.locator(".move:has(.pair) .what").bounding_box()["height"] < 30
    throw(running, TEN, OINKER)
    expect(television.locator("#moment h3")).to_have_text("Oinker!")
    check(television, "bust")


def test_change_is_in_view_under_a_photo_on_a_phone(launch, visit):
    page = visit(running := new_game(launch()), size=SMALL_PHONE)
    land(running, FIVE)
    click(page, "Look closer")
    expect(page.locator("#change-throw")).to_be_in_viewport(ratio=1)


def test_play_to_is_as_last_time_after_pig_pile(launch, visit):
    throw(running := new_game(launch(), target=55), SIXTY)
    running.client.post("/api/pig-pile/games", json={"players": [{"name": x} for x in THREE]})
    menu(page := visit(running), "New game")
    expect(page.locator("[name=target]")).to_have_value("55")


def test_a_revoked_phone_is_told_and_a_hosts_phone_takes_the_seat_that_it_scans(launch, visit):
    client = (running := launch()).client
    client.post("/api/pig-pile/games", json={"players": [{"name": x} for x in THREE]})

    def scan(seat, **options):
        link = client.post("/api/invitations", json={"player": seat}).json["link"]
        page = visit(running, link[link.index("/?") :], **options)
        expect(page.get_by_role("region", name="Your cards")).to_be_visible()
        return page

    tablet, phone = visit(running), scan(0, address="192.0.2.9")
    expect(tablet.locator(".invitation")).to_have_count(2)
    expect(tablet.locator("#held-elsewhere")).to_be_empty()
    scan(1)
    (device,) = client.get("/api/devices").json["devices"]
    client.delete(f"/api/devices/{device['id']}")
    expect(phone.locator("#pile-problem")).to_contain_text("no longer paired")
