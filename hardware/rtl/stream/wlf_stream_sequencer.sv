// The jobs of the ring's slots. They travel beside their blocks, and come back four cycles ahead of
// their digests: two to find the next pass, one to fill a free slot, and one to make the address.
module wlf_stream_sequencer import wlf_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned LogW  = 4,
  parameter bit          Shake = 1'b0
) (
  input  logic       clk_i,
  input  wipe_t      wipe_i,
  input  mode_t      mode_i,
  input  base_adrs_t base_adrs_i,
  input  logic       precompute_i,

  // In order of priority. A job that brings values is taken only once those are.
  input  job_t       tree_i,   // PassNone if there is none
  input  job_t       chain_i,
  output logic       chain_ready_o,

  output logic       reads_o,  // two cycles before the digest
  output address_t   read_at_o,
  output pass_e      pass_o,   // one cycle before it
  output logic       is_chain_o,
  output value_t     adrs_o,   // with it
  output select_t    select_o,
  output outcome_t   outcome_o
);

  localparam logic [7:0] Len = 8'(wots_len(LogW));

  job_t back, onward, job_d, job_q, sent_q;
  pass_e previous;
  select_t onward_select, select_d, select_q;
  outcome_t outcome, outcome_q;
  logic [1:0] midstates_due_q;
  logic has_tree_q, takes_tree, takes_fresh;

  wlf_stream_delay #(.T(job_t), .Cycles(latency_of(Shake) - 3)) u_jobs (
    .clk_i, .wipe_i, .d_i(sent_q), .q_o(back)
  );

  wlf_stream_pairs #(.LogW(LogW), .Shake(Shake)) u_pairs (
    .clk_i, .wipe_i, .mode_i, .job_i(back), .job_o(onward), .previous_o(previous),
    .select_o(onward_select), .outcome_o(outcome), .child_o(read_at_o)
  );

  assign reads_o = onward_select.extra.stored;

  // ---- A free slot. It still carries its last job's value for a lap, so it can take no other ----

  wire is_giving = select_q.extra.given || select_o.extra.given;

  always_comb begin
    {job_d, select_d, takes_tree, takes_fresh} = {onward, onward_select, 2'b00};
    if (onward.pass == PassNone) begin
      job_d = '0;
      if (midstates_due_q != 0) begin
        job_d.pass = midstates_due_q[1] ? PassPrfMidstate : PassSecretMidstate;
      end else if (tree_i.pass != PassNone && !has_tree_q) begin
        {job_d, takes_tree} = {tree_i, 1'b1};
      end else if (chain_i.pass == PassSecret) begin
        {job_d, takes_fresh} = {chain_i, 1'b1};
      end else if (chain_i.pass != PassNone && previous == PassNone && !is_giving) begin
        {job_d, select_d.left.extra, select_d.extra.given} = {chain_i, 2'b11};
      end
    end
  end

  assign chain_ready_o = takes_fresh || select_o.extra.given;
  assign pass_o        = job_q.pass;
  assign is_chain_o    = job_q.kind == AdrsOts;

  // ---- The address (RFC 8391, section 2.5) ----

  wire [7:0] place = job_q.at.place;
  wire unused_leaf = ^base_adrs_i.leaf;

  index_t leaf_q, minor_q;
  logic [7:0] major_q;

  always_ff @(posedge clk_i) begin
    {leaf_q, major_q, minor_q} <= {job_q.leaf, place, index_t'(job_q.step)};
    if (job_q.kind == AdrsLtree) begin
      for (int i = 7; i >= 0; i--) begin
        if (place[i]) {major_q, minor_q} <= {8'(i), index_t'(place) >> i + 1};
      end
    end else if (job_q.kind == AdrsTree) begin
      {leaf_q, major_q} <= {index_t'(0), place - Len};
      minor_q <= job_q.leaf >> 1 >> 5'(place - Len);
    end
  end

  assign adrs_o = {
    base_adrs_i.layer, base_adrs_i.tree, 32'(sent_q.kind), 32'(leaf_q), 32'(major_q), 32'(minor_q),
    30'd0, sent_q.pass == PassMaskRight, sent_q.pass == PassMaskLeft
  };

  always_ff @(posedge clk_i) begin
    // The ring is empty when the seeds are new, so the midstates go in on consecutive cycles.
    midstates_due_q <= precompute_i && !Shake ? 2'b11 : midstates_due_q >> 1;
    has_tree_q      <= takes_tree || has_tree_q && !select_o.extra.tree_right;
    {job_q, select_q, outcome_q}  <= {job_d, select_d, outcome};
    {sent_q, select_o, outcome_o} <= {job_q, select_q, outcome_q};
    if (wipe_i.active) begin
      {midstates_due_q, has_tree_q, job_q, select_q, outcome_q, select_o, outcome_o} <= '0;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!wipe_i.active) begin
    if (midstates_due_q != 0) the_ring_starts_empty: assert (onward.pass == PassNone);
  end
`endif

endmodule
