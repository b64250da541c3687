// Whatever comes over the bus, a seed that was loaded with a reservation signs only at its indices,
// and in rising order. Whatever the sideload port does, no command uses a part of its seed.
//
// The registers, the inputs, the control, the index guard and wlf_operation are real. The lower
// levels, the mover, the padding and the SRAMs may do anything.
module reservation_proof import wlf_pkg::*, wlf_top_pkg::*; (
  input logic         clk_i,
  input logic         rst_ni,
  input bus_req_t     req_i,
  input logic         req_valid_i,
  input logic         zeroise_i,
  input value_t       sideload_i,
  input logic         sideload_valid_i,
  input reservation_t sideload_reservation_i,
  input logic         sideload_raw_i,
  input nodes_rsp_t   nodes_i,
  input dma_status_t  dma_i
);

  import wlf_codes_pkg::*;

  localparam config_t Config = wlf_design_pkg::Config;

  bus_rsp_t rsp_o;
  logic req_ready_o;

  wlf_engine dut (
    .irq_o(), .alert_o(), .wiped_o(), .nodes_o(), .stream_ready_i(1'b0), .stream_o(), .dma_o(),
    .scan_enable_i(1'b0), .*
  );

  localparam logic [2:0] Begin = 3, Offer = 4, Await = 5, Copy = 6;

  wire [2:0] control = dut.u_control.state_q;
  wire wiping = dut.wiping;

  reset_comes_first u_reset (.wiping_i(wiping), .*);

  // The sideload port has fewer bits.
  always_comb assume ((sideload_reservation_i & ~{2{count_t'(offered_t'('1))}}) == 0);

  logic accepted_q;

  always_ff @(posedge clk_i) accepted_q <= rst_ni && req_valid_i && req_ready_o;
  always_comb answers_in_the_next_cycle: assert (rsp_o.valid == (rst_ni && accepted_q));

  // ---- Where each word of SK_SEED came from, as the seeds' register file is written. A word from
  // the bus arrives there two cycles after its request, and one from the port in the next ----

  bus_req_t [1:0] requests_q;
  value_t offered_q;
  logic valid_q, raw_q;
  logic [7:0] foreign_q;  // the words that software did not write
  logic [7:0] copied_q;   // the words that are from the present offer
  logic whole_q;          // all eight are from one offer
  logic was_torn_q;       // an offer has broken off during a copy

  wire place_t place = dut.u_inputs.u_seeds.write_at_i;
  wire word_t word = dut.u_inputs.u_seeds.data_i;
  wire [2:0] position = ~place.beat;
  wire [7:0] stored = 8'(dut.u_inputs.u_seeds.write_i && place.value[0]) << position;
  wire bus_req_t request = '{1'b1, 12'(REG_SK_SEED) + {position, 2'b00}, swap_bytes(word), '1};
  wire [7:0] from_bus = requests_q[1] == request ? stored : '0;
  wire [7:0] from_port = offered_q[place.beat] == word ? stored : '0;
  wire stands = sideload_valid_i && valid_q && sideload_raw_i == raw_q;
  wire [7:0] copied = stands ? copied_q & ~stored | from_port : '0;

  always_ff @(posedge clk_i) begin
    requests_q <= {requests_q[0], req_valid_i && req_ready_o ? req_i : '0};
    {offered_q, valid_q, raw_q} <= {sideload_i, sideload_valid_i, sideload_raw_i};
    {foreign_q, copied_q}       <= {(foreign_q | stored) & ~from_bus, copied};
    if (stored != 0) whole_q <= copied == '1;
    if (stored != from_bus && !stands) was_torn_q <= 1'b1;
    if (wiping) {foreign_q, copied_q, whole_q, was_torn_q} <= {8'hFF, 10'd0};
  end

  wire command_t command = dut.command;
  wire is_whole = foreign_q == 0 || whole_q;
  wire uses_seed = command.op inside {OP_SECRET, OP_KEYGEN, OP_SIGN}
                || command.op == OP_CHAIN && command.variant != 0
                || command.op == OP_LEAF && command.variant != LEAF_VERIFY;
  wire works = control inside {Begin, Offer, Await};

  always_comb if (!wiping) begin
    if (works && uses_seed) uses_only_a_whole_seed: assert (is_whole && stored == 0);

    a_torn_seed_is_refused: cover (dut.refusal == CAUSE_NO_SEEDS && uses_seed && was_torn_q);
    a_seed_from_software: cover (dut.begins && uses_seed && was_torn_q && !whole_q);
  end

  // ---- The specification's model. A seed is bound from its guarded load until it is gone ----

  wire plan_t plan = dut.treehash_req.plan;
  wire base_adrs_t base_adrs = dut.base_adrs;
  wire count_t next = dut.status.next, leaf = count_t'(plan.leaf) | count_t'(base_adrs.leaf);

  logic bound_q, signed_q;
  logic [7:0] replaced_q;        // the words of the seed that were written since
  count_t unused_q, end_q, next_q;  // [unused, end) have not signed

  // A key manager's seed is always bound, and its offer sets the range only once.
  logic offer_taken_q, tracks_offer_q;

  wire loads = dut.begins && command.op == OP_LOAD_SEEDS;
  wire sideloads = loads && command.variant[Sideload];
  wire takes = sideloads && !sideload_raw_i;
  wire loads_new = loads && replaced_q == '1 || sideloads;
  wire binds = loads_new && command.variant[Guarded] || takes;
  wire reserves = binds && !(takes && tracks_offer_q);
  wire reservation_t granted = !takes ? command.reservation
                             : offer_taken_q ? '0 : sideload_reservation_i;
  wire uses_key = dut.treehash_req.start && plan.job == WotsSign;
  wire signs = uses_key && base_adrs.layer == 0;
  wire shows_secrets = command.op == OP_SECRET
                    || command.op == OP_CHAIN && command.variant != 0
                    || command.op == OP_SIGN && command.variant[Layer] && !has_check(Config);

  logic reserved_q, links_q;
  logic [63:0] tree_q;  // a design that checks can have its reservation in any tree
  logic [$bits(command.selection)-1:0] selection_q;

  always_ff @(posedge clk_i) begin
    replaced_q <= binds ? '0 : replaced_q | from_bus;
    if (bound_q && signs) {signed_q, unused_q} <= {1'b1, leaf + 1'b1};
    if (loads_new) bound_q <= binds;
    if (reserves) {unused_q, end_q, signed_q} <= {granted, 1'b0};
    if (binds) begin
      {selection_q, links_q, tree_q} <= {command.selection, command.set.links, base_adrs.tree};
      if (takes || !has_check(Config)) {links_q, tree_q} <= '0;
    end
    if (reserves) tracks_offer_q <= takes && !offer_taken_q;
    if (!sideload_valid_i) tracks_offer_q <= 1'b0;
    if (wiping) {bound_q, replaced_q, tracks_offer_q} <= '0;
    offer_taken_q <= !rst_ni || sideload_valid_i && (offer_taken_q || takes);
    {next_q, reserved_q} <= {next, reserves || wiping};
  end

  wire may_link = links_q && !command.set.prefixed;
  wire may_sign = unused_q <= leaf && leaf < end_q && leaf >> command.height == 0
               && base_adrs.tree == tree_q;

  always_comb if (!wiping) begin
    if (!reserved_q) never_goes_back: assert (next >= next_q);
    if (bound_q && signs) signs_inside_the_reservation: assert (may_sign);
    if (bound_q && signs) spends_before_it_signs: assert (leaf < next);
    if (bound_q && uses_key && !signs) links_only_if_allowed: assert (may_link);
    if (bound_q && uses_key) keeps_its_scheme: assert (command.selection == selection_q);
    if (bound_q && dut.begins) keeps_its_secrets: assert (!shows_secrets);

    a_second_signature: cover (bound_q && signed_q && signs && next == end_q);
    a_refusal_at_the_end: cover (bound_q && signed_q && dut.refusal == CAUSE_NO_INDEX);
  end

`ifdef SEARCH
  reservation_tour u_tour (
    .clk_i, .wiping_i(wiping), .takes_i(req_ready_o && !dut.status.busy),
    .listens_i(dut.status.listens), .midway_i(dut.u_inputs.copied_q == 3),
    .req_o(), .seed_o(), .reservation_o(), .valid_o(), .raw_o()
  );

  always_comb assume (!zeroise_i && !dut.fault);  // as the search has no alarm
`endif

  // ---- For induction ----

  localparam logic [4:0] LoadIndex = 6, Listen = 11, LoadDigest = 13, Start = 15, Fetch = 17;
  localparam logic [4:0] Locate = 18, Store = 19, LocatePath = 20, CopyPath = 21, CompareRoot = 22;
  localparam logic [4:0] Done = 23, StoreDigest = 24, Check = 25, Delegate = 26;

  wire [4:0] step = dut.g_tree.u_tree.u_operation.state_q;
  wire [7:0] rewritten = dut.u_control.u_seeds.rewritten_q;
  wire is_reloadable = dut.u_control.u_seeds.state_q.reloadable;

  always_comb if (rst_ni) assert (dut.g_tree.u_index_guard.is_new == !offer_taken_q);

  always_comb if (!wiping) begin
    assert (control <= Copy && step <= (has_check(Config) ? Delegate : Done));
    assert (dut.g_tree.u_tree.is_delegated == (step == Delegate));
    assert ((dut.g_tree.u_index_guard.state_q.next & ~count_mask(Config)) == 0);
    if (dut.running) assert (command.set == wlf_scheme_pkg::set_of(Config, command.selection));
    if (dut.running && !command.set.lms) assert (command.base_adrs.leaf == 0);
    if (step == Delegate) assert (command.set.slh_dsa);
    if (step inside {LocatePath, CopyPath, StoreDigest, Check}) assert (dut.g_tree.signs);
    if (step inside {Locate, Store}) assert (command.op inside {OP_KEYGEN, OP_SIGN});
    if (dut.running && dut.digests) assert (step inside {Listen, Listen + 1'b1, Done});
    if (dut.g_tree.u_tree.u_operation.checks) begin
      assert (dut.g_tree.signs && step inside {[LoadDigest : Fetch], CompareRoot, Done});
    end
    assert ((rewritten & ~replaced_q) == 0);
    if (dut.running) assert (dut.is_operation_q && control inside {Offer, Await});
    if (dut.running) assert (command.op inside {OP_KEYGEN, OP_SIGN, OP_VERIFY} || dut.digests);
    assert (dut.g_tree.u_index_guard.state_q.is_offered == tracks_offer_q);
    if (tracks_offer_q) assert (offer_taken_q);
    if (tracks_offer_q || bound_q && dut.status.has_sk_seed) begin
      assert (dut.g_tree.u_index_guard.state_q.end_ == end_q && unused_q <= next);
    end
    if (works && uses_seed) assert (dut.status.has_sk_seed);
    if (control == Copy) begin
      assert (command.op == OP_LOAD_SEEDS && command.variant[Sideload]);
      if (dut.u_control.u_seeds.stands) assert (&(copied | 8'hFF << dut.u_inputs.copied_q));
    end else if (!sideloads) begin
      assert ((rewritten & foreign_q) == 0);
      if (rewritten == 0 && (dut.status.has_sk_seed || is_reloadable)) assert (is_whole);
    end
    if (bound_q) begin
      assert (!is_reloadable);
      assert (dut.status.guarded || !dut.status.has_sk_seed);
      if (dut.status.has_sk_seed) assert (command.selection == selection_q);
      if (dut.running && dut.g_tree.signs) assert (!command.set.slh_dsa);
      if (dut.running && plan.job == WotsSign && (step <= Start || step == StoreDigest)) begin
        assert (step != LoadIndex);
        assert (base_adrs.layer == 0 ? may_sign && leaf < next : may_link);
      end
    end
  end

  if (has_check(Config)) begin : g_layer_guard
    always_comb if (!wiping && bound_q && dut.status.has_sk_seed) begin
      assert (dut.g_tree.g_check.u_layer_guard.state_q == {links_q, tree_q});
      if (links_q) assert (!command.set.prefixed);
    end
  end else begin : g_first_tree
    always_comb if (!wiping && bound_q) assert ({links_q, tree_q} == 0);
  end

endmodule
