"""A `core-*` design's area in standard cells, modelled from its area on an FPGA."""

from ..designs import Design

# Gate equivalents in the open 180 nm library, as `hw synth --target asic` counts them. They
# are fitted to core-verify and core-shake-1x1.
_PER_FLIP_FLOP, _PER_STORED_BIT = 4.3, 7.45
_PER_LUT = {"sha256": 7.9, "shake": 6.2, "both": 7.0}
_VALUE_BITS, _JOB_BITS, _LEAF_BITS, _STACK_DEPTH = 256, 51, 20, 32


def register_file_bits(design: Design) -> int:
    """The bits in its `wlf_ram`s: a few LUTs on an FPGA, but flip-flops on a chip."""
    node_slots = 1 + (design.cores > 1 and design.chains < 15)
    slots = 2 * design.chains + 1 + node_slots if design.chains < 7 else 16
    slot_bits = 3 * _VALUE_BITS + _JOB_BITS + _LEAF_BITS * design.does("keygen")
    return _STACK_DEPTH * _VALUE_BITS + (1 << (slots - 1).bit_length()) * slot_bits


def gates(design: Design, luts: int, ffs: int) -> int | None:
    """Without its SRAMs, to the nearest hundred. The model is for the tree level alone."""
    if not design.has("tree"):
        return None
    stored = _PER_STORED_BIT * register_file_bits(design)
    return int(round(_PER_LUT[design.hash] * luts + _PER_FLIP_FLOP * ffs + stored, -2))
