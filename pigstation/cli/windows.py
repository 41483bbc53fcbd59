"""Explains the one thing that a new Windows machine may lack."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_MISSING_RUNTIME = (
    "Pigstation needs the Microsoft Visual C++ Redistributable. Install it from "
    "https://aka.ms/vs/17/release/vc_redist.x64.exe and start Pigstation again."
)
_MISSING_MEDIA = " On an N edition of Windows, also add the Media Feature Pack."


@contextmanager
def explaining_missing_libraries() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        if "DLL load failed" not in str(error):
            raise
        sys.exit(_MISSING_RUNTIME + _MISSING_MEDIA * ("cv2" in str(error)))
