"""Puts a mistake in the settings into words, with its key and its fix."""

import difflib

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from pigstation.languages.text import gettext, joined
from pigstation.station.settings.schema import Settings

_FIXES = {
    "bool_": gettext("Give true or false."),
    "int_": gettext("Give a whole number."),
    "float_": gettext("Give a number."),
    "tuple_type": gettext('Give a list, such as ["one", "two"].'),
    "string_type": gettext('Give text in "straight quotes".'),
}


def keyed(key: str, message: str) -> str:
    """The settings page finds the field by the key, so it comes first in every language."""
    return joined(key, message, by=": ")


def first_problem(error: ValidationError) -> str:
    """A validation error as one line. It names the key, unless we worded it for a player."""
    problem = error.errors()[0]
    key = "" if problem["type"] == "value_error" else ".".join(map(str, problem["loc"]))
    return keyed(key, _as_reported(problem))


def mistakes_in(error: ValidationError) -> list[str]:
    """One line for each."""
    return [_mistake_line(problem) for problem in error.errors()]


def _as_reported(problem: ErrorDetails) -> str:
    text = str(problem["ctx"]["error"]) if problem["type"] == "value_error" else problem["msg"]
    return text if text.endswith((".", "?")) else joined(text, ".", by="")


def _mistake_line(problem: ErrorDetails) -> str:
    """A problem in the words of the settings file, with its fix."""
    *section, key = (part for part in problem["loc"] if isinstance(part, str))  # Not list items.
    if problem["type"] == "extra_forbidden":
        text = joined(
            gettext("There is no setting called {key} here.", key=key),
            _unknown_key_fix(key, *section),
        )
        return keyed(".".join(section), text)
    if problem["type"] == "model_type":
        return keyed(
            key, gettext("Write [{key}] on a line of its own, with its settings under it.", key=key)
        )
    return keyed(".".join((*section, key)), _fix(problem))


def _fix(problem: ErrorDetails) -> str:
    if problem["type"] in ("greater_than_equal", "less_than_equal"):
        ((side, value),) = problem["ctx"].items()
        limit = f"{value:g}"
        if side == "ge":
            return gettext("Give {least} or more.", least=limit)
        return gettext("Give {most} or less.", most=limit)
    fixes = (fix for kind, fix in _FIXES.items() if problem["type"].startswith(kind))
    return next(fixes, None) or _as_reported(problem)


def _unknown_key_fix(key: str, section: str | None = None) -> str:
    sections = Settings().model_dump()
    for heading, keys in sections.items():
        if key in keys:
            return gettext("Put it under [{heading}].", heading=heading)
    known = list(sections[section] if section else sections)
    near = difflib.get_close_matches(key, known, n=1)
    if near:
        return gettext("Did you mean {key}?", key=near[0])
    return gettext("Use {keys}.", keys=", ".join(known))
