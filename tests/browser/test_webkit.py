"""One whole game in WebKit, the engine of Safari. It is a current WebKit, and not an old iPad's."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.test_fit import FAULTS
from tests.browser.test_page import LoadedTable
from tests.support.throws import FIVE, OINKER, SIXTY

NOTE_ERRORS = """
window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason}`));
"""


@pytest.fixture
def webkit(tmp_path_factory):
    driver = shutil.which("WebKitWebDriver")
    if not driver or not shutil.which("Xvfb"):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("needs WebKitWebDriver and Xvfb: install webkit2gtk-driver and xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            home = str(tmp_path_factory.mktemp("webkit"))
            display = f":{screen.stdout.readline().strip()}"
            variables = {"DISPLAY": display, "HOME": home, "PATH": os.environ["PATH"]}
            service = webdriver.WebKitGTKService(driver, env=variables)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                browser.set_window_size(1024, 768)
                yield browser
        finally:
            screen.terminate()


@pytest.mark.slow
# Selenium's own WebKit class sets off this warning.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
def test_a_whole_game(launch, webkit):
    def find(selector):
        return webkit.find_element(By.CSS_SELECTOR, selector)

    def until(condition, about):
        WebDriverWait(webkit, 30, 0.05, [WebDriverException]).until(lambda _: condition(), about)

    def tap(selector):
        until(lambda: find(f"{selector}:enabled:not([data-settling])").click() or True, selector)

    def shows(selector, text):
        until(lambda: text in find(selector).text, f"{text} in {selector}")
        assert webkit.execute_script(f"return ({FAULTS})()") == []

    running = launch(LoadedTable(FIVE, OINKER, SIXTY))
    webkit.get(f"http://localhost:{running.port}/")
    webkit.execute_script(NOTE_ERRORS)
    shows("#new-game", "New game")
    for number, name in enumerate(("Ann", "Grandmother"), 1):
        find(f"[aria-label='Player {number}']").send_keys(name)
    tap("#start")
    tap("#roll")
    shows("#moment", "Trotter")
    tap("#check")
    shows("#as-read", "% sure")
    tap("#change-throw")
    tap("#corrections .choices:nth-of-type(2) button")
    shows("#corrections", "How did that pig land?")
    tap("#corrections .choices button:nth-child(5)")
    until(lambda: not find("#correction").is_displayed(), "the correction")
    tap("#hold")
    shows("#moment", "Ann banks")
    tap("#roll")
    shows("#moment", "Are they touching?")
    tap(".answer")
    shows("#moment", "Oinker!")
    tap("#roll")
    shows("#turn-points", "60")
    tap("#show-pad")
    for _ in range(2):
        tap("#pad [aria-keyshortcuts='5']")
    shows("#headline", "Ann wins!")
    shows("#highlights", "Double Leaning Jowler, 60")
    if folder := os.environ.get("PIGSTATION_SCREENSHOTS"):
        webkit.save_screenshot(f"{folder}/webkit-win.png")
    tap("#rematch")
    shows("#headline", "Grandmother\u2019s turn")
    assert webkit.execute_script("return errors") == []
