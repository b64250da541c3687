// Every memory of the system: one port, with byte strobes and a registered read.
module soc_memory import soc_pkg::*; #(
  parameter int unsigned Bytes    = 4096,
  parameter              InitFile = ""  // words in hex
) (
  input  logic                     clk_i,
  input  logic [$clog2(Bytes)-1:2] address_i,
  input  logic [3:0]               strobes_i,
  input  word_t                    data_i,
  output word_t                    data_o
);

  word_t words[Bytes/4];

  if (InitFile != "") begin : g_contents
    initial $readmemh(InitFile, words);
  end

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 4; i++) if (strobes_i[i]) words[address_i][8*i+:8] <= data_i[8*i+:8];
    if (strobes_i == 0) data_o <= words[address_i];
  end

endmodule
