"""Reads the catalogues. Each `.po` file in this folder is a language, named by its code."""

import logging
import re
from collections.abc import Iterator
from functools import cache
from gettext import c2py
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po

from pigstation.languages.text import ENGLISH, Language

_log = logging.getLogger(__name__)
FOLDER = Path(__file__).parent


def codes() -> list[str]:
    return [ENGLISH.code, *sorted(path.stem for path in FOLDER.glob("*.po"))]


def own_name(code: str) -> str:
    """
    >>> own_name("fr")
    'Français'
    """
    name = Locale.parse(code).get_display_name() or code
    return name[0].upper() + name[1:]


def read_catalogue(code: str) -> Catalog:
    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, locale=code)


def forms(text: str | list[str] | tuple[str, ...] | None) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [text or ""]


def placeholders(text: str) -> set[str]:
    """A brace that is left over counts as one."""
    return set(re.findall(r"\{[^{}]*\}|[{}]", text))


def _finished(catalogue: Catalog) -> Iterator[tuple[str, Message]]:
    for message in catalogue:
        if not message.id or message.fuzzy or not all(forms(message.string)):
            continue
        english, known = forms(message.id)[0], placeholders(forms(message.id)[-1])
        if any(placeholders(each) - known for each in forms(message.string)):
            _log.warning("%s.po has a wrong placeholder for: %s", catalogue.locale, english)
        else:
            yield f"{message.context}\x04{english}" if message.context else english, message


@cache
def language(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    catalogue = read_catalogue(code)
    messages = {key: forms(message.string) for key, message in _finished(catalogue)}
    return Language(code, code, messages, c2py(catalogue.plural_expr))


@cache
def for_scripts(code: str) -> dict[str, object]:
    """A page may not evaluate a rule for plurals, so it gets the form for each count up to 199."""
    messages = {
        key: forms(message.string)
        for key, message in (_finished(read_catalogue(code)) if code != ENGLISH.code else ())
        if any(path.endswith(".js") for path, _ in message.locations)
    }
    plurals = list(map(language(code).form_for, range(200)))
    return {"code": code, "messages": messages, "forms": plurals}
