// Lays out each pass as one block of SHAKE128 or SHAKE256 (FIPS 202, section 6.2), and hashes it on
// an unrolled Keccak-f[1600]. That takes a block every cycle, and constant inputs flush it.
module wlf_stream_shake_passes import wlf_pkg::*, wlf_stream_pkg::*; (
  input  logic   clk_i,
  input  hash_e  hash_i,
  input  value_t pub_seed_i,
  input  value_t sk_seed_i,
  input  pass_e  pass_i,   // a cycle before its inputs
  input  logic   is_chain_i,
  input  value_t adrs_i,
  input  value_t left_i,
  input  value_t right_i,
  output value_t digest_o  // of the slot's pass before that one
);

  localparam int unsigned Rounds = latency_of(1'b1);
  localparam value_t Suffix = {8'h1F, 248'd0};

  logic is_secret_q, is_prf_q, hashes_q, is_chain_q;
  function_t fn_q;
  value_t [2:0] message_q;
  logic is_long_q;

  always_ff @(posedge clk_i) begin
    is_secret_q <= pass_i == PassSecret;
    is_prf_q    <= pass_i inside {PassMaskLeft, PassMaskRight, PassKey};
    hashes_q    <= pass_i == PassValues;
    is_chain_q  <= is_chain_i;

    {fn_q, is_long_q, message_q} <= '0;
    if (is_secret_q) begin
      {fn_q, is_long_q, message_q} <= {FunctionPrfKeygen, 1'b1, sk_seed_i, pub_seed_i, adrs_i};
    end else if (is_prf_q) begin
      {fn_q, message_q} <= {FunctionPrf, pub_seed_i, adrs_i, Suffix};
    end else if (hashes_q && is_chain_q) begin
      {fn_q, message_q} <= {FunctionF, digest_o, left_i, Suffix};
    end else if (hashes_q) begin
      {fn_q, is_long_q, message_q} <= {FunctionH, 1'b1, digest_o, left_i, right_i};
    end
  end

  // Keccak's first byte is its rightmost.
  logic [1599:0] block;

  wire [1023:0] message = {256'(fn_q), message_q};

  always_comb begin
    block          = '0;
    block[1023:0]  = {<<8{message}};
    block[1024+:8] = is_long_q ? 8'h1F : '0;
    block[136*8-1] = hash_i == Shake256;
    block[168*8-1] = hash_i != Shake256;
  end

  for (genvar i = 0; i < Rounds; i++) begin : g_round
    logic [1599:0] state, state_d, state_q;
    logic [7:0] lfsr, next_lfsr;

    if (i == 0) begin : g_first
      assign {state, lfsr} = {block, 8'h01};
    end else begin : g_next
      assign {state, lfsr} = {g_round[i-1].state_q, g_round[i-1].next_lfsr};
    end

    wlf_keccak_round u_round (
      .state_i(state), .lfsr_i(lfsr), .state_o(state_d), .lfsr_o(next_lfsr)
    );

    always_ff @(posedge clk_i) state_q <= state_d;
  end

  wire unused_rest = ^{g_round[Rounds-1].state_q[1599:256], g_round[Rounds-1].next_lfsr};
  wire [255:0] squeezed = g_round[Rounds-1].state_q[255:0];

  assign digest_o = {<<8{squeezed}};

endmodule
