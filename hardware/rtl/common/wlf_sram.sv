// Every deep memory in the family: one write port, and one read port whose data comes a cycle
// later. Reading the address that is being written gives any value. Replace this file to use a
// macro of your own.
module wlf_sram import wlf_pkg::*; #(
  parameter  type         T        = value_t,
  parameter  int unsigned Depth    = 2,
  localparam int unsigned AddrBits = bits_for(Depth)
) (
  input  logic                clk_i,
  input  logic                write_i,
  input  logic [AddrBits-1:0] write_address_i,
  input  logic [AddrBits-1:0] read_address_i,
  input  T                    data_i,
  output T                    data_o
);

  (* ram_style = "block", no_rw_check *) logic [$bits(T)-1:0] memory[Depth];

  always_ff @(posedge clk_i) begin
    if (write_i) memory[write_address_i] <= data_i;
    data_o <= memory[read_address_i];
  end

endmodule
