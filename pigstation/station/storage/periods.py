"""Tonight, this month and this year, as ranges of stored dates."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from pigstation.station.storage.chronology import date_text

PeriodName = Literal["tonight", "month", "year", "all"]
DAY_BEGINS = timedelta(hours=5)
"""So that an evening which runs past midnight is still one evening."""


class Period(NamedTuple):
    """From one stored date up to, but not including, another."""

    since: str
    until: str


ALL_TIME = Period("", "9")


def period_named(name: PeriodName, now: datetime) -> Period:
    """`now` is in the time zone of whoever is asking.

    >>> period_named("tonight", datetime.fromisoformat("2026-02-01T00:30+01:00"))
    Period(since='2026-01-31T04:00:00Z', until='2026-02-01T04:00:00Z')
    """
    day = (now - DAY_BEGINS).replace(hour=0, minute=0, second=0, microsecond=0)
    match name:
        case "tonight":
            start, end = day, day + timedelta(days=1)
        case "month":
            start = day.replace(day=1)
            end = (start + timedelta(days=31)).replace(day=1)
        case "year":
            start = day.replace(month=1, day=1)
            end = start.replace(year=start.year + 1)
        case "all":
            return ALL_TIME
    return Period(date_text(start + DAY_BEGINS), date_text(end + DAY_BEGINS))
