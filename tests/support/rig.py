"""A whole station on a passed-in clock and mock pins, driven one step at a time."""

import json
import sqlite3
import threading
from contextlib import ExitStack, closing

import numpy as np
from gpiozero.pins.mock import MockFactory

from pigstation.engine import Contact, Pose
from pigstation.station.cameras.base import NO_CAMERA, Camera
from pigstation.station.games.pass_the_pigs import requests
from pigstation.station.gpio.panel import Panel
from pigstation.station.loop import Loop
from pigstation.station.requests import CameraReport
from pigstation.station.settings import Pins, Settings
from pigstation.station.startup import open_station
from pigstation.station.state.callers import HOST
from pigstation.vision.images.frame import Frame
from pigstation.vision.images.geometry import Box
from pigstation.vision.recognition.reading import Doubt, PigReading, Reading
from pigstation.vision.tracking.landing import Landing, Movement
from pigstation.web.app import create_app
from pigstation.web.routes.game import COMMAND

STEP = 0.05
PINS = Pins()


class StagedCamera(Camera):
    name, label = "staged", "Staged"


class ListeningPanel(Panel):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.heard, self.signs = [], []
        """The signals with a beep, and the silent ones."""
        self._play, self.outputs.play = self.outputs.play, self._listen

    def _listen(self, signal):
        (self.heard if signal.has_beep else self.signs).append(signal)
        self._play(signal)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def reading_of(throw, *, sure=True):
    doubt = None if sure else Doubt.POSE
    pigs = tuple(
        PigReading(
            Box(20 + 60 * n, 20, 60 + 60 * n, 60),
            {each: 0.7 if each is pose else 0.06 for each in Pose},
            doubt,
        )
        for n, pose in enumerate(throw.pigs)
    )
    return Reading(pigs, throw.contact, throw.contact is Contact.APART)


class Rig:
    def __init__(self, folder):
        self.folder, self.now, self._landings = folder, 100.0, 0
        self.settings = Settings(pins=PINS)
        self.database = folder / "pigstation.sqlite3"
        self._boot()

    def _boot(self, camera=None):
        self._unsolved, self._app = [], None
        self.camera, self.pins = camera or StagedCamera(), MockFactory()
        self.panel = ListeningPanel(PINS, pin_factory=self.pins, clock=lambda: self.now)
        self._stack, cameras = ExitStack(), [self.camera, NO_CAMERA]
        self.station = self._stack.enter_context(
            open_station(
                self.settings,
                self.folder,
                cameras,
                panel=self.panel,
                clock=lambda: self.now,
                solver=self._unsolved.append,
            )
        )

    def close(self):
        self._stack.close()

    def client(self, address="127.0.0.1"):
        """A browser at that address. The station takes a step for each of its commands."""
        self.station.loop.ask = self.submit
        self._app = self._app or create_app(self.station)
        client = self._app.test_client()
        client.environ_base["REMOTE_ADDR"] = address
        return client

    def step(self):
        """Does the work of the buttons', loop's and lights' threads, and finishes any deletion."""
        loop = self.station.loop
        self.panel.timer.tick()
        loop.step()
        while loop._saver.is_busy:
            loop.step(0.002)
        self.panel.outputs.set_pins()

    def finish_backup(self):
        """Waits for the backup's thread, if a backup is due."""
        for _ in range(2):
            self.step()
            for thread in threading.enumerate():
                if thread.name == "backup":
                    thread.join()

    def solve(self):
        """Does the work of the odds' thread."""
        while self._unsolved:
            self._unsolved.pop()()
            self.step()

    def restart(self, camera=None):
        self.close()
        self._boot(camera)

    @property
    def state(self):
        return json.loads(json.dumps(self.station.loop.publisher.latest.state))

    @property
    def standing(self):
        game = self.state["game"]
        return [each["total"] for each in game["players"]], game["current"], game["turn_points"]

    @property
    def question(self):
        return self.state["station"]["question"]

    @property
    def notice(self):
        return (self.state["station"]["notice"] or {}).get("code")

    @property
    def warnings(self):
        return " ".join(self.state["station"]["troubles"])

    def is_on(self, use):
        self.panel.outputs.set_pins()
        return bool(self.pins.pin(getattr(PINS, use)).state)

    def submit(self, request, caller=HOST):
        reply = Loop.ask(self.station.loop, request, caller)
        self.step()
        return reply

    def start(self, players=("Ann", "Bo"), bots=None, **rules):
        body = json.dumps({"players": players, "bots": bots or {}, "rules": rules})
        self.submit(requests.NewGame.model_validate_json(body)).result(0)
        return self

    def begin(self, kind, **fields):
        return self.submit(COMMAND.validate_json(json.dumps({"type": kind, **fields})))

    def send(self, kind, **fields):
        return self.begin(kind, **fields).result(0)

    def by_hand(self, *throws):
        for throw in throws:
            self.send("throw", pigs=throw.pigs, contact=throw.contact)

    def wait(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.now += STEP
            self.step()

    def push(self, button, down):
        pin = self.pins.pin(getattr(PINS, button))
        pin.drive_low() if down else pin.drive_high()
        self.step()

    def press(self, button, *, long=False):
        self.push(button, True)
        self.wait(1.0 if long else STEP)
        self.push(button, False)
        self.wait(0.3)

    def press_both(self, seconds=0.1):
        for down in (True, False):
            self.push("roll", down)
            self.push("hold", down)
            self.wait(seconds if down else 0.3)

    def show(self, picture, seconds=STEP):
        """Puts a picture in front of the real vision code."""
        for _ in range(round(seconds / STEP)):
            self.station.camera_worker.see(self.camera, Frame.of(self.now, picture))
            self.wait(STEP)

    def lift(self):
        self.station.camera_worker.when_seen(CameraReport(self.camera.name, in_air=True))
        self.step()

    def land(self, throw, *, sure=True, change=Movement.TOSS, arm=None):
        """Reports a landing as vision would, with no pictures involved."""
        self._landings += change is not Movement.FALL
        reading = throw if isinstance(throw, Reading) else reading_of(throw, sure=sure)
        landing = Landing(
            self.now, change, reading, np.zeros((90, 160, 3), np.uint8), self._landings, arm
        )
        self.station.camera_worker.when_seen(CameraReport(self.camera.name, landing))
        self.step()
