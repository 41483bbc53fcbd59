"""Goes through every page on a phone, in a made-up language that is longer than English.

It is written in Greek letters, so any Latin word on the screen was never marked for translation.
Set PIGSTATION_LANGUAGE to try the fit of a real language, and PIGSTATION_SCREENSHOTS to see it.
"""

import os
import re
import string

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from playwright.sync_api import expect

from pigstation.languages import catalogues, update
from tests.browser.test_fit import FAULTS
from tests.browser.test_page import LoadedTable, click
from tests.support.fake_network_manager import FakeNetworkManager
from tests.support.throws import FIVE, FORTY, OINKER, PIG_OUT, SIXTY, TEN, TWENTY

pytestmark = pytest.mark.slow

MADE_UP = "el"
CODE = os.environ.get("PIGSTATION_LANGUAGE", MADE_UP)
GREEK = "αβψδεφγηιξκλμνοπθρστυωωχυζ"
LETTERS = str.maketrans(string.ascii_letters, GREEK + GREEK.upper())
NAMES = ["Аня", "Боря", "Вера", "Гриша"]  # noqa: RUF001 (They must not be in Latin letters.)
SAME_EVERYWHERE = (
    r"\S*(://|\.local|\.example)\S*|Pigstation|GPIO|MQTT|Webhook|iPhone|Android|English"
)

SHOWN_TEXT = """() => {
  const shown = [...document.body.querySelectorAll("*")].filter(
    (e) => (e.closest("select") ?? e).checkVisibility() && !e.closest("[translate=no], kbd, code"));
  const own = (e) => [...e.childNodes].filter((n) => n.nodeType === 3).map((n) => n.data);
  const told = (e) =>
    ["aria-label", "alt", "placeholder", "title"].map((name) => e.getAttribute(name) ?? "");
  return [document.title, ...shown.flatMap((e) => [...own(e), ...told(e)])];
}"""
TOO_WIDE = """() =>
  [...document.querySelectorAll("html, dialog, button, .button, h1, h2, h3, p, label")]
  .filter((e) => e.checkVisibility() && !e.closest(".unseen"))
  .filter((e) => e.clientWidth && e.scrollWidth > e.clientWidth + 1)
  .map((e) => `${e.tagName} ${e.id} ${e.innerText.slice(0, 30)}`)"""


