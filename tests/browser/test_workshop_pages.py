import time

import cv2
import pytest
from playwright.sync_api import expect

from pigstation.engine import Pose, Throw
from pigstation.station.cameras.base import Camera
from pigstation.vision.images.frame import Frame
from tests.browser.test_page import LoadedTable, click, start
from tests.support.card_view import card_view
from tests.support.staging import mat, pair
from tests.support.throws import FIVE


class Tabletop(Camera):
    name = label = "tabletop"

    def lay(self, pigs):
        self.picture = mat().draw(pigs)
        return self

    def frames(self):
        while True:
            yield Frame.of(time.monotonic(), self.picture)
            time.sleep(0.05)


def go_to_the_card(page):
    for _ in range(2):
        click(page, "Next")


@pytest.mark.slow
def test_setting_up_and_a_test_toss_that_does_not_score(launch, visit):
    running = launch(LoadedTable(FIVE, FIVE, FIVE))
    start(game := visit(running), "Ann", "Bo")
    page = visit(running, "/setup")
    expect(page.locator("#advice")).to_contain_text("No pigs")
    expect(game.locator("#moment")).to_contain_text("set up")
    expect(page.locator("#live")).to_have_js_property("naturalWidth", 800)
    box = page.locator("#view").bounding_box()
    page.mouse.move(box["x"] + 0.02 * box["width"], box["y"] + 0.02 * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + 0.98 * box["width"], box["y"] + 0.98 * box["height"])
    with page.expect_response(lambda answer: "setup" in answer.url and answer.request.post_data):
        page.mouse.up()
    go_to_the_card(page)
    page.get_by_text("Enter the angle by hand").click()
    with page.expect_response(lambda answer: "setup" in answer.url and answer.request.post_data):
        page.get_by_label("Tilt").select_option("0")
    setup = running.client.get("/api/setup").json["setup"]
    assert setup["tilt"] == 0
    assert [round(edge, 2) for edge in setup["mat"]] == [0.02, 0.02, 0.98, 0.98]
    click(page, "Next")
    for count in (1, 2, 3):
        click(page, "Toss the virtual pigs")
        expect(page.locator("#tried li")).to_contain_text(["Trotter, 5 points"] * count)
    expect(page.locator("#verdict")).to_contain_text("Ready to play")
    page.get_by_role("link", name="Back to the game").click()
    expect(game.locator("#headline")).to_contain_text("Ann")
    expect(game.locator("#turn-points")).to_have_text("0")


def test_the_set_up_page_measures_the_card_and_shows_only_what_is_stored(launch, visit):
    page = visit(running := launch(table := Tabletop().lay([])), "/setup")
    go_to_the_card(page)
    click(page, "Measure the camera")
    expect(page.locator("#problem")).to_contain_text("card cannot be seen")
    table.picture = cv2.flip(card_view(20, 30), 1)
    for _ in range(2):
        with page.expect_response("**/calibrate"):
            click(page, "Measure the camera")
        expect(page.locator("#measured")).to_contain_text("35 cm up, and 20° from straight down")
        expect(page.locator("#measured")).to_contain_text("mirrored")
    assert running.client.get("/api/setup").json["setup"]["tilt_direction"] == pytest.approx(
        30, abs=3
    )

    page.get_by_text("Enter the angle by hand").click()
    page.context.set_offline(True)
    page.get_by_label("Tilt").select_option("45")
    expect(page.get_by_label("Tilt")).not_to_have_value("45")
    page.context.set_offline(False)
    running.client.post("/api/commands", json={"type": "camera", "camera": "none"})
    expect(page.get_by_label("Tilt")).to_have_value("")


@pytest.mark.slow
def test_a_slow_network_loses_no_change_to_the_set_up(launch, visit):
    page = visit(running := launch(Tabletop().lay([])), "/setup")
    expect(page.locator("#advice")).to_contain_text("No pigs")
    go_to_the_card(page)
    page.get_by_text("Enter the angle by hand").click()
    held_up = {"GET": [], "POST": []}

    def hold_up_the_answer(route, request):
        answer = running.client.open(
            "/api/setup", method=request.method, json=request.post_data_json
        )
        held_up[request.method].append((route, answer.json))

    page.route("**/api/setup", hold_up_the_answer)

    def answer_to(method):
        while not held_up[method]:
            page.wait_for_timeout(50)
        route, answer = held_up[method].pop(0)
        return lambda: route.fulfill(json=answer)

    deliver_old_set_up = answer_to("GET")
    page.get_by_label("Tilt").select_option("45")
    page.get_by_label("Lens").select_option("82")
    answer_to("POST")()
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        answer_to("POST")()
    setup = running.client.get("/api/setup").json["setup"]
    assert (setup["tilt"], setup["field_of_view"]) == (45, 82)

    deliver_old_set_up()
    answer_to("GET")  # The page only asks again once it has dealt with the last answer.
    assert page.get_by_label("Tilt").input_value() == "45"


@pytest.mark.slow
def test_teaching_on_the_page(launch, visit):
    page = visit(launch(table := Tabletop().lay([])), "/teach", (820, 600))
    expect(page.locator("#advice")).to_contain_text("No pigs")
    click(page, "Take the picture")
    expect(page.locator("#problem")).to_contain_text("Lay both pigs")
    for number, pose in enumerate(Pose):
        expect(page.locator("#count")).to_contain_text(f"{pose.label}: picture 1 of 3")
        table.lay(pair(Throw((pose, pose)), 200 + 80 * number))
        expect(page.locator(".found")).to_contain_text([pose.label] * 2)
        click(page, "Take the picture")
        expect(page.locator("#count")).to_contain_text("picture 2 of 3")
        click(page, "Skip this pose")
    expect(page.locator("#outcome")).to_contain_text("Taught. Tested on 12")
    expect(page.locator("#outcome")).to_be_in_viewport(ratio=0.9)
    click(page, "Remove this Trotter")
    expect(page.locator("#pictures img")).to_have_count(11)
    page.on("dialog", lambda dialog: dialog.accept())
    click(page, "Forget my pigs")
    expect(page.locator("#known")).to_have_text("0 examples. Not taught yet.")


@pytest.mark.slow
def test_after_skipping_every_pose_there_is_a_way_back(launch, visit):
    page = visit(launch(Tabletop().lay([])), "/teach")
    for _ in Pose:
        click(page, "Skip this pose")
    click(page, "Go through the poses again")
    expect(page.locator("#count")).to_contain_text("picture 1 of 3")
    expect(page.locator("#problem")).to_be_empty()
