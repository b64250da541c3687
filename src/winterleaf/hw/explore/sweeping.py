"""Measures many designs at once. Each result is cached as it comes, so a sweep can be resumed."""

import json
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ...engines import Engine
from ...errors import FormatError, ToolError
from ...process import child_environment
from ...shipped import read_sources
from ..designs import Design
from ..messages import kind as message_kind
from ..tools import Activity, Tool, cached_json, in_parallel, quietly
from . import interpolation, measuring
from .points import Point, assemble
from .space import HASHES, HEIGHT, family

_TOOLS = {"simulate": "verilator", "area": "yosys"}
_DOING = {"simulate": "simulation", "area": "synthesis"}
_METHOD = "*.py", "explore/measuring.py", "explore/work.py"  # a change there voids the cache


@dataclass(frozen=True)
class Sweep:
    points: list[Point]
    failures: dict[str, str]  # the cause, by the step that failed: "synthesis of core-2x2"


class _Step(NamedTuple):
    measurement: str  # a function of `measuring`
    design: Design

    def __str__(self) -> str:
        return f"{_DOING[self.measurement]} of {self.design.name}"


class _Workers:
    """A process for each step, so that a crash costs only that step, and all can be stopped."""

    def __init__(self, activity: Activity) -> None:
        self._tools = {name: Tool.find(tool, activity).identity for name, tool in _TOOLS.items()}
        code = (path for pattern in _METHOD for path in Path(__file__).parents[1].glob(pattern))
        self._inputs = [path.read_text(encoding="utf-8") for path in sorted(code)]
        self._inputs += [*read_sources("engines/mmio/*").values(), message_kind()]
        self._started: list[subprocess.Popen[str]] = []
        self._lock, self._stopped = threading.Lock(), False

    def result(self, step: _Step) -> Any:
        inputs = [self._tools[step.measurement], *self._inputs]
        inputs += measuring.sources(step.design).values()
        name = f"{step.design.name}-{step.measurement}"
        return cached_json(name, inputs, lambda: self._run(step))

    def _run(self, step: _Step) -> Any:
        command = [sys.executable, "-P", "-m", f"{__package__}.worker", step.measurement]
        with self._lock:
            if self._stopped:
                raise ToolError("the sweep was stopped")
            process = subprocess.Popen(
                [*command, json.dumps(asdict(step.design))],
                env=child_environment(),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
                process_group=0,  # an interrupt reaches it once, through `close`
            )
            self._started.append(process)
        output, errors = process.communicate()
        if process.returncode != 0:
            cause = errors.strip().rpartition("\n")[2]
            raise ToolError(cause or f"its process ended with status {process.returncode}")
        return json.loads(output.splitlines()[-1])

    def close(self) -> None:
        with self._lock:
            self._stopped = True
            for process in self._started:
                process.terminate()


def _steps(designs: list[Design], synthesise_all: bool) -> list[_Step]:
    """Synthesis comes first, since it takes longest."""
    families: dict[Design, list[Design]] = {}
    for design in designs:
        plain = design.hash in HASHES and design.cached == (design.hash == "sha256")
        plain = plain and not design.pipelined
        if not (design.has("tree") and plain and design.height >= HEIGHT):
            raise FormatError(f"{design.name} cannot be swept; `grid` gives the cores that can")
        families.setdefault(family(design), []).append(design)
    few = [design for members in families.values() for design in interpolation.anchors(members)]
    steps = [_Step("area", design) for design in (designs if synthesise_all else few)]
    return steps + [_Step("simulate", design) for design in designs]


def _measure(
    steps: list[_Step], workers: _Workers, jobs: int, report: Callable[[str], None]
) -> tuple[dict[_Step, Any], dict[str, str]]:
    results, failures = {}, {}
    report(f"[0/{len(steps)}] measuring, {jobs} at a time; what is done is kept if you stop it")
    with in_parallel(workers.result, steps, jobs) as finished, closing(workers):
        for done, (step, future) in enumerate(finished, 1):
            try:
                results[step] = future.result()
            except ToolError as error:
                failures[str(step)] = str(error)
            report(f"[{done}/{len(steps)}] {step} {'is done' if step in results else 'failed'}")
    return results, failures


def sweep(
    designs: Iterable[Design],
    known: Iterable[Point] = (),
    *,
    synthesise_all: bool = False,
    jobs: int | None = None,
    report: Callable[[str], None] = lambda _: None,
    activity: Activity = quietly,
) -> Sweep:
    """The designs' points. It simulates each that is not `known`, and synthesises five of each
    hash and w to interpolate the rest, unless `synthesise_all`. `jobs` is by default one for each
    CPU core, and `report` gets a line for each step."""
    if jobs is not None and jobs < 1:
        raise FormatError("a sweep needs at least one job")
    designs = list(dict.fromkeys(designs))
    points = {p.design: p for p in known if not (synthesise_all and p.interpolated)}
    failures: dict[str, str] = {}
    if steps := _steps([design for design in designs if design not in points], synthesise_all):
        results, failures = _measure(steps, _Workers(activity), jobs or Engine().threads, report)
        areas = {d: vars(point) for d, point in points.items() if not point.interpolated}
        areas |= {s.design: value for s, value in results.items() if s.measurement == "area"}
        cycles = {s.design: value for s, value in results.items() if s.measurement == "simulate"}
        points |= {point.design: point for point in assemble(cycles, areas)}
    return Sweep([points[design] for design in designs if design in points], failures)
