// Checks each command, keeps track of the seeds, and sees the command through.
module wlf_control import wlf_pkg::*, wlf_top_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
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
  output logic       guarded_o,
  output logic       isochronous_o,
  output logic       reserve_o,    // a new secret seed takes the reservation
  input  logic       has_index_i,

  output logic       begin_o,      // for one cycle, before the offer
  output logic       offer_o,      // the inputs are offered to the level that the command names
  input  logic       captured_i,
  input  logic       finished_i,
  output logic       fault_o
);

  import wlf_regs_pkg::*;

  localparam level_e Level = Config.level;
  localparam bit Trees = Level == LevelTree, Secrets = has_secrets(Config);

  typedef enum logic [2:0] {Idle, Check, Decide, Begin, Offer, Await} state_e;

  state_e state_q, state_d;
  cause_e verdict_d, verdict_q;
  logic [7:0] rewritten_q;  // the words of SK_SEED that were written since it was last loaded
  logic whole_q;            // SK_SEED holds a whole seed

  logic from_zero_q, forwards_q, aligned_q;

  wire op_e op = command_i.op;
  wire variant_1 = command_i.variant == 1;

  wire layer = command_i.variant == 1 << Layer;
  wire sideloads = Secrets && command_i.variant[Sideload];
  wire guards = Config.sign && command_i.variant[Guarded];
  wire has_hash = command_i.hash == Sha256 ? Config.sha256 : Config.shake && command_i.hash != '1;
  wire has_set = has_hash && command_i.height <= 5'(MaxHeight);
  wire holds_tree = command_i.height <= 5'(Config.height);

  // The rungs are open to software in every design but `stream` and those that only verify.
  function automatic logic has_rung(level_e rung);
    return Secrets && Level >= rung && Level != LevelStream;
  endfunction

  always_comb begin
    automatic logic exists = 1'b0, well_formed = command_i.variant == 0;
    automatic logic has_seeds = 1'b1, is_raw = 1'b0, takes_index = 1'b0;
    case (op)
      op_e__HASH_FIRST, op_e__HASH_LOAD, op_e__HASH_NEXT: begin
        exists = has_rung(LevelHash) && command_i.hash == Sha256;
      end
      op_e__LOAD_SEEDS: begin
        exists      = Level >= LevelKeyed;
        well_formed = Config.sign || command_i.variant <= 3'(Secrets);
        has_seeds   = sideloads ? sideload_valid_i
                    : rewritten_q == '1 || rewritten_q == 0 && !guards;
      end
      op_e__KEYED_SHORT, op_e__KEYED_LONG: {exists, well_formed} = {has_rung(LevelKeyed), 1'b1};
      op_e__PRF:    {exists, has_seeds} = {has_rung(LevelKeyed), has_pub_seed_o};
      op_e__SECRET: {exists, has_seeds, is_raw} = {has_rung(LevelKeyed), has_sk_seed_o, 1'b1};
      op_e__CHAIN: begin
        {exists, is_raw} = {has_rung(LevelChain), variant_1};
        well_formed      = variant_1 ? from_zero_q : well_formed && forwards_q;
        has_seeds        = variant_1 ? has_sk_seed_o : has_pub_seed_o;
      end
      op_e__NODE: begin
        {exists, has_seeds} = {has_rung(LevelLeaf), has_pub_seed_o};
        well_formed         = command_i.variant inside {1, 2};
      end
      op_e__LEAF: {exists, has_seeds} = {has_rung(LevelLeaf), has_sk_seed_o};
      op_e__KEYGEN: begin
        {exists, has_seeds} = {Config.keygen, has_sk_seed_o};
        well_formed        &= holds_tree && (Trees || aligned_q);
      end
      op_e__SIGN: begin
        {exists, has_seeds, is_raw, takes_index} = {Config.sign, has_sk_seed_o, layer, !layer};
        well_formed = well_formed && holds_tree || variant_1 || layer;
      end
      op_e__VERIFY: begin
        {exists, has_seeds} = {Config.verify, has_pub_seed_o};
        well_formed        |= layer;
      end
      default: ;
    endcase
    if (Trees && op != op_e__LOAD_SEEDS) well_formed &= has_set;
    verdict_d = !exists || !well_formed ? cause_e__BAD_COMMAND
              : !has_seeds ? cause_e__NO_SEEDS
              : is_raw && guarded_o ? cause_e__GUARDED
              : Config.sign && takes_index && !(guarded_o && has_index_i) ? cause_e__NO_INDEX
              : cause_e__NONE;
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

  wlf_state #(.T(state_e), .Checked(Trees)) u_state (
    .clk_i, .d_i(state_d), .q_o(state_q), .fault_o
  );

  assign reserve_o = begin_o && loading && guards;

  always_ff @(posedge clk_i) begin
    from_zero_q     <= command_i.start == 0;
    forwards_q      <= command_i.start <= command_i.stop;
    aligned_q       <= (command_i.place.leaf & {8'hFF, 24'(leaf_mask(command_i.height))}) == 0;
    verdict_q       <= verdict_d;
    busy_o          <= state_d != Idle;
    capturing_o     <= !(state_d inside {Idle, Await});
    begin_o         <= state_d == Begin;
    offer_o         <= state_d == Offer;
    take_sideload_o <= accepted && loading && sideloads && !clear_i;

    rewritten_q <= Secrets ? rewritten_q | sk_seed_written_i : '0;
    if (rewritten_q != 0) has_sk_seed_o <= 1'b0;
    if (pub_seed_written_i) {has_pub_seed_o, has_sk_seed_o} <= '0;
    if (begin_o && loading) begin
      // A guarded seed never loads again, or its reservation could be lifted or set back.
      automatic logic whole = Secrets && (whole_q || sideloads || rewritten_q == '1);
      {has_pub_seed_o, has_sk_seed_o} <= {1'b1, whole};
      {whole_q, rewritten_q} <= {whole && !guards, 8'd0};
      {guarded_o, isochronous_o} <= {guards, Config.sign && command_i.variant[Isochronous]};
    end
    if (clear_i) begin
      {has_pub_seed_o, has_sk_seed_o, whole_q, rewritten_q, guarded_o, isochronous_o} <= '0;
    end
  end

endmodule