def lengthened(english):
    """Each word grows by a third, as German's do."""

    def longer(found):
        word = found[0]
        return word if word[0] == "{" else (word + word[: (len(word) + 1) // 3]).translate(LETTERS)

    return re.sub(r"\{\w+\}|[A-Za-z]+", longer, english)


@pytest.fixture(scope="module")
def made_up_folder(tmp_path_factory):
    folder, catalogue = tmp_path_factory.mktemp("languages"), Catalog(MADE_UP, fuzzy=False)
    catalogue.update(update.marked_messages())
    for message in (each for each in catalogue if each.id):
        forms = [lengthened(each) for each in catalogues.forms(message.id)]
        message.string = forms if message.pluralizable else forms[0]
    with (folder / f"{MADE_UP}.po").open("wb") as file:
        write_po(file, catalogue)
    return folder


class Tour:
    """A host's phone, which notes what is wrong with each screen."""

    def __init__(self, running, page):
        self.running, self.page, self.faults = running, page, []

    def post(self, path, **body):
        answer = self.running.client.post(f"/api/{path}", json=body)
        assert answer.status_code < 300, answer.json
        return answer.json

    def throw(self, *throws):
        for each in throws:
            self.post("commands", type="throw", pigs=each.pigs, contact=each.contact)

    def look(self, name, shows, *, is_the_game=False, theirs=()):
        """`theirs` has any words on the screen that are not the station's own."""
        expect(self.page.locator(shows).first).to_be_visible()
        found = self.page.evaluate(FAULTS) if is_the_game else []
        found += self.page.evaluate(TOO_WIDE)
        if CODE == MADE_UP:
            others = "|".join([SAME_EVERYWHERE, *theirs])
            texts = (re.sub(others, "", each) for each in self.page.evaluate(SHOWN_TEXT))
            found += [f"unmarked: {each}" for each in texts if re.search("[A-Za-z]{2}", each)]
        self.faults += [f"{name}: {each}" for each in dict.fromkeys(found)]
        if folder := os.environ.get("PIGSTATION_SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{CODE}-{name}.png", animations="disabled")

    def open(self, path, shows, **options):
        self.page.goto(f"http://pigs.local:{self.running.port}/{path}")
        self.look(re.sub(r"\W", "-", path.partition("?")[0]) or "game", shows, **options)

    def dialog(self, name, shows, *taps):
        for each in taps:
            self.page.locator(each).first.click()
        self.look(name, shows)
        self.page.keyboard.press("Escape")


@pytest.fixture
def tour(launch, visit, made_up_folder, monkeypatch):
    if CODE == MADE_UP:
        monkeypatch.setattr(catalogues, "FOLDER", made_up_folder)
    running = launch(LoadedTable(OINKER), wifi=FakeNetworkManager().wifi, secure=True)
    running.client.post("/api/settings", json={"web": {"language": CODE}})
    return Tour(running, visit(running, size=(360, 700), reduced_motion="reduce"))


def test_the_tour_finds_an_unmarked_word_and_one_that_does_not_fit(tour):
    tour.open("old-browser", "h1")
    tour.page.locator("h1").evaluate("e => e.append(' ' + 'Oink'.repeat(20))")
    tour.look("spoilt", "h1")
    assert {each.split()[1] for each in tour.faults} >= {"H1", "unmarked:"}


def test_a_game(tour):
    tour.dialog("new-game", ".seat", "#with-head-starts")
    tour.post("games", players=NAMES, rules={"hog_call": True, "final_round": True})
    tour.post("commands", type="options", show_advice=True)
    tour.look("start", "#turn-points", is_the_game=True)
    tour.throw(TWENTY, TEN)
    tour.post("commands", type="hold")
    tour.look("bank", ".swing", is_the_game=True)
    tour.throw(FIVE)
    tour.look("throw", "#advice", is_the_game=True)
    tour.dialog("correction", "#correction .choices", "#strip button >> nth=-1")
    tour.dialog("call", "#calls", "#sooee")
    tour.page.locator("#roll").click()
    tour.look("question", "#answers", is_the_game=True)
    tour.dialog("photo", ".outline", "#check")
    tour.dialog("other-answer", "#give-answer", "#answers button >> nth=2")
    tour.page.locator("#answers button").first.click()
    tour.look("bust", ".swing.loss", is_the_game=True)
    tour.page.locator("#show-pad").click()
    tour.look("by-hand", "#pad", is_the_game=True)
    tour.dialog("menu", ".tiles", "#open-menu")
    for name, tap, shows in (
        ("sheet", "[data-opens=sheet]", ".move"),
        ("rules", "[data-opens=rules]", ".score-chart"),
        ("players", "#open-seating", "#seated li"),
        ("finish", "#open-finish", "#correction .choices"),
        ("cameras", "#open-camera", "#cameras button"),
        ("station", "#open-station", "#station a"),
    ):
        tour.dialog(name, shows, "#open-menu", f"#menu {tap}")
    tour.dialog("devices", "#invitation canvas", "#open-menu", "#open-devices", "#invite button")
    tour.throw(SIXTY, FORTY)
    tour.post("commands", type="finish")
    tour.look("win", "#recap .race", is_the_game=True)
    assert not tour.faults, "\n".join(tour.faults)


def test_the_other_pages(tour):
    for first in (0, 2):
        tour.post("games", players=NAMES, first=first)
        tour.throw(TEN, PIG_OUT, SIXTY, FORTY)
    tour.open("history", "#games li")
    tour.dialog("past-game", ".race", "#games button")
    for path, shows in {
        "history/standings": "#season tr",
        "history/players": "#roster a",
        f"history/player?name={NAMES[1]}": "#rivals tr",
        "history/fame": "#famous li",
        "history/statistics": "#records tr",
        "settings": "#send-test",
        "camera": "#choices",
        "phone": "#continue",
        "setup": "#mat-step",
        "teach": "#instruction",
        "doctor": "#findings li",
    }.items():
        tour.open(path, shows)
    networks = tour.running.client.get("/api/wifi").json["networks"]
    tour.open("wifi", "#networks li", theirs=[re.escape(each["name"]) for each in networks])
    tour.page.set_viewport_size({"width": 720, "height": 1000})  # As the card asks a phone for.
    tour.open("card", ".signals")
    assert not tour.faults, "\n".join(tour.faults)


def test_the_other_games(tour):
    bots = [{"name": name, "bot": True} for name in NAMES[2:]]
    tour.post("pig-pile/games", players=[{"name": NAMES[0]}, *bots])
    tour.open("", ".invitation canvas")
    tour.page.locator(".invitation button").click()
    for at in range(3):
        tour.page.locator(f"#card-{at}").click()
    tour.page.locator("#make-move").click()
    tour.look("pile", "#my-cards .cards")
    tour.dialog("pile-rules", "#rules .for-pile", "#open-menu", "#menu [data-opens=rules]")
    tour.open("evening", "#plan")
    tour.post("evenings", name="Вечер", players=NAMES, table_size=2)
    tour.post("commands", type="set_result", round=0, table=0, scores=[100, 40])
    tour.look("draw", "#rounds canvas")
    tour.dialog("result", "#effect:not(:empty)", "#rounds button")
    tour.post("tallies", name="Класс")
    tour.post("commands", type="options", show_kern=True)
    tour.throw(*[FIVE, PIG_OUT] * 10)
    tour.open("tally", ".bar.kern")
    tour.page.locator("#strategies button").click()
    tour.look("strategy", "#gains svg")
    assert not tour.faults, "\n".join(tour.faults)


def test_a_change_reaches_every_device_at_once(launch, visit):
    (running := launch()).client.post("/api/games", json={"players": ["Ann", "Bo"]})
    host, television = visit(running), visit(running, "/tv", address="192.0.2.7")
    history = visit(running, "/history")
    click(host, "Menu")
    host.locator("#language").select_option(label="Deutsch")
    for page in (host, television, history):
        expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(host.locator("#hold")).to_have_text("STOPP")
