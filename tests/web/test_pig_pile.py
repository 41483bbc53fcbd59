"""Pig Pile through its routes and the real station loop."""

from dataclasses import replace

import pytest

from pigstation.station.games.pig_pile import view
from pigstation.station.state.callers import digest
from tests.support.archives import unzipped
from tests.support.rig import sql
from tests.support.throws import FIVE

API = "/api/pig-pile"


def start(client, people=1, bots=2, **more):
    names = ["Ann", "Bo", "Cy", "Di"][: people + bots]
    players = [{"name": name, "bot": seat >= people} for seat, name in enumerate(names)]
    response = client.post(f"{API}/games", json={"players": players, **more})
    assert response.status_code == 201, response.json
    return response.json


def claim(client, seat):
    return {"X-Seat": client.post(f"{API}/seats/{seat}").json["secret"]}


def look(client, seat=None):
    return client.get(f"{API}/state", headers=seat).json


def play_until(rig, client, seat, done):
    while not done(state := look(client, seat)):
        if state["legal"]:
            assert (
                client.post(f"{API}/commands", json=state["legal"][0], headers=seat).status_code
                == 200
            )
        rig.wait(0.05)
    return state


def paired(rig, player, address):
    client = rig.client(address)
    client.post("/api/pair", json={"code": rig.station.pairing.invite(player).secret})
    return client


def test_a_whole_game_reaches_the_history_the_export_and_the_backup(rig):
    start(client := rig.client())
    end = play_until(rig, client, claim(client, 0), lambda state: state["winners"])
    assert end["hands_played"] == 5
    assert sum(each["tokens"] for each in end["players"]) == 25
    (game,) = client.get("/api/history").json["games"]
    assert game["kind"] == "pig_pile"
    assert game["finished"]
    assert client.get("/api/export.csv").text.count('"hand"') == 15
    backup = client.get("/api/backup").data
    rig.send("delete_all")
    assert client.get(f"{API}/state").status_code == 404
    assert client.post("/api/restore", data=backup).json["restored"] == 1
    assert client.get("/api/history").json["games"] == [game]


def test_a_restart_resumes_the_hand_for_the_same_secret(rig):
    start(client := rig.client())
    seat = claim(client, 0)
    before = play_until(rig, client, seat, lambda s: s["deal"]["in_deck"] < 30 and s["legal"])
    rig.restart()
    after = look(rig.client(), seat)
    assert after | {"revision": 0} == before | {"revision": 0}


def test_a_seat_is_claimed_once_until_it_is_freed(rig):
    start(host := rig.client(), people=2, bots=1)
    phone = paired(rig, "Bo", "192.0.2.7")
    assert rig.client("192.0.2.8").post(f"{API}/seats/1").status_code == 401
    assert phone.post(f"{API}/seats/0").status_code == 403
    hand = look(phone, lost := claim(phone, 1))["hand"]
    assert [host.post(f"{API}/seats/{seat}").status_code for seat in (1, 2, 3)] == [409] * 3

    free = {"type": "free_seat", "player": 1}
    assert phone.post(f"{API}/commands", json=free, headers=lost).status_code == 403
    assert "Bo" in host.post(f"{API}/commands", json=free).json["notice"]["message"]
    assert phone.get(f"{API}/state", headers=lost).status_code == 403
    assert phone.post(f"{API}/seats/1").status_code == 401
    assert look(host, claim(host, 1))["hand"] == hand


def test_an_illegal_move_says_why_and_a_repeat_is_harmless(rig):
    start(client := rig.client(), people=3, bots=0)
    before = look(client, seat := claim(client, 0))
    lay = before["legal"][0] | {"id": "once"}
    for command, headers, status in [
        ({"type": "take"}, seat, 409),
        ({"type": "play", "cards": [13]}, seat, 400),
        ({"type": "undo"}, seat, 409),
        (lay | {"revision": 0}, seat, 409),
        (lay, {}, 403),
    ]:
        response = client.post(f"{API}/commands", json=command, headers=headers)
        assert response.status_code == status
        assert bool(response.json["message"])
    assert look(client, seat) == before
    first, again = (client.post(f"{API}/commands", json=lay, headers=seat).json for _ in range(2))
    assert first == again
    assert len(first["hand"]) == 4


