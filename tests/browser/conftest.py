import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)

# A control that has just appeared ignores taps for half a second, and most tests need not wait.
NO_SETTLING = """
const noSettling = new CSSStyleSheet();
noSettling.replaceSync(":root { --settling-ms: 0 !important; }");
document.adoptedStyleSheets = [noSettling];
"""
SEEN_BEFORE = """try {
  localStorage.setItem("told-how-to-stay-awake", "true");
  localStorage.setItem("told-of-no-voice", "true");
} catch {}"""


@pytest.fixture(scope="session")
def open_browser():
    names = (os.environ.get("PIGSTATION_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("needs Chromium: install it, or set PIGSTATION_CHROMIUM to its path")
    # Under a .local name, as on a tablet, the features that need HTTPS are missing.
    flags = ["--no-proxy-server", "--host-resolver-rules=MAP pigs.local 127.0.0.1, MAP * ~NOTFOUND"]
    with sync_playwright() as playwright:
        yield lambda *more: playwright.chromium.launch(executable_path=path, args=[*flags, *more])


@pytest.fixture(scope="session")
def browser(open_browser):
    return open_browser()


@pytest.fixture
def visit(browser):
    errors, contexts = [], []

    def visit(
        running,
        path="/",
        size=(1180, 820),
        address=None,
        script="",
        *,
        settling=False,
        first_visit=False,
        **options,
    ):
        """With `settling`, controls ignore second taps for as long as they do for a player."""
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=viewport, user_agent=address, **options))
        contexts[-1].add_init_script(script if settling else NO_SETTLING + script)
        if not first_visit:
            contexts[-1].add_init_script(SEEN_BEFORE)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        page.goto(f"http://pigs.local:{running.port}{path}")
        if path == "/" and address is None:
            # The score is drawn first, and the host's buttons and keys come a moment later.
            expect(page.locator("[data-role=watcher] #big-buttons")).to_have_count(0)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
