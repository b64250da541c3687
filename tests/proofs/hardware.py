"""The proofs about the RTL."""

from winterleaf.hw.registers import SCHEME_KIND_LMS

from .proof import Mutant
from .symbiyosys import PDR, RtlProof

_APB, _AXIL = "hardware/rtl/bus/wlf_apb_adapter.sv", "hardware/rtl/bus/wlf_axil_adapter.sv"
_POOL, _GUARD = "hardware/rtl/hash/wlf_pool.sv", "hardware/rtl/tree/wlf_index_guard.sv"
_CONTROL, _SEEDS = "hardware/rtl/top/wlf_control.sv", "hardware/rtl/top/wlf_seeds.sv"
_REGISTERS, _VERDICT = "hardware/rtl/top/wlf_registers.sv", "hardware/rtl/tree/wlf_verdict.sv"
_WINDOW, _STORE = "hardware/rtl/tree/wlf_window.sv", "hardware/rtl/tree/wlf_store.sv"
_SHA256, _SHAKE = "hardware/rtl/hash/wlf_sha256.sv", "hardware/rtl/hash/wlf_shake.sv"
_INPUTS, _OPERATION = "hardware/rtl/top/wlf_inputs.sv", "hardware/rtl/tree/wlf_operation.sv"
_ENGINE, _LEVELS = "hardware/rtl/top/wlf_engine.sv", "hardware/rtl/top/wlf_levels.sv"
_ZEROISER = "hardware/rtl/top/wlf_zeroiser.sv"
_REQUESTS = "hardware/rtl/hash/wlf_pool_requests.sv"
_BLOCKS, _FOLD = "hardware/rtl/schemes/wlf_blocks.sv", "hardware/rtl/schemes/wlf_fold.sv"
_SEQUENCER = "hardware/rtl/hash/wlf_sha256_sequencer.sv"

# A search of the engine has one reset and the shortest zeroising, and never waits for a hash.
_PROMPT = """
    rst_ni=u_reset.started_q dut.u_zeroiser.countdown_q=u_reset.shortest_countdown
    dut.captured=1 dut.finished=1 dut.treehash_rsp=0
    dut.g_tree.u_tree.message_ready=1 dut.g_tree.u_tree.hashed=1
"""

# On the tour, a value also moves at once, and a WOTS+ signature ends with its first.
_TOUR = """
    req_i=u_tour.req_o req_valid_i=1 dut.alarm=0
    sideload_i=u_tour.seed_o sideload_reservation_i=u_tour.reservation_o
    sideload_valid_i=u_tour.valid_o sideload_raw_i=u_tour.raw_o
    dut.g_tree.u_tree.moved=1 dut.g_tree.u_tree.u_operation.wots_stored=1
"""


def _pool(design: str, *mutants: Mutant) -> RtlProof:
    return RtlProof(
        f"pool-{design}",
        mutants,
        "pool_proof",
        design=design,
        free_modules="wlf_sha256 wlf_shake",
        induction=6,
        reach=30,
    )


def _sha256(design: str, *mutants: Mutant, shares_rounds: bool = False) -> RtlProof:
    return RtlProof(
        f"sha256-{design}",
        mutants,
        "sha256_proof",
        f"SharesRounds={shares_rounds:d}",
        design=design,
        free_modules="wlf_sha256_schedule",
        free_signals="dut.sum",
        steered="context_q=1 wipe_i=shortest_wipe",
        induction=10,
        reach=100,
        skip=90,
    )


def _shake(design: str, *mutants: Mutant) -> RtlProof:
    return RtlProof(
        f"shake-{design}",
        mutants,
        "shake_proof",
        design=design,
        free_modules="wlf_keccak_round",
        free_signals="dut.state_q",
    )


def _layout(design: str, *mutants: Mutant) -> RtlProof:
    return RtlProof(
        f"layout-{design}",
        mutants,
        "layout_proof",
        design=design,
        free_modules="wlf_sha256 wlf_keccak_round",
        induction=2,
        reach=60,
    )


def _zeroiser(bits: int, *mutants: Mutant, steered: str = "") -> RtlProof:
    return RtlProof(
        f"zeroiser-{2**bits}",
        mutants,
        "zeroiser_proof",
        f"Bits={bits}",
        steered=f"rst_ni=started_q alarm_i=0 {steered}",
        reach=2**bits + 10,
        skip=2**bits,
    )


