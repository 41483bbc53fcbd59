"""The result of one check."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "fault"
    MISSING = "missing"
    """There is nothing here to check."""


@dataclass(frozen=True)
class Finding:
    name: str
    status: Status
    found: str
    advice: str = ""
