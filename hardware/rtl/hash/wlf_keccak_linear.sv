// All of a Keccak-f round (FIPS 202, section 3.2) but chi: the state after theta, rho and pi, and
// the constant that iota adds. Lane (x, y) is element x + 5y.
//
// The constants come from the LFSR of algorithm 5, which starts at 1 and also counts rounds.
module wlf_keccak_linear #(
  parameter int unsigned LaneBits = 64
) (
  input  logic                      enable_i,  // while low, state_o and iota_o are zero
  input  logic [24:0][LaneBits-1:0] state_i,
  input  logic [7:0]                lfsr_i,
  output logic [LaneBits-1:0]       state_o[25],
  output logic [LaneBits-1:0]       iota_o,
  output logic [7:0]                lfsr_o
);

  typedef logic [LaneBits-1:0] lane_t;

  localparam int unsigned Rho[25] = '{
     0,  1, 62, 28, 27,
    36, 44,  6, 55, 20,
     3, 10, 43, 25, 39,
    41, 45, 15, 21,  8,
    18,  2, 61, 56, 14
  };

  function automatic lane_t rotl(lane_t x, int unsigned n);
    return x << n | x >> (LaneBits - n);
  endfunction

  always_comb begin
    {iota_o, lfsr_o} = {lane_t'(0), lfsr_i};
    for (int j = 0; j < 7; j++) begin
      iota_o |= lane_t'(lfsr_o[0] && enable_i) << (2 ** j - 1);
      lfsr_o = lfsr_o << 1 ^ (lfsr_o[7] ? 8'h71 : 8'h00);
    end
  end

  lane_t parity[5];

  for (genvar x = 0; x < 5; x++) begin : g_column
    assign parity[x] = state_i[x] ^ state_i[x+5] ^ state_i[x+10] ^ state_i[x+15] ^ state_i[x+20];

    wire lane_t effect = parity[(x+4)%5] ^ rotl(parity[(x+1)%5], 1);

    // What theta makes of a 0 and of a 1. Disabling these takes fewer gates than five lanes would.
    wire lane_t if_0 = enable_i ? effect : '0, if_1 = enable_i ? ~effect : '0;

    for (genvar y = 0; y < 5; y++) begin : g_lane
      wire lane_t mixed = state_i[x+5*y] & if_1 | ~state_i[x+5*y] & if_0;

      assign state_o[y+5*((2*x+3*y)%5)] = rotl(mixed, Rho[x+5*y] % LaneBits);
    end
  end

endmodule
