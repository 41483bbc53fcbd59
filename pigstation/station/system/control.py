"""Decides on the requests that are about the machine: its date, and switching it off."""

from collections.abc import Mapping

from pigstation.station.requests import BothHeld, ShutDown, TellDate
from pigstation.station.state.change import Change, Component, Handler, Input
from pigstation.station.state.game import Json
from pigstation.station.state.session import Session
from pigstation.station.state.signals import Signal
from pigstation.station.system.dates import Dates
from pigstation.station.system.power import Power


class SystemControl(Component):
    """Takes the date from a tablet, and shuts down for the page or the buttons."""

    def __init__(self, power: Power, dates: Dates) -> None:
        self._power, self._dates = power, dates

    def handlers(self) -> Mapping[type[Input], Handler]:
        return {TellDate: self._tell_date, ShutDown: self._shut_down, BothHeld: self._shut_down}

    def describe(self, session: Session) -> Json:
        return {"station": {"can_shut_down": self._power.is_allowed}}

    def _tell_date(self, change: Change, request: TellDate) -> None:
        change.must_be_saved = False
        change.effects.append(lambda: self._dates.tell(request.now))

    def _shut_down(self, change: Change, _: Input) -> None:
        change.attempts.append(lambda: self._power.switch_off(muted=change.session.options.muted))
        change.must_be_saved, change.session.shutting_down = False, True
        change.signal = Signal.DONE
