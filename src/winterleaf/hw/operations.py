"""Runs XMSS's operations on a design, checks them against the software, and counts their cycles."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from .._native import ffi, lib
from ..engines import Engine
from ..errors import Fault, FormatError, InvalidSignature
from ..files import StrPath
from ..native.calls import MemoryStore, check
from ..native.signer import Signer
from ..params import Params
from ..public_key import PublicKey
from .designs import Design
from .engine import HardwareEngine
from .tools import Activity, quietly

OPERATIONS = ("chain", "leaf", "keygen", "sign", "verify")
DEFAULT_OPERATIONS = ("chain", "leaf", "sign", "verify")  # a whole key takes minutes to simulate
_MESSAGE = bytes(32)


class _Bench:
    """Each operation, with a fixed throwaway key, on whichever engine it is given."""

    def __init__(self, params: Params) -> None:
        self._params, self._seeds, self._trees = params, bytes(range(3 * params.n)), MemoryStore()

    def _signer(
        self, engine: Engine, trees: MemoryStore | None = None, root: bytes = b""
    ) -> Signer:
        return Signer(self._params, "sp800-208", self._seeds, engine, trees, root)

    def _level(self, function: Any, engine: Engine) -> bytes:
        value, signer = ffi.new("uint8_t[]", self._params.n), self._signer(engine)
        check(function(engine.native(self._params), signer.key, value))
        return bytes(ffi.buffer(value))

    @cached_property
    def _public_key(self) -> PublicKey:
        return PublicKey(self._params, self._signer(Engine(), self._trees).keygen())

    def chain(self, engine: Engine) -> bytes:
        return self._level(lib.wlf_run_chain, engine)

    def leaf(self, engine: Engine) -> bytes:
        return self._level(lib.wlf_run_leaf, engine)

    def keygen(self, engine: Engine) -> bytes:
        return self._signer(engine).keygen()

    def sign(self, engine: Engine) -> bytes:
        """The software goes first, and leaves the trees cached."""
        signer = self._signer(engine, self._trees, self._public_key.root)
        return signer.sign(signer.reserve(0, 1, 1, lambda _: None), [_MESSAGE])

    def verify(self, engine: Engine) -> bytes:
        try:
            self._public_key.verify(_MESSAGE, self.sign(Engine()), engine=engine)
        except InvalidSignature:
            return b"invalid"
        return b"valid"


def run(
    design: str | Design,
    operations: Iterable[str] = DEFAULT_OPERATIONS,
    params: str | Params = "XMSS-SHA2_10_256",
    *,
    waveform: StrPath | None = None,
    activity: Activity = quietly,
) -> dict[str, int]:
    """Returns each operation's simulated cycles. Where the design does a chain or a leaf in one
    command, they run from its start to done. The rest include the driver's bus transfers."""
    params, operations = Params.named(params), list(operations)
    if unknown := [name for name in operations if name not in OPERATIONS]:
        raise FormatError(f"{unknown[0]!r} is not one of the operations {', '.join(OPERATIONS)}")
    bench, cycles = _Bench(params), {}
    with HardwareEngine(design, waveform=waveform, activity=activity) as engine:
        engine.native(params)
        one_command = {
            "chain": engine.design.has("chain") and params.w > 2,
            "leaf": engine.design.has("leaf") and params.w == engine.design.w,
        }
        for name in (name for name in OPERATIONS if name in operations):
            operation: Callable[[Engine], bytes] = getattr(bench, name)
            with activity(f"Simulating {name} on {engine.design.name}"):
                expected, before = operation(Engine()), engine.cycles
                if operation(engine) != expected:
                    raise Fault(f"{name} on {engine.name} differs from the software's result")
            cycles[name] = (
                engine.command_cycles if one_command.get(name) else engine.cycles - before
            )
    return cycles
