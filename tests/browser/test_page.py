"""The page, in real Chromium."""

import pytest
from playwright.sync_api import expect

from pigstation.station.cameras.virtual.table import VirtualTable
from pigstation.station.settings import Pins
from tests.support.throws import FIVE, OINKER, PIG_OUT, SIDER, SIXTY, TEN, TWENTY


class LoadedTable(VirtualTable):
    """Lands the pigs as scripted. The station still sees nothing but its pixels."""

    def __init__(self, *throws):
        super().__init__(seed=3)
        self._script = iter(throws)

    def next_throw(self):
        return next(self._script)


def click(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name).first.click()


def menu(page, name):
    click(page, "Menu")
    page.locator("#menu").get_by_text(name, exact=True).click()


def start(page, *names, rules=()):
    for number, name in enumerate(names, 1):
        if number > 2:
            click(page, "Add a player")
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    for rule in rules:
        page.get_by_label(rule).check()
    page.locator("#start").click()
    expect(page.locator("#headline")).to_have_text(f"{names[0]}\u2019s turn")
    # The stream can show the game before the answer closes the form, which until then takes keys.
    expect(page.locator("#new-game")).to_be_hidden()


def by_hand(page, *poses):
    for pose in poses:
        click(page, pose, "#pad")


def expect_score(page, totals, at_risk):
    expect(page.locator(".total")).to_have_text([str(total) for total in totals])
    expect(page.locator("#turn-points")).to_have_text(str(at_risk))


@pytest.mark.slow
def test_a_game_is_won_through_virtual_frames_real_models_and_gpio_presses(launch, visit):
    running = launch(LoadedTable(FIVE, SIDER, TEN, PIG_OUT, TWENTY, SIXTY, TWENTY))
    start(page := visit(running), "Ann", "Bo")
    expect(page.locator("#virtual")).to_be_visible()
    for button, totals, at_risk in [
        ("roll", [0, 0], 5),
        ("roll", [0, 0], 6),
        ("hold", [6, 0], 0),
        ("roll", [6, 0], 10),
        ("roll", [6, 0], 0),
        ("roll", [6, 0], 20),
        ("roll", [6, 0], 80),
        ("roll", [106, 0], 0),
    ]:
        pin = running.pins.pin(getattr(Pins(), button))
        pin.drive_low()
        pin.drive_high()
        expect_score(page, totals, at_risk)
    expect(page.locator("#headline")).to_have_text("Ann wins!")
    expect(page.locator("#highlights p")).to_have_text(
        ["Ann: Double Razorback, 20", "Ann: Double Leaning Jowler, 60", "Bo lost 10"]
    )
    expect(page.locator("#highlights img[src^='/api/photos']")).to_have_count(3)
    expect(page.locator("#recap polyline")).to_have_count(2)
    click(page, "Rematch")
    expect(page.locator("#headline")).to_have_text("Bo\u2019s turn")


@pytest.mark.slow
def test_touching_pigs_are_a_question_with_the_nearest_place_enlarged(launch, visit):
    start(page := visit(running := launch(LoadedTable(OINKER))), "Ann", "Bo")
    click(page, "ROLL")
    expect(page.locator("#verdict")).to_contain_text("Are they touching?")
    expect(page.get_by_alt_text("The last throw")).to_be_visible()
    expect(page.locator(".answer:has(img) b")).to_have_text(["Touching", "Not touching"])
    expect(close_up := page.get_by_alt_text("A close-up")).to_be_visible()
    whole, shown = close_up.bounding_box(), page.locator("#close-up").bounding_box()
    asked = running.client.get("/api/state").json["station"]["question"]
    edges = [
        (shown[start] + far * shown[size] - whole[start]) / whole[size]
        for far in (0, 1)
        for start, size in (("x", "width"), ("y", "height"))
    ]
    assert edges == pytest.approx(asked["reading"]["nearest"], abs=0.01)
    click(page, "Touching", "#answers")
    expect(close_up).to_be_hidden()
    expect(page.locator("#headline")).to_have_text("Bo\u2019s turn")


@pytest.mark.slow
def test_entering_correcting_undoing_and_pausing(launch, visit):
    running = launch()
    start(page := visit(running), "Ann", "Bo")
    watcher = visit(running)
    by_hand(page, "Trotter", "Dot up")
    expect_score(watcher, [0, 0], 5)
    click(page, "HOLD")
    expect_score(page, [5, 0], 0)
    click(page, "Change", "#scene")
    click(page, "Not Dot up", "#correction")
    choice = page.get_by_role("button", name="Makes: Double Trotter")
    expect(choice).to_contain_text("Ann 5 → 20")
    choice.click()
    expect_score(page, [20, 0], 0)
    click(page, "Undo")
    expect_score(watcher, [5, 0], 0)
    expect(watcher.locator("#notice")).to_contain_text("Undone")
    menu(page, "Pause")
    expect(watcher.locator("#moment h3")).to_have_text("Paused")
    expect(watcher.locator("#pad button").first).to_be_disabled()
    click(page, "Resume", "#moment")
    expect(watcher.locator("#pad button").first).to_be_enabled()


def test_correcting_from_the_score_sheet(launch, visit):
    start(page := visit(launch()), "Ann", "Bo")
    by_hand(page, "Trotter", "Dot up")
    expect_score(page, [0, 0], 5)
    by_hand(page, "Snouter", "Dot up")
    expect_score(page, [0, 0], 15)
    menu(page, "Score sheet")
    click(page, "Change", ".move:has-text('Snouter')")
    click(page, "Bo", "#correction")
    expect_score(page, [5, 0], 10)
    click(page, "Change", ".move:has-text('Trotter')")
    for name in ("A throw before this was missed", "Razorback", "Double Razorback"):
        click(page, name, "#correction")
    expect_score(page, [25, 0], 10)


def test_a_hog_call(launch, visit):
    start(page := visit(launch()), "Ann", "Bo", rules=["Hog Calls"])
    by_hand(page, "Trotter", "Trotter")
    click(page, "HOLD")
    click(page, "SOOEE!")
    click(page, "Snouter 10 points", "#calls")
    expect(page.locator("#players")).to_contain_text("Called Snouter")
    by_hand(page, "Dot down", "Snouter")
    expect_score(page, [40, 0], 0)
    expect(page.locator(".swing")).to_have_text(["Ann +20", "Bo 0"])


@pytest.mark.parametrize("size", [(1024, 700), (390, 844)])
def test_names_stay_text_and_nothing_spills_sideways(launch, visit, size):
    names = ["<img src=x onerror=alert(1)>", 'Zoë "🐷" </script>', "محمد", "W" * 40]
    start(page := visit(launch(), size=size), *names)
    expect(page.locator(".name")).to_have_text(names)
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_the_form_says_what_is_wrong(launch, visit):
    page = visit(launch())
    page.get_by_label("Player 1", exact=True).fill("Ann")
    click(page, "Start", "#new-game")
    expect(page.locator("#new-game .problem")).to_have_text("A game needs 2 to 12 players.")
