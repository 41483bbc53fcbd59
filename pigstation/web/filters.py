"""The part of an address that narrows a list of games."""

from typing import Literal

from flask import request
from pydantic import BaseModel, Field

from pigstation.station.storage.periods import PeriodName


class Filters(BaseModel):
    """Any that is missing or empty lets every game through."""

    player: str | None = None
    kind: Literal["pass_the_pigs", "pig_pile", "evening", "tally"] | None = None
    period: PeriodName = "all"
    utc_offset: int | None = Field(default=None, ge=-14 * 60, le=14 * 60)
    """The minutes by which the asker's clock is ahead of UTC."""


def filters() -> Filters:
    return Filters.model_validate({key: value for key, value in request.args.items() if value})


def skipped() -> int:
    return min(max(0, request.args.get("skip", 0, int)), 10**9)
