"""Boots with one instruction skipped: on a model of the system, which is fast, or on its RTL."""

import ctypes
import os
import random
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Sequence
from ctypes import POINTER, c_bool, c_size_t, c_uint32, c_uint64, c_void_p
from functools import cache
from pathlib import Path
from typing import NamedTuple

from winterleaf.hw import Design
from winterleaf.hw.designs import C_LIBRARY, write_tree
from winterleaf.hw.soc import Soc
from winterleaf.hw.soc.machine import RAM_BYTES, ROM_BYTES
from winterleaf.hw.tools import cached
from winterleaf.shipped import read_sources

from .outcomes import Case, End, Ending, Outcome

_DESCRIBE = ctypes.CFUNCTYPE(None, c_uint32, c_uint32, c_void_p, c_uint32, c_bool)


class Result(NamedTuple):
    outcome: Outcome
    detail: int
    output: bytes
    steered: bool = False  # it jumped to an address made from the attacker's bytes

    def is_like(self, other: "Result") -> bool:
        """Only the model can tell that a run was steered."""
        return self[:3] == other[:3]


class Boot:
    """One case's way through a ROM. Instructions go by their position in `addresses`."""

    addresses: Sequence[int]
    unfaulted: Result

    def skipping(self, positions: Iterable[int]) -> dict[int, Result]:
        raise NotImplementedError

    def every(self) -> range:
        return range(len(self.addresses))

    def ends(self) -> list[int]:
        """The positions at which each instruction runs for the first time, and for the last."""
        return sorted({each[end] for each in self.turns().values() for end in (0, -1)})

    def sample(self, count: int) -> list[int]:
        ends = self.ends()
        return random.Random(1).sample(ends, min(count, len(ends)))

    def turns(self) -> dict[int, list[int]]:
        """The positions at which each address runs."""
        found = defaultdict(list)
        for position, address in enumerate(self.addresses):
            found[address].append(position)
        return found

    def counterparts(self, other: "Boot") -> dict[int, int]:
        """The other boot's position for each of these, but in loops that go round more or less."""
        theirs = other.turns()
        return {
            position: counterpart
            for address, ours in self.turns().items()
            if len(ours) == len(theirs[address])
            for position, counterpart in zip(ours, theirs[address], strict=True)
        }


@cache
def _model() -> ctypes.CDLL:
    own = sorted(path for path in Path(__file__).parent.iterdir() if path.suffix in (".h", ".cpp"))
    texts = read_sources(*C_LIBRARY) | {path.name: path.read_text() for path in own}
    flags = ["-O2", "-fPIC", "-Wall", "-Wextra", "-I.", "-Iinclude"]
    commands = [
        [os.environ.get("CC", "cc"), *flags, "-c", "engines/portable/sha256.c"],
        [os.environ.get("CXX", "c++"), *flags, "-std=c++17", "-shared", "campaign.cpp", "sha256.o"],
    ]

    def make(folder: Path) -> None:
        write_tree(folder, texts)
        for command in commands:
            subprocess.run(command, cwd=folder, check=True)

    inputs = [*map(str, commands), *texts.values()]
    library = ctypes.CDLL(os.fspath(cached("glitch-model", inputs, make) / "a.out"))
    library.campaign_new.restype, library.campaign_addresses.restype = c_void_p, c_size_t
    return library


class ModelBoot(Boot):
    """A run that has neither ended nor repeated itself after `most` instructions is undecided.
    The model's slot holds `leaf`, or nothing."""

    def __init__(self, design: Design | None, rom: bytes, case: Case, most: int = 2**28) -> None:
        memories = ctypes.create_string_buffer(rom + case.ram + case.flash)
        results: list[Result] = []

        def describe(end: int, detail: int, text: int, size: int, steered: bool) -> None:
            output, left = ctypes.string_at(text, size), memories.raw[ROM_BYTES:-1]
            ending = Ending(End(end), detail, output, left[:RAM_BYTES], left[RAM_BYTES:])
            results.append(Result(case.judge(ending), detail, output, steered))

        self._library, self._results, self._describe = _model(), results, _DESCRIBE(describe)
        system = design.features if design else 0, case.trusted_bytes, case.second_pass_alone
        self._campaign = c_void_p(
            self._library.campaign_new(memories, *system, c_uint64(most), self._describe)
        )
        addresses = POINTER(c_uint32)()
        count = self._library.campaign_addresses(self._campaign, ctypes.byref(addresses))
        self.addresses, self.unfaulted = addresses[:count], results[0]

    def skipping(self, positions: Iterable[int]) -> dict[int, Result]:
        positions = sorted(positions)
        skips = (c_uint32 * len(positions))(*positions)
        self._library.campaign_run(self._campaign, skips, c_size_t(len(skips)))
        return {at: self._results[ending] for at, ending in zip(positions, skips, strict=True)}

    def beside(self, other: Boot, runs: dict[int, Result]) -> list[tuple[Result, Result]]:
        """Pairs the other boot's runs with the model's own for the same skips."""
        counterparts = other.counterparts(self)
        shared = runs.keys() & counterparts.keys()
        own = self.skipping(counterparts[at] for at in shared)
        return [(runs[at], own[counterparts[at]]) for at in sorted(shared)]

    def __del__(self) -> None:
        self._library.campaign_free(self._campaign)


class RtlBoot(Boot):
    """A boot on the RTL. It is undecided after `most` cycles, by which the driver has timed out."""

    def __init__(self, soc: Soc, rom: bytes, case: Case, most: int = 2**28) -> None:
        self._soc, self._rom, self._case, self._most, self._usual = soc, rom, case, most, most
        self._reset()
        soc.probe(trace=True, confine=True)
        self.unfaulted = self._follow(b"")
        self._trace = [each for each in soc.trace() if each.address < ROM_BYTES]
        self.addresses, self._usual = [each.address for each in self._trace], 2 * soc.cycles

    def _reset(self) -> None:
        self._soc.probe()
        self._soc.reset()
        self._soc.rom[:], self._soc.ram[:] = self._rom, self._case.ram
        self._soc.flash[:] = self._case.flash
        if self._case.second_pass_alone:
            self._soc.skip_first_pass()

    def _follow(self, output: bytes) -> Result:
        soc, end, span = self._soc, End.UNDECIDED, 1 << 10
        output += soc.run(self._usual)
        while soc.running and span < self._most and end is End.UNDECIDED:
            end = End.HUNG if soc.repeats(span := 2 * span) else end
            output += soc.run(span)
        if not soc.running:
            end = End.HALTED if soc.escape is None else End.ENTERED
        detail, output = soc.escape or soc.exit_code or 0, output[:64]
        ending = Ending(end, detail, output, bytes(soc.ram), bytes(soc.flash))
        return Result(self._case.judge(ending), detail, output)

    def skipping(self, positions: Iterable[int]) -> dict[int, Result]:
        soc, output, results = self._soc, b"", {}
        self._reset()
        for position in sorted(positions):
            soc.probe()
            if position > 0:  # up to where the instruction before it is being decoded
                output += soc.run(self._trace[position - 1].cycle - soc.cycles)
            soc.checkpoint()
            soc.probe(skip=self._trace[position].number, confine=True)
            results[position] = self._follow(output)
            soc.rewind()
        return results
