"""Checks a running station's hardware, and says what to do about it."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from pigstation.languages.text import gettext
from pigstation.station.cameras.worker import CameraWorker
from pigstation.station.doctor import machine, parts
from pigstation.station.doctor.finding import Finding, Status
from pigstation.station.doctor.report import report
from pigstation.station.errors import Refusal
from pigstation.station.events.sender import EventSender
from pigstation.station.gpio.panel import Panel
from pigstation.station.settings import LiveSettings
from pigstation.station.state.game import Json
from pigstation.station.state.warnings import Warnings
from pigstation.vision.recognition.reader import Reader

_ADVICE = gettext("Put that right, and then restart the station.")


class Doctor:
    """It runs on the asker's thread, and touches no game."""

    def __init__(
        self,
        settings: LiveSettings,
        data_dir: Path,
        reader: Reader,
        camera_worker: CameraWorker,
        panel: Panel,
        warnings: Warnings,
        events: EventSender,
    ) -> None:
        self._settings, self._data_dir, self._events = settings, data_dir, events
        self._reader = reader
        self._camera_worker, self._panel, self._warnings = camera_worker, panel, warnings

    def examine(self, walked: Mapping[str, bool]) -> Json:
        """`walked` says, for each button and light that a person has tried, whether it worked."""
        settings = self._settings.current
        pins = {part: pin for part, pin in settings.pins if part in self._panel.parts}
        findings: list[Finding] = [
            parts.camera(self._camera_worker),
            *parts.focus_and_light(self._camera_worker),
            parts.gpio(self._panel),
            *(parts.tried(part, pins[part], walked[part]) for part in pins if part in walked),
            *machine.model_and_speed(self._reader),
            machine.disk(self._data_dir),
            machine.voltage(),
            machine.network(settings.web),
            *map(parts.receiver, self._events.outboxes.values()),
            *(
                Finding(gettext("Station"), Status.WARNING, said, _ADVICE)
                for said in self._warnings.messages
            ),
        ]
        return {
            "findings": [asdict(finding) for finding in findings],
            "walk": [parts.step(part) for part in pins],
            "report": report(findings, settings),
        }

    def try_part(self, part: str | None) -> Json:
        """Holds one output on, and keeps presses from the game, for a moment. None ends that."""
        if part is not None and part not in self._panel.parts:
            raise Refusal("not_wired", gettext("The station has no such button or light."))
        self._panel.outputs.try_part(part)
        return {"presses": dict(self._panel.presses)}
