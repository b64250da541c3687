"""Runs a harness of tests/proofs/c under CBMC, on the library's own sources."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from winterleaf.hw.designs import write_tree

from .proof import ROOT, Mutant, Proof, Unproved, read

# Beside its standard checks: bounds, pointers, signed overflow, shifts, division, and unwinding.
_CHECKS = ["--unsigned-overflow-check", "--pointer-overflow-check"]
_SOLVING = ["--drop-unused-functions", "--slice-formula", "--verbosity", "8"]
_RESULT = re.compile(r"^\[(\w+)\.\S+\] (?:line \d+ )?(.*): (SUCCESS|FAILURE)$", re.MULTILINE)

# The one wrap that is meant: it takes OID 0 out of the standard range.
_MEANT = "wlf_params_from_oid: arithmetic overflow on unsigned - in oid - (unsigned int)1"


def find(tool: str) -> str | None:
    return shutil.which(tool, path=f"{ROOT}/build/cbmc{os.pathsep}{os.environ['PATH']}")


@dataclass(frozen=True)
class CProof(Proof):
    harness: str
    modules: str  # of core/
    loops: str  # no run exceeds these bounds, which is among the things proved
    flags: str = ""
    replaced: str = ""  # calls of each of these go to the harness's NAME_instead
    cadical: bool = True  # or CBMC's own solver, where that is quicker

    def prove(self, folder: Path) -> None:
        if broken := self._check(self._texts(), folder):
            raise Unproved(f"{self.name}: {'; '.join(broken)} (see {folder})")

    def refute(self, mutant: Mutant, folder: Path) -> str:
        if broken := self._check(mutant.planted_in(self._texts()), folder):
            return broken[0]
        raise Unproved(f"{self.name} holds with `{mutant.new}` for `{mutant.old}`")

    def _texts(self) -> dict[str, str]:
        return read("include/winterleaf/*", "core/*", "tests/proofs/c/*")

    def _check(self, texts: dict[str, str], folder: Path) -> list[str]:
        """The properties that fail, and then the covers that are not reached."""
        write_tree(folder, texts)
        sources = [f"tests/proofs/c/{name}.c" for name in (self.harness, "string")]
        sources += [f"core/{name}.c" for name in self.modules.split()]
        flags = ["-I.", "-Iinclude", "-ffreestanding", "-D__STDC_HOSTED__=0", *self.flags.split()]
        _run("goto-cc", [*flags, *sources, "-o", "program"], folder)
        for name in self.replaced.split():
            calls = f"{name}:{name}_instead"
            _run("goto-instrument", ["--replace-calls", calls, "program", "program"], folder)
        cadical = find("cadical") if self.cadical else None
        solver = ["--external-sat-solver", cadical] if cadical else []
        log = _run("cbmc", ["program", *_CHECKS, *_SOLVING, *solver, *self.loops.split()], folder)

        results = [(f"{where}: {what}", verdict) for where, what, verdict in _RESULT.findall(log)]
        covers = {what for what, _ in results if ": cover: " in what}
        failed = [what for what, verdict in results if verdict == "FAILURE"]
        if not covers:
            raise Unproved(f"{self.name}: CBMC checked no cover (see {folder})")
        broken = [what for what in failed if what not in covers and what != _MEANT]
        return broken + [f"{cover} is not reached" for cover in covers.difference(failed)]


def _run(tool: str, arguments: list[str], folder: Path) -> str:
    if not (program := find(tool)):
        raise Unproved(f"{tool} is not installed. Install CBMC 6, or run tests/proofs/fetch-cbmc.")
    done = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True)
    (folder / f"{tool}.log").write_text(done.stdout + done.stderr)
    if done.returncode not in (0, 10):  # with 10, some property fails, as each cover must
        raise Unproved(f"{tool} ended with status {done.returncode}:\n{done.stderr[-2000:]}")
    return done.stdout
