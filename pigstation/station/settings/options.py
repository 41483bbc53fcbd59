"""Decides on the options that a host sets on the game's page. They are stored with the games."""

from collections.abc import Mapping
from dataclasses import replace

from pigstation.station.requests import SetOptions
from pigstation.station.state.change import Change, Component, Handler, Input


class OptionControl(Component):
    """Changes the options that a request names."""

    def handlers(self) -> Mapping[type[Input], Handler]:
        return {SetOptions: _set_options}


def _set_options(change: Change, request: SetOptions) -> None:
    chosen = request.model_dump(exclude={"type", "id", "revision"}, exclude_none=True)
    change.session.options = replace(change.session.options, **chosen)
