"""Who may do what."""

import pytest

from pigstation.station.access.pairing import BUTTON_REQUEST_SECONDS, INVITATION_SECONDS
from tests.support.throws import FIVE, TWENTY

THROW = {"type": "throw", "pigs": FIVE.pigs}
OPEN_TO_ALL = {
    "/",
    "/tv",
    "/phone",
    "/calibration-card.pdf",
    "/parts.zip",
    "/api/pig-pile/state",
    "/api/pig-pile/commands",
    "/api/state",
    "/api/events",
    "/api/sheet",
    "/api/me",
    "/api/language",
    "/old-browser",
    "/evening",
    "/table",
    "/api/evening/table",
    "/tally",
    "/api/pair",
    "/api/pair/buttons",
}
OPEN_TO_SEATS = {
    "/history",
    "/history/standings",
    "/api/history",
    "/api/history/<game>",
    "/api/statistics",
    "/api/roster",
    "/api/player",
    "/api/player/holds",
    "/api/standings",
    "/api/hall-of-fame",
    "/api/evenings/<evening_id>",
    "/api/tallies/<tally_id>",
    "/api/tallies/<tally_id>/strategies",
}


def invite(rig, player=None):
    return rig.client().post("/api/invitations", json={"player": player}).json


def pair(client, code):
    return client.post("/api/pair", json={"code": code})


def paired(rig, player=None):
    pair(client := rig.client("192.0.2.7"), invite(rig, player)["code"])
    return client


def role(client):
    return client.get("/api/me").json["role"]


def status(client, command):
    return client.post("/api/commands", json=command).status_code


@pytest.mark.parametrize("seated", [False, True])
def test_every_other_route_is_for_hosts(rig, seated):
    rig.start().land(FIVE)
    guest, before = paired(rig, 1) if seated else rig.client("192.0.2.7"), rig.state
    photo = before["game"]["last_throw"]["photo"]
    rules = [r for r in guest.application.url_map.iter_rules() if r.endpoint != "static"]
    allowed = OPEN_TO_ALL | OPEN_TO_SEATS if seated else OPEN_TO_ALL
    for rule in rules:
        path = photo if "photos/<" in rule.rule else rule.rule.replace("<int:seat>", "0")
        if path.startswith("/history/<"):
            path = "/history/standings"
        for method in rule.methods - {"OPTIONS"} if path not in allowed else ():
            if seated and path == "/api/tallies" and method != "POST":
                continue
            expected = (403 if seated else 401) if path.startswith("/api/") else 302
            assert guest.open(path, method=method, json=THROW).status_code == expected, path
    assert guest.get("/api/state").json == rig.state == before


@pytest.mark.parametrize(
    "headers",
    [{"X-Forwarded-For": "127.0.0.1"}, {"Host": "localhost"}, {"Authorization": "Bearer "}],
)
def test_claiming_to_be_the_station_is_no_use(rig, headers):
    assert rig.client("192.0.2.7").get("/api/devices", headers=headers).status_code == 401


@pytest.mark.parametrize(
    "way",
    [lambda x: x["link"].partition("#pair=")[2], lambda x: f"{x['code'][:3]} {x['code'][3:]}"],
)
def test_an_invitation_works_once(rig, way):
    code, first, second = way(invite(rig)), rig.client("192.0.2.7"), rig.client("192.0.2.8")
    assert pair(first, code).status_code == 200
    assert pair(second, code).status_code == 403
    assert role(first) == "host"
    assert role(second) == "watcher"


def test_an_invitation_runs_out(rig):
    code = invite(rig)["code"]
    rig.now += INVITATION_SECONDS
    assert pair(rig.client("192.0.2.7"), code).json["error"] == "wrong_code"


def test_pairing_outlives_a_restart_until_it_is_revoked(rig):
    token = pair(rig.client("192.0.2.7"), invite(rig)["code"]).json["token"]
    assert token not in (rig.folder / "devices.json").read_text()

    def devices():
        rig.restart()
        return rig.client("192.0.2.7").get(
            "/api/devices", headers={"Authorization": f"Bearer {token}"}
        )

    (device,) = devices().json["devices"]
    assert rig.client().delete(f"/api/devices/{device['id']}").json == {"devices": []}
    assert devices().status_code == 401


def test_wrong_codes_are_limited_for_each_address_and_for_all(rig):
    invitation = invite(rig)
    guesses = [pair(rig.client(f"192.0.2.{n // 6}"), "x").status_code for n in range(19)]
    assert guesses == ([403] * 5 + [429]) * 3 + [429]
    assert pair(rig.client("192.0.2.99"), invitation["code"]).status_code == 429
    assert pair(rig.client("192.0.2.0"), invite(rig)["link"].partition("=")[2]).status_code == 200
    rig.now += 60
    assert pair(rig.client("192.0.2.0"), invitation["code"]).status_code == 200


def test_a_seat_makes_only_its_own_moves_and_calls(rig):
    rig.start(hog_call=True)
    ann, bo = paired(rig, 0), paired(rig, 1)
    call = {"type": "hog_call", "pigs": FIVE.pigs, "player": 0}
    assert [status(bo, {"type": "roll"}), status(bo, THROW)] == [403, 403]
    assert status(ann, {**THROW, "pigs": TWENTY.pigs}) == 200
    assert [status(seat, {"type": "hold"}) for seat in (bo, ann)] == [403, 200]
    assert [status(seat, call) for seat in (bo, ann)] == [403, 200]
    assert [status(bo, {"type": word}) for word in ("undo", "pause", "dismiss", "read")] == [
        403
    ] * 4
    rig.start(["Bo", "Cy"])
    assert [status(seat, THROW) for seat in (ann, bo)] == [403, 200]


def test_both_buttons_pair_the_one_device_that_asked(rig):
    rig.start().by_hand(FIVE)
    mine, other = rig.client("192.0.2.7"), rig.client("192.0.2.8")
    rig.press_both()
    assert [each.post("/api/pair/buttons").status_code for each in (mine, other)] == [200, 409]
    rig.press("roll")
    rig.press_both(3)
    assert role(mine) == "watcher"
    rig.press_both()
    assert role(mine) == "host"
    assert role(other) == "watcher"
    assert rig.is_on("green")
    assert rig.standing == ([0, 0], 0, 5)


def test_asking_runs_out_and_costs_a_seat_nothing(rig):
    (seat := paired(rig.start(), 0)).post("/api/pair/buttons")
    rig.now += BUTTON_REQUEST_SECONDS
    rig.press_both()
    assert role(seat) == "seat"


def test_the_policy_lets_nothing_in_or_out(rig):
    policy = rig.client().get("/").headers["Content-Security-Policy"]
    sources = {word for part in policy.split(";") for word in part.split()[1:]}
    assert policy.startswith("default-src")
    assert sources == {"'self'", "'none'"}
