"""Every marked message is in every catalogue, translated, with its placeholders."""

import re
from collections import Counter
from pathlib import Path

import pytest

import pigstation
from pigstation.languages import catalogues, update
from pigstation.languages.catalogues import forms, placeholders
from pigstation.languages.text import gettext

CODES = catalogues.codes()[1:]
FIX = "Run python -m pigstation.languages.update, and translate what it adds."


@pytest.fixture(scope="module")
def marked():
    return update.marked_messages()


def entries(catalogue):
    """A page is only sent the messages that are noted as being in a script."""
    return {
        (each.context, each.id, any(path.endswith(".js") for path, _ in each.locations))
        for each in catalogue
        if each.id
    }


def faults_in(message):
    wanted = placeholders(forms(message.id)[-1])
    for text in forms(message.string):
        spelt_out = {"{count}"} & wanted if message.pluralizable else set()
        if message.fuzzy or not text.strip():
            yield "is not translated"
        elif placeholders(text) | spelt_out != wanted:
            yield f"has the wrong placeholders in {text!r}"


def test_the_five_languages_are_there():
    assert set(CODES) >= {"de", "es", "fr", "nl", "sv"}


@pytest.mark.parametrize("code", CODES)
def test_a_catalogue_is_complete(code, marked):
    catalogue = catalogues.read_catalogue(code)
    assert entries(catalogue) ^ entries(marked) == set(), FIX
    assert [(x.id, fault) for x in catalogue if x.id for fault in faults_in(x)] == []


@pytest.mark.parametrize(
    ("translation", "is_faulty"),
    [("{name} hat {total}.", False), ("", True), ("{Name} hat {total}.", True), ("{name} {", True)],
)
def test_a_missing_translation_or_a_wrong_placeholder_is_a_fault(marked, translation, is_faulty):
    message = marked["{name} has {total}."].clone()
    message.string = translation
    assert any(faults_in(message)) == is_faulty


def test_a_translation_with_a_wrong_placeholder_gives_way_to_english(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    entries = 'msgid "{name} holds"\nmsgstr "{nome} si ferma"\n\nmsgid "Yes"\nmsgstr "Certo"\n'
    (tmp_path / "it.po").write_text(entries)
    said = [gettext("{name} holds", name="Ann"), gettext("Yes")]
    assert catalogues.language("it").translate(said) == ["Ann holds", "Certo"]
    assert "wrong placeholder" in caplog.text


def test_babel_finds_every_call_in_the_scripts(marked):
    """Its reader of JavaScript passes over a call that is inside another."""
    package = Path(pigstation.__file__).parent
    found = Counter(path for each in marked for path, _ in each.locations)
    for script in package.glob("web/static/**/*.js"):
        calls = re.findall(
            r'(?:gettext|withElements)\(\s*("[^"]*"(?:, "[^"]*")?)', script.read_text()
        )
        assert found[script.relative_to(package).as_posix()] == len(set(calls)), script
