// Gives a lane the chains of signatures: one to sign, or any number to verify, each with its path.
// The next value is gathered while the one before it waits for a slot.
module wlf_stream_signatures import wlf_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned Lanes = 2,
  parameter int unsigned LogW  = 4
) (
  input  logic              clk_i,
  input  wipe_t             wipe_i,
  input  treehash_req_t     req_i,
  output treehash_rsp_t     rsp_o,
  input  logic [7:0]        more_i,  // how many signatures follow the first
  output beat_t             beat_o,
  input  word_t [Lanes-1:0] right_i,

  input  logic              has_room_i,
  output job_t              chain_o,
  output logic              is_last_o,
  output value_t            given_o,
  input  logic              chain_ready_i,
  output logic              fault_o
);

  chain_req_t chain;
  logic [8:0] unstarted_q;
  logic chain_valid, running_q;

  wire unused_fields = ^chain;
  wire clear = wipe_i.active;
  wire starts = unstarted_q != 0 && !running_q && has_room_i;
  wire gathers = chain_valid && chain_o.pass == PassNone;
  wire gathered = gathers && (chain.fresh || beat_o == last_beat(Lanes));
  wire [7:0] path = chain.fresh ? '0 : 8'(req_i.plan.height);

  wlf_wots #(.HasMerkle(1'b1)) u_wots (
    .clk_i, .clear_i(clear), .set_i(wlf_scheme_pkg::with_numbers('0, 32, LogW)), .start_i(starts),
    .plan_i({req_i.plan.job, 1'b0, req_i.plan.height, req_i.plan.leaf, 1'b0}),
    .wants_digit_o(rsp_o.wants_digit), .digit_i(req_i.digit), .digit_valid_i(req_i.digit_valid),
    .digit_ready_o(rsp_o.digit_ready),
    .fetch_o(rsp_o.fetch), .fetch_valid_o(rsp_o.fetch_valid), .fetched_i(req_i.fetched),
    .chain_o(chain), .chain_valid_o(chain_valid), .chain_ready_i(gathered), .fault_o
  );

  wlf_values #(.WriteLanes(Lanes), .ReadLanes(8)) u_given (
    .clk_i, .wipe_i, .write_i(gathers && !chain.fresh), .write_at_i({5'd0, beat_o}),
    .data_i(right_i), .read_at_i('0), .data_o(given_o)
  );

  assign {rsp_o.holds_chain, rsp_o.out_node} = '0;

  always_ff @(posedge clk_i) begin
    if (starts) {running_q, unstarted_q} <= {1'b1, unstarted_q - 1'b1};
    if (req_i.start && req_i.plan.job != BuildTree) unstarted_q <= more_i + 9'd1;
    if (gathers && !chain.fresh) beat_o <= next_beat(beat_o, Lanes);
    if (chain_ready_i) {chain_o.pass, running_q} <= {PassNone, running_q && !is_last_o || starts};
    if (gathered) begin
      chain_o <= '{
        pass:  chain.fresh ? PassSecret : chain.start == chain.stop ? PassWait : PassMaskLeft,
        kind:  AdrsOts,
        leaf:  index_t'(chain.leaf),
        at:    '{'0, chain.index[7:0]},
        step:  chain.start,
        digit: chain.stop
      };
      is_last_o <= chain.index[7:0] == 8'(wots_len(LogW) - 1) + path;
    end
    if (clear) {unstarted_q, running_q, beat_o, chain_o, is_last_o} <= '0;
  end

endmodule
