from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigstation.station.settings import BadSettings, Settings, load_settings

SAMPLE = '# Café\n[pins]\nroll\xa0= "GPIO23"\nbuzzer = false\n\n[Play]\nrequire-roll = true\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_reads_the_file_as_people_save_it(tmp_path, encoding):
    (path := tmp_path / "s.toml").write_text(SAMPLE, encoding, newline="\r\n")
    settings = load_settings(path)
    assert (settings.pins.roll, settings.pins.hold, settings.pins.buzzer) == (23, 6, None)
    assert settings.play.require_roll


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[pins]\nrol = 5", "pins: There is no setting called rol here. Did you mean roll?"),
        ("[pins]\nroll = 6", "roll and hold are both on pin 6"),
        ("[pins]\nroll = 40", "pins.roll: Input should be less than or equal to 27"),
        ("[pins]\nroll = true", "pins.roll: Give a GPIO number"),
        ("[web]\nport = 'eighty'", "web.port: Input should be a valid integer"),
        ("[camera]\nsource = usb", "line 2"),
        ("undo = 16", "Put it under [pins]"),
        ("[pins]\nroll = 4\n[pins]", "only once"),
        ("[camera]\nmains_hz = 55", "camera.mains_hz: Give 50 or 60"),
    ],
)
def test_a_mistake_names_its_key(tmp_path, text, words):
    (path := tmp_path / "s.toml").write_text(text)
    with pytest.raises(BadSettings) as caught:
        load_settings(path)
    assert words in str(caught.value)


def test_the_documented_defaults_are_the_defaults(tmp_path):
    page = (Path(__file__).parents[2] / "docs/settings.md").read_text("utf-8")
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
