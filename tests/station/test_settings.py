from pathlib import Path

import pytest

from pigstation.station.settings import BadSettings, Settings, load_settings

SAMPLE = '# Café\n[pins]\nroll = "GPIO23"\nbuzzer = false\n\n[Play]\nrequire-roll = true\n'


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
