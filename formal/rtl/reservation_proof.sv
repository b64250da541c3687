// Whatever comes over the bus, a seed that was loaded with a reservation signs only at its indices,
// and in rising order. The registers, the control, the guard and the tree level's program are real.
// The ladder, the mover, the padding and the memories may do anything.
module reservation_proof import wlf_pkg::*, wlf_top_pkg::*; (
  input logic       clk_i,
  input logic       rst_ni,
  input bus_req_t   req_i,
  input logic       req_valid_i,
  input logic       zeroise_i,
  input value_t     sideload_i,
  input logic       sideload_valid_i,
  input nodes_rsp_t nodes_i
);

  import wlf_regs_pkg::*;

  bus_rsp_t rsp_o;
  logic req_ready_o;

  wlf_engine dut (.irq_o(), .nodes_o(), .stream_ready_i(1'b0), .stream_o(), .*);

  // ---- A reset comes first. Zeroising's counter is cut away: it takes 4 cycles or more ----

  wire wiping = dut.wiping_q;
  logic started_q = 1'b0, accepted_q;
  logic [3:0] wiping_q = '0;

  always_ff @(posedge clk_i) begin
    started_q  <= 1'b1;
    wiping_q   <= wiping ? {wiping_q[2:0], 1'b1} : '0;
    accepted_q <= rst_ni && req_valid_i && req_ready_o;
  end

  always_comb begin
    if (!started_q) assume (!rst_ni);
    if (wiping_q[0] && !wiping) assume (wiping_q == '1);
    answers_in_the_next_cycle: assert (rsp_o.valid == (rst_ni && accepted_q));
  end

  // ---- The specification's own books. A seed is bound from its guarded load until it is gone ----

  wire command_t command = dut.command;
  wire plan_t plan = dut.walk.plan;
  wire count_t next = dut.status.next, leaf = count_t'(plan.leaf);

  logic bound_q, signed_q;
  logic [7:0] replaced_q;        // the words of the seed that were written since
  count_t unused_q, end_q, next_q;  // [unused, end) have not signed

  wire loads = dut.begins && command.op == op_e__LOAD_SEEDS;
  wire loads_new = loads && (replaced_q == '1 || dut.take_sideload);
  wire reserves = loads_new && command.variant[Guarded];
  wire signs = dut.walk.start && plan.job == WalkSign;
  wire shows_secrets = command.op == op_e__SECRET
                    || command.op == op_e__CHAIN && command.variant != 0
                    || command.op == op_e__SIGN && command.variant[Layer];

  logic reserved_q;

  always_ff @(posedge clk_i) begin
    replaced_q <= reserves ? '0 : replaced_q | dut.sk_seed_written;
    if (signs) {signed_q, unused_q} <= {1'b1, leaf + 1'b1};
    if (loads_new) {bound_q, signed_q} <= {reserves, 1'b0};
    if (reserves) {unused_q, end_q} <= {command.first, command.end_};
    if (wiping) {bound_q, replaced_q} <= '0;
    {next_q, reserved_q} <= {next, reserves || wiping};
  end

  wire may_sign = unused_q <= leaf && leaf < end_q && leaf >> command.height == 0;

  always_comb if (!wiping) begin
    if (!reserved_q) never_goes_back: assert (next == next_q || 22'(next) == next_q + 22'd1);
    if (bound_q && signs) signs_inside_the_reservation: assert (may_sign);
    if (bound_q && signs) spends_before_it_signs: assert (leaf < next);
    if (bound_q && dut.begins) keeps_its_secrets: assert (!shows_secrets);

    a_second_signature: cover (bound_q && signed_q && signs && next == end_q);
    a_refusal_at_the_end: cover (bound_q && signed_q && dut.refusal == cause_e__NO_INDEX);
  end

`ifdef SEARCH
  bus_req_t toured;

  reservation_tour u_tour (
    .clk_i, .takes_i(req_ready_o && !dut.status.busy), .listens_i(dut.status.listens),
    .req_o(toured)
  );

  always_comb begin
    assume (rst_ni == started_q && req_valid_i && req_i == toured && sideload_valid_i);
    assume (!dut.restart && (dut.countdown_q == 0) == wiping_q[2] && dut.captured && dut.finished);
    assume (dut.g_tree.u_tree.moved && dut.g_tree.u_tree.message_ready && dut.g_tree.u_tree.hashed);
    assume (dut.g_tree.u_tree.u_operation.wots_stored);
  end
`endif

  // ---- For induction ----

  localparam logic [2:0] Idle = 0, Offer = 4, Await = 5;
  localparam logic [4:0] LoadIndex = 6, Start = 15, Done = 23;

  wire [2:0] control = dut.u_control.state_q;
  wire [4:0] step = dut.g_tree.u_tree.u_operation.state_q;

  always_comb if (!wiping) begin
    assert (control <= Await && step <= Done);
    assert ((dut.u_control.rewritten_q & ~replaced_q) == 0);
    if (dut.running) assert (dut.whole_q && control inside {Offer, Await});
    if (dut.running) assert (command.op inside {op_e__KEYGEN, op_e__SIGN, op_e__VERIFY});
    if (bound_q) begin
      assert (!dut.u_control.whole_q && (dut.status.guarded || !dut.status.has_sk_seed));
      assert (dut.g_tree.u_guard.end_q == end_q && unused_q <= next);
      if (dut.running && plan.job == WalkSign && step <= Start) begin
        assert (may_sign && leaf < next && step != LoadIndex);
      end
    end
  end

endmodule
