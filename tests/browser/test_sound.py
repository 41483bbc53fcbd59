"""What iOS does to sound, acted out in Chromium."""

from playwright.sync_api import expect

from tests.browser.test_page import by_hand, start

NOTING_CONTEXTS = """
navigator.audioSession = { type: "auto" };
window.AudioContext = class extends AudioContext {
  constructor() { super(); window.latestContext = this; }
};
"""
CHOICE = """async ([voices, language]) =>
  (await import("/static/sound/voices.js")).chooseVoice(voices, language)?.name"""


def voices(default, **languages):
    return [
        {"name": name, "lang": lang, "localService": True, "default": default in (name, "all")}
        for name, lang in languages.items()
    ]


def test_a_plain_voice_is_chosen_even_if_all_claim_to_be_the_default(launch, visit):
    page = visit(launch())
    apple = {"Albert": "en-US", "Grandma": "en-GB", "Daniel": "en-GB", "Samantha": "en-US"}
    assert page.evaluate(CHOICE, [voices("all", **apple), "en-US"]) == "Samantha"
    assert page.evaluate(CHOICE, [voices("all", **apple), "en-gb"]) == "Daniel"
    assert page.evaluate(CHOICE, [voices("Daniel", **apple), "en-US"]) == "Daniel"
    mixed = voices("Samantha", Samantha="en-US", Anna="de_DE")
    assert page.evaluate(CHOICE, [mixed, "de-CH"]) == "Anna"
    assert page.evaluate(CHOICE, [mixed, "sv"]) is None


def test_a_device_with_no_voice_says_so_once(launch, visit):
    page = visit(launch(), script="speechSynthesis.getVoices = () => [];", first_visit=True)
    start(page, "Ann", "Bo")
    expect(page.locator("#no-voice")).to_contain_text("no English voice")
    page.reload()
    by_hand(page, "Trotter", "Dot up")
    expect(page.locator("#called-out")).to_contain_text("Trotter")
    expect(page.locator("#no-voice")).to_be_hidden()


def test_blocked_sound_is_reported_and_the_next_tap_brings_it_back(launch, visit):
    start(page := visit(launch(), script=NOTING_CONTEXTS), "Ann", "Bo")
    blocked = expect(page.get_by_text("Sound is blocked"))
    assert page.evaluate("navigator.audioSession.type") == "playback"
    for stop in (lambda: page.evaluate("latestContext.suspend()"), page.reload):
        blocked.to_be_hidden()
        stop()
        blocked.to_be_visible()
        page.locator("#headline").click()
    blocked.to_be_hidden()
    assert page.evaluate("latestContext.state") == "running"
