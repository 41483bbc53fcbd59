import codecs
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from pigstation.station.settings import BadSettings, Pins, Settings, first_problem, load_settings

SAMPLE = '# Café\n[pins]\nroll\xa0= "GPIO23"\nbuzzer = false\n\n[Play]\nrequire-roll = true\n'


ENCODINGS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "cp1252"),
]


def load(folder, content):
    (path := folder / "s.toml").write_bytes(content)
    return load_settings(path)


def complaint(folder, content):
    with pytest.raises(BadSettings) as caught:
        load(folder, content)
    return str(caught.value)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_reads_the_file_as_people_save_it(tmp_path, mark, encoding, newline):
    settings = load(tmp_path, mark + SAMPLE.replace("\n", newline).encode(encoding))
    assert settings == Settings(pins={"roll": 23, "buzzer": None}, play={"require_roll": True})


@pytest.mark.parametrize("source", ["é", "/home/Zoë/vidéos", "Åsa/€ß", "Ñandú"])
@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_accents_in_a_path_are_kept(tmp_path, mark, encoding, source):
    content = mark + f'[camera]\nsource = "{source}"'.encode(encoding)
    assert load(tmp_path, content).camera.source == source


@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
@pytest.mark.parametrize("text", ["", "\n", "#é"])
def test_a_file_with_no_settings_gives_the_defaults_quietly(tmp_path, caplog, mark, encoding, text):
    assert load(tmp_path, mark + text.encode(encoding)) == Settings()
    assert not caplog.records


@pytest.mark.parametrize(
    "junk",
    [
        bytes(40),
        b"\x81\x8d\x90",
        SAMPLE.encode("utf-16")[:-1],
        *(random.Random(seed).randbytes(60) for seed in range(5)),
    ],
    ids=range(8),
)
def test_binary_junk_is_called_damaged(tmp_path, junk):
    assert "is damaged" in complaint(tmp_path, junk)


def test_every_mistake_is_reported_at_once(tmp_path):
    content = b"""
        port = 80
        storage = 5
        [camera]
        sauce = "usb"
        zoom = 2
        source = 0
        mains_hz = 55
        [pins]
        roll = 40
        undo = 6
        green = 6
        red = 12
        [power]
        shut_down = "maybe"
        [wbe]
    """
    assert complaint(tmp_path, content).splitlines() == [
        f"{tmp_path / 's.toml'} has 12 mistakes:",
        'camera.source: Give text in "straight quotes".',
        "camera.mains_hz: Give 50 or 60.",
        "camera: There is no setting called sauce here. Did you mean source?",
        "camera: There is no setting called zoom here."
        " Use source, virtual_table, height_cm, mains_hz, exposure.",
        "pins.roll: Give 27 or less.",
        "pins.undo: hold and undo are both on GPIO6. Move one of them.",
        "pins.green: hold and green are both on GPIO6. Move one of them.",
        "pins.buzzer: red and buzzer are both on GPIO12. Move one of them.",
        "storage: Write [storage] on a line of its own, with its settings under it.",
        "power.shut_down: Give true or false.",
        "There is no setting called port here. Put it under [web].",
        "There is no setting called wbe here. Did you mean web?",
    ]


def test_two_pins_can_be_swapped(tmp_path):
    assert load(tmp_path, b"[pins]\nroll = 6\nhold = 5").pins.hold == 5


def test_the_first_problem_is_one_line():
    with pytest.raises(ValidationError) as caught:
        Pins(roll=1, hold=99)
    assert first_problem(caught.value) == "roll: Input should be greater than or equal to 2."


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[pins]\nrol = 5", "pins: There is no setting called rol here. Did you mean roll?"),
        ("[pins]\nroll = 6", "roll and hold are both on GPIO6"),
        ("[pins]\nroll = 40", "pins.roll: Give 27 or less"),
        ("[pins]\nroll = true", "pins.roll: Give a GPIO number"),
        ("[web]\nport = 'eighty'", "web.port: Give a whole number"),
        ("[camera]\nsource = usb", "line 2"),
        ("undo = 16", "Put it under [pins]"),
        ("[pins]\nroll = 4\n[pins]", "only once"),
        ("[camera]\nmains_hz = 55", "camera.mains_hz: Give 50 or 60"),
    ],
)
def test_a_mistake_names_its_key(tmp_path, text, words):
    assert words in complaint(tmp_path, text.encode())


def test_the_documented_defaults_are_the_defaults(tmp_path):
    page = (Path(__file__).parents[2] / "docs/setting-up.md").read_text("utf-8")
    (path := tmp_path / "s.toml").write_text(page.split("```toml")[1].split("```")[0])
    assert load_settings(path) == Settings()


SECTIONS = {name: list(section.model_dump()) for name, section in Settings()}
lines = st.one_of(
    st.sampled_from([f"[{name}]" for name in SECTIONS]),
    st.tuples(
        st.sampled_from([*SECTIONS, *(key for keys in SECTIONS.values() for key in keys)]),
        st.sampled_from(
            [
                "nan",
                "-1",
                "1e999",
                "true",
                "[[1]]",
                "{a = 1}",
                "1979-05-27",
                '"\\u0000"',
                "9" * 5000,
            ]
        )
        | st.text(),
    ).map(" = ".join),
)


@given(st.binary() | st.lists(lines, max_size=4).map(lambda each: "\n".join(each).encode()))
def test_any_file_is_read_or_explained(tmp_path_factory, content):
    (path := tmp_path_factory.getbasetemp() / "fuzzed.toml").write_bytes(content)
    try:
        outcome = load_settings(path)
    except BadSettings as error:
        outcome = str(error)
    assert isinstance(outcome, Settings) or outcome.startswith(str(path))


def test_undo_is_on_unless_another_part_has_its_pin(tmp_path):
    (path := tmp_path / "s.toml").write_text('[pins]\nbuzzer = "GPIO16"')
    assert (load_settings(path).pins.undo, Settings().pins.undo) == (None, 16)
