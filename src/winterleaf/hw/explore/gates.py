"""A `core-*` design's area in standard cells, modelled from its area on an FPGA."""

from ..designs import Design
from .space import lanes_of, params_of

# Gate equivalents in the open 180 nm library, as `hw synth --target asic` counts them. They
# are fitted to the named `core-*` designs.
_PER_LUT, _PER_FLIP_FLOP, _PER_STORED_BIT = 4.2, 6.3, 7.75
_VALUE_BITS, _JOB_BITS = 256, 79


def _slot_bits(design: Design) -> int:
    """The controller's slots. Each has a job, a value and its keys, and a node has two values."""
    nodes = 1 + ((design.cores > 1 or design.pipelined) and design.chains < 15)
    spare = 0 if design.serial else design.chains + 1 if nodes == 2 else 1
    slots = min(design.chains + spare + nodes, 16)
    has_early_keys = design.cores < 3 and not design.pipelined
    has_early_keys &= not (design.is_multi and design.chains > 2)
    keys = 2 * slots - 1 if has_early_keys else slots
    return slots * _JOB_BITS + (slots + nodes + keys) * _VALUE_BITS


def _stack_depth(design: Design) -> int:
    """For the L-tree, and for the tallest tree of leaves that it builds or rebuilds."""
    dropped = design.height + 1 - design.kept_levels if design.kept_levels else 0
    built = design.height if design.does("keygen") else dropped
    return int(params_of(design).native.len).bit_length() + built


def register_file_bits(design: Design) -> int:
    """The bits in its `wlf_ram`s: a few LUTs on an FPGA, but flip-flops on a chip. A file of one
    row is flip-flops on both, and so is left out."""
    seeds, operands = 1 + design.has_secrets, 2 + design.has_secrets
    contexts = 0 if design.hash == "shake" else design.cores * (4 if design.pipelined else 1)
    values = seeds + operands + seeds * design.cached + _stack_depth(design)
    values += 1 + 4 * contexts  # the digest, and each context's operands and state
    values += (1 + contexts) * (lanes_of(design) < 8)  # the result, and each context's reply
    values += 3 * design.is_multi * (design.hash != "shake")  # wlf_blocks' block and midstate
    values += 2 * ("slh-dsa" in design.schemes)  # its digest
    return values * _VALUE_BITS + _slot_bits(design)


def gates(design: Design, luts: int, ffs: int) -> int | None:
    """Without its SRAMs, to the nearest hundred. The model is for the tree level alone."""
    if not design.has("tree"):
        return None
    stored = _PER_STORED_BIT * register_file_bits(design)
    return int(round(_PER_LUT * luts + _PER_FLIP_FLOP * ffs + stored, -2))
