// wlf_fold passes each chain on, or copies its value's four beats in order, and never both. An
// offer stands. The chain that hashes the ends goes only once each of them has come.
module fold_proof import wlf_pkg::*, wlf_scheme_pkg::*; (
  input logic       clk_i,
  input logic       clear_i,
  input logic       collects_i,
  input logic       awaits_leaf_i,
  input chain_req_t chain_i,
  input logic       chain_valid_i,
  input logic       chain_ready_i,
  input strobe_t    result_i,
  input fold_read_t read_i
);

  strobe_t copy_o;
  logic [8:0] count_o;
  logic chain_ready_o, chain_valid_o, owed_o;

  wlf_fold dut (.sweep_i('0), .right_i('0), .result_data_i('0), .word_o(), .fault_o(), .*);

  logic started_q = 1'b0, waited_q, gathering_q;
  logic [8:0] asked_q, come_q;
  logic [1:0] beats_q;

  wire off_i = clear_i;
  wire passes = chain_valid_o && chain_ready_i;
  wire gathers = collects_i && chain_i.kind inside {AdrsTree, AdrsForsRoots};
  wire arrives = result_i.valid && result_i.last;
  wire stores = copy_o.valid && !read_i.path;

  always_ff @(posedge clk_i) begin
    {started_q, waited_q} <= {1'b1, chain_valid_o && !chain_ready_i};
    beats_q <= off_i ? '0 : beats_q + 2'(stores);
    if (passes && gathers) gathering_q <= 1'b1;
    if (passes && collects_i && !gathers) asked_q <= asked_q + 1'b1;
    if (arrives && come_q != asked_q) come_q <= come_q + 1'b1;
    if (arrives && gathering_q || off_i) {gathering_q, asked_q, come_q} <= '0;
  end

  // Zeroising comes first. A request stands, and its leaf is awaited until it is taken.
  always_comb begin
    if (!started_q) assume (off_i);
    if (waited_q) assume (awaits_leaf_i || !collects_i);
    if (chain_ready_i) assume (chain_valid_o);
  end

  offer_stands #(.T(logic [$bits(chain_i):0]), .Assumed(1'b1)) u_request (
    .valid_i(chain_valid_i), .ready_i(chain_ready_o), .data_i({collects_i, chain_i}), .*
  );
  offer_stands #(.T(chain_req_t)) u_passed (
    .valid_i(chain_valid_o), .ready_i(chain_ready_i), .data_i(chain_i), .*
  );

  always_comb if (!off_i) begin
    if (chain_ready_o) passes_or_copies: assert (chain_valid_i && passes != copy_o.last);
    if (copy_o.valid) copies_what_stays: assert (chain_valid_i && !chain_valid_o);
    if (stores) copies_in_order: assert (copy_o.beat == 3'(beats_q) && copy_o.last == &beats_q);
    if (copy_o.last) stores_the_last_beat: assert (stores);
    if (chain_valid_o && gathers) has_every_end: assert (come_q == asked_q && count_o == come_q);
    if (chain_valid_o && collects_i) gathers_alone: assert (!gathering_q);

    two_ends_are_hashed: cover (passes && gathers && count_o == 2);
    a_value_is_copied: cover (copy_o.last);
  end

  // ---- For induction ----

  always_comb if (!off_i) begin
    assert ({dut.hashing_q, dut.asked_q, count_o} == {gathering_q, asked_q, come_q});
    assert (dut.g_paths.beat_q == beats_q);
  end

endmodule
