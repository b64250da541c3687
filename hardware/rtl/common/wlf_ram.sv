// A register file: one write port, and one read port without a register.
// Replace this file to use a register file of your own. The module that uses it zeroises it.
module wlf_ram import wlf_pkg::*; #(
  parameter  type         T        = value_t,
  parameter  int unsigned Depth    = 1,
  localparam int unsigned AddrBits = bits_for(Depth)
) (
  input  logic                clk_i,
  input  logic                write_i,
  input  logic [AddrBits-1:0] write_address_i,
  input  logic [AddrBits-1:0] read_address_i,
  input  T                    data_i,
  output T                    data_o
);

  if (Depth == 1) begin : g_register
    wire unused_addresses = ^{write_address_i, read_address_i};
    always_ff @(posedge clk_i) if (write_i) data_o <= data_i;
  end else begin : g_memory
    // They are wide and shallow: block RAMs would be nearly empty, and slower.
    (* ram_style = "distributed" *) logic [$bits(T)-1:0] memory[2**AddrBits];

    always_ff @(posedge clk_i) if (write_i) memory[write_address_i] <= data_i;
    assign data_o = memory[read_address_i];
  end

endmodule
