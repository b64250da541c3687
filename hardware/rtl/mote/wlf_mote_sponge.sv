// A sponge (FIPS 202, section 4) on Keccak-f[400], at one round a cycle and a rate of 128 bits.
module wlf_mote_sponge import wlf_mote_pkg::*; (
  input  logic       clk_i,
  input  sponge_e    action_i,
  input  block_t     block_i,     // enters with the first round
  input  logic [2:0] function_i,  // goes into the first byte of the initial capacity
  input  lane_t      lane_i,      // a shift takes this in as the last lane, and drops the first
  output block_t     rate_o,
  output logic       first_o,     // a round now would be the first of the 20
  output logic       last_o
);

  // The round constants' LFSR counts the rounds. It takes seven steps in each.
  function automatic logic [7:0] lfsr_in_round(int round);
    logic [7:0] lfsr = 1;
    for (int i = 0; i < 7 * round; i++) lfsr = lfsr << 1 ^ (lfsr[7] ? 8'h71 : 8'h00);
    return lfsr;
  endfunction

  localparam logic [7:0] First = lfsr_in_round(0), Last = lfsr_in_round(19);

  lane_t [24:0] state_q, state_d, mixed, permuted;
  logic [7:0] lfsr_q, lfsr_next;

  assign mixed = state_q ^ 400'(block_i);

  wlf_keccak_round #(.LaneBits(16)) u_round (
    .state_i(mixed), .lfsr_i(lfsr_q), .state_o(permuted), .lfsr_o(lfsr_next)
  );

  wire rounds = action_i == SpongeRound;
  wire restarts = action_i inside {SpongeRestart, SpongeRekey};
  wire keeps_rate = action_i inside {SpongeHold, SpongeRekey};

  // A sum of products, in which clearing costs no gate.
  always_comb begin
    state_d = rounds ? permuted : '0;
    if (action_i == SpongeShift) state_d |= {lane_i, state_q[24:1]};
    if (action_i == SpongeHold) state_d[24:8] |= mixed[24:8];
    if (keeps_rate) state_d[7:0] |= mixed[7:0];
    if (restarts) state_d[8][2:0] |= function_i;
  end

  always_ff @(posedge clk_i) begin
    state_q <= state_d;
    lfsr_q  <= rounds && !last_o ? lfsr_next : First;
  end

  assign rate_o  = state_q[7:0];
  assign first_o = lfsr_q == First;
  assign last_o  = lfsr_q == Last;

endmodule
