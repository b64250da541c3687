"""The host's end of soc/monitor: whole operations on the system, and their cycles."""

import os
import struct
from typing import Self

from ..._native import lib
from ...errors import EngineError, FormatError, InvalidSignature
from ...native.calls import check
from ...native.signer import check_seeds
from ...params import BENCHMARK_SET, Params
from ...public_key import PublicKey
from ...shipped import SOURCES
from ..designs import Design
from ..tools import Activity, quietly
from .firmware import build_firmware
from .machine import Soc, slot

LEVELS = ("block", "prf", "f", "h", "chain", "leaf")
_REPLY = struct.Struct("<IQI")
_ROOM = 28 << 10


class Monitor:
    """A system that runs the monitor. `cycles` are the last call's, software included.

    With `keeps_nodes` the device has its whole tree in flash, and no BDS traversal.

    `optimisations` is for `none`: 0 hashes as for any length, 1 pads in place, and 2 also caches
    the PRF's first block."""

    def __init__(
        self,
        design: str | Design | None,
        params: str | Params = BENCHMARK_SET,
        *,
        interrupt: bool = False,
        keeps_nodes: bool = False,
        optimisations: int | None = None,
        activity: Activity = quietly,
    ) -> None:
        self.params, self.cycles, design = Params.named(params), 0, slot(design)
        self.keeps_nodes = keeps_nodes
        if design:
            design.check_serves(self.params)
        elif interrupt:
            raise FormatError("an empty slot has no interrupt; name a design")
        # Interrupts need the driver of every design, which fits the RAM only if it is kept small.
        by_interrupt = ["-DBY_INTERRUPT", "-fno-unroll-loops", "-fno-inline-functions"]
        self.program = build_firmware(
            sorted(SOURCES.glob("hardware/soc/monitor/*.c")),
            design,
            self.params,
            flags=["-Werror", *(by_interrupt if interrupt else [])],
            fixed_engine=not interrupt and optimisations is None,
            activity=activity,
        )
        self.soc = Soc(design, activity=activity)
        self.restart()
        if optimisations is not None:
            self._ask("x", bytes([optimisations]))

    def restart(self) -> None:
        """Cuts the power. The flash keeps the key, which then needs `open`."""
        self.soc.start(self.program.binary)
        if self.keeps_nodes:
            self._ask("k")

    def replace_flash(self) -> None:
        """Makes this a new device, which remembers no key."""
        self.soc.flash[:] = b"\xff" * len(self.soc.flash)

    def request(self, letter: str, data: bytes = b"") -> None:
        """Sends a request, and runs nothing yet."""
        if len(data) > _ROOM:
            raise FormatError(f"the monitor takes at most {_ROOM:,} bytes, not {len(data):,}")
        self.soc.send(letter.encode() + struct.pack("<I", len(data)) + data)

    def _ask(self, letter: str, data: bytes = b"") -> bytes:
        self.request(letter, data)
        head = self.soc.run(output=_REPLY.size)
        if self.soc.exit_code is not None:
            raise EngineError(f"the firmware halted with the code {self.soc.exit_code}")
        status, self.cycles, size = _REPLY.unpack(head)
        if letter == "v" and status in (lib.WLF_ERR_MISMATCH, lib.WLF_ERR_INDEX):
            raise InvalidSignature("the device rejects the signature")
        check(status)
        return self.soc.run(output=size)

    def keygen(self, seeds: bytes, k: int = 2) -> PublicKey:
        """`seeds` is what the device's entropy hook returns."""
        check_seeds(self.params, seeds)
        return PublicKey(self.params, self._ask("g", bytes([k]) + seeds))

    def id(self) -> str:
        """The id for `split --to`. A device that has a key has none."""
        return self._ask("d", os.urandom(12)).hex()

    def install(self, device_key: bytes) -> PublicKey:
        """Takes the contents of a file from `split --format device`."""
        return PublicKey(self.params, self._ask("i", device_key))

    def open(self) -> PublicKey:
        return PublicKey(self.params, self._ask("o"))

    def erase(self) -> None:
        self._ask("e")

    def sign(self, message: bytes) -> bytes:
        return self._ask("s", message)

    def sign_unchecked(self, message: bytes) -> bytes:
        """For timing only: the device does not verify the signature before it sends it."""
        return self._ask("u", message)

    def prepare(self) -> None:
        """Does the traversal's work for the next signature, or builds the missing nodes."""
        self._ask("p")

    def verify(self, key: PublicKey, message: bytes, signature: bytes) -> None:
        if len(signature) != self.params.signature_bytes:
            raise InvalidSignature(f"a signature has {self.params.signature_bytes} bytes")
        self._ask("v", signature + key.raw + message)

    def level(self, name: str, seeds: bytes) -> bytes:
        """One of LEVELS, on zeroes, in the first leaf."""
        return self._ask("l", bytes([LEVELS.index(name)]) + seeds)

    def interrupts(self) -> int:
        """How many the CPU has taken."""
        return int.from_bytes(self._ask("n"), "little")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.soc.close()
