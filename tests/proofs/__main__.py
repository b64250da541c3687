"""Runs the proofs: `python -m tests.proofs [PATTERN...]`. Logs and traces last in build/proofs."""

import argparse
import os
import sys
from fnmatch import fnmatch

from . import hardware, verifier
from .proof import ROOT, Unproved

PROOFS = [*verifier.PROOFS, *hardware.PROOFS]


def cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


parser = argparse.ArgumentParser(description=__doc__)
names = ", ".join(proof.name for proof in PROOFS)
parser.add_argument("patterns", nargs="*", default=["*"], metavar="PATTERN", help=f"of {names}")
parser.add_argument("--mutants", action="store_true", help="plant bugs, and see each proof fail")
options = parser.parse_args()
chosen = [proof for proof in PROOFS if any(fnmatch(proof.name, p) for p in options.patterns)]
if not chosen:
    parser.error(f"no proof has such a name; choose from {names}")

failed = False
for proof in chosen:
    folder, start = ROOT / "build" / "proofs" / proof.name, cpu_seconds()
    try:
        if options.mutants:
            for mutant in proof.mutants:
                broken = proof.refute(mutant, folder / "mutated")
                print(f"{proof.name}: `{mutant.old}` as `{mutant.new}` breaks {broken}", flush=True)
        else:
            proof.prove(folder)
            print(f"{proof.name}: proved in {cpu_seconds() - start:.0f} s of CPU time", flush=True)
    except Unproved as error:
        print(f"error: {error}", file=sys.stderr)
        failed = True
sys.exit(failed)
