import re

import pytest
from playwright.sync_api import expect

from pigstation.station.settings import load_settings
from tests.browser.test_page import click
from tests.support.fake_network_manager import AWKWARD, AWKWARD_PASSWORD, FakeNetworkManager
from tests.support.receivers import webhook

pytestmark = pytest.mark.slow


def test_settings_are_corrected_saved_and_tested(launch, visit, tmp_path):
    page = visit(launch(), "/settings")
    page.get_by_label("Mains frequency").select_option("60")
    page.get_by_label("Height above").fill("tall")
    click(page, "Save")
    expect(page.get_by_label("Height above")).to_have_accessible_description(
        re.compile("^Give a number")
    )
    page.get_by_label("Height above").fill("37,5")
    page.get_by_label("Undo button").select_option("GPIO26")
    with webhook() as hook:
        page.get_by_label("Webhook").fill(hook.address)
        click(page, "Send a test")
        expect(page.locator("#tested")).to_contain_text("Webhook: The test was sent.")
    expect(page.locator("#status")).to_contain_text("Undo button")
    expect(page.locator("#restart")).to_be_visible()

    page.get_by_label("Who can open it").select_option("Only the station itself")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda question: question.dismiss())
        click(page, "Save")
    assert "will only open at 127.0.0.1" in asked.value.message
    saved = load_settings(tmp_path / "settings.toml")
    assert (saved.camera.mains_hz, saved.camera.height_cm) == (60, 37.5)
    assert saved.web.host == "0.0.0.0"


def test_the_card_shows_its_code_and_prints(launch, visit):
    page = visit(running := launch(), "/card", script="print = () => (document.title = 'Printed');")
    expect(page.locator("code").first).to_have_text(f"http://pigs.local:{running.port}/")
    assert page.locator("img").evaluate("picture => picture.naturalWidth") > 0
    click(page, "Print")
    expect(page).to_have_title("Printed")


def test_a_network_with_an_awkward_name_is_joined_at_the_second_try(launch, visit):
    page = visit(launch(wifi=FakeNetworkManager().wifi), "/wifi")
    for password, outcome in (("not this one", "back on Home"), (AWKWARD_PASSWORD, "has joined")):
        click(page, f"Join {AWKWARD.strip()}")
        page.get_by_label("Password", exact=True).fill(password)
        click(page, "Join", "#join")
        expect(page.locator("#attempt")).to_contain_text(outcome)
    expect(page.locator("#connected")).to_contain_text(AWKWARD)
    page.once("dialog", lambda question: question.accept())
    click(page, "Forget Home")
    expect(page.get_by_role("button", name="Forget Home")).to_be_hidden()


@pytest.mark.parametrize(
    ("label", "typed", "words"),
    [
        ("Webhook", "homeassistant", "Give a whole address"),
        ("More names", "pigs.example.net, no!", '"no!" is not a name'),
    ],
)
def test_on_a_phone_a_mistake_shows_at_its_field_until_it_is_typed_back(
    launch, visit, label, typed, words
):
    page = visit(launch(), "/settings", (390, 700))
    page.get_by_label(label).fill(typed)
    click(page, "Save")
    expect(page.get_by_text(words)).to_be_in_viewport(ratio=1)
    for part in (page.get_by_label(label), page.locator("#save")):
        expect(part).to_be_in_viewport(ratio=1)
    page.get_by_label(label).fill("")
    expect(page.get_by_text(words)).to_have_count(0)
