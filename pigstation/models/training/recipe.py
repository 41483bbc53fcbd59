"""The recipe file, which says all that decides how the models are trained."""

import tomllib
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

SHIPPED = Path(__file__).with_name("recipe.toml")


def refuse_check_folders(path: Path) -> Path:
    if "check" in path.parts:
        raise ValueError(f"{path} is in a check folder, which is only for measuring")
    return path


_TrainingFolder = Annotated[Path, AfterValidator(refuse_check_folders)]


class _RecipeTable(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Data(_RecipeTable):
    """Folders of photos, within the data folder."""

    pigs: list[_TrainingFolder]
    hands: list[_TrainingFolder]
    surfaces: list[_TrainingFolder]


class Layers(_RecipeTable):
    """How many shapes of pig to render."""

    first_seed: int
    editions: PositiveInt
    held_back: PositiveInt

    def seeds(self, *, held_back: bool) -> range:
        split = self.first_seed + self.editions
        return range(split, split + self.held_back) if held_back else range(self.first_seed, split)


class Backbone(_RecipeTable):
    """Pretrained weights, for a pose or contact model that has no `start`."""

    repository: str
    revision: str


class Run(_RecipeTable):
    """How one model is trained."""

    start: str | None = None
    """A shipped model to go on from, as git names it: `COMMIT:PATH`."""
    steps: NonNegativeInt
    """With none, the model that it starts from is kept as it is."""
    batch: PositiveInt
    fresh: PositiveInt
    """How many examples in each batch are newly made. The rest are from recent steps."""
    rate: PositiveFloat
    mine_after: list[PositiveInt] = []
    """The steps after which the detector's false pigs are collected, and trained against."""

    @model_validator(mode="after")
    def _has_a_result(self) -> Self:
        if not self.steps and not self.start:
            raise ValueError("a model with no steps needs a start")
        return self


class Recipe(_RecipeTable):
    """The whole file."""

    seed: int
    bfloat16: bool
    tables_to_mine: PositiveInt
    evaluation_size: PositiveInt
    data: Data
    layers: Layers
    backbone: Backbone
    detector: Run
    pose: Run
    contact: Run

    @classmethod
    def read(cls, path: Path) -> "Recipe":
        return cls.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
