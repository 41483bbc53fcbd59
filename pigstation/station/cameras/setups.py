"""What the set-up page has recorded about each camera."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, model_validator

from pigstation.languages.text import gettext
from pigstation.station.files import read_kept, write_whole
from pigstation.station.state.warnings import Warn
from pigstation.vision.images.geometry import Box
from pigstation.vision.images.viewpoint import Viewpoint

MAX_TILT = 60
_MIN_MAT = 0.15
ScreenAngle = Literal[0, 90, 180, 270]
_Fraction = Annotated[float, Field(ge=0, le=1)]


class Setup(BaseModel):
    """Where the mat is in one camera's picture, and how the camera looks at it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    mat: tuple[_Fraction, _Fraction, _Fraction, _Fraction] = (0, 0, 1, 1)
    tilt: Annotated[float, Field(ge=-MAX_TILT, le=MAX_TILT)] | None = None
    field_of_view: float = Field(default=Viewpoint.field_of_view, ge=20, le=130)
    lens_position: Annotated[float, Field(ge=0, le=40)] | None = None
    tilt_direction: float = Field(default=0, ge=-90, le=90)
    height_cm: Annotated[float, Field(gt=0, le=1000)] | None = None
    mirrored: bool = False
    """The station undoes the mirroring of each frame, and the other fields are for the result."""
    screen_angle: ScreenAngle | None = None
    """How a phone's screen was turned when it was set up."""

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if min(self.mat[2] - self.mat[0], self.mat[3] - self.mat[1]) < _MIN_MAT:
            raise ValueError(gettext("That mat is too small to toss on. Mark more of the picture"))
        return self

    @property
    def viewpoint(self) -> Viewpoint:
        return Viewpoint(Box(*self.mat), self.tilt, self.field_of_view, self.tilt_direction)


_FROM_ABOVE = Setup(tilt=0, field_of_view=20)
"""How the virtual table's pigs are drawn."""
_FILE = TypeAdapter(dict[str, Setup])


class Setups:
    """Each camera's set-up, and their file. The web threads save, and any thread may read."""

    def __init__(self, data_dir: Path, warn: Warn) -> None:
        self._path = data_dir / "setup.json"
        kept = read_kept(self._path, _FILE.validate_json, warn, gettext("Set the camera up again."))
        self.saved = kept or {}

    def of(self, name: str) -> Setup:
        """`name` is a camera's `setup_name`."""
        return self.saved.get(name, _FROM_ABOVE if name == "virtual" else Setup())

    def save(self, name: str, setup: Setup) -> None:
        self._write({**self.saved, name: setup})

    def rename(self, old: str, new: str) -> None:
        if old in self.saved:
            self._write({new if name == old else name: each for name, each in self.saved.items()})

    def _write(self, known: dict[str, Setup]) -> None:
        write_whole(self._path, _FILE.dump_json(known, indent=2))
        self.saved = known
