"""The table's language reaches the pages, and nothing that is stored or sent to a program."""

import pytest

from pigstation.languages.catalogues import language
from pigstation.languages.text import gettext, ngettext
from tests.support.rig import sql
from tests.support.throws import FIVE, OINKER, PIG_OUT, TEN


def speak(rig, code):
    return rig.client().post("/api/settings", json={"web": {"language": code}})


def state(rig):
    return rig.client("192.0.2.7").get("/api/state").json


def opens(rig, languages, address="127.0.0.1"):
    rig.client(address).get("/", headers={"Accept-Language": languages})
    return rig.client().get("/api/language").json["language"]


def test_plurals_numbers_and_lists_are_the_languages_own():
    points = [ngettext("{count} point", "{count} points", count) for count in (0, 1, 1200)]
    assert language("de").translate(points) == ["0 Punkte", "1 Punkt", "1.200 Punkte"]
    assert language("fr").translate(points[:2]) == ["0 point", "1 point"]
    winners = gettext("{names} share the win!", names=["Ann", "{name}", "Cy"])
    assert "Ann, {name} och Cy" in language("sv").write(winners)


def test_a_game_from_before_the_change_reads_in_todays_language(rig):
    rig.start(("Ann", "Trotter")).by_hand(FIVE, PIG_OUT)
    rig.land(OINKER, sure=False)
    english = state(rig)["station"]["question"]["reason"]
    speak(rig, "de")
    german = state(rig)
    assert german["station"]["language"] == "de"
    assert german["station"]["announcement"]["words"].startswith("Sauhaufen?")
    rig.restart()
    speak(rig, "de")
    assert state(rig)["station"]["question"]["reason"] == language("de").messages[english][0]
    assert german["game"]["players"][1]["name"] == "Trotter"
    moves = rig.client().get(f"/api/history/{german['game']['id']}").json["moves"]
    assert [(x["throw"], x["text"]) for x in moves] == [
        ("trotter", "Ann: Haxe"),
        ("pig_out", "Ann: Faule Sau"),
    ]


def test_what_is_stored_exported_and_logged_stays_in_english(rig, caplog):
    speak(rig, "de")
    rig.start(hog_call=True, head_starts={"Bo": 30}).land(FIVE)
    rig.send("hog_call", player=1, pigs=FIVE.pigs)
    rig.land(TEN)
    rig.land(OINKER, sure=False)
    rig.station.warn(gettext("Nothing could be restored."))
    stored = sql(rig.database, "SELECT * FROM commands") + sql(
        rig.database, "SELECT * FROM station"
    )
    assert "Are they touching?" in str(stored)
    assert "Haxe" not in str(stored)
    for form in ("csv", "json"):
        exported = rig.client().get(f"/api/export.{form}").text
        assert ("Trotter" in exported, "Haxe" in exported) == (True, False)
    assert "Nothing could be restored." in caplog.text


@pytest.mark.parametrize(
    ("path", "body", "code", "english"),
    [
        ("commands", {"type": "undo"}, "nothing_to_undo", "There is nothing to undo."),
        ("games", {"players": ["Ann", " "]}, "malformed", "A name cannot be blank"),
        ("settings", {"web": {"port": "x"}}, "bad_setting", "Give a whole number."),
        ("restore", {}, "not_a_backup", "That is not a backup, or is damaged."),
    ],
)
def test_a_refusal_is_translated_and_its_code_is_not(rig, path, body, code, english):
    speak(rig.start(), "sv")
    answer = rig.client().post(f"/api/{path}", json=body).json
    assert answer["error"] == code
    assert language("sv").messages[english][0] in answer["message"]


def test_an_unknown_language_is_refused(rig):
    assert "en, de, es, fr, nl, sv" in speak(rig, "xx").json["message"]


def test_the_table_card_is_in_the_tables_language(rig):
    speak(rig, "nl")
    card = rig.client().get("/card").text
    assert 'lang="nl"' in card
    assert language("nl").messages["The lights and beeps"][0] in card


@pytest.mark.parametrize(
    ("languages", "chosen"), [("de-CH,en;q=0.5", "de"), ("it,fr;q=0.5", "fr"), ("it", "en")]
)
def test_a_new_station_takes_the_language_of_its_first_host_alone(rig, languages, chosen):
    assert opens(rig, "sv", "192.0.2.7") == "en"
    rig.restart()
    assert opens(rig, languages) == chosen
    assert opens(rig, "es") == chosen
    assert rig.client().get("/api/settings").json["web"]["language"] == chosen


def test_a_station_from_before_there_were_languages_stays_in_english(rig):
    rig.start().close()
    (rig.folder / "language-not-chosen").unlink()
    rig.restart()
    assert opens(rig, "de") == "en"
