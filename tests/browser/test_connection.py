"""Many tabs, a lost network, a station that does not answer, and a browser that is too old."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_page import click, expect_score
from tests.support.throws import FIVE

UNREACHABLE = "The station cannot be reached."


def throw_five(running):
    running.client.post("/api/commands", json={"type": "throw", "pigs": FIVE.pigs})


@pytest.mark.slow
def test_eight_tabs_all_work_and_outlive_the_one_with_the_stream(launch, visit):
    (running := launch()).client.post("/api/games", json={"players": ["Ann", "Bo"]})
    expect_score(first := visit(running), [0, 0], 0)
    tabs = [first.context.new_page() for _ in range(7)]
    for tab in tabs:
        tab.goto(first.url)
    throw_five(running)
    for tab in tabs:
        expect_score(tab, [0, 0], 5)
    first.close()
    click(tabs[-1], "HOLD")
    for tab in tabs:
        expect_score(tab, [5, 0], 0)


def test_a_lost_or_silent_station_is_reported_until_it_is_back(launch, visit):
    (running := launch()).client.post("/api/games", json={"players": ["Ann", "Bo"]})
    throw_five(running)
    expect_score(page := visit(running), [0, 0], 5)
    page.clock.install()
    notice = expect(page.get_by_text(UNREACHABLE))

    page.context.set_offline(True)
    click(page, "HOLD")
    notice.to_be_visible()
    page.context.set_offline(False)
    page.clock.fast_forward(2000)
    notice.to_be_hidden()
    expect(page.locator("#offline")).to_be_hidden()

    unanswered = []
    page.route("**/api/commands", lambda route: unanswered.append(route))
    click(page, "HOLD")
    page.clock.fast_forward(25_000)
    notice.to_be_visible()
    for route in unanswered:
        route.abort()


def test_a_host_gets_the_buttons_though_the_first_request_for_its_role_is_lost(launch, visit):
    (running := launch()).client.post("/api/games", json={"players": ["Ann", "Bo"]})
    throw_five(running)
    page = visit(running)
    page.route("**/api/me", lambda route: route.abort(), times=2)  # The request and its repeat.
    page.reload()
    click(page, "HOLD")
    expect_score(page, [5, 0], 0)


def test_an_old_browser_gets_a_plain_message(launch, visit):
    page = visit(launch(), script="delete window.HTMLDialogElement;")
    expect(page.get_by_role("heading")).to_have_text("This browser is too old for Pigstation")
