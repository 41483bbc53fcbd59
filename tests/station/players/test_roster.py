import pytest

from pigstation.station.errors import Refusal
from tests.support.evenings import roster, table, win
from tests.support.throws import FIVE, PIG_OUT, SIXTY
from tests.web.test_pairing import THROW, paired, status


def names(rig):
    return [player["name"] for player in rig.state["game"]["players"]]


def preview(rig, kind, **fields):
    return rig.client().post("/api/roster/preview", json={"type": kind, **fields}).json["message"]


def test_one_person_has_one_record_however_the_name_is_typed(rig):
    for spelling in ("Zoë", " ZOE\u0308 ", "zoë", "Zoe"):
        win(rig, spelling, (spelling, "Bo"))
    assert table(rig) == [("Zoë", 3, 3), ("Zoe", 1, 1), ("Bo", 0, 4)]
    records = rig.client().get("/api/statistics").json["records"]
    assert [(each["name"], each["throws"]) for each in records] == [
        ("Zoë", 3),
        ("Zoe", 1),
        ("Bo", 0),
    ]
    assert rig.client().get("/api/players").json["players"] == ["Zoe", "Bo", "Zoë"]


def test_two_spellings_in_one_game_are_two_players_and_one_game_on_the_record(rig):
    win(rig, "ann", ("Ann", "ann", "Bo"))
    rig.restart()
    assert names(rig) == ["Ann", "ann", "Bo"]
    (game,) = rig.client().get("/api/history").json["games"]
    assert [player["known_as"] for player in game["players"]] == ["Ann", "ann", "Bo"]
    assert table(rig) == [("Ann", 1, 1), ("Bo", 0, 1)]
    record = rig.client().get("/api/statistics").json["records"][0]
    assert (record["wins"], record["games"]) == (1, 1)
    found = rig.client().get("/api/roster/identify?name=ANN&name=Cy&name=ann").json
    assert found["same_as"] == [0, 1, 0]


def test_each_player_keeps_their_badge_in_either_game_and_when_joining_late(rig):
    win(rig, "Ann", badges={"Ann": "cat", "Bo": "boat"})
    assert rig.start(["Cy", "bo"]).state["game"]["badges"] == ["heart", "boat"]
    rig.send("join", name="Ann")
    rig.restart()
    assert rig.state["game"]["badges"] == ["heart", "boat", "cat"]
    players = [{"name": name} for name in ("Ann", "Di", "Cy")]
    pile = rig.client().post("/api/pig-pile/games", json={"players": players}).json
    assert [player["badge"] for player in pile["players"]] == ["cat", "fish", "heart"]


def test_someone_who_gives_way_over_a_badge_has_it_back_next_time(rig):
    win(rig, "Ann", badges={"Ann": "cat"})
    win(rig, "Cy", ("Cy", "Bo"), badges={"Cy": "cat"})
    assert rig.start(["Ann", "Cy"]).state["game"]["badges"][1] != "cat"
    assert rig.start(["Bo", "Cy"]).state["game"]["badges"][1] == "cat"


def test_guests_and_the_computer_stay_off_the_roster(rig):
    win(rig, "Gran", ("Ann", "Gran", "Bot"), guests=["Gran"], bots={"Bot": "easy"})
    rig.send("rematch")
    rig.send("join", name="Uncle", guest=True)
    rig.restart()
    assert rig.state["game"]["guests"] == ["Gran", "Uncle"]
    assert roster(rig) == ["Ann"]
    assert table(rig) == [("Ann", 0, 1)]
    assert table(rig, "period=tonight") == [("Gran", 1, 1), ("Ann", 0, 1)]
    win(rig, "gran", ("Ann", "gran"))
    tonight = rig.client().get("/api/standings?period=tonight").json["players"]
    assert sorted((row["guest"], row["wins"]) for row in tonight[:2]) == [(False, 1), (True, 1)]
    assert len(rig.client().get("/api/hall-of-fame").json["throws"]) == 1
    assert table(rig)[0] == ("gran", 1, 1)


def test_a_mistyped_newcomer_who_is_undone_leaves_the_roster(rig):
    rig.start().send("join", name="Cyy")
    rig.send("undo")
    assert sorted(roster(rig)) == ["Ann", "Bo"]


def test_a_rename_is_previewed_and_then_shows_everywhere(rig):
    win(rig, "Anne", ("Anne", "Bo"))
    assert "Ann, and keeps 1 win in 1 game" in preview(rig, "rename_player", name="anne", to="Ann")
    assert table(rig)[0] == ("Anne", 1, 1)
    rig.send("rename_player", name="anne", to="Ann")
    rig.restart()
    assert table(rig)[0] == ("Ann", 1, 1)
    player = rig.client().get("/api/history?player=Ann").json["games"][0]["players"][0]
    assert (player["name"], player["known_as"]) == ("Anne", "Ann")
    rig.send("rematch")
    assert names(rig) == ["Ann", "Bo"]
    with pytest.raises(Refusal, match="merge the two"):
        rig.send("rename_player", name="Bo", to="ANNE")


def test_a_merge_is_previewed_and_can_be_undone_later(rig):
    win(rig, "Annie", ("Annie", "Bo"))
    win(rig, "Ann")
    before = table(rig)
    assert "Ann, with 2 wins in 2 games" in preview(rig, "merge_players", name="Annie", into="Ann")
    rig.send("merge_players", name="Annie", into="Ann")
    assert table(rig) == [("Ann", 2, 2), ("Bo", 0, 2)]
    rig.restart()
    rig.send("unmerge_player", name="Annie")
    assert table(rig) == before
    with pytest.raises(Refusal, match="not been merged"):
        rig.send("unmerge_player", name="Annie")


