"""Runs commands with a fault injected. It has inject.c preloaded, and forks for each request.

A request is a line of JSON: folder, arguments, position, mode. The reply is the exit status.
"""

import ctypes
import json
import os
import sys

import winterleaf.signing_key  # noqa: F401 (loaded once, before the forks)
from winterleaf.cli import main
from winterleaf.keystore import checkpoint

checkpoint.SECONDS = 0  # so that a small key has one too

MODES = ["kill", "tear and kill", "fail once", "fail for good", "interrupt"]


def command(folder, arguments, position, mode):
    os.chdir(folder)
    os.environ["WINTERLEAF_RECORD"] = "../record"
    for descriptor, name in ((1, "../stdout"), (2, "../stderr")):
        os.dup2(os.open(name, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), descriptor)
    sys.argv[1:] = arguments
    ctypes.CDLL(None).inject_arm(position, MODES.index(mode), b"../trace")
    try:
        main()
    except SystemExit as stop:
        os._exit(stop.code)


if __name__ == "__main__":
    for line in sys.stdin:
        child = os.fork() or command(*json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