def test_what_is_shown_does_not_depend_on_hidden_cards(rig):
    start(client := rig.client())
    play_until(rig, client, claim(client, 0), lambda s: s["deal"]["in_deck"] < 30 and s["legal"])
    pile = rig.station.loop.publisher.latest.session.game
    deal = pile.game.deal

    def swapped(cards):
        return tuple((card + 1) % 13 for card in cards)

    seats = [replace(seat, hand=swapped(seat.hand), slop=swapped(seat.slop)) for seat in deal.seats]
    seats[0] = replace(seats[0], hand=deal.seats[0].hand)
    redealt = replace(deal, seats=tuple(seats), deck=swapped(deal.deck))
    other = replace(pile, game=replace(pile.game, seed="other", deal=redealt))
    session = rig.station.loop.publisher.latest.session
    assert view.table(other, session) == view.table(pile, session) == rig.state["pig_pile"]
    assert view.state(replace(session, game=other), 0) == view.state(session, 0)
    assert other.sheet() == pile.sheet()


@pytest.mark.parametrize("set_aside", [False, True])
def test_no_route_gives_away_the_seed_or_a_hand(rig, set_aside):
    rig.start().by_hand(FIVE)
    game = start(client := rig.client())["id"]
    seed, secret = (
        rig.station.loop.publisher.latest.session.game.game.seed,
        claim(client, 0)["X-Seat"],
    )
    if set_aside:
        rig.start()
    paths = ["state", "pig-pile/state", "sheet", "history", f"history/{game}", "statistics"]
    for path in [*paths, "export.csv", "export.json", "backup"]:
        data = client.get(f"/api/{path}").data
        data = unzipped(data) if path == "backup" else data
        assert not any(
            word.encode() in data for word in (seed, secret, digest(secret), '"hand":', '"slop":')
        ), path
    assert b"trotter" in data


def test_the_two_games_take_turns_on_the_table(rig):
    rig.start().by_hand(FIVE)
    pigs, client = rig.state["game"]["id"], rig.client()
    cards = start(client, people=3, bots=0)["id"]
    hand = look(client, claim(client, 0))["hand"]
    rig.land(FIVE)
    rig.press("hold")
    assert rig.state["game"] is None
    assert rig.notice is None
    rig.send("reopen", game=pigs)
    assert rig.standing == ([0, 0], 0, 5)
    assert rig.state["pig_pile"] is None
    rig.send("reopen", game=cards)
    assert look(client, claim(client, 0))["hand"] == hand


def test_bots_wait_for_the_table_if_asked(rig):
    start(client := rig.client(), bot_pause=2)
    rig.wait(1.9)
    assert look(client)["recent"] == []
    rig.wait(0.2)
    assert len(look(client)["recent"]) == 1


def test_a_real_deck_keeps_the_tokens_with_undo(rig):
    start(client := rig.client(), people=4, bots=0, real_deck=True)
    hand = {"type": "score_hand", "first": 2, "second": 0, "most": [1]}
    assert rig.client("192.0.2.8").post(f"{API}/commands", json=hand).status_code == 403
    for command in (hand, hand, {"type": "undo"}):
        client.post(f"{API}/commands", json=command)
    rig.restart()
    assert [each["tokens"] for each in look(rig.client())["players"]] == [2, 0, 3, 1]


