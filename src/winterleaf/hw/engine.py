"""Simulated hardware as an engine: the C driver, on the bus of a Verilated design."""

import ctypes
import os
from pathlib import Path
from typing import Any

from .._native import ffi, lib
from ..engines import Engine
from ..errors import EngineError
from ..files import StrPath
from ..native.calls import check
from ..native.verifier import decode_public_key
from ..outputs import Outputs, starting_with
from ..params import Params
from ..public_key import PublicKey
from . import simulation
from .designs import Design
from .tools import Activity, quietly


class HardwareEngine(Engine):
    """One simulated device, for one thread at a time. It is built when it is first needed, and
    closing it zeroises it. `waveform` names a VCD file to write. With `isochronous`, a design
    that signs by itself takes the same time for every message of one length."""

    def __init__(
        self,
        design: str | Design,
        *,
        waveform: StrPath | None = None,
        isochronous: bool = False,
        activity: Activity = quietly,
    ) -> None:
        self.design = Design.named(design)
        if isochronous and not self.design.does("sign"):
            raise EngineError(
                f"hw:{self.design.name} does not sign by itself, isochronously or not"
            )
        self._isochronous = isochronous
        self.name, self.threads = f"hw:{self.design.name}", 1
        self._waveform, self._activity = waveform, activity
        self._simulation: int | None = None
        self._closed = False

    def chosen(self, params: Params) -> str:
        return self.name

    def native(self, params: Params) -> Any:
        self.design.check_serves(params)
        self._running()
        return ffi.addressof(self.device, "engine")

    def check(self, params: Params, operation: str) -> None:
        self.design.check_serves(params, operation)

    @property
    def commands(self) -> int:
        """How many it has run, but for those that load seeds."""
        return self._library.wlf_sim_commands(self._simulation) if self._simulation else 0

    @property
    def cycles(self) -> int:
        """All that it has simulated, bus transfers included. The software takes no time."""
        return self._library.wlf_sim_cycles(self._simulation) if self._simulation else 0

    @property
    def transfers(self) -> int:
        """How many reads and writes its bus has carried."""
        return self._library.wlf_sim_transfers(self._simulation) if self._simulation else 0

    @property
    def command_cycles(self) -> int:
        """The last command's, from its write to its interrupt."""
        return self._library.wlf_sim_command_cycles(self._simulation) if self._simulation else 0

    def read(self, offset: int) -> int:
        """One bus transfer, behind the driver's back: for trying the registers out."""
        running = self._running()
        return int(self._library.wlf_sim_read(running, offset))

    def write(self, offset: int, value: int) -> None:
        running = self._running()
        self._library.wlf_sim_write(running, offset, value)

    def sideload(self, sk_seed: bytes, first: int = 0, end: int = 0) -> None:
        """Offers a seed and the reservation [first, end), as a key manager does. The driver takes
        its secret seed from there from now on."""
        if len(sk_seed) != 32 or not (0 <= first < 2**21 and 0 <= end < 2**21):
            raise EngineError("the sideload port takes a seed of 32 bytes, and indices of 21 bits")
        running = self._running()
        self._library.wlf_sim_sideload(running, sk_seed, first, end)
        self.device.sideload = True

    def tamper(self, delay: int = 0) -> None:
        """Raises `zeroise_i` for one cycle, that many cycles from now."""
        running = self._running()
        self._library.wlf_sim_tamper(running, delay)

    def reset(self, delay: int = 0) -> None:
        """Pulses `rst_ni`, after that many more bus transfers. The driver is not told, so its work
        fails until `zeroise`."""
        running = self._running()
        self._library.wlf_sim_reset(running, delay)

    def zeroise(self) -> None:
        """Clears all that the design holds but a locked root and its nodes. Work can then go on
        after a tamper, a fault or a reset."""
        self._running()
        check(lib.wlf_mmio_zeroise(self.device))

    def lock_root(self, public_key: PublicKey) -> None:
        """Makes a `core-*` design serve this key alone, until its next reset."""
        self.native(public_key.params)
        key = decode_public_key(public_key.params, public_key.raw)
        check(lib.wlf_mmio_lock_root(self.device, key))

    @property
    def alert(self) -> bool:
        """The pin `alert_o`."""
        running = self._running()
        return bool(self._library.wlf_sim_alert(running))

    def close(self) -> None:
        """Keys that are still open on this engine get an error from then on."""
        if self._simulation is not None:
            lib.wlf_mmio_zeroise(self.device)
            self.device.features = 0  # the driver now refuses every key, before it touches the bus
            self._library.wlf_sim_free(self._simulation)
        self._simulation, self._closed = None, True

    def _running(self) -> int | None:
        if self._closed:
            raise EngineError(f"{self.name} is closed")
        if self._simulation is None:
            self._start()
        return self._simulation

    def _build(self) -> Path:
        return simulation.build(self.design, bool(self._waveform), self._activity)

    def _start(self) -> None:
        if self._waveform:
            Outputs([self._waveform], starting_with("a waveform", b"$version", b"$date"))
        self._library = simulation.load(self._build())
        self._simulation = self._library.wlf_sim_new(os.fsencode(self._waveform or ""))

        def pointer(function: Any) -> Any:
            return ffi.cast("void *", ctypes.cast(function, ctypes.c_void_p).value)

        hooks = self._library.wlf_sim_read, self._library.wlf_sim_write, self._simulation
        self.device = ffi.new("wlf_mmio *")
        check(lib.wlf_mmio_open(self.device, ffi.new("wlf_bus *", [*map(pointer, hooks)])))
        self.device.isochronous = self._isochronous
        self.device.receive = pointer(self._library.wlf_sim_receive)
