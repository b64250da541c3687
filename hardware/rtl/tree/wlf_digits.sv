// A digest's digits in base w (RFC 8391, algorithm 1), then its checksum's, built a bit at a time.
module wlf_digits import wlf_pkg::*; #(
  parameter int unsigned LogW = 4
) (
  input  logic       clk_i,
  input  word_t      word_i,
  input  logic       push_i,         // eight pushes load a new digest
  output logic [7:0] digit_o,
  output logic       digit_valid_o,
  input  logic       digit_ready_i
);

  localparam int unsigned Len1 = (256 + LogW - 1) / LogW;
  localparam int unsigned ChecksumBits = (wots_len(LogW) - Len1) * LogW;

  value_t digest_q;
  logic [8:0] taken_q;  // bits
  logic [3:0] gathered_q;
  logic [LogW-1:0] digit_q;
  logic [ChecksumBits-1:0] checksum_q;

  wire in_checksum = taken_q >= 9'(Len1 * LogW);
  wire next_bit = in_checksum ? checksum_q[ChecksumBits-1]
                              : !taken_q[8] && digest_q[7][~taken_q[4:0]];

  assign digit_o       = 8'(digit_q);
  assign digit_valid_o = gathered_q == 4'(LogW);

  always_ff @(posedge clk_i) begin
    if (push_i || !digit_valid_o && taken_q[4:0] == 31) digest_q <= {digest_q[6:0], word_i};
    if (push_i) begin
      {taken_q, gathered_q, digit_q, checksum_q} <= '0;
    end else if (!digit_valid_o) begin
      {taken_q, gathered_q} <= {taken_q + 1'b1, gathered_q + 1'b1};
      digit_q <= {digit_q[LogW-2:0], next_bit};
      if (in_checksum) checksum_q <= checksum_q << 1;
    end else if (digit_ready_i) begin
      gathered_q <= '0;
      if (taken_q <= 9'(Len1 * LogW)) checksum_q <= checksum_q + ChecksumBits'({~digit_q});
    end
  end

endmodule
