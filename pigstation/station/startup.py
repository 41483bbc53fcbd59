"""Builds a station from its settings and its data folder."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from pigstation.languages.text import gettext
from pigstation.station.access.control import ButtonPairing
from pigstation.station.access.pairing import Pairing
from pigstation.station.backup.preferences import Preferences
from pigstation.station.backup.station_backup import StationBackup
from pigstation.station.cameras.adjuster import CameraAdjuster
from pigstation.station.cameras.base import Camera
from pigstation.station.cameras.choice import CameraChoice
from pigstation.station.cameras.control import CameraControl, CameraFound
from pigstation.station.cameras.pi import PiCamera
from pigstation.station.cameras.pi_search import looking_for_a_pi_camera
from pigstation.station.cameras.setups import Setups
from pigstation.station.cameras.view_monitor import ViewMonitor
from pigstation.station.cameras.worker import CameraWorker
from pigstation.station.doctor import Doctor
from pigstation.station.doctor.warnings import WarningDisplay
from pigstation.station.errors import StoreError
from pigstation.station.events.sender import EventSender
from pigstation.station.files import Scratch
from pigstation.station.games.evening.host import EveningHost
from pigstation.station.games.kinds import KINDS
from pigstation.station.games.pass_the_pigs.host import PassThePigs
from pigstation.station.games.pass_the_pigs.odds import OddsSolver, Runner, in_background
from pigstation.station.games.pig_pile.host import PigPileHost
from pigstation.station.gpio.panel import Panel, open_panel
from pigstation.station.gpio.status_lights import StatusLights
from pigstation.station.loop import Loop
from pigstation.station.players.holds import HoldReviews
from pigstation.station.players.membership import RosterMembership
from pigstation.station.players.record_watch import RecordWatch
from pigstation.station.players.reports import PlayerReports
from pigstation.station.reconfigure import Reconfigure
from pigstation.station.saving import Saver
from pigstation.station.settings import SETTINGS_FILE, LiveSettings, Settings, spare_copy
from pigstation.station.settings.language import FirstLanguage
from pigstation.station.settings.options import OptionControl
from pigstation.station.state.callers import BUTTONS, CAMERA, STATION
from pigstation.station.state.roster import Roster
from pigstation.station.state.session import Session
from pigstation.station.state.signals import Signal
from pigstation.station.state.warnings import Warn, Warnings
from pigstation.station.storage.backups import Backups
from pigstation.station.storage.cleanup import Cleanup
from pigstation.station.storage.control import StoredGames
from pigstation.station.storage.database import DATABASE
from pigstation.station.storage.history import History
from pigstation.station.storage.photos import PhotoStore
from pigstation.station.storage.recovery import open_store
from pigstation.station.system.control import SystemControl
from pigstation.station.system.dates import Dates
from pigstation.station.system.local_client import LOCK
from pigstation.station.system.power import Power, boot_id
from pigstation.station.teaching.answers import AnswerWatch
from pigstation.station.teaching.live import LiveTeaching
from pigstation.station.teaching.teacher import taught_reader
from pigstation.vision.recognition.reader import Reader
from pigstation.vision.tracking.tracker import Tracker


@dataclass(frozen=True)
class Station:
    """The parts of a station that the pages and the commands use, from any thread."""

    settings: LiveSettings
    first_language: FirstLanguage
    data_dir: Path
    loop: Loop
    pairing: Pairing
    history: History
    photos: PhotoStore
    scratch: Scratch
    backup: StationBackup
    warn: Warn
    reader: Reader
    camera_worker: CameraWorker
    camera_adjuster: CameraAdjuster
    teaching: LiveTeaching
    panel: Panel
    doctor: Doctor
    reports: PlayerReports
    events: EventSender
    wants_restart: threading.Event
    """Once the loop has stopped, it says whether the station should be opened again."""

    @property
    def roster(self) -> Roster:
        return self.loop.publisher.latest.session.roster

    @contextmanager
    def running(self) -> Iterator[None]:
        """Runs it on a thread of its own until the block ends."""
        (thread := threading.Thread(target=self.run, name="loop")).start()
        try:
            yield
        finally:
            self.loop.stop()
            thread.join()

    def run(self, alive: Callable[[], None] = lambda: None) -> None:
        """Starts the camera's and the lights' threads, and runs the loop until it is stopped."""
        # By default a busy thread, such as an export's, delays each of the loop's calls by 5 ms.
        sys.setswitchinterval(0.0005)
        self.camera_worker.start()
        self.panel.start()
        try:
            self.loop.run(alive)
        finally:
            self.camera_worker.stop()


@contextmanager
def open_station(
    settings: Settings | LiveSettings,
    data_dir: Path,
    cameras: Sequence[Camera],
    *,
    panel: Panel | None = None,
    warnings: Warnings | None = None,
    clock: Callable[[], float] = time.monotonic,
    solver: Runner = in_background,
    upgrading: Callable[[], None] = lambda: None,
) -> Iterator[Station]:
    """Starts on the first of `cameras`, unless `auto` picked it and people chose another before.

    `upgrading` is called again and again while the saved games are converted to a new format.
    """
    warnings, database = warnings or Warnings(), data_dir / DATABASE
    warn, live = warnings.warn, settings
    if not isinstance(live, LiveSettings):
        live = LiveSettings(live, data_dir / SETTINGS_FILE, spare=spare_copy(data_dir))
    settings = live.current
    with ExitStack() as stack:
        stack.enter_context(_lock(data_dir))
        first_language = FirstLanguage(data_dir, live, is_new=not database.exists())
        store, session = open_store(database, KINDS, warn, upgrading)
        stack.callback(store.close)
        session.wake(boot_id())
        history, dates = History(database, KINDS), Dates(clock)
        photos = PhotoStore(data_dir / "photos", settings.storage.photo_megabytes * 10**6)
        with suppress(StoreError):  # On a full disk, the database may not be open yet.
            photos.rare = store.reader.rare_photos()
        backups = stack.enter_context(closing(Backups(database, clock=clock, warn=warn)))
        cleanup = Cleanup(store, photos, backups, clock=clock, warn=warn)
        stack.callback(cleanup.close)
        pairing = Pairing(data_dir / "devices.json", clock=clock, warn=warn)

        factory = os.environ.get("GPIOZERO_PIN_FACTORY")
        panel = panel or open_panel(settings.pins, chosen_factory=factory)
        stack.callback(panel.close)
        choice = CameraChoice(cameras, data_dir, warn, is_named=settings.camera.source != "auto")
        setups = Setups(data_dir, warn)
        if choice.stream:
            with suppress(OSError):  # In format 3 and before, all streams shared one set-up.
                setups.rename("stream", choice.stream.setup_name)
        worker = CameraWorker(
            choice.first(),
            Tracker(reader := taught_reader(data_dir, warn)),
            setups,
            ViewMonitor(data_dir / "view.raw"),
            clock=clock,
        )
        odds, lights = OddsSolver(history.poses, solver, clock), StatusLights(panel.outputs, clock)

        def show(session: Session, signal: Signal | None) -> None:
            camera, offer = worker.status()[0], loop.publisher.latest.state["station"]["pass_offer"]
            asking = pairing.is_asking_for_buttons or bool(offer)
            lights.show(session, signal, camera=camera, warnings=warnings.messages, asking=asking)

        events = stack.enter_context(closing(EventSender(session.game, dates.now)))
        events.configure(settings.events)
        reconfigure, records = (
            Reconfigure(live, choice, worker, photos, events),
            RecordWatch(history, solver),
        )
        teaching = LiveTeaching(data_dir, reader, worker, photos, history, warn)
        camera_control, scratch = CameraControl(choice, worker), Scratch(data_dir)
        session.camera, session.warnings = camera_control.in_use(), warnings.messages
        components = (
            camera_control,
            WarningDisplay(warnings, worker.view_monitor.accept_the_view),
            SystemControl(Power(live, data_dir), dates),
            ButtonPairing(pairing),
            StoredGames(),
            OptionControl(),
            PassThePigs(odds, live),
            PigPileHost(pairing.is_paired),
            EveningHost(),
            RosterMembership(),
            AnswerWatch(teaching, solver),
            records,
            reconfigure,
            events,
        )
        saver = Saver(store, photos, backups, cleanup, pairing, dates)
        loop = Loop(session, components, saver, show, clock)

        def latest() -> Session:
            return loop.publisher.latest.session

        preferences = Preferences(
            data_dir,
            live,
            worker.setups,
            options=lambda: latest().options,
            now=dates.now,
            warn=warn,
        )
        panel.timer.session = latest
        panel.timer.when_pressed = lambda press: loop.tell(press, BUTTONS)
        worker.when_seen = lambda report: loop.tell(report, CAMERA)
        odds.when_solved = records.when_opened = lambda news: loop.tell(news, STATION)
        wants_restart, holds = threading.Event(), stack.enter_context(closing(HoldReviews(history)))

        def restart() -> None:
            wants_restart.set()
            loop.stop()

        reconfigure.when_restart_wanted = restart
        if settings.camera.source == "auto" and not isinstance(cameras[0], PiCamera):

            def found() -> None:
                loop.tell(CameraFound(PiCamera(live.current.camera)), STATION)

            stack.enter_context(looking_for_a_pi_camera(found))
        yield Station(
            settings=live,
            first_language=first_language,
            data_dir=data_dir,
            loop=loop,
            pairing=pairing,
            history=history,
            photos=photos,
            scratch=scratch,
            backup=StationBackup(history, photos, teaching, preferences, scratch),
            warn=warn,
            reader=reader,
            camera_worker=worker,
            camera_adjuster=CameraAdjuster(worker, reader),
            teaching=teaching,
            panel=panel,
            doctor=Doctor(live, data_dir, reader, worker, panel, warnings, events),
            reports=PlayerReports(history, lambda: latest().roster, dates.now, holds),
            events=events,
            wants_restart=wants_restart,
        )


@contextmanager
def _lock(data_dir: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            data_dir.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(data_dir / LOCK, timeout=2))
        except Timeout as error:
            raise StoreError(
                gettext("Another station is using {data_dir}. Stop it first.", data_dir=data_dir)
            ) from error
        except OSError as error:
            raise StoreError(
                gettext(
                    "{data_dir} cannot be used for data: {cause}.",
                    data_dir=data_dir,
                    cause=error.strerror,
                )
            ) from error
        yield
