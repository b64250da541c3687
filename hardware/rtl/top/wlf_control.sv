// Checks each command, starts it, and waits for it to end.
module wlf_control import wlf_pkg::*, wlf_codes_pkg::*, wlf_top_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic       clk_i,
  input  logic       clear_i,
  input  command_t   command_i,
  input  logic       start_i,
  output cause_e     refusal_o,
  output logic       busy_o,
  output logic       capturing_o,
  output logic       done_o,

  input  written_t   written_i,
  input  logic       offered_i,    // the sideload port has a seed to take
  input  logic       managed_i,    // that seed comes with a reservation
  output logic       sideloads_o,  // that seed is being copied
  input  logic       sideloaded_i,
  output logic       has_pub_seed_o,
  output logic       has_sk_seed_o,
  output logic       guarded_o,
  output logic       isochronous_o,
  output logic       reserve_o,    // a new secret seed takes its reservation
  input  logic       has_index_i,
  input  cause_e     layer_refusal_i,  // why a guarded key may not sign this one layer

  output logic       begin_o,      // for one cycle, before the offer
  output logic       offer_o,      // the inputs are offered to the level that the command names
  input  logic       captured_i,
  input  logic       finished_i,
  output logic       fault_o
);

  localparam level_e Level = Config.level;
  localparam bit Trees = Level >= LevelTree, Streams = Level == LevelStream;
  localparam bit Secrets = has_secrets(Config), Multi = is_multi(Config);

  typedef enum logic [2:0] {Idle, Check, Decide, Begin, Offer, Await, Copy} state_e;

  state_e state_q, state_d;
  cause_e cause_d, cause_q;
  logic from_zero_q, forwards_q, aligned_q, in_tree_q;
  logic some_words, all_words, key_torn, state_fault, seeds_fault;

  wire unused_fields = ^command_i;  // the levels read the rest
  wire op_e op = command_i.op;
  wire from_secret = command_i.variant == CHAIN_FROM_SECRET;
  wire without_path = command_i.variant == OPERATION_WITHOUT_PATH;
  wire layer = command_i.variant == OPERATION_ONE_LAYER;
  wire sideloads = Secrets && command_i.variant[Sideload];
  wire guards = Config.sign && (command_i.variant[Guarded] || sideloads && managed_i);
  wire has_hash = command_i.hash == Sha256 ? Config.sha256 : Config.shake && command_i.hash != '1;
  wire laid_out = command_i.set.laid_out, stateless = command_i.set.slh_dsa;
  wire has_scheme = wlf_scheme_pkg::has_scheme(Config, command_i.selection, command_i.hash);
  wire has_set = has_hash && has_scheme
              && command_i.height <= 5'(command_i.set.lms ? LIMIT_LMS_HEIGHT : MaxHeight);

  // Where SLH-DSA takes SHA-512 for its nodes, the design has only the chains.
  wire has_nodes = !stateless || command_i.hash != Sha256 || command_i.set.last_word == 3;
  wire holds_tree = command_i.height == 5'(Config.height)
                 || 32'(command_i.height) + 1 < Config.kept_levels;

  // Software can call the lower levels in every design but `stream` and those that only verify.
  function automatic logic has_level(level_e level);
    return Secrets && Level >= level && !Streams;
  endfunction

  // What the command needs of the design's state is decoded first, and checked a cycle later.
  typedef struct packed {
    logic exists, well_formed;
    logic from_zero, forwards, aligned, in_tree;              // checks on its fields
    logic pub_seed, sk_seed, sideload, not_partial, all_new;  // and on the seeds
    logic key, raw, index;
  } needs_t;

  needs_t d, needs_q;

  always_comb begin
    d = '{well_formed: command_i.variant == 0, default: '0};
    case (op)
      OP_HASH_FIRST, OP_HASH_LOAD, OP_HASH_NEXT: begin
        d.exists = has_level(LevelHash) && command_i.hash == Sha256;
        d.key    = op == OP_HASH_LOAD;
        if (Config.digest && op == OP_HASH_FIRST && command_i.variant == HASH_MESSAGE) begin
          {d.exists, d.well_formed} = '1;
        end
      end
      OP_LOAD_SEEDS: begin
        d.exists      = Level >= LevelKeyed;
        d.well_formed = Config.sign || command_i.variant <= 3'(Secrets);
        if (Multi) d.well_formed &= has_scheme && !command_i.variant[Isochronous];
        {d.sideload, d.not_partial, d.all_new} = sideloads ? 3'b100 : {2'b01, guards};
      end
      OP_KEYED_SHORT, OP_KEYED_LONG: begin
        {d.exists, d.well_formed, d.key} = {has_level(LevelKeyed), 2'b11};
      end
      OP_PRF:    {d.exists, d.pub_seed} = {has_level(LevelKeyed), 1'b1};
      OP_SECRET: {d.exists, d.sk_seed, d.raw} = {has_level(LevelKeyed), 2'b11};
      OP_CHAIN: begin
        {d.exists, d.well_formed}       = {has_chains(Config), command_i.variant <= 3'(Secrets)};
        {d.from_zero, d.sk_seed, d.raw} = {3{from_secret}};
        {d.forwards, d.pub_seed}        = {2{!from_secret}};
      end
      OP_NODE: begin
        {d.exists, d.pub_seed} = {has_level(LevelLeaf), 1'b1};
        d.well_formed          = command_i.variant == NODE_MERKLE
                              || command_i.variant == NODE_LTREE && !command_i.set.prefixed
                              || command_i.variant == NODE_FORS && stateless;
      end
      OP_LEAF: begin
        d.exists      = has_level(LevelLeaf) || Streams && command_i.variant == LEAF_VERIFY;
        d.well_formed |= Level != LevelTree && command_i.variant <= LEAF_VERIFY && !laid_out;
        {d.pub_seed, d.sk_seed} = {1'b1, command_i.variant != LEAF_VERIFY};
      end
      OP_KEYGEN: begin
        {d.exists, d.sk_seed, d.aligned} = {Config.keygen, 1'b1, Streams};
        d.well_formed                   &= holds_tree;
      end
      OP_SIGN: begin
        {d.exists, d.sk_seed, d.raw, d.index} = {Config.sign, 1'b1, layer, Config.sign && !layer};
        {d.in_tree, d.key} = {Config.sign && layer, !layer};
        d.well_formed      = d.well_formed && holds_tree && !Streams || without_path || layer;
        if (laid_out) begin  // it signs a digest
          d.well_formed = stateless ? command_i.variant == 0 : layer;
          {d.raw, d.index, d.key} = 3'b100;
        end
      end
      OP_VERIFY: begin
        {d.exists, d.pub_seed, d.in_tree} = {Config.verify, 1'b1, Config.verify && layer};
        d.in_tree     |= laid_out && !stateless;
        d.well_formed |= layer;
      end
      default: ;
    endcase
    if (op inside {[OP_KEYED_SHORT : OP_SECRET]}) d.exists &= !laid_out;
    if (op >= OP_NODE) d.exists &= has_nodes;
    if (Multi ? op > OP_LOAD_SEEDS : Trees && op != OP_LOAD_SEEDS) d.well_formed &= has_set;
    if (Multi && op < OP_LOAD_SEEDS) d.well_formed &= has_hash;
  end

  wire is_bad = !needs_q.exists || !needs_q.well_formed || needs_q.from_zero && !from_zero_q
             || needs_q.forwards && !forwards_q || needs_q.aligned && !aligned_q
             || needs_q.in_tree && !in_tree_q;
  wire lacks_seeds = needs_q.pub_seed && !has_pub_seed_o || needs_q.sk_seed && !has_sk_seed_o
                  || needs_q.sideload && !offered_i || needs_q.key && key_torn
                  || !all_words && (needs_q.not_partial && some_words || needs_q.all_new);

  assign cause_d = is_bad ? CAUSE_BAD_COMMAND
                   : lacks_seeds ? CAUSE_NO_SEEDS
                   : needs_q.raw && guarded_o ? (op == OP_SIGN ? layer_refusal_i : CAUSE_GUARDED)
                   : needs_q.index && !(guarded_o && has_index_i) ? CAUSE_NO_INDEX
                   : CAUSE_NONE;

  wire accepted = state_q == Decide && cause_q == CAUSE_NONE;
  wire loading = Level >= LevelKeyed && op == OP_LOAD_SEEDS;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Idle:    if (start_i) state_d = Check;
      Check:   state_d = Decide;
      Decide:  state_d = !accepted ? Idle : loading && sideloads ? Copy : Begin;
      Copy:    if (sideloaded_i) state_d = Begin;
      Begin:   state_d = Offer;
      Offer:   if (captured_i) state_d = Await;
      default: if (finished_i) state_d = Idle;
    endcase
    if (clear_i) state_d = Idle;
  end

  // `cause_q` has no reset, so it may hold anything until the first clock edge of a reset.
  assign refusal_o = clear_i ? CAUSE_NONE : cause_q;
  assign done_o    = state_q == Await && finished_i && !clear_i;

  wlf_state #(.T(state_e), .Checked(Trees)) u_state (
    .clk_i, .d_i(state_d), .q_o(state_q), .fault_o(state_fault)
  );

  wire loads = begin_o && loading;

  wlf_seeds #(.Config(Config)) u_seeds (
    .clk_i, .clear_i, .written_i,
    .load_i(loads), .sideloads_i(sideloads), .copies_i(sideloads_o), .offered_i, .managed_i,
    .guards_i(guards),
    .has_pub_seed_o, .has_sk_seed_o, .guarded_o, .some_words_o(some_words), .all_words_o(all_words),
    .key_refused_i(cause_q != CAUSE_NONE && needs_q.key), .key_torn_o(key_torn),
    .fault_o(seeds_fault)
  );

  assign reserve_o = loads && guards;
  assign fault_o   = state_fault || seeds_fault;

  always_ff @(posedge clk_i) begin
    from_zero_q     <= command_i.start == 0;
    forwards_q      <= command_i.start <= command_i.stop;
    aligned_q       <= (command_i.base_adrs.leaf & {8'hFF, 24'(leaf_mask(command_i.height))}) == 0;
    in_tree_q       <= (command_i.base_adrs.leaf & ~32'(index_mask(Config, command_i.height))) == 0;
    needs_q         <= d;
    cause_q         <= state_q == Check && !clear_i ? cause_d : CAUSE_NONE;
    busy_o          <= state_d != Idle;
    capturing_o     <= !(state_d inside {Idle, Await});
    begin_o         <= state_d == Begin;
    offer_o         <= state_d == Offer;
    sideloads_o     <= state_d == Copy;
    if (loads) isochronous_o <= Config.sign && command_i.variant[Isochronous];
    if (clear_i) isochronous_o <= 1'b0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (start_i) starts_while_idle: assert (state_q == Idle);
    if (state_q != Idle) the_command_holds: assert ($stable({op, command_i.variant}));
    if (state_q != Idle) the_set_holds: assert ($stable({command_i.hash, command_i.height}));
  end
`endif

endmodule
