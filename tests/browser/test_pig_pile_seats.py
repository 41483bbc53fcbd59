"""Which device shows whose Pig Pile cards, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_page import click, menu
from tests.browser.test_pig_pile_page import TAP, start

pytestmark = pytest.mark.slow

PHONE = (390, 800)
CARDS = "#my-cards .card"
NOTE_ANY_CARD = """
new MutationObserver(() => {
  if (document.querySelector("#my-cards .card")) window.sawCards = true;
}).observe(document, { subtree: true, childList: true });
"""
PIGS_ARE_BELOW_THE_NAME = """(list) => {
  const box = (part) => list.lastChild.querySelector(part).getBoundingClientRect();
  return box("bdi").bottom <= box(".tokens").top;
}"""


def links(table, count):
    expect(table.locator(".invitation a")).to_have_count(count)
    found = (link.get_attribute("href") for link in table.locator(".invitation a").all())
    return [f"/#{link.partition('#')[2]}" for link in found]


def test_a_phone_holds_one_hand_and_only_while_it_is_paired(launch, visit):
    start(table := visit(running := launch()), "Ann", "Bo", "Cy")
    ann, bo, _ = shown = links(table, 3)
    table.reload()
    assert links(table, 3) == links(visit(running), 3) == shown

    phone = visit(running, ann, PHONE, "192.0.2.1")
    expect(phone.locator("#my-cards h3")).to_contain_text("Ann: Choose three")
    phone.evaluate("(hash) => (location.hash = hash)", bo[1:])
    expect(phone.locator("#my-cards h3")).to_contain_text("Bo: Choose three")
    expect(table.locator(".invitation bdi")).to_have_text(["Ann", "Cy"])

    menu(table, "Devices")
    click(table, "Revoke")
    expect(phone.locator(CARDS)).to_have_count(0)
    expect(table.locator(".invitation bdi")).to_have_text(["Ann", "Bo", "Cy"])


def test_a_phone_that_pairs_again_while_it_asks_for_a_seat_takes_its_new_one(launch, visit):
    start(table := visit(running := launch()), "Ann", "Bo", "Cy")
    ann, bo, _ = links(table, 3)
    phone, delayed = visit(running, "/", PHONE, "192.0.2.1"), []
    phone.route("**/api/pig-pile/seats/0", lambda route: delayed.append(route))
    for link, name in ((ann, "Ann"), (bo, "Bo")):
        phone.evaluate("(hash) => (location.hash = hash)", link[1:])
        expect(phone.locator("#role")).to_contain_text(name)
    (for_anns_seat,) = delayed
    for_anns_seat.continue_()
    expect(phone.locator("#my-cards h3")).to_contain_text("Bo: Choose three")


def test_a_phone_is_told_where_its_cards_are(launch, visit):
    start(table := visit(running := launch()), "Ann", "Bo")
    ann, _ = links(table, 2)
    click(table, "Play here as Ann")
    phone = visit(running, ann, PHONE, "192.0.2.1")
    expect(phone.locator("#held-elsewhere")).to_contain_text("on the device that runs the game")
    expect(phone.locator("#held-elsewhere")).to_contain_text("Menu, Seats")


def test_a_lone_player_keeps_the_cards_and_hears_of_a_lost_move(launch, visit):
    other = visit(running := launch())
    start(page := visit(running), "Ann")
    expect(page.locator(CARDS)).to_have_count(7)
    expect(other.locator("#held-elsewhere")).to_contain_text("on another device")
    expect(other.locator(CARDS)).to_have_count(0)
    assert page.locator("#pile-players").evaluate(PIGS_ARE_BELOW_THE_NAME)

    page.route("**/pig-pile/commands", lambda route: route.abort())
    page.evaluate(TAP)
    expect(page.locator("#pile-problem")).to_contain_text("cannot be reached")
    page.unroute("**/pig-pile/commands")
    page.route(
        "**/pig-pile/commands",
        lambda route: route.fulfill(status=409, json={"message": "It is not your turn."}),
    )
    page.evaluate(TAP)
    expect(page.locator("#pile-problem")).to_have_text("It is not your turn.")
    page.unroute("**/pig-pile/commands")
    page.evaluate(TAP)
    expect(page.locator("#pile-problem")).to_be_hidden()


def test_no_hand_flashes_up_on_a_device_that_is_passed_round(launch, visit):
    page = visit(launch(), size=PHONE, script=NOTE_ANY_CARD)
    start(page, "Ann", "Bo", "Cy")
    links(page, 3)
    held_up = []
    page.route("**/seats/1", lambda route: held_up.append(route))
    with page.expect_request("**/seats/1"):  # By then, the page has kept the first seat.
        click(page, "Pass this device round")
    expect(page.locator(".invitation")).to_have_count(2)
    page.reload()
    expect(page.locator("#my-cards")).to_contain_text("Pass this to Ann")
    assert not page.evaluate("window.sawCards")


def test_cards_stay_covered_when_a_game_is_resumed(launch, visit):
    page = visit(running := launch(), script=NOTE_ANY_CARD)
    start(page, "Ann", "Bo", "Cy")
    for name in ("Pass this device round", "Show my cards"):
        click(page, name)
    expect(page.locator(CARDS)).to_have_count(7)
    game = running.client.get("/api/pig-pile/state").json["id"]
    running.client.post("/api/games", json={"players": ["Di", "Ed"]})
    expect(page.locator("#hold")).to_be_visible()
    page.evaluate("window.sawCards = false")
    running.client.post("/api/commands", json={"type": "reopen", "game": game})
    click(page, "Pass this device round")
    expect(page.locator("#my-cards")).to_contain_text("Pass this to Ann")
    assert not page.evaluate("window.sawCards")
