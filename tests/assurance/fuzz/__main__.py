"""The long run: `python -m tests.assurance.fuzz [NAME...]`. Corpora last in build/fuzz."""

import argparse
import os
import subprocess
import sys

from ...support import ROOT
from . import targets


def cpu_seconds():
    times = os.times()
    return times.children_user + times.children_system


def fuzz(name, seconds):
    """libFuzzer goes by the wall clock, so on a busy machine it takes several rounds."""
    folder = ROOT / "build" / "fuzz" / name
    command = targets.prepare(name, folder)
    end = cpu_seconds() + seconds
    while (left := end - cpu_seconds()) > 0:
        limits = [f"-max_total_time={int(left) + 10}", "-timeout=300", "-print_final_stats=1"]
        if subprocess.run([*command, *limits, "corpus"], cwd=folder).returncode:
            sys.exit(f"{name} failed. The input that it names is in {folder}")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(targets.NAMES)}")
parser.add_argument("--seconds", type=int, default=600, help="of CPU time each (%(default)s)")
options = parser.parse_args()
if unknown := set(options.names) - set(targets.NAMES):
    parser.error(f"there is no fuzzer {unknown.pop()}; choose from {', '.join(targets.NAMES)}")
for name in options.names or targets.NAMES:
    fuzz(name, options.seconds)
