// A FIFO of values. It takes one every cycle, and gives one every third cycle: a block RAM's
// output is slow, so it has a register after it.
module wlf_stream_fifo import wlf_pkg::*; #(
  parameter int unsigned AddrBits = 7
) (
  input  logic   clk_i,
  input  wipe_t  wipe_i,
  input  value_t data_i,
  input  logic   valid_i,
  output logic   ready_o,
  output value_t data_o,
  output logic   valid_o,
  input  logic   ready_i
);

  logic [AddrBits:0] write_q, read_q;
  value_t stored;
  logic stored_valid_q;

  wire push = valid_i && ready_o;
  wire pop = valid_o && ready_i;

  assign ready_o = write_q != {~read_q[AddrBits], read_q[AddrBits-1:0]};

  wlf_stream_memory #(.AddrBits(AddrBits)) u_memory (
    .clk_i, .wipe_i, .write_i(push), .write_address_i(write_q[AddrBits-1:0]),
    .read_address_i(read_q[AddrBits-1:0]), .data_i, .data_o(stored)
  );

  always_ff @(posedge clk_i) begin
    if (push) write_q <= write_q + 1'b1;
    if (pop) read_q <= read_q + 1'b1;
    stored_valid_q <= !pop && write_q != read_q;
    valid_o        <= !pop && stored_valid_q;
    data_o         <= stored;
    if (wipe_i.active) {write_q, read_q, stored_valid_q, valid_o} <= '0;
  end

  wlf_handshake_check #(.T(value_t)) u_check (
    .clk_i, .off_i(wipe_i.active), .valid_i(valid_o), .ready_i, .data_i(data_o)
  );

endmodule
