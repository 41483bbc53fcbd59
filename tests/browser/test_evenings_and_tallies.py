import random

import pytest
from playwright.sync_api import expect

from pigstation.engine.odds import KERN
from tests.browser.test_look import SCREENS, check
from tests.browser.test_page import LoadedTable, by_hand, click, menu
from tests.support.throws import FIVE, OINKER, SIXTY

pytestmark = pytest.mark.slow
TELEVISION = (1920, 1080)


def command(running, kind, **fields):
    assert running.client.post("/api/commands", json={"type": kind, **fields}).status_code == 200


def type_scores(page, *scores):
    for at, score in enumerate(scores):
        page.locator("#scores input").nth(at).fill(str(score))


@pytest.mark.parametrize("screen", SCREENS)
def test_an_evening_from_the_draw_to_the_podium(launch, visit, screen):
    host = visit(running := launch(), "/evening", **SCREENS[screen])
    host.get_by_label("Name of the evening").fill("Friday")
    host.locator("#people").fill("Ann\r\nBo\n\nCy,\n Di \nEd\nFlo\nGus\nGrandma Josephine\n")
    check(host, "evening-plan")
    click(host, "Make the draw")
    expect(host.locator("#rounds canvas")).to_have_count(2)
    check(host, "evening-draw")

    code = host.get_by_role("link", name="Scan to enter").last.get_attribute("href")
    phone = visit(running, f"/table#{code.partition('#')[2]}", (390, 800), "192.0.2.7")
    type_scores(phone, 100, 83, 70, 620)
    with phone.expect_event("dialog") as doubt:
        phone.once("dialog", lambda dialog: dialog.dismiss())
        click(phone, "Send the scores")
    assert "does not usually end like that" in doubt.value.message
    type_scores(phone, 100, 83, 70, 62)
    check(phone, "evening-table")
    click(phone, "Send the scores")
    expect(phone.locator("#status")).to_contain_text("The scores are in")

    click(host, "Up next")
    expect(host.locator("#players li")).to_have_count(4)
    for _ in range(2):
        by_hand(host, "Leaning Jowler", "Leaning Jowler")
    expect(host.locator("#up-next button")).to_be_visible()
    check(host, "evening-up-next")
    menu(host, "Run an evening")
    click(host, "Enter the scores")
    type_scores(host, 40, 100, 83, 0)
    expect(host.locator("#effect")).to_contain_text("The evening would go to")
    check(host, "evening-result")
    click(host, "Save")
    expect(host.locator(".podium bdi")).to_have_count(3)
    check(host, "evening-podium")
    television = visit(running, "/tv", TELEVISION, "192.0.2.8")
    expect(television.locator(".podium")).to_be_visible()
    expect(television.locator("#pigs")).to_be_hidden()
    check(television, "evening-podium")
    host.emulate_media(media="print")
    expect(host.get_by_role("button")).to_have_count(0)
    check(host, "evening-print")


def test_the_television_pages_through_all_64_people(launch, visit):
    running, names = launch(), [f"Player number {n:02}" for n in range(64)]
    running.client.post("/api/evenings", json={"name": "Big night", "players": names})
    command(running, "play_table", round=0, table=0)
    page = visit(running, "/tv", (1280, 720), "192.0.2.8")
    page.clock.install()
    page.reload()
    expect(page.locator("#tonight-title")).to_have_text("Heats 1/4")
    check(page, "evening-heats")
    shown = []
    for _ in range(11):
        shown += page.locator("#tonight .name-tag").all_inner_texts()
        assert page.locator("#tonight .fitted").evaluate("e => e.scrollHeight <= e.clientHeight")
        page.clock.fast_forward(7000)
    assert sorted(set(shown)) == names


def test_a_lesson(launch, visit):
    running = launch(LoadedTable(OINKER))
    page = visit(running, "/tally", **SCREENS["tablet"])
    page.get_by_label("Name of a new tally").fill("Class 9")
    click(page, "Count throws")
    expect(page.locator("#count")).to_have_text("0 throws")
    check(page, "tally-empty")
    click(page, "ROLL")
    expect(page.locator("#answers")).to_be_visible()
    check(page, "tally-question")
    click(page, "No throw")
    click(page, "By hand")
    by_hand(page, "Trotter", "Dot up")
    click(page, "Change Trotter")
    click(page, "It was not a throw")
    for throw in [*random.Random(1).choices(list(KERN), list(KERN.values()), k=148), FIVE, SIXTY]:
        command(running, "throw", pigs=throw.pigs, contact=throw.contact)
    expect(page.locator("#count")).to_have_text("150 throws")
    expect(page.locator(".bar.kern")).to_have_count(0)
    page.get_by_label("Reveal Kern").check()
    expect(page.locator("#findings")).to_contain_text("could just be luck")
    click(page, "Work it out")
    expect(page.locator("#chances")).to_contain_text("Best play wins")
    expect(page.locator("#break-even")).to_contain_text("crosses zero")
    check(page, "tally")
    projector = visit(running, "/tv", TELEVISION, "192.0.2.8")
    expect(projector.locator(".bar.kern")).to_have_count(6)
    check(projector, "tally")
    for width, height in (TELEVISION, (1280, 720), (1024, 768)):
        projector.set_viewport_size({"width": width, "height": height})
        assert projector.evaluate("document.documentElement.scrollHeight") == height
