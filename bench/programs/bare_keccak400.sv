// The least that any Keccak-f[400] core of one round a cycle holds: the state and the round. It
// cannot be loaded, held or cleared, and has no counter, so it serves only as a floor for the area.
module bare_keccak400 (
  input  logic         clk_i,
  input  logic [7:0]   lfsr_i,
  output logic [127:0] rate_o
);

  logic [399:0] state_q, state_d;
  logic [7:0] unused_lfsr;

  wlf_keccak_round #(.LaneBits(16)) u_round (
    .state_i(state_q), .lfsr_i, .state_o(state_d), .lfsr_o(unused_lfsr)
  );

  always_ff @(posedge clk_i) state_q <= state_d;

  assign rate_o = state_q[127:0];

endmodule
