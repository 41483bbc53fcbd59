"""Keeps glibc from holding on to memory that the station has freed. Elsewhere it does nothing."""

import ctypes
import gc
import platform

_IS_GLIBC = platform.libc_ver()[0] == "glibc"
_M_ARENA_MAX = -8


def share_memory_between_threads() -> None:
    """By default each new thread gets a pool of its own, and the camera's fills 30 MB of it."""
    if _IS_GLIBC:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def release_memory() -> None:
    gc.collect()
    if _IS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)
