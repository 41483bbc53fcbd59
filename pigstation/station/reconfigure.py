"""Checks the settings that a page sends, and makes them take effect."""

import errno
import socket
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from pigstation.languages.text import gettext, joined
from pigstation.station.cameras import check_source
from pigstation.station.cameras.base import CameraFault
from pigstation.station.cameras.choice import CameraChoice
from pigstation.station.cameras.worker import CameraWorker
from pigstation.station.errors import BadUpload
from pigstation.station.events.sender import EventSender
from pigstation.station.settings import CameraSettings, LiveSettings, WebSettings
from pigstation.station.settings.live import Values, mistake
from pigstation.station.settings.mistakes import keyed
from pigstation.station.state.change import Change, Component, Handler, Input
from pigstation.station.state.game import Json
from pigstation.station.state.session import Session
from pigstation.station.storage.photos import PhotoStore
from pigstation.station.system.addresses import EVERYWHERE, listen


@dataclass(frozen=True)
class SettingsChanged(Input):
    """A host has saved the settings with these keys."""

    is_always_news = True
    keys: frozenset[str]


class Restart(Input):
    """A host wants the station to stop, and start again with the saved settings."""


class Reconfigure(Component):
    """Passes new settings to the parts that keep a copy. The others read them as they need them."""

    def __init__(
        self,
        settings: LiveSettings,
        choice: CameraChoice,
        camera_worker: CameraWorker,
        photos: PhotoStore,
        events: EventSender,
    ) -> None:
        self._settings, self._choice, self._camera_worker = settings, choice, camera_worker
        self._photos, self._events = photos, events
        self.when_restart_wanted: Callable[[], None] = lambda: None

    def handlers(self) -> Mapping[type[Input], Handler]:
        return {SettingsChanged: self._apply, Restart: self._restart}

    def describe(self, session: Session) -> Json:
        return {"station": {"language": self._settings.current.web.language}}

    def _apply(self, change: Change, news: SettingsChanged) -> None:
        change.must_be_saved = False
        if "play.require_roll" in news.keys:  # Or an earlier choice on the page would override it.
            change.session.options = replace(change.session.options, require_roll=None)
        change.effects.append(self.pass_on)

    def pass_on(self) -> None:
        settings = self._settings.current
        self._photos.budget_bytes = settings.storage.photo_megabytes * 10**6
        self._events.configure(settings.events)
        for camera in self._choice.cameras:
            if camera.adjust(settings.camera) and camera is self._camera_worker.camera:
                self._camera_worker.switch(camera)

    def _restart(self, change: Change, _: Restart) -> None:
        change.must_be_saved = False
        change.effects.append(self.when_restart_wanted)


def check_from_page(
    changes: Values,
    *,
    settings: LiveSettings,
    opened_at: str,
    https_port: int | None,
    is_confirmed: bool,
) -> None:
    """Refuses what the station could not start with, and what a page has no business choosing.

    `opened_at` is the host and port in the page's address, and `https_port` is the one in use.
    """
    if "camera.source" in changes:
        try:
            check_source(CameraSettings(source=changes["camera.source"]), may_be_a_file=False)
        except CameraFault as error:
            raise mistake(keyed("camera.source", str(error))) from error
    if changes.keys() & {"web.host", "web.port", "web.https_port"}:
        _check_can_listen(changes, settings.current.web, https_port)
    if not is_confirmed and (risk := _lockout_risk(changes, settings.current.web, opened_at)):
        raise BadUpload("confirm", risk)


def _check_can_listen(changes: Values, web: WebSettings, https_port: int | None) -> None:
    host, port = changes.get("web.host", web.host), changes.get("web.port", web.port)
    try:
        socket.inet_pton(socket.AF_INET6 if ":" in host else socket.AF_INET, _numeric(host))
        listen(host, 0).close()
    except (OSError, ValueError) as error:
        fix = gettext('Give "0.0.0.0" for every device, or "127.0.0.1" for only this machine.')
        raise mistake(
            keyed("web.host", joined(gettext("That is not one of this machine's addresses."), fix))
        ) from error
    if port != web.port:
        _check_port_is_free("web.port", host, port)
    if (wanted := changes.get("web.https_port")) not in (None, https_port):
        if wanted == port != 0:
            raise mistake(
                keyed(
                    "web.https_port",
                    gettext("Port {port} is the page's own. Choose another.", port=str(port)),
                )
            )
        _check_port_is_free("web.https_port", host, changes["web.https_port"])


def _check_port_is_free(key: str, host: str, port: int) -> None:
    try:
        listen(host, port).close()
    except OSError as error:
        in_use = gettext("Port {port} is in use.", port=str(port))
        forbidden = gettext("Port {port} may not be used by the station.", port=str(port))
        why = in_use if error.errno == errno.EADDRINUSE else forbidden
        raise mistake(keyed(key, joined(why, gettext("Choose another, above 1024.")))) from error


def _numeric(host: str) -> str:
    return "127.0.0.1" if host == "localhost" else host


def _lockout_risk(changes: Values, web: WebSettings, opened_at: str) -> str | None:
    name = (urlsplit(f"//{opened_at}").hostname or "").rstrip(".")
    if (host := changes.get("web.host", "0.0.0.0")) not in EVERYWHERE:
        return keyed(
            "web.host",
            gettext(
                "After a restart, the page will only open at {host}. If this device cannot "
                "reach that address, only someone who can edit the settings file can change "
                "it back.",
                host=host,
            ),
        )
    if (port := changes.get("web.port", web.port)) != web.port:
        where = gettext("After a restart, the page will be on port {port}.", port=str(port))
        if not port:
            where = gettext("After a restart, the page will be on a different port at each start.")
        return keyed(
            "web.port", joined(where, gettext("Bookmarks and the printed card will stop working."))
        )
    if name in web.names and name not in changes.get("web.names", web.names):
        return keyed(
            "web.names",
            gettext("This page was opened as {name}, and that name will stop working.", name=name),
        )
    return None
