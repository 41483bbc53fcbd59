"""Messages that are English everywhere, until a page asks for them in the table's language.

So the log, the exports, the events and whatever is stored need do nothing to stay in English.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from babel.lists import format_list
from babel.numbers import format_decimal


@dataclass(frozen=True, eq=False)
class Language:
    """One catalogue. A message that it lacks stays in English."""

    code: str
    locale: str
    """Says how numbers and lists are written."""
    messages: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The forms of each, by its English singular. Any context goes before that, with a \\x04."""
    form_for: Callable[[int], int] = lambda count: int(count != 1)

    def template(self, key: str, *english: str, count: int = 1) -> str:
        if forms := self.messages.get(key):
            return forms[self.form_for(count) if len(english) > 1 else 0]
        return english[-1 if count != 1 else 0]

    def write(self, value: Any) -> Any:
        """A value as it goes into a sentence. Pass a port or a year as a string."""
        if isinstance(value, Exception):
            value = str(value)
        if isinstance(value, Text):
            return value.in_language(self)
        if isinstance(value, list | tuple):
            return format_list([self.write(each) for each in value], locale=self.locale)
        if isinstance(value, int | float):
            # Small integers need no separators, and Babel cannot format very large ones.
            is_plain = isinstance(value, int) and not 1000 <= abs(value) < 10**12
            return str(value) if is_plain else format_decimal(value, locale=self.locale)
        return value

    def translate(self, data: Any) -> Any:
        """JSON, with each message in it put into this language."""
        if isinstance(data, dict):
            return {key: self.translate(value) for key, value in data.items()}
        if isinstance(data, list | tuple):
            return [self.translate(each) for each in data]
        return data.in_language(self) if isinstance(data, Text) else data


ENGLISH = Language("en", "en_GB")


class Text(str):
    """An English string that can say itself in any language.

    An f-string or `str.join` gives plain English, so use a placeholder or `joined`.
    """

    in_language: Callable[[Language], str]

    def __new__(cls, in_language: Callable[[Language], str]) -> Self:
        text = super().__new__(cls, in_language(ENGLISH))
        text.in_language = in_language
        return text

    def __str__(self) -> str:
        """So it is still a `Text` when it comes back out of an exception."""
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (self[:],)


def _text(key: str, english: tuple[str, ...], values: dict[str, Any]) -> str:
    def in_language(language: Language) -> str:
        template = language.template(key, *english, count=values.get("count", 1))
        if not values:
            return template
        return template.format_map({name: language.write(each) for name, each in values.items()})

    return Text(in_language)


def gettext(message: str, /, **values: Any) -> str:
    """
    >>> gettext("{names} have {total}.", names=["Ann", "Bo", "Cy"], total=1200)
    'Ann, Bo and Cy have 1,200.'
    """
    return _text(message, (message,), values)


def ngettext(singular: str, plural: str, count: int, /, **values: Any) -> str:
    """Either form may have `{count}` in it."""
    return _text(singular, (singular, plural), values | {"count": count})


def pgettext(context: str, message: str, /, **values: Any) -> str:
    """For a word whose translation depends on where it stands."""
    return _text(f"{context}\x04{message}", (message,), values)


def joined(*parts: str | None, by: str = " ") -> str:
    """Whole sentences, one after another. Any that is empty is left out."""
    return Text(lambda language: by.join(language.write(part) for part in parts if part))


def headed(heading: str, message: str | Exception) -> str:
    """As in "Ann: Trotter". Some languages put a space before the colon."""
    return gettext("{name}: {what}", name=heading, what=message)


def replaced(message: str, old: str, new: str) -> str:
    """`str.replace`, for a message."""
    return Text(lambda language: language.write(message).replace(old, language.write(new)))