def _reservation(design: str, *mutants: Mutant, options: tuple[str, ...] = ()) -> RtlProof:
    return RtlProof(
        "-".join(["reservation", design, *options]),
        mutants,
        "reservation_proof",
        design=design,
        options=options,
        free_modules="wlf_levels wlf_mover wlf_message wlf_digits wlf_store wlf_indices",
        free_signals="*.u_zeroiser.countdown_q *.u_operation.stored_q",
        steered=_PROMPT + _TOUR,
        induction=8,
        reach=400,
    )


def _verdict(
    design: str, *mutants: Mutant, options: tuple[str, ...] = (), scheme: int = 0
) -> RtlProof:
    return RtlProof(
        "-".join(["verdict", design, *options]),
        mutants,
        "verdict_proof",
        f"Scheme={scheme}",
        design=design,
        options=options,
        free_modules="wlf_pool wlf_keyed wlf_thash wlf_leaf wlf_message wlf_digits "
        "wlf_layout wlf_indices wlf_memory",
        free_signals="*.u_zeroiser.countdown_q *.u_store.data_o dut.captured dut.finished",
        steered=_PROMPT,
        induction=8,
        reach=105 if scheme else 215,  # the bus gives all of LMS's prefix, so no value moves first
        skip=95 if scheme else 205,
    )


