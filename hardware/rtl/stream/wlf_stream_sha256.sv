// SHA-256's compression (FIPS 180-4, section 6.2.2), fully unrolled. It takes a block every cycle,
// never stalls, and gives the digest `latency_of(0)` cycles later. Constant inputs flush it.
module wlf_stream_sha256 import wlf_pkg::*, wlf_sha256_pkg::*, wlf_stream_pkg::*; (
  input  logic         clk_i,
  input  wipe_t        wipe_i,
  input  variables_t   state_i,
  input  word_t [15:0] block_i,  // first word leftmost
  output value_t       digest_o  // zero during a wipe, for the memories that it feeds
);

  stage_t first;

  // The first stages shift these into the variables of the same names.
  always_comb begin
    first = '0;
    for (int i = 0; i < 16; i++) first.window[i] = block_i[15-i];
    {first.h_wk, first.t1, first.a, first.b, first.d_h_wk, first.e, first.f, first.g} = state_i;
  end

  for (genvar s = 0; s < Stages; s++) begin : g_stage
    stage_t q;
    if (s == 0) begin : g_first
      wlf_stream_stage #(.Stage(s)) u_stage (.clk_i, .d_i(first), .q_o(q));
    end else begin : g_next
      wlf_stream_stage #(.Stage(s)) u_stage (.clk_i, .d_i(g_stage[s-1].q), .q_o(q));
    end
  end

  wire stage_t last = g_stage[Stages-1].q;
  wire unused_fields = ^{last.window, last.wk, last.d_h_wk};
  value_t variables_q, state;

  wlf_stream_delay #(.Cycles(latency_of(1'b0) - 1)) u_state (
    .clk_i, .wipe_i, .d_i(state_i), .q_o(state)
  );

  always_ff @(posedge clk_i) begin
    variables_q[7]   <= last.t1 + t2_term(last.a, last.b, last.c);
    variables_q[6:0] <= {last.a, last.b, last.c, last.e, last.f, last.g, last.h_wk};
    for (int i = 0; i < 8; i++) digest_o[i] <= wipe_i.active ? '0 : state[i] + variables_q[i];
  end

endmodule
