"""Every screen fits, can be tapped, and passes axe-core. Set PIGSTATION_SCREENSHOTS to see them."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_page import LoadedTable, click, menu
from tests.support.fake_network_manager import FakeNetworkManager
from tests.support.throws import FIVE, FORTY, OINKER, PIG_OUT, SIDER, SIXTY, TEN, TWENTY

SCREENS = {
    "tablet": {"size": (1024, 700)},
    "phone": {"size": (390, 800), "color_scheme": "dark"},
}
NAMES = [
    "Ann",
    "Bo",
    "Grandma Josephine",
    "Di",
    "Ed",
    "Flo",
    "Gus",
    "Hal",
    "Ivy",
    "Jo",
    "Kit",
    "Lu",
]
SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, select, label")]
  .filter((each) => each.offsetParent && Math.min(each.offsetWidth, each.offsetHeight) < 48)
  .map((each) => each.outerHTML)"""


def check(page, name):
    if folder := os.environ.get("PIGSTATION_SCREENSHOTS"):
        width = page.viewport_size["width"]
        page.screenshot(path=f"{folder}/{width}-{name}.png", animations="disabled", full_page=True)
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], name
    assert page.evaluate(SMALL_TARGETS) == [], name
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def play(running, players):
    running.client.post(
        "/api/games", json={"players": NAMES[:players], "rules": {"hog_call": True}}
    )
    for throw in [TWENTY, TEN, None, FIVE, SIDER, None, FIVE, PIG_OUT, TWENTY, None] * 2 + [TEN]:
        command = {"type": "throw", "pigs": throw.pigs} if throw else {"type": "hold"}
        assert running.client.post("/api/commands", json=command).status_code == 200


@pytest.mark.slow
def test_twelve_players_on_a_television_and_in_the_dark(launch, visit):
    play(running := launch(), 12)
    for page in (visit(running, color_scheme="dark"), visit(running, "/tv", (1920, 1080))):
        expect(page.locator("#players")).to_contain_text("to win")
        check(page, "game-12")
    expect(page.get_by_role("button")).to_have_count(0)
    page.get_by_role("link", name="Leave television view").click()
    expect(page.locator("#hold")).to_be_visible()


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.slow
def test_a_question_a_bust_and_a_win(launch, visit, screen):
    play(running := launch(LoadedTable(OINKER)), 3)
    page = visit(running, **SCREENS[screen], reduced_motion="reduce")
    for name, shows in {
        "ROLL": "#answers",
        "Look closer": ".outline",
        "Something else": "#give-answer",
        "Touching": ".swing.loss",
    }.items():
        click(page, name)
        expect(page.locator(shows).first).to_be_visible()
        check(page, name)
        page.keyboard.press("Escape")
    for _ in range(2):
        running.client.post("/api/commands", json={"type": "throw", "pigs": SIXTY.pigs})
    expect(page.locator("#recap .race")).to_be_visible()
    check(page, "win")


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.slow
def test_each_dialog_and_page(launch, visit, screen):
    play(running := launch(), 3)
    page = visit(running, **SCREENS[screen])
    expect(page.locator("#players")).to_contain_text("to win")
    check(page, "game-3")
    for name, shows in {
        "Score sheet": ".move",
        "Rules": ".score-chart",
        "New game": ".seat",
        "Menu": ".tiles",
        "Change": "#correction .choices",
        "Players": "#seated",
        "Devices": "#invite button",
    }.items():
        (click if name in ("Menu", "Change") else menu)(page, name)
        expect(page.locator(shows).first).to_be_visible()
        check(page, name)
        page.keyboard.press("Escape")
    for name, shows in {"SOOEE!": "#callers", "Ann": "#calls"}.items():
        click(page, name)
        expect(page.locator(shows)).to_be_visible()
        check(page, f"call-{name}")
    page.keyboard.press("Escape")
    menu(page, "History")
    expect(page.locator("#games li")).to_have_count(1)
    check(page, "history")
    page.locator("#games button").click()
    expect(page.locator(".race")).to_be_visible()
    check(page, "race")
    for path in ("setup", "teach", "doctor"):
        check(visit(running, f"/{path}", **SCREENS[screen]), path)


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.slow
def test_pig_pile(launch, visit, screen):
    running, people = launch(), [{"name": name} for name in NAMES[:6]]
    running.client.post("/api/pig-pile/games", json={"players": people})
    page = visit(running, **SCREENS[screen])
    expect(page.locator(".invitation canvas")).to_have_count(6)
    check(page, "pile-seats")
    bots = [each | {"bot": True} for each in people[1:]]
    running.client.post("/api/pig-pile/games", json={"players": [people[0], *bots], "first": 1})
    expect(page.locator(".invitation")).to_have_count(1)
    click(page, "Play here as Ann")
    for at in range(3):
        page.locator(f"#card-{at}").click()
    click(page, "Lay them")
    expect(page.locator("#pile-headline")).to_have_text("\u2068Ann\u2069\u2019s turn")
    expect(page.locator("#make-move")).to_be_visible()
    check(page, "pile-turn")
    check(visit(running, "/tv", (1920, 1080)), "pile")
    running.client.post("/api/pig-pile/games", json={"players": people, "real_deck": True})
    hand = {"type": "score_hand", "first": 0, "second": 1, "most": [2]}
    running.client.post("/api/pig-pile/commands", json=hand)
    expect(page.locator("#tally table")).to_be_visible()
    check(page, "pile-real")


@pytest.mark.parametrize("game", ["pigs", "pig-pile"])
@pytest.mark.slow
def test_a_keyboard_scrolls_a_table_that_has_no_button_to_press(launch, visit, game):
    play(running := launch(), 12)
    if game == "pig-pile":
        people = [{"name": name} for name in NAMES[:6]]
        running.client.post("/api/pig-pile/games", json={"players": people})
    page = visit(running, "/tv", size=(320, 340))
    table = page.locator(f"main#{game}")
    expect(table).to_contain_text("Grandma Josephine")
    check(page, f"{game}-zoomed")
    table.press("End")
    page.wait_for_function("(id) => document.getElementById(id).scrollTop > 0", arg=game)


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.slow
def test_the_records_and_the_settings(launch, visit, screen):
    running = launch(wifi=FakeNetworkManager().wifi)
    for first in (0, 2, 2):
        game = {"players": NAMES[:4], "first": first, "guests": ["Di"]}
        running.client.post("/api/games", json=game)
        for throw in (TEN, SIXTY, FORTY):
            running.client.post("/api/commands", json={"type": "throw", "pigs": throw.pigs})
    page = visit(running, **SCREENS[screen])
    for path, shows in {
        "history/standings": "#season tr",
        "history/players": "#roster a",
        "history/player?name=ann": "#rivals tr",
        "history/fame": "#famous li",
        "history/statistics": "#records tr",
        "settings": "#send-test",
        "wifi": "#networks li",
    }.items():
        page.goto(f"http://pigs.local:{running.port}/{path}")
        expect(page.locator(shows).first).to_be_visible()
        check(page, path.partition("?")[0].replace("/", "-"))