PROOFS = [
    RtlProof("apb", (Mutant(_APB, "psel_i && !rsp_i.valid", "psel_i"),), "apb_proof"),
    RtlProof(
        "axil",
        (
            Mutant(_AXIL, "awvalid_i && wvalid_i", "awvalid_i"),
            Mutant(_AXIL, " && !(arvalid_i && write_q)", ""),
            Mutant(_AXIL, "write_q ? bready_i : rready_i", "bready_i || rready_i"),
        ),
        "axil_proof",
        engine=PDR,
    ),
    _pool(
        "core-1x1",
        Mutant(_REQUESTS, "{HashBlock, HashLong}", "{HashBlock}"),
        Mutant(_REQUESTS, "req_i.resumed ? OperandLeft : OperandRight", "OperandRight"),
        Mutant(_REQUESTS, " && (target_q & able_i) != 0", ""),
        Mutant(_POOL, "ready && last ? chosen", "last ? chosen"),
    ),
    _pool("core-verify-tiny"),
    _pool("leaf-pipelined", Mutant(_REQUESTS, "Slow ? waited_q[1]", "Slow ? waited_q[0]")),
    _pool("core-agile", Mutant(_POOL, " || req_i.tag.precomputing", "")),
    _pool(
        "core-3x2",
        Mutant(_POOL, "replying & ~chosen", "replying"),
        Mutant(_POOL, "chooses && next != 0", "1'b0"),
        Mutant(_POOL, "req_i.op == HashBlock ? 1 : Sha256s", "Sha256s"),
        Mutant(_REQUESTS, "if (!copying_q && !begins) target_q", "if (!copying_q) target_q"),
        Mutant(_REQUESTS, "? able_i & idle_i : able_i", "? able_i & idle_i : '0"),
    ),
    _pool("core-9x7"),
    _pool("core-multi-shake"),
    _pool("core-shake-3x2"),
    _pool("core-shake-6x4"),
    _sha256("core-1x1", Mutant(_SEQUENCER, "!stage3.job.more && room_i", "room_i")),
    _sha256("core-verify-tiny"),
    _sha256("core-9x7", Mutant(_SHA256, "Lanes > Shifted || Pipelined", "Pipelined")),
    _sha256(
        "leaf",
        Mutant(_SEQUENCER, "!stage3.job.more && room_i", "!stage3.job.more"),
        Mutant(_SEQUENCER, "shared ? stage0.ends :", "shared ? 1'b1 :"),
        shares_rounds=True,
    ),
    _sha256(
        "leaf-pipelined",
        Mutant(_SHA256, "Lanes > Shifted || Pipelined", "Lanes > Shifted"),
        Mutant(_SHA256, "tags_q[index_of(chosen_i)]", "tags_q[0]"),
        shares_rounds=True,
    ),
    _shake(
        "core-shake-1x1",
        Mutant(_SHAKE, "Squeeze && !replying_o", "Squeeze"),
        Mutant(_SHAKE, "!has_job_q && ends_soon_q", "ends_soon_q"),
        Mutant(_SHAKE, "has_operands_q ? job_q.tag : collected_tag", "job_q.tag"),
    ),
    RtlProof(
        "sponge",
        (Mutant(_SHAKE, "has_block && (loads || phase_q == Absorb)", "has_block"),),
        "sponge_proof",
        design="core-multi-shake",
        free_modules="wlf_keccak_round",
        free_signals="dut.state_q",
    ),
    _layout(
        "core-multi",
        Mutant(_BLOCKS, "EarlyWord = 8", "EarlyWord = 2"),
        Mutant(_BLOCKS, "is_open && step_q == Words", "step_q == Words"),
    ),
    _layout("core-multi-verify"),
    _layout("core-multi-shake", Mutant(_BLOCKS, "(sha256_i || sponge_ready_i)", "1'b1")),
    RtlProof(
        "fold",
        (
            Mutant(_FOLD, " && !(hashes_ends && owed_o)", ""),
            Mutant(_FOLD, "copying_q && !read_i.path", "copying_q"),
        ),
        "fold_proof",
    ),
    _shake("core-shake-3x2"),
    _shake("core-shake-6x4"),
    _zeroiser(
        8,
        Mutant(_ZEROISER, "!requested_q : held_q", "!requested_q : 1'b0"),
        Mutant(_ZEROISER, "!requested_q : held_q", "1'b0 : held_q"),
    ),
    _zeroiser(10, steered="asked_i=0"),
    _reservation(
        "core-1x1",
        Mutant(_GUARD, "next_o < state_q.end_", "next_o <= state_q.end_"),
        Mutant(_GUARD, "next_o + 1'b1", "next_o"),
        Mutant(_GUARD, "takes && !state_q.is_offered", "takes"),
        Mutant(_SEEDS, "complete && !guards_i", "complete"),
        Mutant(_CONTROL, " || sideloads && managed_i", ""),
        Mutant(_CONTROL, "{2'b01, guards}", "{2'b01, 1'b0}"),
        Mutant(_OPERATION, "LocatePath) rebuilds_d = 1'b1", "LocatePath) rebuilds_d = 1'b0"),
        Mutant(_SEEDS, "stood_q && managed_i", "managed_i"),
        Mutant(_SEEDS, " && managed_i == managed_q", ""),
        Mutant(_SEEDS, "complete && !guards_i", "!guards_i"),
        Mutant(_SEEDS, "Secrets && !load_i", "Secrets && (!load_i || sideloads_i)"),
        Mutant(_CONTROL, "needs_q.not_partial && some_words || ", ""),
        Mutant(_INPUTS, "copied_q == 7", "copied_q == 6"),
    ),
    _reservation("core-agile"),
    _reservation("core-multi"),
    _reservation("core-multi-shake"),
    _reservation("core-1x1", options=("dma", "digest")),
    _verdict(
        "core-verify",
        Mutant(_VERDICT, "disturbances_i.input_changed || ", ""),
        Mutant(_VERDICT, " && !disturbances_i.error", ""),
        Mutant(_VERDICT, "is_root_i && word_i == expected_q", "is_root_i"),
        Mutant(_REGISTERS, "has_error || malformed_q", "has_error"),
        Mutant(_WINDOW, "writes_prefix && listens_i", "1'b0"),
        Mutant(_WINDOW, "{!is_last, ", "{1'b1, "),
        Mutant(_WINDOW, "number < BufferWords", "number[30:0] < BufferWords"),
        Mutant(_STORE, " && !is_locked", ""),
        Mutant(_ENGINE, "running ? position : bus_position", "bus_position"),
    ),
    _verdict("core-verify-tiny", Mutant(_LEVELS, "element = ~position_i", "element = position_i")),
    _verdict("core-1x1"),
    _verdict("core-multi-verify", scheme=SCHEME_KIND_LMS),
    _verdict("core-multi", scheme=SCHEME_KIND_LMS),
    _verdict("core-multi-shake", scheme=SCHEME_KIND_LMS),
    _verdict("core-verify", options=("dma", "digest")),
]
