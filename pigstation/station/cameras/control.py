"""Decides on the requests that are about the camera, and says how the camera is doing."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass

from pigstation.station.cameras.base import NO_CAMERA, Camera
from pigstation.station.cameras.choice import CameraChoice
from pigstation.station.cameras.worker import CameraWorker
from pigstation.station.requests import CameraReport, ForgetStream, SettingUp, SwitchCamera
from pigstation.station.state.callers import STATION, Action, Caller
from pigstation.station.state.change import Change, Component, Handler, Input
from pigstation.station.state.game import Json
from pigstation.station.state.session import CameraInUse, Session
from pigstation.vision.tracking.landing import TrackerState

_log = logging.getLogger(__name__)
SETTING_UP_SECONDS = 6.0
"""A page on which nothing may score says that it is open more often than this."""


class _CameraChanged(Input):
    """The camera's status has changed, or a set-up page has gone quiet."""

    action = Action.ACT_UNASKED
    is_always_news = True


@dataclass(frozen=True)
class CameraFound(Input):
    """A Pi camera has turned up since the station started."""

    action = Action.ACT_UNASKED
    camera: Camera


class CameraControl(Component):
    """Stands between the loop and the camera's thread, so that no game needs to know of that."""

    def __init__(self, choice: CameraChoice, worker: CameraWorker) -> None:
        self._choice, self._worker = choice, worker
        self._setting_up_until, self._tracking = float("-inf"), TrackerState.READY
        self._shown: Json = {}
        self._shown_revision: int | None = None

    def in_use(self) -> CameraInUse:
        camera = self._worker.camera
        return CameraInUse(camera.name, camera.is_virtual, self._worker.status()[0])

    def handlers(self) -> Mapping[type[Input], Handler]:
        return {
            SettingUp: self._set_up,
            SwitchCamera: self._switch,
            ForgetStream: self._forget_stream,
            CameraFound: self._add,
            _CameraChanged: self._note_status,
        }

    def react(self, change: Change) -> None:
        camera, session = self._worker.camera, change.session
        if session.game_id != change.before.game_id and session.turn:
            change.effects.append(camera.game_started)
        if change.has_rolled:
            change.effects.append(self._worker.note_roll)
        if change.wants_virtual_toss:
            change.effects.append(camera.roll_pressed)

    def observe(self, seen: Input, session: Session, now: float) -> None:
        if isinstance(seen, CameraReport) and seen.camera == session.camera.name:
            self._tracking = seen.tracking

    def due(self, session: Session, now: float) -> Iterator[tuple[Input, Caller]]:
        self._worker.revive()
        has_lapsed = session.is_setting_up and now >= self._setting_up_until
        if has_lapsed or self._status() != self._shown or self.in_use() != session.camera:
            yield _CameraChanged(), STATION

    def describe(self, session: Session) -> Json:
        if session.revision != self._shown_revision:
            before, self._shown = self._shown, self._status()
            self._shown_revision = session.revision
            _log_camera(before, self._shown)
        state = self._tracking if self._shown["camera"] == "ready" else None
        tracking = state and {"state": state, "label": state.label}
        return {"station": self._shown | {"tracking": tracking}}

    def _status(self) -> Json:
        worker = self._worker
        camera, (status, fault), advice = worker.camera, worker.status(), worker.advice()
        return {
            "camera": status,
            "camera_fault": fault,
            "camera_advice": advice and asdict(advice),
            "camera_name": camera.name,
            "cameras": [{"name": each.name, "label": each.label} for each in self._choice.cameras],
            "camera_choice_wanted": self._choice.is_wanted,
            "by_hand": camera is NO_CAMERA,
            "virtual": camera.is_virtual,
        }

    def _note_status(self, change: Change, _: Input) -> None:
        change.session.camera = self.in_use()
        self._note_setting_up(change, change.now < self._setting_up_until)

    def _set_up(self, change: Change, request: SettingUp) -> None:
        until = change.now + SETTING_UP_SECONDS * request.open
        change.effects.append(lambda: setattr(self, "_setting_up_until", until))
        self._note_setting_up(change, request.open)

    def _note_setting_up(self, change: Change, is_open: bool) -> None:
        change.must_be_saved = False
        if is_open != change.session.is_setting_up:
            change.session.is_setting_up = is_open
            change.effects.append(self._worker.view_monitor.accept_the_view)

    def _switch(self, change: Change, request: SwitchCamera) -> None:
        camera = self._choice.find(request.camera)
        change.effects.append(lambda: self._choice.remember(camera))
        self._use(change, camera)

    def _forget_stream(self, change: Change, _: ForgetStream) -> None:
        change.effects.append(self._choice.forget_stream)
        in_use = self._worker.camera
        self._use(change, NO_CAMERA if in_use is self._choice.stream else in_use)

    def _add(self, change: Change, found: CameraFound) -> None:
        change.must_be_saved = False
        change.effects.append(lambda: self._choice.add_late(found.camera))
        if not self._choice.is_settled:
            self._use(change, found.camera)

    def _use(self, change: Change, camera: Camera) -> None:
        change.must_be_saved = False
        if camera is not self._worker.camera:
            status = "none" if camera is NO_CAMERA else "starting"
            change.session.camera = CameraInUse(camera.name, camera.is_virtual, status)
            change.effects.append(lambda: self._worker.switch(camera))


def _log_camera(before: Json, now: Json) -> None:
    keys = "camera_name", "camera", "camera_fault", "camera_advice"
    if any(before.get(key) != now[key] for key in keys):
        detail = now["camera_fault"] or (now["camera_advice"] or {}).get("message", "")
        status = "off" if now["camera"] == "none" else now["camera"]
        _log.info("Camera (%s): %s. %s", now["camera_name"], status, detail)
