"""Runs operations on a design, checks them against the software, and counts their cycles."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial
from statistics import mean
from typing import Any

from .._native import ffi, lib
from ..engines import Engine
from ..errors import Fault, FormatError, InvalidSignature
from ..files import StrPath
from ..mode import Mode
from ..native.calls import MemoryStore, check
from ..native.signer import Signer
from ..params import Params
from ..public_key import PublicKey
from . import messages as samples
from .designs import Design
from .engine import HardwareEngine
from .messages import MESSAGES
from .tools import Activity, quietly

OPERATIONS = ("chain", "leaf", "keygen", "sign", "verify")
DEFAULT_OPERATIONS = ("chain", "leaf", "sign", "verify")  # a whole key takes minutes to simulate


def set_for(hash: str, w: int = 16, height: int = 10) -> Params:
    """The parameter set for a design's hash, with n = 32."""
    family = {"shake": "SHAKE", "keccak400": "KECCAK400"}.get(hash, "SHA2")
    return Params.named(f"XMSS-{family}_{height}_256_w{w}")


def sample_set(design: Design, scheme: str) -> Params:
    """The set that stands for a scheme on a design."""
    is_shake = design.hash == "shake"
    if scheme == "lms":
        return Params.named(f"LMS_{'SHAKE' if is_shake else 'SHA256'}_M32_H10_W4")
    if scheme == "slh-dsa":
        return Params.named(f"SLH-DSA-{'SHAKE' if is_shake else 'SHA2'}-128s")
    return set_for(design.hash, design.w)


def default_set(design: Design | None) -> str:
    """The papers' set, in a hash and a w that the design has."""
    if design and "xmss" not in design.schemes:
        return sample_set(design, design.schemes[0]).name
    w = design.w if design and design.only_operations else 16
    return set_for(design.hash if design else "sha256", w).name


def default_operations(design: Design | None) -> tuple[str, ...]:
    return (design and design.only_operations) or DEFAULT_OPERATIONS


def chosen(operations: Iterable[str]) -> list[str]:
    operations = list(operations)
    if unknown := [name for name in operations if name not in OPERATIONS]:
        raise FormatError(f"{unknown[0]!r} is not one of the operations {', '.join(OPERATIONS)}")
    return [name for name in OPERATIONS if name in operations]


class Reference:
    """Each operation, with a fixed throwaway key, on whichever engine it is given."""

    def __init__(self, params: Params) -> None:
        self._params, self.seeds, self._trees = (
            params,
            bytes(range(params.seed_bytes)),
            MemoryStore(),
        )
        self._typical: dict[int, tuple[bytes, float]] = {}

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
        """A signer on this engine, whose trees the software has built already."""
        return self._new_signer(engine, self._trees, self.public_key.root)

    def message(self, index: int) -> bytes:
        has_links = self._params.scheme == "HSS" and self._params.d > 1  # whose steps are fixed
        is_counter = samples.kind() == "counters" or has_links
        return index.to_bytes(32) if is_counter else self._chosen(index)[0]

    def _chosen(self, index: int) -> tuple[bytes, float]:
        """Each run of MESSAGES starts afresh, so that a far index needs few before it."""
        if index not in self._typical:
            owed = self._chosen(index - 1)[1] if index % MESSAGES else 0
            key, sign = self.public_key, partial(self.signed, index, engine=Engine())
            if self._params.family == "xmss":
                self._typical[index] = samples.typical(self._params, key.root, sign(b""), owed)
            else:
                self._typical[index] = samples.typical_by_signing(key, index, sign, owed)
        return self._typical[index]

    def signed(self, index: int, message: bytes, engine: Engine) -> bytes:
        signer = self.signer(engine)
        if self._params.stateless:
            return signer.sign_stateless(Mode(deterministic=True), lambda: [message])
        reservation = signer.reserve(index, index + 1, 1, lambda _: None)
        return signer.sign(reservation, [message])

    def signature(self, index: int, engine: Engine | None = None) -> bytes:
        return self.signed(index, self.message(index), engine or Engine())

    def chain(self, engine: Engine) -> bytes:
        return self._level(lib.wlf_run_chain, engine)

    def leaf(self, engine: Engine) -> bytes:
        return self._level(lib.wlf_run_leaf, engine)

    def keygen(self, engine: Engine) -> bytes:
        return self._new_signer(engine).keygen()

    def sign(self, engine: Engine, index: int = 0) -> bytes:
        return self.signature(index, engine)

    def verify(self, engine: Engine, index: int = 0) -> bytes:
        try:
            self.public_key.verify(self.message(index), self.signature(index), engine=engine)
        except InvalidSignature:
            return b"invalid"
        return b"valid"


def count_cycles(engine: HardwareEngine, operation: Callable[[Engine], bytes], name: str) -> int:
    """Runs an operation on the design, and raises unless the software gives the same."""
    expected, cycles, commands = operation(Engine()), engine.cycles, engine.commands
    if operation(engine) != expected:
        raise Fault(f"{name} on {engine.name} differs from the software's result")
    is_whole = engine.design.is_multi and name in ("sign", "verify")
    is_alone = engine.commands == commands + 1 and not is_whole
    return engine.command_cycles if is_alone else engine.cycles - cycles


def run(
    design: str | Design,
    operations: Iterable[str] | None = None,
    params: str | Params | None = None,
    *,
    waveform: StrPath | None = None,
    isochronous: bool = False,
    activity: Activity = quietly,
) -> dict[str, int]:
    """Returns each operation's simulated cycles. Those of a single command run from its start to
    done, and the rest include the driver's bus transfers. Where signing or verifying is one
    command, its cycles are the mean over 32 messages, which `messages` chooses. A design with LMS
    or SLH-DSA has all transfers counted in those two. SLH-DSA signs once: its work never varies."""
    with HardwareEngine(
        design, waveform=waveform, isochronous=isochronous, activity=activity
    ) as engine:
        return run_on(engine, operations, params, 1 if waveform else MESSAGES, activity)


def run_on(
    engine: HardwareEngine,
    operations: Iterable[str] | None,
    params: str | Params | None,
    messages: int,
    activity: Activity,
) -> dict[str, int]:
    design = engine.design
    params, cycles = Params.named(params or default_set(design)), {}
    reference = Reference.of(params)
    for name in chosen(default_operations(design) if operations is None else operations):
        design.check_serves(params, name)
        engine.native(params)
        calls = [getattr(reference, name)]
        if name != "keygen" and design.does(name) and not (name == "sign" and params.stateless):
            calls = [partial(calls[0], index=i) for i in range(min(messages, params.capacity))]
        with activity(f"Simulating {name} on {design.name}"):
            cycles[name] = round(mean(count_cycles(engine, call, name) for call in calls))
    return cycles
