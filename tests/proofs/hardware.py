"""The proofs about the RTL."""

from .proof import Mutant
from .symbiyosys import PDR, RtlProof

_APB, _AXIL = "hardware/rtl/bus/wlf_apb_adapter.sv", "hardware/rtl/bus/wlf_axil_adapter.sv"
_POOL, _GUARD = "hardware/rtl/hash/wlf_pool.sv", "hardware/rtl/tree/wlf_index_guard.sv"
_CONTROL, _SEEDS = "hardware/rtl/top/wlf_control.sv", "hardware/rtl/top/wlf_seeds.sv"
_REGISTERS, _VERDICT = "hardware/rtl/top/wlf_registers.sv", "hardware/rtl/tree/wlf_verdict.sv"
_WINDOW, _STORE = "hardware/rtl/tree/wlf_window.sv", "hardware/rtl/tree/wlf_store.sv"


def _pool(sha256: int, shake: int, *mutants: Mutant, pipelined: bool = False) -> RtlProof:
    return RtlProof(
        f"pool-{sha256}+{shake}{'-pipelined' * pipelined}",
        mutants,
        "pool_proof",
        f"Sha256Cores={sha256} ShakeCores={shake} Pipelined={pipelined:d}",
        free_modules="wlf_sha256 wlf_shake",
    )


def _sha256(name: str, parameters: str, *mutants: Mutant) -> RtlProof:
    return RtlProof(
        name,
        mutants,
        "core_proof",
        parameters,
        free_modules="wlf_sha256_schedule",
        free_signals="*.u_rounds.variables_q *.u_rounds.state_q",
        induction=10,
        reach=200,
    )


def _reservation(design: str, *mutants: Mutant, options: tuple[str, ...] = ()) -> RtlProof:
    return RtlProof(
        "-".join(["reservation", design, *options]),
        mutants,
        "reservation_proof",
        design=design,
        options=options,
        free_modules="wlf_levels wlf_mover wlf_message wlf_digits wlf_store",
        free_signals="dut.countdown_q *.u_operation.stored_q",
        induction=8,
        reach=130,
    )


def _verdict(design: str, *mutants: Mutant, options: tuple[str, ...] = ()) -> RtlProof:
    return RtlProof(
        "-".join(["verdict", design, *options]),
        mutants,
        "verdict_proof",
        design=design,
        options=options,
        free_modules="wlf_levels wlf_message wlf_digits",
        free_signals="dut.countdown_q *.u_store.data_o",
        induction=8,
        reach=215,
        skip=205,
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
    _pool(1, 0),
    _pool(1, 0, pipelined=True),
    _pool(1, 1, Mutant(_POOL, " || req.job.tag.precomputing", "")),
    _pool(0, 3),
    _pool(
        3,
        0,
        Mutant(_POOL, "replying & ~chosen_q", "replying"),
        Mutant(_POOL, "req_ready = (granted & able) != 0", "req_ready = able != 0"),
        Mutant(_POOL, "chooses && next_replying != 0", "1'b0"),
    ),
    _pool(9, 0),
    _sha256("sha256", ""),
    _sha256(
        "sha256-shared",
        "SharesRounds=1",
        Mutant("hardware/rtl/hash/wlf_sha256_sequencer.sv", "may_release && room_i", "may_release"),
    ),
    _sha256("sha256-pipelined", "SharesRounds=1 Pipelined=1"),
    RtlProof(
        "shake",
        (Mutant("hardware/rtl/hash/wlf_shake.sv", "Squeeze && !rsp_valid_o", "Squeeze"),),
        "core_proof",
        "Shake=1",
        free_modules="wlf_keccak_round",
        reach=30,
    ),
    _reservation(
        "core-1x1",
        Mutant(_GUARD, "next_o < state_q.end_", "next_o <= state_q.end_"),
        Mutant(_GUARD, "next_o + 1'b1", "next_o"),
        Mutant(_GUARD, "takes && !state_q.is_offered", "takes"),
        Mutant(_SEEDS, "complete && !guards_i", "complete"),
        Mutant(_CONTROL, " || sideloads && managed_i", ""),
        Mutant(_CONTROL, "{2'b01, guards}", "{2'b01, 1'b0}"),
    ),
    _reservation("core-agile"),
    _reservation("core-1x1", options=("dma", "digest")),
    _verdict(
        "core-verify",
        Mutant(_VERDICT, "disturbances_i.input_changed || ", ""),
        Mutant(_VERDICT, " && !disturbances_i.error", ""),
        Mutant(_VERDICT, " && word_i == expected_q", ""),
        Mutant(_REGISTERS, "has_error || malformed_q", "has_error"),
        Mutant(_WINDOW, "writes_prefix && listens_i", "1'b0"),
        Mutant(_WINDOW, "{!is_last, ", "{1'b1, "),
        Mutant(_WINDOW, "number < BufferWords", "number[30:0] < BufferWords"),
        Mutant(_STORE, " && !is_locked", ""),
    ),
    _verdict("core-1x1"),
    _verdict("core-verify", options=("dma", "digest")),
]
