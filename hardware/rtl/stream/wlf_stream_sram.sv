// The `stream` design's two-port SRAM: it writes and reads in every cycle. A read's data comes a
// cycle later, and reading the address that is being written gives any value.
//
// Replace this module to use a macro of your own. It is in Verilog-2005, for every export's sake.
module wlf_stream_sram #(
  parameter Width = 256,
  parameter Depth = 2
) (
  input  wire                     clk_i,
  input  wire                     write_i,
  input  wire [$clog2(Depth)-1:0] write_address_i,
  input  wire [$clog2(Depth)-1:0] read_address_i,
  input  wire [Width-1:0]         data_i,
  output reg  [Width-1:0]         data_o
);

  (* ram_style = "block", no_rw_check *) reg [Width-1:0] memory[0:Depth-1];

  always @(posedge clk_i) begin
    if (write_i) memory[write_address_i] <= data_i;
    data_o <= memory[read_address_i];
  end

endmodule
