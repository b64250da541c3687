"""What a process that holds secrets does about core dumps, children and signals."""

import os
import resource
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

PASSPHRASE_VARIABLES = ("WINTERLEAF_PASSPHRASE", "WINTERLEAF_NEW_PASSPHRASE")
_PR_SET_DUMPABLE = 4


@cache
def forbid_core_dumps() -> None:
    """Turns core dumps off for good, since Python cannot wipe its copies of a secret."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
    if sys.platform == "linux":  # which ignores that limit where a program collects the dumps
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, *[ctypes.c_ulong(0)] * 4)


def child_environment() -> dict[str, str]:
    return {name: text for name, text in os.environ.items() if name not in PASSPHRASE_VARIABLES}


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C, a closed terminal and a plain `kill` take effect only after the block."""
    stops = signal.SIGINT, signal.SIGHUP, signal.SIGTERM
    if threading.current_thread() is not threading.main_thread():  # Python interrupts no other
        yield
        return
    arrived: list[int] = []
    handlers = {
        stop: signal.signal(stop, lambda number, _: arrived.append(number))
        for stop in stops
        if signal.getsignal(stop) is not None  # one that C installed could not be put back
    }
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
        for number in arrived:
            signal.raise_signal(number)