def test_a_hidden_player_keeps_their_games_and_returns_by_playing(rig):
    win(rig, "Ann")
    rig.send("hide_player", name="Ann")
    client = rig.client()
    assert table(rig) == table(rig, "period=tonight") == [("Bo", 0, 1)]
    assert client.get("/api/players").json["players"] == ["Bo"]
    assert client.get("/api/hall-of-fame").json["throws"] == []
    assert len(client.get("/api/history").json["games"]) == 1
    win(rig, "Ann")
    assert table(rig)[0] == ("Ann", 2, 2)


@pytest.mark.parametrize(
    "edit",
    [
        {"kind": "rename_player", "name": "Ann", "to": "Cy"},
        {"kind": "merge_players", "name": "Ann", "into": "Cy"},
    ],
)
def test_a_paired_seat_follows_the_person(rig, edit):
    if "into" in edit:
        win(rig, "Cy", ("Cy", "Bo"))
    phone = paired(rig.start(), 0)
    rig.send(**edit)
    assert status(phone, THROW) == 200
    rig.start(["Bo", "cy"])
    assert status(phone, THROW) == 403
    rig.by_hand(PIG_OUT)
    assert status(phone, THROW) == 200
    assert phone.get("/api/me").json["player"] == names(rig)[1]
    assert status(phone, {"type": "hide_player", "name": "Bo"}) == 403


def test_a_seat_never_plays_for_the_other_spelling_at_the_same_table(rig):
    phone = paired(rig.start(["Ann", "ann"]), 1)
    assert status(phone, THROW) == 403
    rig.start(["Ann", "ANN"])
    assert status(phone, THROW) == 403


def test_the_roster_is_restored_from_a_backup_with_its_merges(rig):
    win(rig, "Annie", ("Annie", "Bo"), badges={"Bo": "cat"})
    win(rig, "Ann")
    rig.send("merge_players", name="Annie", into="Ann")
    backup = rig.client().get("/api/backup").data
    rig.send("delete_all")
    assert roster(rig) == []
    win(rig, "Ann", ("Ann", "Cy"))
    assert rig.client().post("/api/restore", data=backup).json["restored"] == 2
    assert table(rig)[0] == ("Ann", 3, 3)
    assert rig.client().get("/api/player?name=bo").json["badge"] == "cat"


def test_deleting_someones_last_game_forgets_what_they_were_renamed_to(rig):
    rig.start(["Wilhelmina", "Bo"]).by_hand(FIVE)
    game = rig.state["game"]["id"]
    rig.send("rename_player", name="Wilhelmina", to="Wilhelmina II")
    rig.start().by_hand(SIXTY, SIXTY)
    rig.finish_backup()
    rig.send("delete", game=game)
    assert sorted(roster(rig)) == ["Ann", "Bo"]
    files = [path for path in rig.folder.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"Wilhelmina" in path.read_bytes()] == []


def test_a_name_that_nobody_played_under_is_free_again_after_a_rename(rig):
    rig.start(("Dee", "Bo")).by_hand(SIXTY, SIXTY)
    rig.send("rename_player", name="Dee", to="Eve")
    rig.send("rename_player", name="Eve", to="Dee")
    rig.start(("Eve", "Bo"))
    assert rig.state["game"]["players"][0]["name"] == "Eve"
    assert not rig.station.roster.are_same("Dee", "Eve")


def test_a_merged_players_name_goes_with_their_only_game(rig):
    rig.start(("Zebedee", "Bo")).by_hand(SIXTY, SIXTY)
    game = rig.state["game"]["id"]
    rig.start(("Zed", "Bo")).by_hand(SIXTY, SIXTY)
    rig.send("merge_players", name="Zebedee", into="Zed")
    rig.finish_backup()
    rig.send("delete", game=game)
    files = (path for path in rig.folder.rglob("*") if path.is_file())
    assert [path.name for path in files if b"Zebedee" in path.read_bytes()] == []


def test_a_former_name_can_be_removed_and_then_means_someone_else(rig):
    win(rig, "Eve", ("Eve", "Bo"))
    rig.send("rename_player", name="Eve", to="Dee")
    win(rig, "Dee", ("Dee", "Bo"))
    found = rig.client().get("/api/roster/identify?name=eve&name=dee&name=Cy").json
    assert found["is_other_name"] == [True, False, False]
    assert "no longer mean Dee, who keeps 1 win in 1 game" in preview(
        rig, "remove_name", name="Eve"
    )
    rig.send("remove_name", name="Eve")
    assert names(rig.start(["Eve", "Dee"])) == ["Eve", "Dee"]
    with pytest.raises(Refusal, match="not a former name"):
        rig.send("remove_name", name="Dee")


def test_merging_into_a_hidden_player_warns_and_hides_nobody(rig):
    win(rig, "Ann", ("Ann", "Annie"))
    rig.send("hide_player", name="Annie")
    assert "Annie is hidden" in preview(rig, "merge_players", name="Ann", into="Annie")
    rig.send("merge_players", name="Ann", into="Annie")
    assert table(rig) == [("Annie", 1, 1)]


@pytest.mark.parametrize("is_restored", [False, True])
def test_streaks_follow_the_order_of_the_wins(rig, is_restored):
    first = rig.start(target=50).state["game"]["id"]
    rig.by_hand(PIG_OUT)
    for _ in range(2):
        win(rig, "Ann")
    rig.send("reopen", game=first)
    rig.by_hand(SIXTY)
    if is_restored:
        backup = rig.client().get("/api/backup").data
        rig.send("delete_all")
        rig.client().post("/api/restore", data=backup)
    rows = rig.client().get("/api/standings").json["players"]
    assert {row["name"]: row["streak"] for row in rows} == {"Ann": 0, "Bo": 1}
