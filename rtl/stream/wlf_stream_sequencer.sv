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

  // The jobs travel beside their blocks, one cycle ahead.
  job_t jobs_q[Latency+1];
  wire job_t back = jobs_q[Latency];
  wire back_is_chain = back.name.kind == AdrsOts;

  job_t onward, job;
  steer_t steer;
  logic [1:0] unprimed_q;
  logic finished;

  always_comb begin
    onward = back;
    unique case (back.pass)
      PassSecret:    onward.pass = PassPadding;
      PassMaskLeft:  onward.pass = back_is_chain ? PassKey : PassMaskRight;
      PassMaskRight: onward.pass = PassKey;
      PassKey:       onward.pass = PassPrefix;
      PassPrefix:    onward.pass = PassValues;
      PassValues: begin
        if (!back_is_chain) onward.pass = PassPadding;
        else if (back.name.minor[LogW-1:0] == LogW'(2 ** LogW - 2)) onward.pass = PassNone;
        else onward.pass = PassMaskLeft;
        if (back_is_chain) onward.name.minor[LogW-1:0] = back.name.minor[LogW-1:0] + 1'b1;
      end
      PassPadding:   onward.pass = back_is_chain ? PassMaskLeft : PassNone;
      default:       onward.pass = PassNone;
    endcase
    finished = onward.pass == PassNone && back.pass inside {PassValues, PassPadding};
  end

  always_comb begin
    {job, steer, chain_ready_o} = '0;

    if (onward.pass != PassNone) begin
      job = onward;
      // A mask is added to its value, and the hash that ends a secret or a step replaces it.
      steer.left.keep    = onward.pass != PassMaskLeft;
      steer.left.digest  = onward.pass == PassMaskLeft || back.pass == PassMaskLeft;
      steer.right.keep   = 1'b1;
      steer.right.digest = back.pass == PassMaskRight;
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

    steer.cache.prf    = back.pass == PassPrimePrf;
    steer.cache.secret = back.pass == PassPrimeSecret;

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
        steer.fn = back_is_chain ? FunctionF : FunctionH;
      end
      PassValues: begin
        {steer.state.digest, steer.first.left} = '1;
        {steer.second.short_end, steer.second.right} = {back_is_chain, !back_is_chain};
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
    tree_done_o  <= finished && back.name.kind == AdrsTree;
    ltree_done_o <= finished && back.name.kind == AdrsLtree;
    chain_done_o <= finished && back_is_chain;
    if (clear_i) begin
      jobs_q[0] <= '0;
      {unprimed_q, steer_o, tree_done_o, ltree_done_o, chain_done_o} <= '0;
    end
  end

  for (genvar i = 1; i <= Latency; i++) begin : g_travel
    always_ff @(posedge clk_i) jobs_q[i] <= jobs_q[i-1];
  end

endmodule
