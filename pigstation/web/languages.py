"""Puts every page and every answer into the table's language."""

from functools import cache
from typing import Any

import jinja2
from flask import Flask, has_request_context, request
from flask.json.provider import DefaultJSONProvider
from markupsafe import Markup, escape

from pigstation.languages import catalogues
from pigstation.languages.text import ENGLISH, Language, Text
from pigstation.station.access.pairing import TERMINAL
from pigstation.station.reconfigure import SettingsChanged
from pigstation.station.startup import Station
from pigstation.station.state.callers import Action, Role
from pigstation.station.state.game import Json
from pigstation.web import access
from pigstation.web.asking import ask


def of_table(station: Station) -> Language:
    return catalogues.language(station.settings.current.web.language)


def for_templates(language: Language) -> dict[str, Any]:
    """A translation is always text. Only a value that goes into it can be markup."""

    def filled(template: str, values: dict[str, Any]) -> Markup:
        return escape(template).format(**{k: language.write(v) for k, v in values.items()})

    return {
        "language": language.code.replace("_", "-"),
        "_": lambda message, **values: filled(language.template(message, message), values),
        "pgettext": lambda context, message: escape(
            language.template(f"{context}\x04{message}", message)
        ),
        "ngettext": lambda one, many, count, **values: filled(
            language.template(one, one, many, count=count), values | {"count": count}
        ),
    }


@cache
def _choices(codes: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(code, catalogues.own_name(code)) for code in codes]


def register(app: Flask, station: Station) -> None:
    """Call it once the asker is known."""

    def wanted() -> Language:
        """The command line stays in English, even when it works through a running station."""
        is_terminal = has_request_context() and station.pairing.device(access.token()) is TERMINAL
        return ENGLISH if is_terminal else of_table(station)

    class Translating(DefaultJSONProvider):
        """Writes JSON with each message in the wanted language."""

        sort_keys = False

        def dumps(self, obj: Any, **options: Any) -> str:
            language = wanted()
            return super().dumps(obj if language is ENGLISH else language.translate(obj), **options)

    def finalize(value: object) -> object:
        return value.in_language(wanted()) if isinstance(value, Text) else value

    app.json, templates = Translating(app), app.jinja_env
    templates.policies |= {"json.dumps_function": app.json.dumps, "json.dumps_kwargs": {}}
    # Asking for the context keeps Jinja from finalizing a template's own text, once and for all.
    templates.finalize = jinja2.pass_context(lambda _, value: finalize(value))

    @app.before_request
    def learn_from_the_first_host() -> None:
        is_host = access.caller().role is Role.HOST
        if is_host and station.first_language.offer(list(request.accept_languages.values())):
            ask(station, SettingsChanged(frozenset({"web.language"})))

    @app.context_processor
    def for_each_page() -> dict[str, Any]:
        return for_templates(language := wanted()) | {
            "languages": _choices(tuple(catalogues.codes())),
            "translations": {"code": language.code, **catalogues.for_scripts(language.code)},
        }

    @app.get("/api/language")
    @access.needs(Action.WATCH)
    def language() -> Json:
        return {"language": of_table(station).code}
