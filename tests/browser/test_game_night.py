import pytest
from playwright.sync_api import expect

from tests.browser.test_page import click, menu
from tests.support.throws import SIXTY

pytestmark = pytest.mark.slow


def win(running, players, **fields):
    running.client.post("/api/games", json={"players": players, "rules": {"target": 50}, **fields})
    running.client.post("/api/commands", json={"type": "throw", "pigs": SIXTY.pigs})


def test_a_game_starts_from_faces_with_a_guest_and_warns_of_two_spellings(launch, visit):
    win(running := launch(), ["Cy", "Zoë"], badges={"Zoë": "cat", "Cy": "boat"})
    win(running, ["Ann", "<b>Bo</b>"])
    menu(page := visit(running), "New game")
    for name in ("<b>Bo</b>", "Zoë"):
        click(page, name, "#roster")
    click(page, "Add a guest")
    page.keyboard.type("cy")
    expect(page.locator("#same-person")).to_contain_text("is seated as a guest")
    page.get_by_label("Player 3", exact=True).fill("Gran")
    click(page, "Add a player")
    page.keyboard.type("ANN")
    expect(page.locator("#same-person")).to_contain_text("count as the same person")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda question: question.dismiss())
        page.locator("#start").click()
    assert "Start anyway?" in asked.value.message
    page.get_by_label("Player 4", exact=True).fill("cy")
    page.locator("#start").click()
    expect(page.locator(".name")).to_have_text(["Ann", "Zoë", "Gran", "Cy"])
    game = running.client.get("/api/state").json["game"]
    assert (game["badges"][1::2], game["guests"]) == (["cat", "boat"], ["Gran"])


def test_a_merge_shows_its_effect_first_and_can_be_undone(launch, visit):
    win(running := launch(), ["Annie", "Bo"])
    win(running, ["Ann", "Bo"])
    page = visit(running, "/history/players")
    page.get_by_role("link", name="Annie").click()
    page.get_by_label("The same person as").select_option("Ann")
    click(page, "Merge", "#merge")
    expect(page.locator("#effect-words")).to_contain_text("Ann, with 2 wins in 2 games")
    click(page, "Merge", "#effect")
    expect(page.locator("#figures dd").first).to_have_text("2 of 2")
    click(page, "Undo the merge of")
    click(page, "Undo the merge", "#effect")
    expect(page.locator("#figures dd").first).to_have_text("1 of 1")


def test_the_list_keeps_its_filter_and_its_place(launch, visit):
    win(running := launch(), ["Cy", "Bo"])
    for _ in range(55):
        running.client.post("/api/games", json={"players": ["Ann", "Bo"]})
    page, games = visit(running, "/history"), "#games button"
    expect(page.locator(games)).to_have_count(50)
    page.get_by_label("Player").select_option("Ann")
    click(page, "Older games")
    expect(page.locator(games)).to_have_count(55)
    page.locator(games).nth(52).click()
    place = page.evaluate("scrollY")
    page.go_back()
    expect(page.locator("#past")).to_be_hidden()
    assert page.evaluate("scrollY") == place > 0
    page.reload()
    expect(page.locator(games).nth(52)).to_be_in_viewport()
    page.once("dialog", lambda question: question.accept())
    page.locator(games).nth(52).click()
    click(page, "Delete", "#past")
    expect(page.locator(games)).to_have_count(54)
    expect(page.locator(games).nth(52)).to_be_in_viewport()


def test_the_television_shows_a_record_and_the_standings_between_games(launch, visit):
    win(running := launch(), ["Ann", "Bo"])
    page = visit(running, "/tv", (1920, 1080), address="192.0.2.7")
    expect(page.locator("#tonight li")).to_have_text(["1Ann1 of 1", "2Bo0 of 1"])
    running.client.post("/api/games", json={"players": ["Ann", "Bo"], "rules": {"target": 50}})
    expect(page.locator("#tonight")).to_be_hidden()
    running.client.post("/api/commands", json={"type": "throw", "pigs": SIXTY.pigs})
    expect(page.locator("#notice")).to_contain_text("Ann has won 2 games in a row")
    expect(page.locator("#tonight li").first).to_have_text("1Ann2 of 2")


def test_names_typed_over_the_last_players_keep_their_own_badges(launch, visit):
    win(running := launch(), ["Ann", "Bo", "Cy"], badges={"Ann": "cat", "Bo": "boat", "Cy": "fish"})
    running.client.post("/api/commands", json={"type": "rename_player", "name": "Bo", "to": "Bob"})
    menu(page := visit(running), "New game")
    expect(page.get_by_label("Player 2", exact=True)).to_have_value("Bob")
    for number, name in enumerate(("Bo", "Ann", "Di"), 1):
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    expect(page.locator("#same-person")).to_contain_text("is another name of")
    page.locator("#start").click()
    expect(page.locator(".name")).to_have_text(["Bob", "Ann", "Di"])
    badges = {x["name"]: x["badge"] for x in running.client.get("/api/roster").json["players"]}
    assert badges.pop("Di") not in badges.values()
    assert badges == {"Ann": "cat", "Bob": "boat", "Cy": "fish"}
