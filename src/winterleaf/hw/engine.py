"""Simulated hardware as an engine: the C driver, on the bus of a Verilated design."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .._native import ffi, lib
from ..engines import Engine
from ..errors import EngineError, InvalidSignature
from ..files import StrPath
from ..native.calls import check, take_exception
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
        if isochronous and self.design.is_multi:
            raise EngineError(
                f"hw:{self.design.name} has no isochronous mode: it finishes each chain to check it"
            )
        self._isochronous = isochronous
        self.name, self.threads = f"hw:{self.design.name}", 1
        self._waveform, self._activity = waveform, activity
        self._model: simulation.Model | None = None
        self._closed = False

    def chosen(self, params: Params) -> str:
        return self.name

    def native(self, params: Params) -> Any:
        self.design.check_serves(params)
        self._running()
        return ffi.addressof(self.device, "engine")

    def check(self, params: Params, operation: str) -> None:
        """It uses no bus transfer, so it costs no cycles."""
        self.design.check_serves(params, operation)
        if operation != "sign" or not self._model:
            return
        if self.alert:
            raise EngineError(f"{self.name} has raised an alert, and signs again after `zeroise`")
        has_layers = params.d > 1 and not params.stateless
        if self.device.root_locked and self.design.is_multi and has_layers:
            raise EngineError(
                f"{self.name} checks each layer of {params} against that layer's root, which it "
                "cannot take while a root is locked. Sign on a design that is not locked."
            )

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Python gets a turn between the driver's polls. A tamper then stops any command."""
        if not self.design.does("sign"):  # its commands are short
            yield
            return
        self._running()
        stop = ffi.new_handle(self.tamper)
        self.device.sleep, self.device.sleep_user = lib.on_poll, stop
        try:
            yield
        finally:
            self.device.sleep = self.device.sleep_user = ffi.NULL
            if interruption := take_exception():
                self.zeroise()
                raise interruption

    def _counter(self, name: str) -> int:
        return int(self._model.call(name)) if self._model else 0

    @property
    def commands(self) -> int:
        """How many commands it has run, not counting those that load seeds."""
        return self._counter("commands")

    @property
    def cycles(self) -> int:
        """All that it has simulated, bus transfers included. The software takes no time."""
        return self._counter("cycles")

    @property
    def transfers(self) -> int:
        """How many reads and writes its bus has carried."""
        return self._counter("transfers")

    @property
    def command_cycles(self) -> int:
        """The cycles of the last command, from its write to its interrupt."""
        return self._counter("command_cycles")

    def read(self, offset: int) -> int:
        """One bus transfer, behind the driver's back: for trying the registers out."""
        return int(self._running().call("read", offset))

    def write(self, offset: int, value: int) -> None:
        self._running().call("write", offset, value)

    def sideload(self, sk_seed: bytes, first: int = 0, end: int = 0) -> None:
        """Offers a seed and the reservation [first, end), as a key manager does. The driver takes
        its secret seed from there from now on."""
        if len(sk_seed) != 32 or not (0 <= first < 2**21 and 0 <= end < 2**21):
            raise EngineError("the sideload port takes a seed of 32 bytes, and indices of 21 bits")
        self._running().call("sideload", sk_seed, first, end)
        self.device.sideload = True

    def tamper(self, delay: int = 0) -> None:
        """Raises `zeroise_i` for one cycle, that many cycles from now."""
        self._running().call("tamper", delay)

    def reset(self, delay: int = 0) -> None:
        """Pulses `rst_ni`, after that many more bus transfers. The driver is not told, so its work
        fails until `zeroise`."""
        self._running().call("reset", delay)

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

    def digest(self, message: bytes) -> bytes:
        """Its SHA-256, or 32 bytes of SHAKE256 without that, on a design with the option."""
        self._running()
        digest = ffi.new("uint8_t[32]")
        check(lib.wlf_mmio_digest(self.device, message, len(message), digest))
        return bytes(digest)

    def verify_by_dma(self, public_key: PublicKey, message: bytes, signature: bytes) -> None:
        """`PublicKey.verify`, with both inputs sent through the DMA port."""
        self.native(public_key.params)
        key, status = decode_public_key(public_key.params, public_key.raw), ffi.new("wlf_status *")
        inputs = message, len(message), signature, len(signature)
        if lib.wlf_mmio_verify(self.device, key, *inputs, status) != lib.WLF_VALID:
            if status[0] not in (lib.WLF_ERR_MISMATCH, lib.WLF_ERR_LENGTH):
                check(status[0])
            raise InvalidSignature("the signature is not valid for this message and key")

    @property
    def alert(self) -> bool:
        """The pin `alert_o`."""
        return bool(self._running().call("alert"))

    def close(self) -> None:
        """Keys that are still open on this engine get an error from then on."""
        if self._model:
            lib.wlf_mmio_zeroise(self.device)
            self.device.features = 0  # the driver now refuses every key, before it touches the bus
            self._model.close()
        self._model, self._closed = None, True

    def _running(self) -> simulation.Model:
        if self._closed:
            raise EngineError(f"{self.name} is closed")
        return self._model or self._start()

    def _build(self) -> Path:
        return simulation.build(self.design, bool(self._waveform), self._activity)

    def _start(self) -> simulation.Model:
        if self._waveform:
            Outputs([self._waveform], starting_with("a waveform", b"$version", b"$date"))
        model = self._model = simulation.start(self._build(), os.fsencode(self._waveform or ""))
        read, write, receive, send = (
            ffi.cast("void *", model.address(name)) for name in ("read", "write", "receive", "send")
        )
        bus = ffi.new("wlf_bus *", [read, write, ffi.cast("void *", model.handle)])
        self.device = ffi.new("wlf_mmio *")
        check(lib.wlf_mmio_open(self.device, bus))
        self.device.isochronous, self.device.receive = self._isochronous, receive
        self.device.send = send
        return model
