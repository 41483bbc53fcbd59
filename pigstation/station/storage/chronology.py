"""The dates of games, and their places in the history."""

from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SECOND = 10**6
LAST_POSITION = 2**53


def date_text(date: datetime) -> str:
    return date.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def parse_date(stored: object) -> datetime | None:
    """None for anything but a believable date."""
    try:
        date = datetime.fromisoformat(stored) if isinstance(stored, str) else None
    except ValueError:
        return None
    if not date or not _EPOCH.year <= date.year < 2200:
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)


def checked_date(stored: object) -> str | None:
    return date_text(date) if (date := parse_date(stored)) else None


def position_after(previous: int, date: datetime | None, stored_position: int = 0) -> int:
    """A stored date has only whole seconds, so `stored_position` supplies the fraction."""
    position = (date - _EPOCH) // timedelta(microseconds=1) if date else 0
    return max(previous + 1, position + stored_position % _SECOND)
