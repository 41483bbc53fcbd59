"""From the first run to a hands-free game, with a video as the phone's camera."""

import time
from contextlib import ExitStack
from urllib.parse import parse_qs, urlsplit

import cv2
import pytest
from playwright.sync_api import expect

from pigstation.station.cameras.phone import PhoneCamera
from pigstation.vision.images.videos import play_recording
from tests.browser.conftest import NO_SETTLING
from tests.browser.test_look import check
from tests.browser.test_page import LoadedTable, click
from tests.support.footage import labelled_clips
from tests.support.receivers import eventually
from tests.support.throws import FIVE

pytestmark = pytest.mark.slow


@pytest.fixture
def throw(real_data, tmp_path):
    """A staged clip of a throw, as a file that Chromium plays round and round, and its name."""
    folder = real_data / "footage/staged"
    clip = next(each for each in labelled_clips(folder) if each["kind"] == "throw")
    frames = play_recording(folder / clip["file"])
    jpegs = [cv2.imencode(".jpg", picture)[1].tobytes() for _, picture in frames]
    (path := tmp_path / "throw.mjpeg").write_bytes(
        b"".join(jpegs[:1] * 90 + jpegs + jpegs[-1:] * 90)
    )
    return path, clip["tosses"][0]["throw"]


@pytest.fixture
def handset(open_browser):
    """Opens a link on a new phone, whose camera plays a film or else Chromium's test picture."""
    with ExitStack() as stack:

        def handset(link, film=None, script="", address="192.0.2.7"):
            flags = ["--use-fake-ui-for-media-stream"]
            flags += ["--use-fake-device-for-media-stream=device-count=2,fps=30"]
            flags += [f"--use-file-for-fake-video-capture={film}"] * bool(film)
            browser = stack.enter_context(open_browser(*flags))
            size = {"width": 390, "height": 800}
            phone = browser.new_page(ignore_https_errors=True, user_agent=address, viewport=size)
            phone.add_init_script(NO_SETTLING + script)
            phone.goto(link)
            expect(phone.locator("#warning")).to_contain_text("Show Details")
            assert not phone.context.cookies(), "it pairs on the secure page"
            phone.get_by_role("link", name="Continue").click()
            expect(phone.locator("#start")).to_be_visible()
            return phone

        yield handset


@pytest.fixture
def running(launch):
    return launch(PhoneCamera(), secure=True)


def link_on(page):
    return page.locator("#phone-code a").get_attribute("href")


def new_link(running):
    secret = running.client.post("/api/invitations").json["link"].partition("#")[2]
    return f"http://pigs.local:{running.port}/phone#{secret}"


def sending(phone):
    click(phone, "Start the camera")
    expect(phone.locator("#status")).to_contain_text("The station is watching")
    return phone


def next_frame(phone):
    with phone.expect_request("**/frames*") as sent:
        pass
    return parse_qs(urlsplit(sent.value.url).query)


def test_a_phone_scans_a_code_and_passes_a_test_toss_and_then_scores(launch, visit, handset, throw):
    film, name = throw
    running = launch(LoadedTable(FIVE), PhoneCamera(), secure=True, first_run=True)
    laptop = visit(running)
    click(laptop, "A phone as the camera")
    phone = handset(link_on(laptop), film)
    check(laptop, "camera-code")
    check(phone, "phone-start")
    assert sending(phone).url.startswith("https://pigs.local:")
    expect(laptop.locator("#status")).to_contain_text("Ready to play", timeout=60_000)
    check(laptop, "camera-tested")
    check(phone, "phone-sending")

    running.client.post("/api/games", json={"players": ["Ann", "Bo"]})
    until = time.monotonic() + 60
    while not (moves := running.client.get("/api/sheet").json["moves"]):
        assert time.monotonic() < until, "no toss was scored without a question"
        # A busy machine can drop the frames of a flight. The film then throws again.
        if question := running.client.get("/api/state").json["station"]["question"]:
            answer = {"type": "no_throw", "question": question["id"]}
            running.client.post("/api/commands", json=answer)
        phone.wait_for_timeout(100)
    assert (moves[0]["source"], moves[0]["throw"]) == ("camera", name)

    phone.route("**/frames*", lambda route: route.abort())
    expect(phone.locator("#status")).to_contain_text("cannot be reached")
    expect(laptop.locator("#status")).to_contain_text("Waiting for the phone")
    phone.unroute("**/frames*")
    expect(laptop.locator("#status")).to_have_text("The camera is watching the game.")


