// Moves each job of the ring on to its next pass, and gives a slot that falls free to a new job.
// Jobs of one kind take equally long, so they finish in the order in which they came.
module wlf_stream_sequencer import wlf_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned LogW = 4
) (
  input  logic   clk_i,
  input  logic   clear_i,
  input  logic   start_i,

  // In order of priority. A parent is taken a cycle after it wins, when its values are loaded.
  input  name_t  tree_i,
  input  logic   tree_valid_i,
  input  name_t  ltree_i,
  input  logic   ltree_valid_i,
  input  name_t  chain_i,
  input  logic   chain_valid_i,
  output logic   chain_ready_o,

  // For the slot whose digest leaves the pipeline in this cycle.
  output name_t  name_o,
  output steer_t steer_o,
  output logic   tree_done_o,
  output logic   ltree_done_o,
  output logic   chain_done_o
);

  // The jobs travel beside their blocks, and come back two cycles ahead of their digests: one to
  // find the next pass, and one to fill the slot.
  job_t jobs_q[Latency];
  wire job_t back = jobs_q[Latency-1];
  wire back_is_chain = back.name.kind == AdrsOts;
  wire [LogW-1:0] step = back.name.minor[LogW-1:0];

  job_t onward_d, onward_q, job;
  pass_e previous_q;
  steer_t steer;
  logic [1:0] unprimed_q;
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
          onward_d.name.minor[LogW-1:0] = step + 1'b1;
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

  wire is_chain = onward_q.name.kind == AdrsOts;
  wire finished = free_q && previous_q inside {PassValues, PassPadding};

  always_comb begin
    {job, steer, chain_ready_o} = '0;

    if (!free_q) begin
      job = onward_q;
      // A mask is added to its value, and the hash that ends a secret or a step replaces it.
      steer.left.keep    = onward_q.pass != PassMaskLeft;
      steer.left.digest  = onward_q.pass == PassMaskLeft || previous_q == PassMaskLeft;
      steer.right.keep   = 1'b1;
      steer.right.digest = previous_q == PassMaskRight;
    end else if (unprimed_q != 0) begin
      job.pass = unprimed_q[1] ? PassPrimePrf : PassPrimeSecret;
    end else if (tree_valid_i && !steer_o.load.tree) begin
      {job, steer.load.tree} = {PassMaskLeft, tree_i, 1'b1};
    end else if (ltree_valid_i && !steer_o.load.ltree) begin
      {job, steer.load.ltree} = {PassMaskLeft, ltree_i, 1'b1};
    end else begin
      chain_ready_o = 1'b1;
      if (chain_valid_i) job = {PassSecret, chain_i};
    end

    steer.cache.prf    = previous_q == PassPrimePrf;
    steer.cache.secret = previous_q == PassPrimeSecret;

    unique case (job.pass)
      PassPrimePrf: begin
        {steer.state.initial_state, steer.first.prefix, steer.second.pub_seed} = '1;
        steer.fn = FunctionPrf;
      end
      PassPrimeSecret: begin
        {steer.state.initial_state, steer.first.prefix, steer.second.sk_seed} = '1;
        steer.fn = FunctionPrfKeygen;
      end
      PassSecret: {steer.state.secret, steer.first.pub_seed, steer.second.address} = '1;
      PassMaskLeft, PassMaskRight, PassKey: begin
        {steer.state.prf, steer.first.address, steer.second.short_end} = '1;
        steer.key_and_mask = {job.pass == PassMaskRight, job.pass == PassMaskLeft};
      end
      PassPrefix: begin
        {steer.state.initial_state, steer.first.prefix, steer.second.digest} = '1;
        steer.fn = is_chain ? FunctionF : FunctionH;
      end
      PassValues: begin
        {steer.state.digest, steer.first.left} = '1;
        {steer.second.short_end, steer.second.right} = {is_chain, !is_chain};
      end
      PassPadding: {steer.state.digest, steer.first.padding, steer.second.long_end} = '1;
      default: ;
    endcase
  end

  assign name_o = jobs_q[0].name;

  always_ff @(posedge clk_i) begin
    // At a start the ring is empty, so the two first blocks go in on consecutive cycles.
    unprimed_q   <= start_i ? 2'b11 : unprimed_q >> 1;
    jobs_q[0]    <= job;
    steer_o      <= steer;
    tree_done_o  <= finished && onward_q.name.kind == AdrsTree;
    ltree_done_o <= finished && onward_q.name.kind == AdrsLtree;
    chain_done_o <= finished && is_chain;
    if (clear_i) begin
      jobs_q[0] <= '0;
      {unprimed_q, steer_o, tree_done_o, ltree_done_o, chain_done_o} <= '0;
    end
  end

  for (genvar i = 1; i < Latency; i++) begin : g_travel
    always_ff @(posedge clk_i) jobs_q[i] <= jobs_q[i-1];
  end

endmodule
