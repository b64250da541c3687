// Takes turns: grants the first of those that ask after the last one that was served.
module wlf_turns #(
  parameter int unsigned Count = 2
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic [Count-1:0] asks_i,
  output logic [Count-1:0] grant_o,
  input  logic             serve_i
);

  logic [Count-1:0] later_q, later_d, asks;

  always_comb begin
    automatic logic found = 1'b0;
    asks = (asks_i & later_q) != 0 ? asks_i & later_q : asks_i;
    for (int i = 0; i < Count; i++) begin
      {grant_o[i], later_d[i]} = {asks[i] && !found, found};
      found |= asks[i];
    end
  end

  always_ff @(posedge clk_i) if (serve_i || clear_i) later_q <= clear_i ? '0 : later_d;

endmodule
