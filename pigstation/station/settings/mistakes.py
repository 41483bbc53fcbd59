"""Puts a mistake in the settings into words, with its key and its fix."""

import difflib

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from pigstation.station.settings.schema import Settings


def first_problem(error: ValidationError) -> str:
    """A validation error as one line. It names the key, unless we worded it for a player."""
    problem = error.errors()[0]
    return _problem_line({**problem, "loc": ()} if problem["type"] == "value_error" else problem)


def mistakes_in(error: ValidationError) -> list[str]:
    """One line for each."""
    return [_mistake_line(problem) for problem in error.errors()]


def _problem_line(problem: ErrorDetails) -> str:
    key, text = ".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, ")
    text += "" if text.endswith((".", "?")) else "."
    return f"{key}: {text}" if key else text


def _mistake_line(problem: ErrorDetails) -> str:
    """A problem in the words of the settings file, with its fix."""
    *section, key = (part for part in problem["loc"] if isinstance(part, str))
    problem = {**problem, "loc": (*section, key)}  # Without the number of an item in a list.
    if problem["type"] == "extra_forbidden":
        text = f"There is no setting called {key} here. {_unknown_key_fix(key, *section)}"
        return ": ".join([*section, text])
    if problem["type"] == "model_type":
        return f"{key}: Write [{key}] on a line of its own, with its settings under it."
    if problem["type"].startswith("bool_"):
        return _problem_line({**problem, "msg": "Give true or false"})
    if problem["type"].startswith(("int_", "float_")):
        kind = "a whole number" if problem["type"].startswith("int_") else "a number"
        return _problem_line({**problem, "msg": f"Give {kind}"})
    if problem["type"] in ("greater_than_equal", "less_than_equal"):
        ((side, limit),) = problem["ctx"].items()
        words = f"Give {limit:g} or {'more' if side == 'ge' else 'less'}"
        return _problem_line({**problem, "msg": words})
    if problem["type"] == "tuple_type":
        return _problem_line({**problem, "msg": 'Give a list, such as ["one", "two"]'})
    if problem["type"] == "string_type":
        return _problem_line({**problem, "msg": 'Give text in "straight quotes"'})
    return _problem_line(problem)


def _unknown_key_fix(key: str, section: str | None = None) -> str:
    sections = Settings().model_dump()
    for heading, keys in sections.items():
        if key in keys:
            return f"Put it under [{heading}]."
    known = list(sections[section] if section else sections)
    near = difflib.get_close_matches(key, known, n=1)
    return f"Did you mean {near[0]}?" if near else f"Use {', '.join(known)}."
