"""The settings: what they are, their file, and changing them while the station runs."""

from pigstation.station.settings.file import (
    SETTINGS_FILE,
    BadSettings,
    load_settings,
    spare_copy,
    station_settings,
)
from pigstation.station.settings.live import LiveSettings
from pigstation.station.settings.mistakes import first_problem
from pigstation.station.settings.passwords import shown_source
from pigstation.station.settings.schema import (
    MAX_STOPS,
    CameraSettings,
    EventSettings,
    Pins,
    PowerSettings,
    Settings,
    WebSettings,
)

__all__ = [
    "MAX_STOPS",
    "SETTINGS_FILE",
    "BadSettings",
    "CameraSettings",
    "EventSettings",
    "LiveSettings",
    "Pins",
    "PowerSettings",
    "Settings",
    "WebSettings",
    "first_problem",
    "load_settings",
    "shown_source",
    "spare_copy",
    "station_settings",
]