def test_freeing_a_seat_changes_nothing_if_it_cannot_be_saved(rig):
    start(client := rig.client())
    code = client.post("/api/invitations", json={"player": 0}).json["code"]
    (phone := rig.client("192.0.2.7")).post("/api/pair", json={"code": code})
    seat = claim(phone, 0)
    trap = "CREATE TRIGGER full BEFORE INSERT ON station BEGIN SELECT RAISE(FAIL, 'full'); END"
    sql(rig.database, trap)
    freed = client.post(f"{API}/commands", json={"type": "free_seat", "player": 0})
    assert freed.status_code == 507
    assert phone.get("/api/me").json["role"] == "seat"
    assert look(phone, seat)["seat"] == 0
    assert "Ann" in (rig.folder / "devices.json").read_text()


def holders(client):
    return [each["claimed"] for each in look(client)["players"]]


@pytest.mark.parametrize("after_a_restart", [False, True])
def test_a_revoked_phone_loses_its_hand_at_once(rig, after_a_restart):
    start(rig.client(), people=2, bots=1)
    seat = claim(paired(rig, "Bo", "192.0.2.7"), 1)
    claim(rig.client(), 0)
    if after_a_restart:
        rig.restart()
    host, phone = rig.client(), rig.client("192.0.2.7")
    move = look(phone, seat)["legal"][0]
    (device,) = host.get("/api/devices").json["devices"]
    host.delete(f"/api/devices/{device['id']}")
    assert phone.get(f"{API}/state", headers=seat).status_code == 403
    assert phone.post(f"{API}/commands", json=move, headers=seat).status_code == 403
    assert holders(host) == [True, False, False]
    assert "Bo's seat is free" in look(host)["notice"]["message"]


def test_a_phone_that_was_unpaired_while_the_station_was_off_loses_its_hand(rig):
    start(rig.client())
    claim(paired(rig, "Ann", "192.0.2.7"), 0)
    (rig.folder / "devices.json").unlink()
    rig.restart()
    rig.step()
    assert holders(rig.client()) == [False] * 3


def test_a_phone_that_pairs_to_a_second_seat_gives_up_the_first(rig):
    start(host := rig.client(), people=2, bots=1)
    first = claim(phone := paired(rig, "Ann", "192.0.2.7"), 0)
    phone.post("/api/pair", json={"code": rig.station.pairing.invite("Bo").secret})
    assert phone.get(f"{API}/state", headers=first).status_code == 403
    assert look(phone, claim(phone, 1))["seat"] == 1
    assert holders(host) == [False, True, False]


def test_a_phone_that_becomes_a_host_by_the_buttons_keeps_its_hand(rig):
    start(rig.client())
    seat = claim(phone := paired(rig, "Ann", "192.0.2.7"), 0)
    phone.post("/api/pair/buttons")
    rig.press_both()
    assert phone.get("/api/me").json["role"] == "host"
    assert look(phone, seat)["seat"] == 0


def test_a_lone_player_can_take_their_seat_as_the_game_starts(rig):
    secret = "a secret that is long enough"
    client = rig.client()
    assert start(client, seat_secret=secret)["players"][0]["held_by_host"]
    assert len(look(client, {"X-Seat": secret})["hand"]) == 7
    people = [{"name": name} for name in ("Ann", "Bo", "Cy")]
    refused = client.post(f"{API}/games", json={"players": people, "seat_secret": secret})
    assert refused.status_code == 400
    assert "one person" in refused.json["message"]


def test_a_seat_code_on_a_screen_stays_the_same_until_it_is_spent(rig):
    start(host := rig.client())

    def code():
        return host.post("/api/invitations", json={"player": 0, "reuse": True}).json["code"]

    shown = code()
    for _ in range(30):
        host.post("/api/invitations", json={"player": 0})
        rig.now += 120
        assert code() == shown
    assert rig.client("192.0.2.7").post("/api/pair", json={"code": shown}).status_code == 200
    assert rig.client("192.0.2.8").post("/api/pair", json={"code": shown}).status_code == 403
    assert rig.client("192.0.2.8").post("/api/pair", json={"code": code()}).status_code == 200
