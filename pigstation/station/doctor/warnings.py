"""Shows the warnings on the page, until a host dismisses them."""

from collections.abc import Callable, Iterator, Mapping

from pigstation.station.requests import Dismiss
from pigstation.station.state.callers import STATION, Action, Caller
from pigstation.station.state.change import Change, Component, Handler, Input
from pigstation.station.state.game import Json
from pigstation.station.state.session import Session
from pigstation.station.state.warnings import Warnings


class _Warned(Input):
    action = Action.ACT_UNASKED


class WarningDisplay(Component):
    """Any thread can add a warning, so the loop looks for new ones at each turn."""

    def __init__(self, warnings: Warnings, when_dismissed: Callable[[], None]) -> None:
        self._warnings, self._when_dismissed = warnings, when_dismissed

    def handlers(self) -> Mapping[type[Input], Handler]:
        return {_Warned: self._show, Dismiss: self._dismiss}

    def due(self, session: Session, now: float) -> Iterator[tuple[Input, Caller]]:
        if self._warnings.messages != session.warnings:
            yield _Warned(), STATION

    def describe(self, session: Session) -> Json:
        return {"station": {"troubles": list(session.warnings)}}

    def _show(self, change: Change, _: _Warned) -> None:
        change.must_be_saved, change.session.warnings = False, self._warnings.messages

    def _dismiss(self, change: Change, _: Dismiss) -> None:
        change.must_be_saved, change.session.warnings = False, ()
        change.effects += [self._warnings.dismiss, self._when_dismissed]
