"""Every name and total is whole and in view, on every screen, with no scrolling."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_look import NAMES
from tests.support.throws import FORTY, TWENTY

LONG_NAMES = ["Grandmother", "Wolfeschlegelsteinhausenbergerdorff Jr.", *NAMES[2:]]
TABLETS = [(1024, 700), (768, 954)]
PHONES = [(360, 640), (740, 360)]
TELEVISION = (1920, 1080)

# What is wrong with the layout, once the page has had two frames in which to fit itself.
FAULTS = """async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.offsetParent);
  const isInside = (inner, outer) =>
    ["left", "top"].every((edge) => inner[edge] >= outer[edge] - 1) &&
    ["right", "bottom"].every((edge) => inner[edge] <= outer[edge] + 1);
  const box = (element) => element.getBoundingClientRect();
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const spills = (e) => e.scrollHeight > e.clientHeight || e.scrollWidth > e.clientWidth;
  const isTiny = (e) => e.textContent.length < 20 && parseFloat(getComputedStyle(e).fontSize) < 10;
  return Object.entries({
    scrolls: [document.documentElement, ...all("main")].filter(spills),
    "is cut": all(".fitted").filter(spills),
    "is off the screen": all("#players li, main button:not(#strip li:not(:last-child) *)")
      .filter((e) => !isInside(box(e), screen)),
    "leaves its row": all(".name, .total").filter((e) => !isInside(box(e), box(e.closest("li")))),
    "is tiny": all(".name, .total").filter(isTiny),
  }).flatMap(([fault, found]) => found.map((e) => `${e.id || e.innerText.slice(0, 20)} ${fault}`));
}"""


def faults_at(page, sizes):
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        if faults := page.evaluate(FAULTS):
            found[width, height] = faults
    return found


# The layout changes at 3, 5 and 9 players, so these are the fullest that each layout gets.
@pytest.mark.parametrize("count", [2, 4, 8, 12])
@pytest.mark.slow
def test_all_the_players_fit_beside_the_row_of_poses_and_the_recap(launch, visit, count):
    running, names = launch(), LONG_NAMES[:count]
    rules = {"target": 250, "hog_call": True, "head_starts": {"Grandmother": 188}}
    running.client.post("/api/games", json={"players": names, "rules": rules})
    screens = {
        visit(running, reduced_motion="reduce"): TABLETS + PHONES * (count <= 8),
        visit(running, "/tv", TELEVISION, reduced_motion="reduce"): [TELEVISION],
    }
    for shows in (".swing", "#recap .race"):
        running.client.post("/api/commands", json={"type": "throw", "pigs": FORTY.pigs})
        for page, sizes in screens.items():
            expect(page.locator(".name")).to_have_text(names)
            expect(page.locator(shows)).to_be_visible()
            assert faults_at(page, sizes) == {}, shows


def test_a_hog_call_that_changes_the_leader_fits_a_small_phone(launch, visit):
    running, names = launch(), NAMES[:8]
    rules = {"hog_call": True, "head_starts": {names[1]: 40}}
    running.client.post("/api/games", json={"players": names, "rules": rules})
    for command in (
        {"type": "throw", "pigs": TWENTY.pigs},
        {"type": "hog_call", "player": 1, "pigs": FORTY.pigs},
        {"type": "throw", "pigs": TWENTY.pigs},
    ):
        assert running.client.post("/api/commands", json=command).status_code == 200
    page = visit(running, reduced_motion="reduce")
    expect(page.locator("#moment")).to_contain_text("takes the lead")
    assert faults_at(page, [(375, 553)]) == {}
