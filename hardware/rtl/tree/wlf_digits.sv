// A digest's digits in base w (RFC 8391, algorithm 1), then its checksum's, built a bit at a time.
module wlf_digits import wlf_pkg::*, wlf_scheme_pkg::*; #(
  parameter int unsigned LogW = 4  // the most
) (
  input  logic       clk_i,
  input  wipe_t      wipe_i,
  input  set_t       set_i,
  input  logic       restart_i,
  input  logic       write_i,     // each word of a new digest also starts the digits again
  input  logic [2:0] position_i,
  input  word_t      word_i,
  output logic [7:0] digit_o,
  output logic       digit_valid_o,
  input  logic       digit_ready_i
);

  localparam int unsigned Len1 = (256 + LogW - 1) / LogW;
  localparam int unsigned ChecksumBits = (wots_len(LogW) - Len1) * LogW;

  word_t word;
  logic [8:0] taken_q;  // bits
  logic [3:0] gathered_q;
  logic [LogW-1:0] digit_q;
  logic [ChecksumBits-1:0] checksum_q;

  wlf_ram #(.Depth(8)) u_digest (
    .clk_i, .wipe_i, .write_i, .write_address_i(position_i), .data_i(word_i),
    .read_address_i(taken_q[7:5]), .data_o(word)
  );

  wire unused_fields = ^set_i;
  wire in_checksum = taken_q >= set_i.digest_bits;
  wire next_bit = in_checksum ? checksum_q[$clog2(ChecksumBits)'(set_i.checksum_bits - 1'b1)]
                              : !taken_q[8] && word[~taken_q[4:0]];

  assign digit_o       = 8'(digit_q);
  assign digit_valid_o = gathered_q == set_i.log_w;

  always_ff @(posedge clk_i) begin
    if (restart_i || write_i || wipe_i.active) begin
      {taken_q, gathered_q, digit_q, checksum_q} <= '0;
    end else if (!digit_valid_o) begin
      {taken_q, gathered_q} <= {taken_q + 1'b1, gathered_q + 1'b1};
      digit_q <= {digit_q[LogW-2:0], next_bit};
      if (in_checksum) checksum_q <= checksum_q << 1;
    end else if (digit_ready_i) begin
      gathered_q <= '0;
      if (taken_q <= set_i.digest_bits) begin
        checksum_q <= checksum_q + ChecksumBits'({~digit_o & last_step(set_i)});
      end
    end
  end

endmodule
