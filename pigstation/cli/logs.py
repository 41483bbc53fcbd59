"""The running station's log."""

import logging
import os
import platform
import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from logging.handlers import QueueHandler
from pathlib import Path

from pigstation.station.system.log_file import LogFile

_log = logging.getLogger(__name__)
_MAX_WAITING_LINES = 10_000


class _NeverWaits(QueueHandler):
    """If nobody reads the log, lines are dropped, so that the game is not held up."""

    def enqueue(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            super().enqueue(record)


@contextmanager
def logging_to_stderr(*, verbose: bool) -> Iterator[Callable[[Path], None]]:
    """Lines are held back until what it yields is called, so that the address is printed first.

    That is given the data folder, where a copy of the log is kept for the page to download.
    """
    lines: queue.Queue[logging.LogRecord | None] = queue.Queue(_MAX_WAITING_LINES)
    handler, may_write = _NeverWaits(lines), threading.Event()
    handler.setFormatter(
        logging.Formatter("%(asctime)s %(levelname)s: %(message)s", "%Y-%m-%d %H:%M:%S")
    )

    copy: LogFile | None = None

    def start(data_dir: Path) -> None:
        nonlocal copy
        copy = copy or LogFile(data_dir)
        may_write.set()

    def write() -> None:
        may_write.wait()
        while record := lines.get():
            if copy:
                copy.handle(record)
            with suppress(OSError, ValueError):
                os.write(2, f"{record.message}\n".encode(errors="replace"))
        if copy:
            with suppress(OSError):
                copy.close()

    (writer := threading.Thread(target=write, name="log", daemon=True)).start()
    logging.getLogger().addHandler(handler)
    logging.getLogger("pigstation").setLevel(logging.DEBUG if verbose else logging.INFO)
    system = platform.python_version(), platform.platform()
    _log.info("Pigstation %s is starting, with Python %s on %s.", version("pigstation"), *system)
    try:
        yield start
    finally:
        logging.getLogger().removeHandler(handler)
        logging.getLogger("pigstation").setLevel(logging.NOTSET)
        may_write.set()
        with suppress(queue.Full):
            lines.put_nowait(None)
        writer.join(1)
