// One round of Keccak-f (FIPS 202, section 3.3), for any width. Lane (x, y) is element x + 5y.
//
// The round constants come from the LFSR of algorithm 5, which starts at 1 and also counts rounds.
module wlf_keccak_round #(
  parameter int unsigned LaneBits = 64
) (
  input  logic [24:0][LaneBits-1:0] state_i,
  input  logic [7:0]                lfsr_i,
  output logic [24:0][LaneBits-1:0] state_o,
  output logic [7:0]                lfsr_o
);

  typedef logic [LaneBits-1:0] lane_t;

  lane_t moved[25], iota;

  wlf_keccak_linear #(.LaneBits(LaneBits)) u_linear (
    .enable_i(1'b1), .state_i, .lfsr_i, .state_o(moved), .iota_o(iota), .lfsr_o
  );

  for (genvar y = 0; y < 25; y += 5) begin : g_plane
    for (genvar x = 0; x < 5; x++) begin : g_lane
      assign state_o[x+y] = moved[x+y] ^ ~moved[(x+1)%5+y] & moved[(x+2)%5+y]
                          ^ (x + y == 0 ? iota : '0);
    end
  end

endmodule
