"""Pig Pile in real Chromium."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.test_page import click, menu

# Taps as a player would: the first marked cards until the move can be made, or else a slop card.
TAP = """() => {
  const marked = "#my-cards .live button:enabled:not([aria-pressed=true])";
  const cards = () => [...document.querySelectorAll(marked)];
  const isPlain = (card) => !card.querySelector(".value-0");
  const move = () => document.getElementById("make-move");
  if (!document.querySelector("#my-cards .live")) return;
  if (!move()) return cards()[0]?.click();
  while (move().disabled) (cards().find(isPlain) ?? cards()[0]).click();
  move().click();
}"""


def start(page, *names, real_deck=False):
    click(page, "Pig Pile", "#new-game")
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    page.get_by_label("real deck").set_checked(real_deck)
    page.locator("#start").click()


@pytest.mark.slow
def test_three_phones_play_a_hand_to_its_end(launch, visit):
    start(table := visit(running := launch()), "Ann", "Bo", "Cy")
    expect(table.locator(".invitation a")).to_have_count(3)
    links = [link.get_attribute("href") for link in table.locator(".invitation a").all()]
    phones = [
        visit(running, f"/#{link.partition('#')[2]}", (390, 800), f"192.0.2.{number}")
        for number, link in enumerate(links, 1)
    ]
    for phone in phones:
        expect(phone.locator("#my-cards .card")).to_have_count(7)
    hand = phones[0].locator("#my-cards").text_content()
    phones[0].reload()
    expect(phones[0].locator("#my-cards")).to_have_text(hand)

    # The last tap may still be on its way, so whose turn it is must be asked again each time.
    board, tries = running.station.loop.publisher, Counter()
    while not (pile := (latest := board.latest).session.game.game).results:
        tries[revision := latest.state["revision"]] += 1
        assert tries[revision] < 1000, "the hand is stuck"
        phone = phones[pile.deal.waiting_for[0]]
        phone.evaluate(TAP)
        phone.wait_for_timeout(10)
    for page in (table, *phones):
        expect(page.locator("#last-hand")).to_contain_text("Hand 1")
    expect(table.locator("#my-cards .card")).to_have_count(0)

    menu(table, "Seats")
    click(table, "Free the seat of Bo")
    expect(phones[0].locator("#pile-notice")).to_contain_text("freed Bo")
    expect(phones[1].locator("#my-cards .card")).to_have_count(0)


@pytest.mark.slow
def test_one_device_is_passed_round_behind_a_cover(launch, visit):
    start(page := visit(launch()), "Ann", "Bo")
    expect(page.locator("#pile-players bdi")).to_have_text(["Ann", "Bo", "Computer"])
    click(page, "Pass this device round")
    expect(page.locator(".invitation")).to_have_count(0)
    for name, badge in (("Ann", "heart"), ("Bo", "fish")):
        expect(page.locator("#my-cards")).to_contain_text(f"Pass this to {name}")
        expect(page.locator("#uncover .badge")).to_have_attribute("data-badge", badge)
        expect(page.locator("#my-cards .card")).to_have_count(0)
        click(page, "Show my cards")
        expect(page.locator("#my-cards .card")).to_have_count(7)
        page.evaluate(TAP)
    expect(page.locator("#my-cards")).to_contain_text("Pass this to Ann")


@pytest.mark.slow
def test_keeping_score_for_a_real_deck(launch, visit):
    click(page := visit(launch()), "Badge of player 2")
    click(page, "cat", "#badge-picker")
    start(page, "Ann", "Bo", "Cy", real_deck=True)
    for hand in range(1, 6):
        expect(page.locator("#tally")).to_contain_text(f"Score hand {hand}")
        page.get_by_role("group", name="first").get_by_label("Cy").check()
        page.get_by_role("group", name="second").get_by_label("Ann").check()
        # Until its answer comes, the page takes an identical hand for a second tap.
        with page.expect_request_finished(lambda request: "pig-pile/commands" in request.url):
            click(page, "Score hand")
    expect(page.locator("#pile-headline")).to_have_text("\u2068Cy\u2069 wins!")
    menu(page, "History")
    page.locator("#games button").click()
    expect(page.locator("#race td")).to_have_text(["2"] * 5 + ["0"] * 5 + ["3"] * 5)
    page.goto(page.url.removesuffix("history"))
    click(page, "Undo the last hand")
    expect(page.locator(".tokens")).to_have_text([f"\xd7 {pigs}" for pigs in (8, 0, 12)])
    for place in ("#pile-players", "#tally table"):
        expect(page.locator(f"{place} .badge").nth(1)).to_have_attribute("data-badge", "cat")
