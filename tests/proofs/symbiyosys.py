"""Runs a harness of tests/proofs/rtl under SymbiYosys, on the RTL as it is synthesised."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from winterleaf.hw.designs import Design, write_tree
from winterleaf.hw.tools import Tool

from .proof import Mutant, Proof, Unproved, read

INDUCTION, PDR, _SEARCH = (
    "smtbmc --unroll --nopresat z3 -- --noincr --logic QF_BV",
    "abc pdr",
    "abc bmc3",
)
_COVER = re.compile(r"(\w+): cover (\(.*\));")
_BROKEN = re.compile(r"Output (\d+) of miter .* was asserted")


@dataclass(frozen=True)
class RtlProof(Proof):
    top: str
    parameters: str = ""
    design: str = "core-1x1"
    options: tuple[str, ...] = ()  # of the design
    free_modules: str = ""  # their outputs may be anything, in every cycle
    free_signals: str = ""
    steered: str = ""  # "SIGNAL=SOURCE ...": what drives inputs and free signals in a search
    engine: str = INDUCTION
    induction: int = 4
    reach: int = 20  # the cycles in which a cover or a bug must show
    skip: int = 0  # the first of them, which a deep search need not look at one by one

    def prove(self, folder: Path) -> None:
        texts, harness = self._texts(), f"tests/proofs/rtl/{self.top}.sv"
        traces = ["aigsmt z3"] if self.engine == PDR else []
        options = ["mode prove", f"depth {self.induction}", *traces]
        self._run("proof", options, self.engine, texts, folder)

        # ABC finds a deep trace far sooner than z3, but knows only assertions.
        for cover in _COVER.finditer(texts[harness]):
            denial = Mutant(harness, cover[0], f"{cover[1]}: assert (!{cover[2]});")
            if self._search(cover[1], denial.planted_in(texts), folder) != cover[1]:
                raise Unproved(f"{self.name}: {cover[1]} is not reached")

    def refute(self, mutant: Mutant, folder: Path) -> str:
        return self._search("mutant", mutant.planted_in(self._texts()), folder)

    def _texts(self) -> dict[str, str]:
        design = Design.named(self.design).with_options(self.options)
        return design.rtl() | read("tests/proofs/rtl/*.sv")

    def _search(self, task: str, texts: dict[str, str], folder: Path) -> str:
        """Names an assertion that some trace breaks. Those without a name only help induction."""
        options = ["mode bmc", f"depth {self.reach}", "aigsmt none", "expect fail"]
        engine = f"{_SEARCH} -g -S {self.skip}" if self.skip else _SEARCH
        [output] = _BROKEN.findall(self._run(task, options, engine, texts, folder))
        outputs = json.loads((folder / task / "model/design_aiger.ywa").read_text())["asserts"]
        return ".".join(outputs[int(output)]).replace("\\", "")

    def _run(
        self, task: str, options: list[str], engine: str, texts: dict[str, str], folder: Path
    ) -> str:
        arguments = [f"-G {parameter}" for parameter in self.parameters.split()]
        arguments += [f"--blackboxed-module {module}" for module in self.free_modules.split()]
        steps = [f"cutpoint w:{signal}" for signal in self.free_signals.split()]
        if engine.startswith(_SEARCH):
            arguments.append("-DSEARCH")
            steps.append("chformal -assert -remove c:*$*")
            # ABC folds a driven signal into the logic, but would search around an assumed one.
            for signal, source in (pair.split("=") for pair in self.steered.split()):
                steps += [f"delete -input w:{signal}", f"connect -nomap -set {signal} {source}"]
        script = [
            *["[options]", *options, "[engines]", engine, "[script]"],
            f"read_slang -j 1 -DSYNTHESIS --top {self.top} -F ../../sources.f",
            *["cutpoint -blackbox", *steps, f"prep -top {self.top}", "memory_map"],
        ]
        lists = {"sources.f": [*arguments, *texts], f"{task}.sby": script}
        write_tree(folder, texts | {name: "\n".join(lines) for name, lines in lists.items()})
        done = _sby(f"{task}.sby", folder)
        if done.returncode:
            raise Unproved(f"{self.name}, {task}:\n{done.stdout[-3000:]}{done.stderr}")
        return done.stdout


def _sby(script: str, folder: Path) -> subprocess.CompletedProcess[str]:
    """SymbiYosys and z3 come from PyPI, and drive the pinned Yosys."""
    yosys, programs = Tool.find("yosys"), Path(sys.executable).parent
    tools = [f"--{tool}={yosys.command[0]}-{tool}" for tool in ("abc", "smtbmc", "witness")]
    command = [f"{programs}/yowasp-sby", f"--yosys={yosys.command[0]}", *tools, "-f", script]
    environment = yosys.environment()
    environment["PATH"] = f"{programs}:{environment['PATH']}"
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