def test_the_game_page_shows_the_code_and_a_second_phone_can_stand_by(running, visit, handset):
    running.client.post("/api/games", json={"players": ["Ann", "Bo"]})
    laptop, guest = visit(running), visit(running, address="192.0.2.9")
    expect(guest.locator("#fault")).to_contain_text("No phone is sending")
    expect(guest.locator("#phone-code")).to_be_hidden()
    expect(laptop.locator("#phone-code")).to_be_visible()
    expect(laptop.locator(".banner.bad:visible")).to_have_count(0)
    check(laptop, "game-phone-code")
    first = sending(handset(link_on(laptop)))
    expect(laptop.locator("#phone-code")).to_be_hidden()
    first.reload()
    expect(first.locator("#status")).to_contain_text("The station is watching")

    second = handset(new_link(running), address="192.0.2.8")
    click(second, "Start the camera")
    expect(second.locator("#status")).to_contain_text("takes over if it stops")
    click(second, "Use this phone instead")
    expect(first.locator("#status")).to_contain_text("Another phone is the camera")
    click(second, "Stop")
    expect(first.locator("#status")).to_contain_text("The station is watching")


def test_after_a_while_with_no_phone_the_other_addresses_are_offered(launch, visit):
    addresses = ["http://192.0.2.1/", "http://192.0.2.2/", "http://localhost/"]
    laptop = visit(launch(PhoneCamera(), addresses=lambda: addresses), "/camera")
    laptop.clock.install()
    click(laptop, "A phone as the camera")
    assert link_on(laptop).startswith("http://192.0.2.1/phone#")
    expect(laptop.locator("#phone-code")).not_to_contain_text("firewall")
    laptop.clock.fast_forward(21_000)
    expect(laptop.locator("#phone-code")).to_contain_text("firewall")
    expect(laptop.locator("#phone-code button")).to_have_text(["Try 192.0.2.2"])
    click(laptop, "Try 192.0.2.2")
    assert link_on(laptop).startswith("http://192.0.2.2/phone#")


def test_the_lens_is_remembered_and_the_screens_angle_is_sent(running, handset):
    def lens():
        return phone.evaluate("video.srcObject?.getVideoTracks()[0].label")

    phone = sending(handset(new_link(running)))
    first = lens()
    click(phone, "Other lens")
    other = eventually(lambda: lens() != first and lens())
    phone.reload()
    assert eventually(lens) == other
    phone.evaluate("window.orientation = -90")
    eventually(lambda: next_frame(phone)["angle"] == ["270"])
    assert len(phone.workers) == 1


def test_a_slow_link_gets_smaller_frames_and_a_warning_everywhere(running, visit, handset):
    slow_link = """const send = fetch;
      fetch = async (path, options) => {
        if (path.includes("frames")) await new Promise((resolve) => setTimeout(resolve, 600));
        return send(path, options);
      };"""
    laptop, phone = visit(running), sending(handset(new_link(running), script=slow_link))
    expect(phone.locator("#rate")).to_contain_text("too few")
    expect(laptop.locator("#warnings")).to_contain_text("Fewer than 8 frames a second")
    assert "Fewer than 8" in running.client.post("/api/doctor").json["report"]
    eventually(lambda: running.station.camera_worker.next_picture().shape[1] == 640)


def test_focus_and_exposure_are_locked_once_the_station_is_sure(running, handset, throw):
    lockable = """Object.assign(MediaStreamTrack.prototype, {
      getCapabilities: () => ({ focusMode: ["manual"], exposureMode: ["continuous", "manual"] }),
      getSettings: () => ({ focusDistance: 0.3, exposureTime: 100 }),
      applyConstraints: async ({ advanced }) => (window.applied ??= advanced),
    });"""
    phone = sending(handset(new_link(running), throw[0], lockable))
    assert phone.wait_for_function("() => window.applied", timeout=60_000).json_value() == [
        {"focusMode": "manual", "focusDistance": 0.3},
        {"exposureMode": "manual", "exposureTime": 100},
    ]
