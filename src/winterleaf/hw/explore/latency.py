"""How long a whole job takes: a design's simulated command, with its image and its transfers."""

from dataclasses import dataclass

from ...errors import FormatError
from ...params import Params
from ..designs import Design
from ..messages import every_step, mean_signing_steps, signing_step_range
from . import work
from .space import lanes_of, params_of

SAMPLE_BYTES = 32  # the message of every simulated figure
FASTEST_TRANSFER = 2  # APB without a wait state, which every simulated figure has
LARGEST_IMAGE = 1 << 40

_PREFIX_BYTES = 128  # H_msg hashes this much before the message
_RATES = {"SHAKE128": 168, "SHAKE256": 136}
_SPONGE_WORDS, _KECCAK_ROUNDS = 50, 24
_MIDSTATE_CYCLES = 72
_STREAM_STEP_CYCLES = {"sha256": 4 * 69, "shake": 3 * 25}  # laps of the ring, and its slots
# The driver's transfers before the command and after it, but for the signature that it reads.
_SET_UP = {"sign": 57, "verify": 54}


@dataclass(frozen=True)
class Workload:
    """The size of what is signed or verified, and the cycles in which the system moves a word."""

    image_bytes: int = SAMPLE_BYTES
    transfer_cycles: int = FASTEST_TRANSFER

    def __post_init__(self) -> None:
        if not 0 <= self.image_bytes <= LARGEST_IMAGE:
            raise FormatError("an image's size must be from 0 to 1 TiB")
        if not FASTEST_TRANSFER <= self.transfer_cycles <= 10_000:
            raise FormatError(f"a transfer takes from {FASTEST_TRANSFER} to 10,000 cycles")

    def hashing(self, design: Design, params: Params) -> int:
        """The cycles that H_msg takes. Its blocks are serial, so more hash cores do not help."""
        size, transfer = _PREFIX_BYTES + self.image_bytes, self.transfer_cycles
        rate = _RATES.get(params.hash)
        if rate and design.is_multi:  # the next block is collected while this one is permuted
            return (size // rate + 1) * (rate // 4 * transfer)
        if rate:
            # The sponge takes no word while the rest of its state rotates, or while it permutes.
            blocks, words = size // rate + 1, rate // 4
            pause = _SPONGE_WORDS - words + _KECCAK_ROUNDS + 1
            return blocks * (_SPONGE_WORDS + _KECCAK_ROUNDS) + (
                self.image_bytes * ((words - 1) * (transfer - 1) + max(transfer - pause, 0)) // rate
            )
        # The next block is written while this one is compressed, and the bus waits while the hash
        # core copies it: three cycles, and the beats of three operands.
        compression = 72 if design.serial else 68
        writing = 15 * transfer + max(transfer, 3 + 3 * 8 // lanes_of(design))
        blocks = (size + 8) // 64 + 1
        return blocks * compression + self.image_bytes * max(writing - compression, 0) // 64

    def beyond_the_sample(self, design: Design, operation: str, params: Params) -> int:
        """What it adds to the simulated command, which runs from its write to its interrupt."""
        transfer, chains = self.transfer_cycles, int(params.native.len)
        cycles = self.hashing(design, params) - Workload().hashing(design, params)
        cycles += _SET_UP[operation] * transfer
        cycles += _MIDSTATE_CYCLES * design.cached * (1 + design.has_secrets)
        if operation == "sign" and design.is_stream:  # a chain's first word takes longer to read
            return cycles + chains * (8 * transfer + 2)
        if operation == "sign":  # a read of the buffer has a wait state
            return cycles + 8 * (chains + 1) * (transfer + 1)
        return cycles + 8 * (chains + params.h) * (transfer - FASTEST_TRANSFER)


@dataclass(frozen=True)
class Latency:
    mean: int
    worst: int


def latency(design: Design, operation: str, command_cycles: int, workload: Workload) -> Latency:
    """From the first write of the key to the last read of the result."""
    if operation == "keygen":
        return Latency(command_cycles, command_cycles)
    params = params_of(design)
    added = workload.beyond_the_sample(design, operation, params)
    slowest = round(command_cycles * _worst_over_mean(design, operation, params))
    if design.is_stream:  # it signs in one time, and runs a verification's chains side by side
        chain = (params.w - 1) * _STREAM_STEP_CYCLES[design.hash]
        slowest = command_cycles + chain * (operation == "verify")
    return Latency(command_cycles + added, slowest + added)


def multi_latency(
    design: Design, params: Params, operation: str, cycles: int, workload: Workload
) -> Latency:
    """The same for a design with several schemes, whose cycles already count every transfer. A
    checked signature takes the same steps for any digest."""
    if operation == "keygen":
        return Latency(cycles, cycles)
    added = workload.hashing(design, params) - Workload().hashing(design, params)
    slower = workload.transfer_cycles - FASTEST_TRANSFER
    added += slower * (
        _SET_UP[operation] + params.signature_bytes // params.n * (params.n // 4 + 1)
    )
    steps, fewest = every_step(params), signing_step_range(params)[0]
    worst = (steps - fewest) / (steps - mean_signing_steps(params)) if operation == "verify" else 1
    return Latency(cycles + added, round(cycles * worst) + added)


def _worst_over_mean(design: Design, operation: str, params: Params) -> float:
    """One hash core does all the work in turn. With more, the nodes may be hidden behind the
    chains, so the bound is that of the chains' steps alone."""
    mean, (fewest, most) = mean_signing_steps(params), signing_step_range(params)
    worst = most if operation == "sign" else fewest
    if design.cores == 1:
        return work.rounds(params, operation, worst) / work.rounds(params, operation, mean)
    steps = every_step(params)
    return worst / mean if operation == "sign" else (steps - worst) / (steps - mean)
