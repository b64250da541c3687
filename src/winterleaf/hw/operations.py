"""Runs XMSS's operations on a design, checks them against the software, and counts their cycles."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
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


def chosen(operations: Iterable[str]) -> list[str]:
    operations = list(operations)
    if unknown := [name for name in operations if name not in OPERATIONS]:
        raise FormatError(f"{unknown[0]!r} is not one of the operations {', '.join(OPERATIONS)}")
    return [name for name in OPERATIONS if name in operations]


class Reference:
    """Each operation, with a fixed throwaway key, on whichever engine it is given."""

    def __init__(self, params: Params) -> None:
        self._params, self.seeds, self._trees = params, bytes(range(3 * params.n)), MemoryStore()

    @staticmethod
    @cache
    def of(params: Params) -> "Reference":
        """One for each set, since a tall key takes minutes."""
        return Reference(params)

    def _new_signer(
        self, engine: Engine, trees: MemoryStore | None = None, root: bytes = b""
    ) -> Signer:
        return Signer(self._params, "sp800-208", self.seeds, engine, trees, root)

    def _level(self, function: Any, engine: Engine) -> bytes:
        value, signer = ffi.new("uint8_t[]", self._params.n), self._new_signer(engine)
        check(function(engine.native(self._params), signer.key, value))
        return bytes(ffi.buffer(value))

    @cached_property
    def public_key(self) -> PublicKey:
        return PublicKey(self._params, self._new_signer(Engine(), self._trees).keygen())

    def signer(self, engine: Engine) -> Signer:
        """The software goes first, and leaves the trees cached."""
        return self._new_signer(engine, self._trees, self.public_key.root)

    @staticmethod
    def message(index: int) -> bytes:
        return index.to_bytes(32)

    def signature(self, index: int, engine: Engine | None = None) -> bytes:
        signer = self.signer(engine or Engine())
        reservation = signer.reserve(index, index + 1, 1, lambda _: None)
        return signer.sign(reservation, [self.message(index)])

    def chain(self, engine: Engine) -> bytes:
        return self._level(lib.wlf_run_chain, engine)

    def leaf(self, engine: Engine) -> bytes:
        return self._level(lib.wlf_run_leaf, engine)

    def keygen(self, engine: Engine) -> bytes:
        return self._new_signer(engine).keygen()

    def sign(self, engine: Engine) -> bytes:
        return self.signature(0, engine)

    def verify(self, engine: Engine) -> bytes:
        try:
            self.public_key.verify(self.message(0), self.signature(0), engine=engine)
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
    params, operations = Params.named(params), chosen(operations)
    reference, cycles = Reference.of(params), {}
    with HardwareEngine(design, waveform=waveform, activity=activity) as engine:
        engine.native(params)
        one_command = {
            "chain": engine.design.has("chain") and params.w > 2,
            "leaf": engine.design.has("leaf") and params.w == engine.design.w,
        }
        for name in operations:
            operation: Callable[[Engine], bytes] = getattr(reference, name)
            with activity(f"Simulating {name} on {engine.design.name}"):
                expected, before = operation(Engine()), engine.cycles
                if operation(engine) != expected:
                    raise Fault(f"{name} on {engine.name} differs from the software's result")
            cycles[name] = (
                engine.command_cycles if one_command.get(name) else engine.cycles - before
            )
    return cycles
