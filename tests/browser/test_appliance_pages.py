from playwright.sync_api import expect

from pigstation.station.settings import Pins
from pigstation.station.system import power
from tests.support.rig import Rig
from tests.support.throws import FIVE


def test_the_doctor_walks_through_each_part(launch, visit):
    running = launch()
    page = visit(running, "/doctor")
    page.get_by_role("button", name="Try the buttons and lights").click()
    expect(page.locator("#ask")).to_have_text("Press the ROLL button.")
    running.pins.pin(Pins().roll).drive_low()
    expect(page.locator("#ask")).to_have_text("Press the HOLD button.")
    page.locator("#no").click()
    expect(page.locator("#ask")).to_have_text("Press the Undo button.")
    running.pins.pin(Pins().undo).drive_low()
    for part in ("green", "yellow", "red", "buzzer"):
        expect(page.locator("#ask")).to_contain_text(part)
        page.locator("#yes").click()
    expect(page.locator("#findings li", has=page.locator(".fault"))).to_contain_text("HOLD button")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the report").click()
    assert "ok       ROLL button" in download.value.path().read_text()


def test_a_cold_start_offers_to_resume(launch, visit, tmp_path, monkeypatch):
    monkeypatch.setattr(power, "BOOT_ID", boot := tmp_path / "boot")
    boot.write_text("first")
    (rig := Rig(tmp_path)).start().by_hand(FIVE)
    rig.close()
    boot.write_text("second")
    page = visit(launch())
    expect(page.locator("#hold")).to_be_disabled()
    page.get_by_role("button", name="Resume it").click()
    expect(page.locator("#waiting")).to_be_hidden()
    expect(page.locator("#hold")).to_be_enabled()


def test_nothing_scores_while_the_station_is_being_checked(launch, visit):
    running = launch()
    running.client.post("/api/games", json={"players": ["Ann", "Bo"]})
    game, throw = visit(running), {"type": "throw", "pigs": FIVE.pigs}
    expect(game.get_by_role("button", name="Trotter")).to_be_enabled()
    doctor = visit(running, "/doctor")
    expect(game.get_by_role("button", name="Trotter")).to_be_disabled()
    assert running.client.post("/api/commands", json=throw).json["error"] == "paused"
    doctor.get_by_role("link", name="Back to the game").click()
    expect(game.get_by_role("button", name="Trotter")).to_be_enabled()


def test_the_history_says_what_a_backup_leaves_out(launch, visit):
    running, players = launch(), [{"name": name} for name in ("Ann", "Bo", "Cy")]
    running.client.post("/api/pig-pile/games", json={"players": players})
    expect(visit(running, "/history").locator("#left-out")).to_contain_text("Pig Pile")
