"""A `core-*` design's cycles, from a few seconds of simulation, and its area."""

from functools import cache, partial
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import Any

from ...params import Params
from ...shipped import read_sources
from .. import simulation
from ..designs import Design
from ..engine import HardwareEngine
from ..extrapolation import extrapolate, with_height
from ..messages import MESSAGES, signing_steps
from ..operations import Reference, count_cycles
from ..synthesis import synthesise
from ..tools import quietly
from . import work
from .space import HEIGHT, params_of

AREA = ("luts", "ffs", "brams")
SAMPLE = 4  # messages
_QUICK_BUILD = ["--no-assert", "--expand-limit", "4", "-MAKEFLAGS", "OPT_FAST=-Og OPT_GLOBAL=-O0"]


def sources(design: Design) -> dict[str, str]:
    return design.rtl() | read_sources(*simulation.HARNESS)


class BriefEngine(HardwareEngine):
    """A design built with little optimisation, since compiling takes longer than a short run."""

    def _build(self) -> Path:
        name, texts = self.design.name, sources(self.design)
        return simulation.verilate(name, "winterleaf_apb", texts, _QUICK_BUILD, quietly)


@cache
def typical_messages(params: Params) -> dict[int, int]:
    """Of the messages that `hw run` averages, the few whose chains come nearest to that average.
    It maps their indices to their signing steps."""
    reference = Reference.of(params)
    root = reference.public_key.root
    steps = {
        index: signing_steps(params, root, reference.message(index), reference.signature(index))
        for index in range(MESSAGES)
    }
    average = fmean(steps.values())

    def distance(few: tuple[int, ...]) -> tuple[float, float]:
        offsets = [steps[index] - average for index in few]
        return round(abs(sum(offsets)), 6), max(map(abs, offsets))

    nearest = min(combinations(steps, SAMPLE), key=distance)
    return {index: steps[index] for index in nearest}


def keygen_cycles(engine: HardwareEngine, height: int = HEIGHT) -> int:
    """Modelled: a line through the trees of two leaves and of four."""
    params, heights = params_of(engine.design, height), (1, 2)
    keygens = (Reference.of(with_height(params, low)).keygen for low in heights)
    cycles = [count_cycles(engine, keygen, "keygen") for keygen in keygens]
    return round(extrapolate(params, heights, cycles))


def simulate(design: Design) -> dict[str, Any]:
    """Each operation's `cycles`, checked against the software, and its `utilisation`: the share of
    the hash cores' cycles in which they run a round. Keygen is modelled."""
    params, cycles = params_of(design), {}
    reference, messages = Reference.of(params), typical_messages(params)
    with BriefEngine(design) as engine:
        for name in design.operations:
            if name == "keygen":
                cycles[name] = keygen_cycles(engine)
            else:
                calls = (partial(getattr(reference, name), index=index) for index in messages)
                cycles[name] = round(fmean(count_cycles(engine, call, name) for call in calls))
    steps = fmean(messages.values())
    utilisation = {
        name: round(work.rounds(params, name, steps) / (design.cores * count), 4)
        for name, count in cycles.items()
    }
    return {"cycles": cycles, "utilisation": utilisation}


def area(design: Design) -> dict[str, Any]:
    figures = synthesise(design, "xc7")
    return {name: figures[name] for name in AREA}
