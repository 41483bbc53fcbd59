"""What the station asks of a camera."""

import threading
from collections.abc import Generator

from pigstation.languages.text import gettext
from pigstation.station.cameras.setups import ScreenAngle, Setup
from pigstation.station.settings import CameraSettings
from pigstation.vision.images.frame import Frame
from pigstation.vision.images.viewpoint import WHOLE
from pigstation.vision.recognition.light import Brightness

Frames = Generator[Frame | None, None, None]
"""None marks a cut: the frames after it do not follow on from those before."""


class CameraFault(Exception):
    """The camera cannot give frames just now. Its text says why, for a person."""


class Camera:
    """The base class is no camera at all. Only `frames` runs on the camera's own thread."""

    name = "none"
    """As `--camera` takes it."""
    label = gettext("Scoring by hand")
    is_virtual = False
    is_fixed = True
    """It looks at a real table, so a change of view is worth a word."""
    is_only_a_guess = False
    """If `auto` picks this camera, the page still asks how people want to play."""
    can_focus = False
    opening_seconds = 0.0
    """How long its driver may take to open it, before the station decides that it has hung."""
    retry_seconds = 2.0
    """How long it is left alone after a fault."""

    def __init__(self) -> None:
        self.focus_wanted, self.focused = threading.Event(), threading.Event()
        self.lens_position: float | None = None
        """Where a motor lens was last focused, in dioptres."""
        self.focus_failed = False
        self.light_on_pigs: Brightness | None = None
        """Set between tosses, for a camera that can correct its exposure."""
        self.mat = WHOLE
        """The part of its picture that is watched."""
        self.screen_angle: ScreenAngle | None = None
        """For a phone: its pictures are turned to be as they are with its screen at this angle."""

    @property
    def setup_name(self) -> str:
        """Webcams share a set-up, because their numbers change when they are plugged in again."""
        return self.name.partition(":")[0]

    @property
    def frames_a_second(self) -> float | None:
        """How many have lately arrived, if they come over a network."""
        return None

    def follow(self, setup: Setup) -> None:
        """Takes what its set-up says about the camera itself."""
        self.lens_position = setup.lens_position

    def frames(self) -> Frames:
        """Opens the camera, and closes it when the generator is closed. Raises `CameraFault`."""
        yield from ()

    def adjust(self, settings: CameraSettings) -> bool:
        """Takes new settings. Returns whether it must be opened again to use them."""
        return False

    def game_started(self) -> None:
        pass

    def roll_pressed(self) -> None:
        pass


NO_CAMERA = Camera()
