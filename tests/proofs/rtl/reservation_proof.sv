// Whatever comes over the bus, a seed that was loaded with a reservation signs only at its indices,
// and in rising order. The registers, the control, the index guard and wlf_operation are real.
// The lower levels, the mover, the padding and the memories may do anything.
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

  bus_rsp_t rsp_o;
  logic req_ready_o;

  wlf_engine dut (
    .irq_o(), .alert_o(), .wiped_o(), .nodes_o(), .stream_ready_i(1'b0), .stream_o(), .dma_o(),
    .scan_enable_i(1'b0), .*
  );

  wire wiping = dut.wiping_q;

  reset_comes_first u_reset (.wiping_i(wiping), .counted_i(dut.countdown_q == 0), .*);

  logic accepted_q;

  always_ff @(posedge clk_i) accepted_q <= rst_ni && req_valid_i && req_ready_o;
  always_comb answers_in_the_next_cycle: assert (rsp_o.valid == (rst_ni && accepted_q));

  // ---- The specification's model. A seed is bound from its guarded load until it is gone ----

  wire command_t command = dut.command;
  wire plan_t plan = dut.treehash_req.plan;
  wire count_t next = dut.status.next, leaf = count_t'(plan.leaf);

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
  wire signs = dut.treehash_req.start && plan.job == WotsSign;
  wire shows_secrets = command.op == OP_SECRET
                    || command.op == OP_CHAIN && command.variant != 0
                    || command.op == OP_SIGN && command.variant[Layer];

  logic reserved_q;

  always_ff @(posedge clk_i) begin
    replaced_q <= binds ? '0 : replaced_q | dut.written.sk_seed;
    if (bound_q && signs) {signed_q, unused_q} <= {1'b1, leaf + 1'b1};
    if (loads_new) bound_q <= binds;
    if (reserves) {unused_q, end_q, signed_q} <= {granted, 1'b0};
    if (reserves) tracks_offer_q <= takes && !offer_taken_q;
    if (!sideload_valid_i) tracks_offer_q <= 1'b0;
    if (wiping) {bound_q, replaced_q, tracks_offer_q} <= '0;
    offer_taken_q <= !rst_ni || sideload_valid_i && (offer_taken_q || takes);
    {next_q, reserved_q} <= {next, reserves || wiping};
  end

  wire may_sign = unused_q <= leaf && leaf < end_q && leaf >> command.height == 0;

  always_comb if (!wiping) begin
    if (!reserved_q) never_goes_back: assert (next >= next_q);
    if (bound_q && signs) signs_inside_the_reservation: assert (may_sign);
    if (bound_q && signs) spends_before_it_signs: assert (leaf < next);
    if (bound_q && dut.begins) keeps_its_secrets: assert (!shows_secrets);

    a_second_signature: cover (bound_q && signed_q && signs && next == end_q);
    a_refusal_at_the_end: cover (bound_q && signed_q && dut.refusal == CAUSE_NO_INDEX);
  end

`ifdef SEARCH
  bus_req_t toured;

  reservation_tour u_tour (
    .clk_i, .takes_i(req_ready_o && !dut.status.busy), .listens_i(dut.status.listens),
    .req_o(toured)
  );

  always_comb begin
    assume (req_valid_i && req_i == toured && !dut.restart && dut.captured && dut.finished);
    assume (sideload_valid_i == !wiping && !sideload_raw_i);
    assume (sideload_reservation_i == {count_t'(1), count_t'(3)});
    assume (dut.g_tree.u_tree.moved && dut.g_tree.u_tree.message_ready && dut.g_tree.u_tree.hashed);
    assume (dut.g_tree.u_tree.u_operation.wots_stored);
  end
`endif

  // ---- For induction ----

  localparam logic [2:0] Idle = 0, Offer = 4, Await = 5;
  localparam logic [4:0] LoadIndex = 6, Start = 15, Done = 23;

  wire [2:0] control = dut.u_control.state_q;
  wire [4:0] step = dut.g_tree.u_tree.u_operation.state_q;

  always_comb if (rst_ni) assert (dut.g_tree.u_index_guard.is_new == !offer_taken_q);

  always_comb if (!wiping) begin
    assert (control <= Await && step <= Done);
    assert ((dut.u_control.u_seeds.rewritten_q & ~replaced_q) == 0);
    if (dut.running) assert (dut.is_operation_q && control inside {Offer, Await});
    if (dut.running) assert (command.op inside {OP_KEYGEN, OP_SIGN, OP_VERIFY} || dut.digests);
    assert (dut.g_tree.u_index_guard.state_q.is_offered == tracks_offer_q);
    if (tracks_offer_q) assert (offer_taken_q);
    if (tracks_offer_q || bound_q && dut.status.has_sk_seed) begin
      assert (dut.g_tree.u_index_guard.state_q.end_ == end_q && unused_q <= next);
    end
    if (bound_q) begin
      assert (!dut.u_control.u_seeds.state_q.reloadable);
      assert (dut.status.guarded || !dut.status.has_sk_seed);
      if (dut.running && plan.job == WotsSign && step <= Start) begin
        assert (may_sign && leaf < next && step != LoadIndex);
      end
    end
  end

endmodule
