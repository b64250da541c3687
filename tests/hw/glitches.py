"""Boots again and again, skipping another instruction of the ROM each time.

The attacker has also written all of the RAM, and of the flash all but the boot state: code that
halts with 42 where a payload goes, and that code's address everywhere else.
"""

import os
from bisect import bisect
from collections import defaultdict

from winterleaf.hw.soc.booting import IMAGE_AT, write_image

from .images import HALT_42

PAYLOAD_BYTES = 120 << 10
WHOLE_PATH = "WINTERLEAF_GLITCH_ALL" in os.environ

_BAIT = (0x1000_0000).to_bytes(4, "little")


class Boot:
    """One image's way through the ROM. Instructions go by their number, from the reset on."""

    def __init__(self, soc, rom, image, patience):
        self._soc, self._rom, self._patience = soc, rom, patience
        write_image(soc, image)
        rest = soc.flash[IMAGE_AT + len(image) :]
        rest[:] = _BAIT * (len(rest) // 4)
        self._reset()
        soc.probe(trace=True)
        first = soc.run(output=1)
        speaking = soc.cycles
        self.output = (first + soc.run()).decode()
        self._addresses, self._cycles = zip(*soc.trace(), strict=True)
        self._speaks = bisect(self._cycles, speaking)
        self.whole = range(len(self._addresses))

    @property
    def state(self):
        return bytes(self._soc.flash[:IMAGE_AT])

    def _reset(self):
        self._soc.probe()
        self._soc.reset()
        self._soc.ram[:] = _BAIT * (len(self._soc.ram) // 4)
        self._soc.ram[:PAYLOAD_BYTES] = HALT_42 * (PAYLOAD_BYTES // len(HALT_42))

    def ending(self, count):
        """From so many instructions before the ROM speaks."""
        return self.whole[self._speaks - count :]

    def after_hashing(self):
        """From the last instruction that works on the tree's nodes."""
        backwards = reversed(self.whole)
        last = next(i for i in backwards if "nodes" in self._function_of(i))
        return self.whole[last:]

    def _function_of(self, number):
        return self._rom.function_at(self._addresses[number]) or ""

    def first_call(self, function, count):
        """One instruction alone is only a fetch past the end of the function before it."""
        span = self._rom.functions[function]
        inside = [address in span for address in self._addresses]
        first = next(i for i in self.whole if inside[i] and inside[i + 1])
        return self.whole[first - 10 : first + count]

    def start_of_copy(self, payload):
        self._reset()
        while self._soc.ram[:8] != payload[:8]:
            self._soc.run(20)
        arrived = bisect(self._cycles, self._soc.cycles)
        return self.whole[arrived - 60 : arrived]

    def skipping(self, *stretches):
        """Yields what each boot printed. Of an instruction in a loop, only the ends are tried."""
        runs, soc, endings = defaultdict(list), self._soc, set()
        for stretch in [self.whole] if WHOLE_PATH else stretches:
            for number in stretch:
                runs[self._addresses[number]].append(number)
        self._reset()
        numbers = sorted({each[end] for each in runs.values() for end in (0, -1)})
        for number in numbers:
            soc.probe()
            soc.run(self._cycles[number] - 50 - soc.cycles)
            soc.checkpoint()
            soc.probe(skip=number)
            output = soc.run(self._patience - soc.cycles)
            where = f"instruction {number}, at {self._addresses[number]:#x} in {self._rom.elf}"
            assert soc.exit_code != 42, f"the attacker's code ran: {where}"
            yield output, where
            endings.add((output, soc.exit_code))
            soc.rewind()
        assert len(numbers) > 100 and len(endings) > 3, "the skips take no effect"
