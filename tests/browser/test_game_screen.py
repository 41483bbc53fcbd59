"""The moments, questions and dialogs of the game screen, in real Chromium."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from pigstation.station.games.pass_the_pigs.requests import Photographed
from pigstation.station.state.callers import HOST
from tests.browser.test_page import LoadedTable, by_hand, click, expect_score, menu
from tests.support.rig import reading_of
from tests.support.throws import FIVE, OINKER, PIG_OUT, SIXTY, TEN


class RealTable(LoadedTable):
    """Stands for a real camera."""

    is_virtual = False


BUTTON_PLACES = """() => [...document.querySelectorAll("#undo, #pad button, #big-buttons button")]
  .map((each) => JSON.stringify(each.getBoundingClientRect()))"""


def new_game(running, players=("Ann", "Bo"), bots=None, **rules):
    game = {"players": players, "bots": bots or {}, "rules": rules}
    assert running.client.post("/api/games", json=game).status_code == 201
    return running


def send(running, kind, **fields):
    assert running.client.post("/api/commands", json={"type": kind, **fields}).status_code == 200


def throw(running, *throws):
    for each in throws:
        send(running, "throw", pigs=each.pigs, contact=each.contact)


def doubtful(running, guess):
    picture, reading = np.zeros((90, 160, 3), np.uint8), reading_of(guess, sure=False)
    running.station.loop.ask(Photographed(picture=picture, reading=reading), HOST).result()


def test_a_moment_belongs_to_its_player_and_moves_no_button(launch, visit):
    page = visit(running := new_game(launch(), head_starts={"Ann": 60, "Bo": 5}), size=(390, 700))
    throw(running, TEN)
    expect(page.locator("#figures p")).to_have_text(
        ["10 at risk", "70 if you hold", "30 more to win"]
    )
    places, hold = page.evaluate(BUTTON_PLACES), page.locator("#hold").bounding_box()
    throw(running, OINKER)
    expect(page.locator("#moment > *")).to_have_text(
        ["Oinker!", "Ann \u221270", "Ann loses 70.", "Bo takes the lead!"]
    )
    expect(page.locator("#scene")).to_have_attribute("data-badge", "heart")
    expect(page.locator("#turn")).to_have_attribute("data-badge", "fish")
    assert page.evaluate(BUTTON_PLACES) == places

    throw(running, SIXTY, SIXTY)
    expect(page.locator("#rematch")).to_be_visible()
    assert page.locator("#rematch").bounding_box()["y"] < hold["y"] / 2


def test_the_form_gives_badges_head_starts_and_family_rules(launch, visit):
    page = visit(launch())
    for number, name in enumerate(("Ann", "Bo"), 1):
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    click(page, "Badge of player 2")
    click(page, "heart", "#badge-picker")
    page.get_by_label("Final round").check()
    click(page, "Family")
    expect(page.get_by_label("Final round")).to_be_checked()
    expect(page.locator("#family")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Give someone a head start").check()
    page.get_by_label("Head start of player 2").fill("100")
    for target, problem in (("0", "from 1 to 10000"), ("", "head start must be .* 0 to 99")):
        page.get_by_label("Play to").fill(target)
        page.locator("#start").click()
        expect(page.locator("#new-game .problem")).to_contain_text(re.compile(problem))
    page.get_by_label("Head start of player 2").fill("30")
    page.locator("#start").click()
    expect_score(page, [0, 30], 0)
    expect(page.locator("#goal")).to_have_text("Playing to 100")
    expect(page.locator("#players li").last).to_have_attribute("data-badge", "heart")
    expect(page.locator("#players li").first).to_have_attribute("data-badge", "fish")

    menu(page, "Rules")
    for kind in ("oinker", "piggy_back"):
        expect(page.locator(f"[data-throw={kind}]")).to_contain_text("lose the turn's points")
    click(page, "Close", "#rules")
    click(page, "Menu")
    expect(chances := page.get_by_label("chance of winning")).not_to_be_checked()
    chances.click()
    expect(page.locator("#players")).to_contain_text("to win")
    chances.click()
    expect(page.locator("#players")).not_to_contain_text("to win")


def test_the_row_of_poses_enters_a_new_throw_and_never_an_answer(launch, visit):
    page = visit(running := new_game(launch()))
    doubtful(running, FIVE)
    expect(page.locator("#pad-hint")).to_contain_text("enter the next throw, and keep the Trotter")
    by_hand(page, "Leaning Jowler", "Cancel", "Snouter", "Dot up")
    expect_score(page, [0, 0], 15)

    doubtful(running, FIVE)
    expect(page.locator("#strip .doubted")).to_have_text("+5?")
    expect(page.locator("#answers")).to_be_hidden()
    expect_score(page, [0, 0], 20)
    page.locator("#strip .doubted button").click()
    for name in ("Not Dot up", "Makes: Double Trotter"):
        click(page, name, "#correction")
    expect_score(page, [0, 0], 35)

    doubtful(running, PIG_OUT)
    click(page, "Something else")
    page.get_by_role("group", name="The other pig").get_by_text("Trotter").click()
    click(page, "Score it: Trotter, 5")
    expect_score(page, [0, 0], 40)


@pytest.mark.slow
def test_a_dispute_is_settled_from_the_photo(launch, visit):
    page = visit(running := new_game(launch(LoadedTable(FIVE))))
    television = visit(running, "/tv", address="192.0.2.7")
    expect(page.locator("#roll.big")).to_be_visible()
    expect(page.locator("#pad")).to_be_hidden()
    click(page, "ROLL")
    expect_score(television, [0, 0], 5)
    expect(television.get_by_alt_text("The last throw")).to_be_hidden()
    click(page, "Menu")
    page.get_by_label("Show the real photos").check()
    expect(television.get_by_alt_text("The last throw")).to_be_visible()

    click(page, "Score sheet")
    click(page, "Enlarge the photo")
    expect(page.locator("#as-read")).to_contain_text(re.compile(r"Trotter.*% sure"))
    assert sorted(name[3:] for name in page.locator(".outline").all_inner_texts()) == [
        "Dot up",
        "Trotter",
    ]
    click(page, "Change", "#throw-photo")
    click(page, "Not Dot up", "#correction")
    click(page, "Makes: Double Trotter")
    expect_score(television, [0, 0], 20)
    click(page, "Close", "#sheet")
    click(page, "By hand")
    expect(page.locator("#pad")).to_be_visible()
    click(page, "Look closer")
    expect(page.locator("#as-read")).to_contain_text("A player changed it to: Double Trotter.")
    new_game(running)
    expect(page.locator("#throw-photo")).to_be_hidden()


def test_with_a_real_camera_roll_is_only_there_if_it_is_required_and_the_space_bar_holds(
    launch, visit
):
    page = visit(running := new_game(launch(RealTable())))
    throw(running, TEN, FIVE)
    expect_score(page, [0, 0], 15)
    expect(page.locator("#roll")).to_be_hidden()
    click(page, "Undo")
    expect_score(page, [0, 0], 10)
    page.keyboard.press("Space")
    expect_score(page, [10, 0], 0)
    send(running, "options", require_roll=True)
    expect(page.locator("#roll.big")).to_be_visible()


def test_a_change_applies_while_the_computer_is_playing(launch, visit):
    running = new_game(launch(), ("Ann", "Bot"), {"Bot": "easy"})
    page = visit(running)
    throw(running, FIVE)
    with page.expect_request(lambda sent: '"reviewing","open":true' in (sent.post_data or "")):
        click(page, "Change", "#scene")
    click(page, "Not Dot up", "#correction")
    choice = page.get_by_role("button", name="Makes: Double Trotter")
    expect(choice).to_contain_text("to throw, 20 at risk")
    send(running, "hold")
    expect(choice).to_contain_text("Ann 5 → 20")
    with page.expect_request(lambda sent: '"reviewing","open":false' in (sent.post_data or "")):
        choice.click()
    expect(page.locator(".total").first).to_have_text("20")


def test_totals_stay_in_order_beside_a_right_to_left_name(launch, visit):
    page = visit(running := new_game(launch(), ("محمد", "שרה")))
    throw(running, FIVE)
    send(running, "hold")
    click(page, "Change", "#scene")
    click(page, "Not Dot up", "#correction")
    line = page.get_by_role("button", name="Makes: Double Trotter").locator(".change")
    expect(line).to_have_text("محمد 5 → 20")
    edges = line.evaluate("""(line) => {
      const [range, text] = [new Range(), line.lastChild.firstChild];
      const leftOf = (at) => (range.setStart(text, at), range.setEnd(text, at + 1),
        range.getBoundingClientRect().left);
      return [line.querySelector("bdi").getBoundingClientRect().left, leftOf(0), leftOf(4)];
    }""")
    assert edges == sorted(edges)


def test_a_hog_call_counts_down_and_a_late_tap_hits_nothing(launch, visit):
    players, head_starts = ("Ann", "Bo", "Cy"), {"Bo": 20, "Cy": 20}
    page = visit(running := new_game(launch(), players, hog_call=True, head_starts=head_starts))
    expect(page.locator("#sooee")).to_be_enabled()
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    click(page, "SOOEE!")
    click(page, "Cy", "#callers")
    expect(page.locator("#call-title")).to_have_text("Cy, what will it be?")
    expect(page.locator("#moment")).to_contain_text("Cy is making a Hog Call")
    page.clock.run_for(3050)
    expect(page.locator("#time-left")).to_have_text("7 seconds left")
    throw(running, FIVE)
    expect_score(page, [0, 20, 20], 5)
    page.clock.run_for(2000)
    expect(page.locator("#time-left")).to_have_text("Too late. No call was made.")
    expect(page.locator("#calls button:enabled")).to_have_count(0)
    expect(page.locator("#call")).to_be_visible()
    page.clock.run_for(2000)
    expect(page.locator("#call")).to_be_hidden()


def test_the_keys_work_on_a_cyrillic_keyboard_and_with_the_menu_closed(launch, visit):
    page = visit(running := new_game(launch()))
    throw(running, FIVE)
    expect_score(page, [0, 0], 5)
    page.dispatch_event("body", "keydown", {"key": "\u0440", "code": "KeyH"})
    expect_score(page, [5, 0], 0)
    page.dispatch_event("body", "keydown", {"key": "\u044b", "code": "KeyS"})
    expect(page.locator("#moves")).to_contain_text("Ann holds")
