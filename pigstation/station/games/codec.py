"""Turns an engine's commands into the two columns that store them, and back."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from pydantic import TypeAdapter

from pigstation.languages.text import gettext
from pigstation.station.errors import Damaged
from pigstation.station.state.game import StoredCommand


class Codec:
    """The stored names of one game's commands. It never changes, so any thread may use it.

    The names, and the fields of the commands, are part of the stored format and of the API.
    """

    def __init__(self, names: Mapping[type, str]) -> None:
        self._names = names
        self._adapters: dict[str, TypeAdapter[Any]] = {
            name: TypeAdapter(kind) for kind, name in names.items()
        }

    def name_of(self, command: object) -> str:
        return self._names[type(command)]

    def encode(self, command: Any) -> tuple[str, str]:
        return self.name_of(command), json.dumps(asdict(command))

    def decode(self, row: StoredCommand) -> Any:
        if row.type not in self._adapters:
            raise Damaged(gettext("A saved move is of no known kind."))
        return self._adapters[row.type].validate_json(row.arguments)
