// The engine starts in reset. Zeroising's countdown, which zeroiser_proof covers, is cut away: it
// takes 4 cycles or more.
module reset_comes_first (
  input logic clk_i,
  input logic rst_ni,
  input logic wiping_i
);

  logic started_q = 1'b0;
  logic [3:0] wiping_q = '0;

  always_ff @(posedge clk_i) begin
    started_q <= 1'b1;
    wiping_q  <= wiping_i ? {wiping_q[2:0], 1'b1} : '0;
  end

  always_comb begin
    if (!started_q) assume (!rst_ni);
    if (wiping_q[0] && !wiping_i) assume (wiping_q == '1);
  end

  // For a search.
  localparam int unsigned Bits = $clog2(wlf_tree_pkg::buffer_words(wlf_design_pkg::Config));

  wire [Bits-1:0] shortest_countdown = Bits'(!wiping_q[2]);

endmodule
