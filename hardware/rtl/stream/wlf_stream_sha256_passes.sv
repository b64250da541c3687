// Lays out each pass as a block for the unrolled SHA-256, and keeps the seeds' midstates.
module wlf_stream_sha256_passes import wlf_pkg::*, wlf_sha256_pkg::*, wlf_stream_pkg::*; (
  input  logic   clk_i,
  input  wipe_t  wipe_i,
  input  value_t pub_seed_i,
  input  value_t sk_seed_i,
  input  pass_e  pass_i,          // a cycle before its inputs
  input  logic   is_chain_i,
  input  value_t adrs_i,
  input  value_t left_i,
  input  value_t right_i,
  output value_t digest_o,        // of the slot's pass before that one
  output logic   precomputed_o
);

  // SHA-256's padding, for messages of three and of four values.
  localparam value_t Padding = {1'b1, 255'd0};
  localparam value_t ShortEnd = Padding | 256'd768;
  localparam value_t LongEnd = 256'd1024;

  // Each register takes the OR of the terms that are selected, so selecting none clears it.
  struct packed {
    struct packed {logic initial_state, prf, secret, digest;} state;
    struct packed {logic adrs, pub_seed, left, padding;} first;
    struct packed {logic adrs, pub_seed, sk_seed, digest, right, short_end, long_end;} second;
    function_t fn;
  } d, q;

  always_comb begin
    d = '0;
    unique case (pass_i)
      PassPrfMidstate:    {d.state.initial_state, d.second.pub_seed, d.fn} = {2'b11, FunctionPrf};
      PassSecretMidstate: begin
        {d.state.initial_state, d.second.sk_seed, d.fn} = {2'b11, FunctionPrfKeygen};
      end
      PassSecret:         {d.state.secret, d.first.pub_seed, d.second.adrs} = '1;
      PassMaskLeft, PassMaskRight, PassKey: {d.state.prf, d.first.adrs, d.second.short_end} = '1;
      PassPrefix: begin
        {d.state.initial_state, d.second.digest} = '1;
        d.fn = is_chain_i ? FunctionF : FunctionH;
      end
      PassValues: begin
        {d.state.digest, d.first.left} = '1;
        {d.second.short_end, d.second.right} = {is_chain_i, !is_chain_i};
      end
      PassPadding: {d.state.digest, d.first.padding, d.second.long_end} = '1;
      default: ;
    endcase
  end

  function automatic value_t when(logic chosen, value_t value);
    return chosen ? value : '0;
  endfunction

  value_t prf_state_q, secret_state_q, state_q, first_q, second_q;
  logic [6:0] until_cached_q;  // the cycles until the second midstate comes out

  assign precomputed_o = until_cached_q == 1;

  always_ff @(posedge clk_i) begin
    q <= d;

    state_q <= when(q.state.initial_state, InitialState) | when(q.state.digest, digest_o)
             | when(q.state.prf, prf_state_q) | when(q.state.secret, secret_state_q);

    first_q <= when(q.first.adrs, adrs_i) | when(q.first.pub_seed, pub_seed_i)
             | when(q.first.left, left_i) | when(q.first.padding, Padding) | 256'(q.fn);

    second_q <= when(q.second.adrs, adrs_i) | when(q.second.pub_seed, pub_seed_i)
              | when(q.second.sk_seed, sk_seed_i) | when(q.second.digest, digest_o)
              | when(q.second.right, right_i) | when(q.second.short_end, ShortEnd)
              | when(q.second.long_end, LongEnd);

    if (until_cached_q != 0) until_cached_q <= until_cached_q - 1'b1;
    if (q.second.sk_seed) until_cached_q <= 7'(latency_of(1'b0) + 1);
    if (wipe_i.active) until_cached_q <= '0;
    if (until_cached_q == 2 || wipe_i.active) prf_state_q <= digest_o;
    if (until_cached_q == 1 || wipe_i.active) secret_state_q <= digest_o;
  end

  wlf_stream_sha256 u_sha256 (
    .clk_i, .wipe_i, .state_i(state_q), .block_i({first_q, second_q}), .digest_o
  );

endmodule
