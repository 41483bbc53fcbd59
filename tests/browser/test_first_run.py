"""What a new owner, and a new tablet, are asked and told."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_page import LoadedTable, click
from tests.support.receivers import free_port
from tests.support.throws import FIVE

WAKE_LOCK = "navigator.wakeLock = { request: async (kind) => ((window.locked = kind), {}) };"


@pytest.mark.slow
def test_the_first_run_asks_how_to_play_and_the_menu_asks_again(launch, visit):
    page = visit(running := launch(LoadedTable(FIVE), first_run=True))
    page.wait_for_url("**/camera")
    expect(page.locator("[data-camera=virtual]")).to_be_visible()
    expect(page.locator("#leave")).to_be_hidden()
    page.locator("[data-camera=none]").click()
    expect(page.locator("#new-game")).to_be_visible()

    running.client.post("/api/games", json={"players": ["Ann", "Bo"]})
    page.reload()
    click(page, "Menu")
    click(page, "Camera")
    page.get_by_role("link", name="Connect a phone or another camera").click()
    page.wait_for_url("**/camera")


def test_a_game_in_progress_is_not_interrupted_to_ask(launch, visit):
    running = launch(LoadedTable(FIVE), first_run=True)
    running.client.post("/api/games", json={"players": ["Ann", "Bo"]})
    page = visit(running)
    expect(page.locator("#open-menu")).to_be_visible()
    expect(page.locator("#players")).to_contain_text("Ann")
    assert not page.url.endswith("/camera")


def test_a_tablet_that_cannot_be_kept_awake_is_told_once(launch, visit):
    page = visit(launch(), first_visit=True)
    expect(page.locator("#stay-awake")).to_be_visible()
    page.reload()
    expect(page.locator("#new-game")).to_be_visible()
    expect(page.locator("#stay-awake")).to_be_hidden()


def test_a_tablet_that_can_be_kept_awake_is(launch, visit):
    page = visit(launch(), script=WAKE_LOCK, first_visit=True)
    page.wait_for_function("() => window.locked === 'screen'")
    expect(page.locator("#stay-awake")).to_be_hidden()


def test_a_tablet_that_refuses_to_be_kept_awake_is_told(launch, visit):
    refuses = "navigator.wakeLock = { request: () => Promise.reject(new Error()) };"
    expect(visit(launch(), script=refuses, first_visit=True).locator("#stay-awake")).to_be_visible()


@pytest.mark.slow
def test_a_streams_address_stays_to_be_corrected_and_can_be_forgotten(launch, visit, tmp_path):
    page = visit(launch(), "/camera")
    page.get_by_text("A network camera").click()
    page.get_by_label("Address").fill(address := f"127.0.0.1:{free_port()}/vidoe")
    click(page, "Connect")
    expect(page.locator("#status")).to_contain_text("cannot be reached")
    click(page, "Choose another way")
    expect(page.get_by_label("Address")).to_have_value(address)
    click(page, "Forget its address")
    expect(page.locator("#saved-stream")).to_be_hidden()
    assert "vidoe" not in (tmp_path / "camera.json").read_text()
