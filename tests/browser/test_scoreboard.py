"""What makes the page a good scorer, in real Chromium."""

import re

import cv2
import pytest
from playwright.sync_api import expect

from tests.browser.test_page import by_hand, click, expect_score, menu, start
from tests.support.staging import mat, pair
from tests.support.throws import FIVE, TWENTY

pytestmark = pytest.mark.slow

# Chromium has no voices here, so these stand in: one on a server, and one on the device.
LISTENING = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () =>
  [false, true].map((localService) => ({ localService, lang: "en-GB" }));
speechSynthesis.speak = ({ text, voice }) =>
  text && said.push(voice.localService ? text : "SENT AWAY");
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
window.animations = 0;
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
  animations++;
  return animate.apply(this, given);
};
"""


def hears(page, words):
    expect(page.locator("#called-out")).to_have_text(words)
    for _ in range(200):
        if words in page.evaluate("said"):
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"{words} was not said")


def test_one_device_speaks_and_can_be_muted(launch, visit):
    start(page := visit(running := launch(), script=LISTENING), "Ann", "Bo")
    other = visit(running, script=LISTENING, reduced_motion="reduce")
    expect(other.locator("#sound")).to_have_text("Sound here")
    by_hand(page, "Trotter", "Dot up")
    hears(page, "Trotter, 5.")
    assert page.evaluate("notes && animations")
    expect(other.locator("#called-out")).to_have_text("Trotter, 5.")
    assert other.evaluate("[said, notes, animations]") == [[], 0, 0]

    menu(page, "Mute")
    expect(page.locator("#sound")).to_have_text("Sound on")
    notes = page.evaluate("notes")
    click(page, "HOLD")
    expect_score(page, [5, 0], 0)
    assert page.evaluate("notes") == notes


def test_what_was_missed_is_not_called_out_later(launch, visit):
    start(page := visit(running := launch(), script=LISTENING), "Ann", "Bo")
    hears(page, "Ann to throw.")
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    page.route("**/api/events", lambda route: route.abort())
    running.client.post("/api/commands", json={"type": "throw", "pigs": FIVE.pigs})
    page.context.set_offline(False)
    expect_score(page, [0, 0], 5)
    expect(page.locator("#called-out")).to_have_text("Ann to throw.")


def test_a_turn_by_keyboard_with_odds_and_advice(launch, visit):
    start(page := visit(launch()), "Ann", "Bo")
    expect(page.locator("#players li").first).to_contain_text("53% to win")
    page.keyboard.type("41")
    expect_score(page, [0, 0], 5)
    click(page, "Menu")
    page.get_by_label("Advise whether").check()
    page.keyboard.press("Escape")
    # The page must hear of that change first, or the station refuses its next throw as out of date.
    expect(page.locator("#advice")).to_have_text(
        "Best play: roll · 54.3% to win if you roll, 49.9% if you hold"
    )
    page.keyboard.type("55")
    expect_score(page, [0, 0], 45)
    expect(page.locator("#advice")).to_have_text(
        "Best play: hold · 71.9% to win if you roll, 75.3% if you hold"
    )
    page.keyboard.type("h")
    expect_score(page, [45, 0], 0)
    page.keyboard.type("u")
    expect_score(page, [0, 0], 45)


def test_nobody_is_typed_twice(launch, visit):
    start(page := visit(running := launch()), "Ann", "Bo", "Cy")
    by_hand(page, "Snouter", "Snouter")
    click(page, "HOLD")
    expect_score(page, [40, 0, 0], 0)
    menu(page, "New game")
    for name in ("Remove player 3", "Remove player 1"):
        click(page, name, "#new-game")
    click(page, "Ann", "#roster")
    for name in ("Move player 2 up", "Family"):
        click(page, name, "#new-game")
    page.get_by_label("Starts").nth(1).check()
    page.locator("#start").click()
    expect(page.locator(".name")).to_have_text(["Ann", "Bo"])
    expect(page.locator("#headline")).to_have_text("Bo\u2019s turn")
    assert running.client.get("/api/state").json["game"]["rules"]["piggy_back_is_oinker"]

    menu(page, "Players")
    click(page, "Cy", "#joiners")
    expect(page.locator(".name")).to_have_text(["Ann", "Bo", "Cy"])
    click(page, "Skip this turn")
    expect(page.locator("#headline")).to_have_text("Cy\u2019s turn")
    page.once("dialog", lambda question: question.accept())
    click(page, "Leave: Cy")
    expect(page.locator("#headline")).to_have_text("Ann\u2019s turn")
    page.keyboard.press("Escape")
    menu(page, "New game")
    unfinished = expect(page.locator("#resumable li"))
    unfinished.to_contain_text(re.compile(r"Ann\W: 40, \WBo\W: 0, \WCy\W: 0.*\d{4}, \d+:\d\d"))
    click(page, "Resume", "#resumable")
    expect_score(page, [40, 0, 0], 0)


def test_one_person_plays_the_computer(launch, visit):
    page = visit(launch())
    page.get_by_label("Player 1", exact=True).fill("Ann")
    click(page, "Add the computer")
    page.get_by_label("How well").select_option("Perfect")
    page.get_by_label("Starts").nth(1).check()
    page.locator("#start").click()
    expect(page.locator("#moment")).to_contain_text("The computer throws imaginary pigs")


def test_a_seat_calls_sooee_from_its_phone(launch, visit):
    start(host := visit(running := launch()), "Ann", "Bo", rules=["Hog Calls"])
    link = f"/#pair={running.station.pairing.invite('Ann').secret}"
    phone = visit(running, link, size=(390, 800), address="192.0.2.7")
    by_hand(host, "Trotter", "Trotter")
    click(phone, "HOLD")
    click(phone, "SOOEE!")
    click(phone, "Sider", "#calls")
    expect(host.locator("#players")).to_contain_text("Called Sider")
    by_hand(host, "Trotter", "Dot up")
    expect(phone.locator("#verdict")).to_have_text("Trotter!Ann called it wrongBo +10Ann \u221210")


def test_a_throw_from_a_photo(launch, visit, tmp_path):
    start(page := visit(launch()), "Ann", "Bo")
    cv2.imwrite(photo := tmp_path / "throw.jpg", mat().draw(pair(TWENTY)))
    with page.expect_file_chooser() as chooser:
        click(page, "Take a photo")
    chooser.value.set_files(photo)
    expect_score(page, [0, 0], 20)
    page.locator("#snapshot").set_input_files(__file__)
    expect(page.locator("#problem")).to_contain_text("picture")


def test_history_with_backup_delete_and_restore(launch, visit):
    start(page := visit(launch()), "Ann", "Bo")
    for at_risk, totals in ((60, [0, 0]), (0, [120, 0])):
        by_hand(page, "Leaning Jowler", "Leaning Jowler")
        expect_score(page, totals, at_risk)
    menu(page, "History")
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("link", name="Statistics").click()
    expect(page.locator("#records tr").first.locator("td")).to_have_text(
        ["1", "1", "120", "2", "60.0", "0", "0"]
    )
    page.get_by_role("link", name="Games").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Back up").click()
    page.locator("#games button").click()
    expect(page.locator(".race g text")).to_have_text(["120 \u2068Ann\u2069", "0 \u2068Bo\u2069"])
    click(page, "Delete", "#past")
    expect(page.locator("#no-games")).to_be_visible()
    page.locator("#backup-file").set_input_files(download.value.path())
    expect(page.locator("#done")).to_contain_text("Restored 1 game")
    expect(page.locator("#games")).to_contain_text("120")
