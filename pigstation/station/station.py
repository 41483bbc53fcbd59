"""The one loop. It takes events from one queue, commits what they change, and then shows it."""

import logging
import queue
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import asdict, dataclass, replace
from typing import Any

from pigstation.engine import IllegalMove
from pigstation.station import requests, view
from pigstation.station.album import Album, framing
from pigstation.station.board import Board, Posting
from pigstation.station.cameras.base import Camera
from pigstation.station.lookout import Lookout, Report
from pigstation.station.panel import Panel
from pigstation.station.presses import Button, Edge, Press, Presses
from pigstation.station.referee import Referee
from pigstation.station.requests import Refusal, Request
from pigstation.station.session import Evidence, Notice, Source
from pigstation.station.setups import Setups
from pigstation.station.signals import Light, Signal
from pigstation.station.store import Store, StoreError
from pigstation.vision.watcher import Change, Rest, Watcher

_log = logging.getLogger(__name__)
AIR_SECONDS = 4.0
"""No toss takes longer. Past this, whatever is moving is not a toss, and play need not wait."""
WORKSHOP_SECONDS = 6.0
"""The set-up and teaching pages say that they are open more often than this."""


@dataclass(frozen=True)
class _Asked:
    request: Request
    reply: Future[view.Json]


class Station:
    def __init__(
        self,
        *,
        store: Store,
        album: Album,
        cameras: Sequence[Camera],
        watcher: Watcher,
        setups: Setups,
        panel: Panel,
        require_roll: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Starts on the first of `cameras`. Other threads may `submit`, `report` and `stop`."""
        self.album = album
        self._store, self._cameras, self._panel = store, cameras, panel
        self._require_roll, self._clock = require_roll, clock
        self._queue: queue.SimpleQueue[_Asked | Edge | Report | None] = queue.SimpleQueue()
        self._presses = Presses()
        self._held_back: list[_Asked | Press] = []
        self._air_until = self._workshop_until = float("-inf")
        self._lying: Rest | None = None
        self._running = True
        self.lookout = Lookout(cameras[0], watcher, setups, report=self.report, clock=clock)
        self._camera_status = self.lookout.status()
        panel.when_edge = self._queue.put
        self._session = store.load()
        self.board = Board(self._posting())

    def submit(self, request: Request) -> Future[view.Json]:
        """Resolves to the new state once it is on disk, or to why the request was refused."""
        self._queue.put(asked := _Asked(request, Future()))
        return asked.reply

    def report(self, report: Report) -> None:
        self._queue.put(report)

    def run(self) -> None:
        self.lookout.start()
        try:
            while self._running:
                self.step(wait=0.01 if self._panel.busy or self._presses.busy else 0.2)
        finally:
            self.lookout.stop()

    def stop(self) -> None:
        self._running = False
        self._queue.put(None)

    def step(self, wait: float = 0) -> None:
        """Handles all that is in the queue, and then all that has fallen due."""
        try:
            while True:
                event, wait = self._queue.get(timeout=wait), 0
                if isinstance(event, Report):
                    self._camera_reported(event)
                elif isinstance(event, Edge):
                    self._take_presses(event.time)
                    self._presses.note(event, self._session.turn)
                elif event:
                    self._take(event)
        except queue.Empty:
            self._tick()

    def _tick(self) -> None:
        self._take_presses(self._clock())
        self._release_holds()
        if (claim := self._session.claim) and claim.until <= self._clock():
            self._amend(claim=None)
        self._note_workshop()
        if (status := self.lookout.status()) != self._camera_status:
            self._camera_status = status
            self._lying = self._lying if status[0] == "ready" else None
            self._amend()
        self._panel.show(self._steady_lights())

    @property
    def _in_air(self) -> bool:
        return self._clock() < self._air_until

    def _camera_reported(self, report: Report) -> None:
        """Follows a toss from the camera to the score, and only then lets a waiting HOLD in."""
        if report.camera is not self.lookout.camera:
            return
        rest = self._lying = report.rest
        if rest is None:
            self._air_until = self._clock() + AIR_SECONDS
            return
        # The virtual table goes bare and still between ROLL and its toss.
        if rest.reading.pigs or not report.camera.is_virtual:
            self._air_until = float("-inf")
        if rest.change is not Change.NOTHING:
            self._unasked(lambda referee: referee.landed(rest, require_roll=self._needs_roll))
        self._release_holds()

    def _take_presses(self, now: float) -> None:
        for press in self._presses.due(now):
            self._take(press)

    def _take(self, event: _Asked | Press) -> None:
        if self._in_air and (hold := self._as_waiting_hold(event)):
            self._held_back.append(hold)
        elif isinstance(event, Press):
            self._unasked(lambda referee: referee.pressed(event))
        elif event.reply.set_running_or_notify_cancel():
            try:
                self._carry_out(event.request)
            except Exception as error:  # noqa: BLE001 (It is raised again in the asking thread.)
                event.reply.set_exception(error)
            else:
                event.reply.set_result(self.board.latest.state)

    def _as_waiting_hold(self, event: _Asked | Press) -> _Asked | Press | None:
        """Nobody holds their way out of a Pig Out: a HOLD waits for pigs that are in the air."""
        if not (turn := self._session.turn):
            return None
        if isinstance(event, Press):
            answers = event.long and self._session.question
            waits = event.button is Button.HOLD and not answers
            return replace(event, long=False) if waits else None
        hold = event.request
        if not isinstance(hold, requests.Hold) or self._is_stale(hold):
            return None
        update = {"turn": turn[1] if hold.turn is None else hold.turn, "revision": None}
        return replace(event, request=hold.model_copy(update=update))

    def _release_holds(self) -> None:
        while self._held_back and not self._in_air:
            self._take(self._held_back.pop(0))

    def _is_stale(self, request: Request) -> bool:
        return request.revision not in (None, self._session.revision)

    def _carry_out(self, request: Request) -> None:
        if request.id is not None and self._store.has_receipt(request.id):
            return
        if self._is_stale(request):
            raise Refusal("stale", "Something else happened first. Look again, then try again.")
        if isinstance(request, requests.InWorkshop):
            self._workshop_until = self._clock() + WORKSHOP_SECONDS * request.open
            self._note_workshop()
            return
        referee = self._referee()
        if isinstance(request, requests.SwitchCamera):
            self._switch_camera(request.camera)
            referee.session.rolling = False
        referee.requested(request)
        self._commit(referee, request.id)

    def _unasked(self, decide: Callable[[Referee], None]) -> None:
        """For a toss or a press, which nobody is waiting on: a refusal goes on the board."""
        referee = self._referee()
        try:
            decide(referee)
            if referee.session != self._session or referee.rolled:
                self._commit(referee)
        except (Refusal, IllegalMove, StoreError) as error:
            code = "not_saved" if isinstance(error, StoreError) else error.code
            self._amend(notice=Notice(code, str(error)))
            self._panel.play(Signal.NOT_COUNTED)

    def _referee(self) -> Referee:
        return Referee(
            self._session,
            now=self._clock(),
            in_air=self._in_air,
            lying=self._lying,
            witness=self._witness,
            load_match=self._store.load_match,
        )

    def _witness(self, rest: Rest, toss_seen: bool) -> Evidence:
        window = framing(rest.picture, rest.reading)
        leans = [pig.lean for pig in rest.reading.pigs]
        return Evidence(
            source=Source.VIRTUAL if self.lookout.camera.is_virtual else Source.CAMERA,
            reading=rest.reading.as_json() | {"photo_box": list(window), "leans": leans},
            photo=self.album.keep(rest.picture, window),
            toss_seen=toss_seen,
        )

    def _commit(self, referee: Referee, request_id: str | None = None) -> None:
        before, session, camera = self._session, referee.session, self.lookout.camera
        session.revision += 1
        self._store.commit(session, referee.entries, request_id)
        self._session = session
        self.board.post(self._posting())
        if referee.signal:
            self._panel.play(referee.signal)
        if session.turn and session.turn[0] != (before.match and before.match.id):
            camera.game_started()
        if referee.rolled and not self._in_air:
            camera.roll_pressed()
            if camera.is_virtual:
                self._air_until = self._clock() + AIR_SECONDS

    def _amend(self, **changes: Any) -> None:
        """Shows a change that is not a move, even if the disk will not take its revision."""
        self._session = replace(self._session, revision=self._session.revision + 1, **changes)
        try:
            self._store.commit(self._session, (), None)
        except StoreError as error:
            _log.warning("%s", error)
        self.board.post(self._posting())

    def _note_workshop(self) -> None:
        if (is_open := self._clock() < self._workshop_until) != self._session.in_workshop:
            self._amend(in_workshop=is_open, rolling=False)

    def _switch_camera(self, name: str) -> None:
        camera = next((each for each in self._cameras if each.name == name), None)
        if not camera:
            names = ", ".join(each.name for each in self._cameras)
            raise Refusal("no_such_camera", f"The cameras here are: {names}.")
        if camera is not self.lookout.camera:
            self.lookout.switch(camera)
            self._lying, self._air_until = None, float("-inf")
            self._camera_status = self.lookout.status()

    @property
    def _needs_roll(self) -> bool:
        chosen = self._session.require_roll
        return self._require_roll if chosen is None else chosen

    def _steady_lights(self) -> set[Light]:
        question = self._session.question
        lit = {
            Light.GREEN: self._session.rolling,
            Light.YELLOW: question is not None,
            Light.RED: self._camera_status[0] == "failed" or bool(question and question.grave),
        }
        return {light for light, on in lit.items() if on}

    def _posting(self) -> Posting:
        session, camera = self._session, self.lookout.camera
        state = {
            "revision": session.revision,
            "game": session.match and view.game(session.match),
            "odds": None,
            "station": {
                "camera": self._camera_status[0],
                "camera_fault": self._camera_status[1],
                "camera_name": camera.name,
                "cameras": [{"name": each.name, "label": each.label} for each in self._cameras],
                "virtual": camera.is_virtual,
                "question": session.question and view.question(session.question),
                "notice": session.notice and asdict(session.notice),
                "claim": session.claim and {"player": session.claim.player},
                "rolling": session.rolling,
                "paused": session.paused,
                "in_workshop": session.in_workshop,
                "require_roll": self._needs_roll,
                "legal": view.legal(session),
            },
        }
        return Posting(state, session.match)
