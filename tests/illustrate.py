"""Makes the README's pictures in Chromium, and the camera's view of the fence."""

import io
import shutil
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import cv2
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from pigstation.station.cameras.virtual.mat import VirtualMat
from pigstation.station.cameras.virtual.tumble import Sprite
from pigstation.vision.images.compositing import paste, place, placement
from pigstation.vision.images.geometry import shrink
from tests.browser.test_page import LoadedTable, click
from tests.support import stand
from tests.support.running import running_station
from tests.support.throws import FIVE, SIDER, SNOUTER, TEN, TROTTER, TWENTY

DOCS = Path(__file__).parents[1] / "docs"
EARLIER = TWENTY, FIVE, None, TEN, FIVE, SIDER, None, TWENTY, TWENTY, None


def film(page, seconds):
    frames, began = [], time.monotonic()
    while (now := time.monotonic()) < began + seconds:
        picture = Image.open(io.BytesIO(page.screenshot(type="jpeg", quality=95)))
        frames.append((picture.resize((787, 547), Image.LANCZOS), time.monotonic() - now))
    return frames


@contextmanager
def virtual_table(browser, *throws, width, height):
    """A new station whose pigs land as `throws`, and a blank page that can reach it."""
    with (
        tempfile.TemporaryDirectory() as folder,
        running_station(Path(folder), LoadedTable(*throws)) as running,
        browser.new_page(
            base_url=f"http://localhost:{running.port}", viewport={"width": width, "height": height}
        ) as page,
    ):
        yield running, page


def illustrate_readme(browser):
    with virtual_table(browser, FIVE, TEN, width=1180, height=820) as (running, page):
        running.client.post("/api/games", json={"players": ["Ann", "Bo", "Cy"]})
        for throw in EARLIER:
            command = {"type": "throw", "pigs": throw.pigs} if throw else {"type": "hold"}
            running.client.post("/api/commands", json=command)
        page.goto("/")
        click(page, "ROLL")
        expect(page.locator("#turn-points")).to_have_text("5", timeout=20_000)
        page.wait_for_timeout(1500)
        page.screenshot(path=DOCS / "game.png")
        frames = film(page, 0.5)
        click(page, "ROLL")
        (first, *rest), seconds = zip(*frames, *film(page, 4), strict=True)
        durations = [round(1000 * each) for each in seconds]
        first.save(DOCS / "toss.webp", save_all=True, append_images=rest, duration=durations)


def illustrate_fence():
    mat, pigs = VirtualMat(), [Sprite(TROTTER, 150, 120, turn=30), Sprite(SNOUTER, 1180, 560)]
    picture = cv2.resize(mat.draw([]), (1650, 928))
    for pig in pigs:  # The virtual table's pigs are true to size in a picture that wide.
        matrix = placement((64, 64), (pig.x, pig.y), pig.turn, 1)
        paste(picture, place(mat.pictures[pig.pose][0], matrix, picture))
    view = cv2.cvtColor(shrink(stand.camera_view(picture), 800), cv2.COLOR_BGR2RGB)
    Image.fromarray(view).quantize(128).save(DOCS / "assembly/view.png", optimize=True)


def main():
    illustrate_fence()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        illustrate_readme(browser)


if __name__ == "__main__":
    main()
