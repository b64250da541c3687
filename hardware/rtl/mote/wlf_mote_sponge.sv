// A sponge (FIPS 202, section 4) on Keccak-f[400], at one round a cycle and a rate of 128 bits.
module wlf_mote_sponge import wlf_mote_pkg::*; (
  input  logic       clk_i,
  input  action_t    action_i,
  input  block_t     block_i,     // is absorbed after the action
  input  logic [2:0] function_i,  // goes into the first byte of the initial capacity
  input  lane_t      lane_i,      // a shift takes this in as the last lane, and drops the first
  output block_t     rate_o,
  output logic       last_o       // a round now would be the last of the 20
);

  // The round constants' LFSR counts the rounds. It takes seven steps in each.
  function automatic logic [7:0] lfsr_in_round(int round);
    logic [7:0] lfsr = 1;
    for (int i = 0; i < 7 * round; i++) lfsr = lfsr << 1 ^ (lfsr[7] ? 8'h71 : 8'h00);
    return lfsr;
  endfunction

  localparam logic [7:0] First = lfsr_in_round(0), Last = lfsr_in_round(19);

  lane_t [24:0] state_q, state_d, held, shifted, added;
  lane_t moved[25], iota;
  logic [7:0] lfsr_q, lfsr_next;

  wlf_keccak_linear #(.LaneBits(16)) u_linear (
    .enable_i(action_i.round), .state_i(state_q), .lfsr_i(lfsr_q),
    .state_o(moved), .iota_o(iota), .lfsr_o(lfsr_next)
  );

  // Chi also chooses the next state, so no multiplexer follows it. Outside a round its input is
  // zero, and it passes on whatever is ORed into its product.
  always_comb begin
    held    = action_i.hold ? state_q : '0;
    shifted = action_i.shift ? {lane_i, state_q[24:1]} : '0;
    added   = 400'(block_i) ^ 400'(iota);
    for (int y = 0; y < 25; y += 5) begin
      for (int x = 0; x < 5; x++) begin
        automatic lane_t product = ~moved[(x+1)%5+y] & moved[(x+2)%5+y];
        state_d[x+y] = moved[x+y] ^ added[x+y] ^ (product | (held[x+y] | shifted[x+y]));
      end
    end
    if (action_i.restart) state_d[8][2:0] |= function_i;
  end

  always_ff @(posedge clk_i) begin
    state_q <= state_d;
    lfsr_q  <= action_i.round && !last_o ? lfsr_next : First;
  end

  assign rate_o = state_q[7:0];
  assign last_o = lfsr_q == Last;

endmodule
