"""Whole operations on the system, checked against the host's software."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import mean

from ...engines import Engine
from ...errors import Fault, FormatError, InvalidSignature
from ...native import device_key
from ...params import Params
from ..designs import Design
from ..operations import Reference, chosen, default_operations, default_set
from ..tools import Activity, quietly
from .machine import name_of, slot
from .monitor import Monitor
from .stored_tree import OFFSET, stored_tree

SIGNATURES = 16


@dataclass(frozen=True)
class Run:
    """Signing includes the device's check of each signature, except where it says `unchecked`."""

    cycles: dict[str, int]
    slowest_sign: int | None
    unchecked_sign: int | None
    slowest_unchecked_sign: int | None
    state_bytes: int


def _expect(same: bool, operation: str) -> None:
    if not same:
        raise Fault(f"{operation} on the system differs from the host's result")


def install_reference(monitor: Monitor, k: int = device_key.DEFAULT_K) -> None:
    """Gives a new device the key that all measurements use."""
    monitor.replace_flash()
    reference, device_id = Reference.of(monitor.params), bytes.fromhex(monitor.id())
    signer = reference.signer(Engine())
    monitor.install(device_key.encode(signer, 0, monitor.params.capacity, k, device_id))
    if monitor.keeps_nodes:
        tree = stored_tree(monitor.params, reference.seeds)
        monitor.soc.flash[OFFSET : OFFSET + len(tree)] = tree


def _sign(monitor: Monitor, sign: Callable[[bytes], bytes], count: int, k: int) -> list[int]:
    """Each one's cycles: storing the index, signing, and preparing for the next. With BDS that is
    the traversal's step, and storing its state."""
    install_reference(monitor, k)
    reference = Reference.of(monitor.params)
    cycles = []
    for index in range(count):
        _expect(sign(reference.message(index)) == reference.signature(index), "sign")
        signing = monitor.cycles
        monitor.prepare()
        cycles.append(signing + monitor.cycles)
    return cycles


def _verify(monitor: Monitor, reference: Reference, index: int) -> int:
    try:
        monitor.verify(reference.public_key, reference.message(index), reference.signature(index))
    except InvalidSignature:
        _expect(False, "verify")
    return monitor.cycles


def measure(
    monitor: Monitor,
    operations: Iterable[str],
    *,
    k: int = device_key.DEFAULT_K,
    signatures: int = SIGNATURES,
    activity: Activity = quietly,
) -> Run:
    """`sign` and `verify` are means over a key's first signatures."""
    reference, count = Reference.of(monitor.params), min(signatures, monitor.params.capacity)
    cycles: dict[str, int] = {}
    slowest = unchecked = slowest_unchecked = None
    for name in chosen(operations):
        with activity(f"Simulating {name} on the system with {name_of(monitor.soc.design)}"):
            if name == "sign":
                each = _sign(monitor, monitor.sign, count, k)
                cycles[name], slowest = round(mean(each)), max(each)
                each = _sign(monitor, monitor.sign_unchecked, count, k)
                unchecked, slowest_unchecked = round(mean(each)), max(each)
            elif name == "verify":
                cycles[name] = round(mean(_verify(monitor, reference, i) for i in range(count)))
            elif name == "keygen":
                monitor.replace_flash()
                _expect(monitor.keygen(reference.seeds, k) == reference.public_key, name)
                cycles[name] = monitor.cycles
            else:
                expected = getattr(reference, name)(Engine())
                _expect(monitor.level(name, reference.seeds) == expected, name)
                cycles[name] = monitor.cycles
    if monitor.params.stateless:
        state_bytes = 0
    elif monitor.keeps_nodes:
        state_bytes = len(stored_tree(monitor.params, reference.seeds))
    else:
        state_bytes = device_key.state_bytes(monitor.params, k)
    return Run(cycles, slowest, unchecked, slowest_unchecked, state_bytes)


def run(
    design: str | Design | None,
    operations: Iterable[str] | None = None,
    params: str | Params | None = None,
    *,
    interrupt: bool = False,
    activity: Activity = quietly,
) -> Run:
    """What `winterleaf hw run --soc` prints."""
    design = slot(design)
    params = Params.named(params or default_set(design))
    usual = ["verify"] if params.stateless else default_operations(design)
    operations = chosen(usual if operations is None else operations)
    if params.stateless and {"keygen", "sign"} & {*operations}:
        raise FormatError(
            f"a device keeps only XMSS and LMS keys, so with {params} it only verifies"
        )
    for name in operations:
        if design:
            design.check_serves(params, name)
    with Monitor(design, params, interrupt=interrupt, activity=activity) as monitor:
        return measure(monitor, operations, activity=activity)
