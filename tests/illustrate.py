"""Makes the pictures in the README, on the virtual table in Chromium."""

import io
import shutil
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.test_page import LoadedTable, click
from tests.support.running import running_station
from tests.support.throws import FIVE, SIDER, TEN, TWENTY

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


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        illustrate_readme(browser)


if __name__ == "__main__":
    main()
