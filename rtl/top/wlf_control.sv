// Checks each command, keeps track of the seeds, and sees the command through.
module wlf_control import wlf_pkg::*, wlf_top_pkg::*; #(
  parameter level_e Level = LevelLeaf
) (
  input  logic       clk_i,
  input  logic       clear_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  command_t   command_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic       start_i,
  output cause_e     refusal_o,
  output logic       busy_o,
  output logic       capturing_o,
  output logic       done_o,

  input  logic       pub_seed_written_i,
  input  logic [7:0] sk_seed_written_i,
  input  logic       sideload_valid_i,
  output logic       take_sideload_o,
  output logic       has_pub_seed_o,
  output logic       has_sk_seed_o,

  output logic       begin_o,      // for one cycle, before the offer
  output logic       offer_o,      // the inputs are offered to the level that the command names
  input  logic       captured_i,
  input  logic       finished_i
);

  import wlf_regs_pkg::*;

  typedef enum logic [2:0] {Idle, Check, Decide, Begin, Offer, Await} state_e;

  state_e state_q, state_d;
  cause_e verdict_d, verdict_q;
  logic [7:0] rewritten_q;  // the words of SK_SEED that were written since it was last loaded
  logic whole_q;            // SK_SEED holds a whole seed

  logic from_zero_q, forwards_q;

  wire op_e op = command_i.op;
  wire variant_1 = command_i.variant == 1;

  always_comb begin
    automatic level_e level = LevelKeyed;
    automatic logic well_formed = command_i.variant == 0;
    automatic logic has_seeds = 1'b1;
    case (op)
      op_e__HASH_FIRST, op_e__HASH_LOAD, op_e__HASH_NEXT: level = LevelHash;
      op_e__KEYED_SHORT, op_e__KEYED_LONG: well_formed = 1'b1;
      op_e__LOAD_SEEDS: begin
        well_formed = command_i.variant <= 1;
        has_seeds   = variant_1 ? sideload_valid_i : rewritten_q inside {'0, '1};
      end
      op_e__PRF:    has_seeds = has_pub_seed_o;
      op_e__SECRET: has_seeds = has_sk_seed_o;
      op_e__CHAIN: begin
        level       = LevelChain;
        well_formed = variant_1 ? from_zero_q : well_formed && forwards_q;
        has_seeds   = variant_1 ? has_sk_seed_o : has_pub_seed_o;
      end
      op_e__NODE: begin
        level       = LevelLeaf;
        well_formed = command_i.variant inside {1, 2};
        has_seeds   = has_pub_seed_o;
      end
      op_e__LEAF: {level, has_seeds} = {LevelLeaf, has_sk_seed_o};
      default:    well_formed = 1'b0;
    endcase
    verdict_d = !well_formed || level > Level ? cause_e__BAD_COMMAND
              : !has_seeds ? cause_e__NO_SEEDS : cause_e__NONE;
  end

  wire accepted = state_q == Decide && verdict_q == cause_e__NONE;
  wire loading = Level >= LevelKeyed && op == op_e__LOAD_SEEDS;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Idle:    if (start_i) state_d = Check;
      Check:   state_d = Decide;
      Decide:  state_d = accepted ? Begin : Idle;
      Begin:   state_d = Offer;
      Offer:   if (captured_i) state_d = Await;
      default: if (finished_i) state_d = Idle;
    endcase
    if (clear_i) state_d = Idle;
  end

  assign refusal_o = state_q == Decide && !clear_i ? verdict_q : cause_e__NONE;
  assign done_o    = state_q == Await && finished_i && !clear_i;

  always_ff @(posedge clk_i) begin
    state_q         <= state_d;
    from_zero_q     <= command_i.start == 0;
    forwards_q      <= command_i.start <= command_i.stop;
    verdict_q       <= verdict_d;
    busy_o          <= state_d != Idle;
    capturing_o     <= !(state_d inside {Idle, Await});
    begin_o         <= state_d == Begin;
    offer_o         <= state_d == Offer;
    take_sideload_o <= accepted && loading && variant_1 && !clear_i;

    rewritten_q <= rewritten_q | sk_seed_written_i;
    if (rewritten_q != 0) has_sk_seed_o <= 1'b0;
    if (pub_seed_written_i) {has_pub_seed_o, has_sk_seed_o} <= '0;
    if (begin_o && loading) begin
      automatic logic whole = whole_q || variant_1 || rewritten_q == '1;
      {has_pub_seed_o, has_sk_seed_o, whole_q, rewritten_q} <= {1'b1, whole, whole, 8'd0};
    end
    if (clear_i) {has_pub_seed_o, has_sk_seed_o, whole_q, rewritten_q} <= '0;
  end

endmodule
