"""Lets in a device that has asked, when both of the station's buttons are tapped."""

from collections.abc import Mapping

from pigstation.station.access.pairing import Pairing
from pigstation.station.requests import BothTapped
from pigstation.station.state.change import Change, Component, Handler, Input
from pigstation.station.state.game import Json
from pigstation.station.state.session import Session
from pigstation.station.state.signals import Signal


class ButtonPairing(Component):
    """A tap that began before the device asked lets nobody in."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing

    def handlers(self) -> Mapping[type[Input], Handler]:
        return {BothTapped: self._approve}

    def describe(self, session: Session) -> Json:
        """When this changes, each page asks whether it is still paired."""
        return {"station": {"unpairings": self._pairing.unpairings}}

    def _approve(self, change: Change, tap: BothTapped) -> None:
        if self._pairing.would_approve(tap.began):
            change.attempts.append(lambda: self._pairing.approve_button_request(tap.began))
            change.signal = Signal.DONE
