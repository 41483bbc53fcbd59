"""Brings the catalogues up to date with the source: `python -m pigstation.languages.update`.

Give a language's code, such as `it`, to start a catalogue for it.
"""

import sys
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import write_po

from pigstation.languages import catalogues

_PACKAGE = Path(__file__).parents[1]
_SOURCES = [
    ("models/**", "ignore"),
    ("languages/**", "ignore"),
    ("**.py", "python"),
    ("web/templates/**.html", "jinja2"),
    ("web/static/**.js", "javascript"),
]
_OPTIONS: dict[str, dict[str, Any]] = {
    "web/static/**.js": {"parse_template_string": True},
    "**.html": {"silent": "false"},
}
_KEYWORDS = DEFAULT_KEYWORDS | {"withElements": None}


def marked_messages() -> Catalog:
    found = Catalog(project="Pigstation")
    marked = extract_from_dir(_PACKAGE, _SOURCES, _OPTIONS, _KEYWORDS, ["Translators:"])
    for path, _, message, comments, context in marked:
        found.add(message, locations=[(path, None)], auto_comments=comments, context=context)  # type: ignore[list-item]
    return found


def update(code: str, marked: Catalog) -> None:
    is_new = code not in catalogues.codes()
    header = "# Pigstation's messages. Keep each {placeholder} as it is."
    catalogue = (
        Catalog(code, project="Pigstation", header_comment=header, fuzzy=False)
        if is_new
        else catalogues.read_catalogue(code)
    )
    catalogue.update(marked, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")
    with (catalogues.FOLDER / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    messages = marked_messages()
    for each in sys.argv[1:] or catalogues.codes()[1:]:
        update(each, messages)
