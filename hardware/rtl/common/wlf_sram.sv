// A single-port SRAM, with no byte enables. A read's data comes a cycle later, and is used only in
// that cycle, so `data_o` may be anything at other times. `Depth` need not be a power of two.
//
// Replace this module to use a macro of your own. It is in Verilog-2005, for every export's sake.
module wlf_sram #(
  parameter Width = 32,
  parameter Depth = 2
) (
  input  wire                     clk_i,
  input  wire                     enable_i,
  input  wire                     write_i,
  input  wire [$clog2(Depth)-1:0] address_i,
  input  wire [Width-1:0]         data_i,
  output reg  [Width-1:0]         data_o
);

  (* ram_style = "block" *) reg [Width-1:0] memory[0:Depth-1];

  always @(posedge clk_i) begin
    if (enable_i && write_i) memory[address_i] <= data_i;
    if (enable_i && !write_i) data_o <= memory[address_i];
  end

endmodule
