// The base-16 digits of a digest and of its checksum (RFC 8391, algorithms 1 and 5). Each chain's
// command brings the byte with its digit, so no digest is stored. The chains must come in order.
module wlf_mote_digits import wlf_mote_pkg::*; (
  input  logic       clk_i,
  input  logic       wipe_i,
  input  logic [6:0] chain_i,  // 0 while wiping
  input  logic [7:0] byte_i,
  output digit_t     digit_o,
  input  logic       take_i
);

  logic [9:0] checksum_q;

  wire in_checksum = chain_i[6];
  wire digit_t [3:0] checksum = {12'(checksum_q), 4'd0};
  wire digit_t of_digest = chain_i[0] ? byte_i[3:0] : byte_i[7:4];

  assign digit_o = in_checksum ? checksum[~chain_i[1:0]] : of_digest;

  always_ff @(posedge clk_i) begin
    if (take_i && !in_checksum || wipe_i) begin
      checksum_q <= (chain_i == 0 ? '0 : checksum_q) + {6'd0, ~of_digest};
    end
  end

endmodule
