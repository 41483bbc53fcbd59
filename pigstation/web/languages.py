"""Puts every page and every answer into the table's language."""

from collections.abc import Callable
from typing import Any

import jinja2
from flask import Flask, g, has_request_context, request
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


def for_templates(language: Callable[[], Language]) -> dict[str, Any]:
    """Jinja's globals. A translation is always text. Only a value in it can be markup."""

    def filled(key: str, *english: str, **values: Any) -> Markup:
        template = language().template(key, *english, count=values.get("count", 1))
        return escape(template).format(**{k: language().write(v) for k, v in values.items()})

    return {
        "language": lambda: language().code,
        "languages": lambda: [(code, catalogues.own_name(code)) for code in catalogues.codes()],
        "translations": lambda: catalogues.for_scripts(language().code),
        "_": lambda message, **values: filled(message, message, **values),
        "pgettext": lambda context, message: filled(f"{context}\x04{message}", message),
        "ngettext": lambda one, many, count: filled(one, one, many, count=count),
    }


def register(app: Flask, station: Station) -> None:
    """Call it once the asker is known."""

    def wanted() -> Language:
        """The command line stays in English, even when it works through a running station."""
        if has_request_context() and "is_terminal" not in g:
            g.is_terminal = station.pairing.device(access.token()) is TERMINAL
        return ENGLISH if has_request_context() and g.is_terminal else of_table(station)

    class Translating(DefaultJSONProvider):
        """Writes JSON with each message in the wanted language."""

        sort_keys = False

        def dumps(self, obj: Any, **options: Any) -> str:
            language = wanted()
            return super().dumps(obj if language is ENGLISH else language.translate(obj), **options)

    def finalize(value: object) -> object:
        return value.in_language(wanted()) if isinstance(value, Text) else value

    app.json, templates = Translating(app), app.jinja_env
    templates.globals |= for_templates(wanted)
    templates.policies |= {"json.dumps_function": app.json.dumps, "json.dumps_kwargs": {}}
    # Asking for the context keeps Jinja from finalizing a template's own text, once and for all.
    templates.finalize = jinja2.pass_context(lambda _, value: finalize(value))

    @app.before_request
    def learn_from_the_first_host() -> None:
        is_host = access.caller().role is Role.HOST
        if is_host and station.first_language.offer(list(request.accept_languages.values())):
            ask(station, SettingsChanged(frozenset({"web.language"})))

    @app.get("/api/language")
    @access.needs(Action.WATCH)
    def language() -> Json:
        return {"language": of_table(station).code}
