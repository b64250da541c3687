// Moves each job of the ring on to its next pass, and gives a slot that falls free to a new job.
// Jobs of one kind take equally long, so they finish in the order in which they came.
module wlf_stream_sequencer import wlf_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned LogW = 4
) (
  input  logic      clk_i,
  input  logic      clear_i,
  input  logic      start_i,

  // In order of priority. A parent is taken a cycle after it wins, when its values are loaded.
  input  job_adrs_t tree_i,
  input  logic      tree_valid_i,
  input  job_adrs_t ltree_i,
  input  logic      ltree_valid_i,
  input  job_adrs_t chain_i,
  input  logic      chain_valid_i,
  output logic      chain_ready_o,

  // For the slot whose digest leaves the pipeline in this cycle.
  output job_adrs_t adrs_o,
  output select_t   select_o,
  output logic      tree_done_o,
  output logic      ltree_done_o,
  output logic      chain_done_o
);

  // The jobs travel beside their blocks, and come back two cycles ahead of their digests: one to
  // find the next pass, and one to fill the slot.
  job_t jobs_q[Latency];
  wire job_t back = jobs_q[Latency-1];
  wire back_is_chain = back.adrs.kind == AdrsOts;
  wire [LogW-1:0] step = back.adrs.minor[LogW-1:0];

  job_t onward_d, onward_q, job;
  pass_e previous_q;
  select_t select;
  logic [1:0] midstates_due_q;
  logic free_q;

  always_comb begin
    onward_d = back;
    unique case (back.pass)
      PassSecret:    onward_d.pass = PassPadding;
      PassMaskLeft:  onward_d.pass = back_is_chain ? PassKey : PassMaskRight;
      PassMaskRight: onward_d.pass = PassKey;
      PassKey:       onward_d.pass = PassPrefix;
      PassPrefix:    onward_d.pass = PassValues;
      PassValues: begin
        if (back_is_chain) begin
          onward_d.pass = step == LogW'(2 ** LogW - 2) ? PassNone : PassMaskLeft;
          onward_d.adrs.minor[LogW-1:0] = step + 1'b1;
        end else begin
          onward_d.pass = PassPadding;
        end
      end
      PassPadding:   onward_d.pass = back_is_chain ? PassMaskLeft : PassNone;
      default:       onward_d.pass = PassNone;
    endcase
  end

  always_ff @(posedge clk_i) begin
    {onward_q, previous_q, free_q} <= {onward_d, back.pass, onward_d.pass == PassNone};
  end

  wire is_chain = onward_q.adrs.kind == AdrsOts;
  wire finished = free_q && previous_q inside {PassValues, PassPadding};

  always_comb begin
    {job, select, chain_ready_o} = '0;

    if (!free_q) begin
      job = onward_q;
      // A mask is added to its value, and the hash that ends a secret or a step replaces it.
      select.left.keep    = onward_q.pass != PassMaskLeft;
      select.left.digest  = onward_q.pass == PassMaskLeft || previous_q == PassMaskLeft;
      select.right.keep   = 1'b1;
      select.right.digest = previous_q == PassMaskRight;
    end else if (midstates_due_q != 0) begin
      job.pass = midstates_due_q[1] ? PassPrfMidstate : PassSecretMidstate;
    end else if (tree_valid_i && !select_o.load.tree) begin
      {job, select.load.tree} = {PassMaskLeft, tree_i, 1'b1};
    end else if (ltree_valid_i && !select_o.load.ltree) begin
      {job, select.load.ltree} = {PassMaskLeft, ltree_i, 1'b1};
    end else begin
      chain_ready_o = 1'b1;
      if (chain_valid_i) job = {PassSecret, chain_i};
    end

    select.cache.prf    = previous_q == PassPrfMidstate;
    select.cache.secret = previous_q == PassSecretMidstate;

    unique case (job.pass)
      PassPrfMidstate: begin
        {select.state.initial_state, select.first.prefix, select.second.pub_seed} = '1;
        select.fn = FunctionPrf;
      end
      PassSecretMidstate: begin
        {select.state.initial_state, select.first.prefix, select.second.sk_seed} = '1;
        select.fn = FunctionPrfKeygen;
      end
      PassSecret: {select.state.secret, select.first.pub_seed, select.second.address} = '1;
      PassMaskLeft, PassMaskRight, PassKey: begin
        {select.state.prf, select.first.address, select.second.short_end} = '1;
        select.key_and_mask = {job.pass == PassMaskRight, job.pass == PassMaskLeft};
      end
      PassPrefix: begin
        {select.state.initial_state, select.first.prefix, select.second.digest} = '1;
        select.fn = is_chain ? FunctionF : FunctionH;
      end
      PassValues: begin
        {select.state.digest, select.first.left} = '1;
        {select.second.short_end, select.second.right} = {is_chain, !is_chain};
      end
      PassPadding: {select.state.digest, select.first.padding, select.second.long_end} = '1;
      default: ;
    endcase
  end

  assign adrs_o = jobs_q[0].adrs;

  always_ff @(posedge clk_i) begin
    // At a start the ring is empty, so the two midstates go in on consecutive cycles.
    midstates_due_q <= start_i ? 2'b11 : midstates_due_q >> 1;
    jobs_q[0]       <= job;
    select_o        <= select;
    tree_done_o     <= finished && onward_q.adrs.kind == AdrsTree;
    ltree_done_o    <= finished && onward_q.adrs.kind == AdrsLtree;
    chain_done_o    <= finished && is_chain;
    if (clear_i) begin
      jobs_q[0] <= '0;
      {midstates_due_q, select_o, tree_done_o, ltree_done_o, chain_done_o} <= '0;
    end
  end

  for (genvar i = 1; i < Latency; i++) begin : g_travel
    always_ff @(posedge clk_i) jobs_q[i] <= jobs_q[i-1];
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (midstates_due_q != 0) the_ring_starts_empty: assert (free_q);
  end
`endif

endmodule
