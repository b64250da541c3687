// The reservation [next, end). Only loading a key sets it, and only a signature moves it, by one.
module wlf_guard import wlf_pkg::*; (
  input  logic       clk_i,
  input  logic       clear_i,
  input  logic       load_i,
  input  count_t     first_i,
  input  count_t     end_i,
  input  logic       spend_i,
  input  logic [4:0] height_i,
  output count_t     next_o,
  output logic       has_index_o  // as it was a cycle ago
);

  count_t end_q;

  wire remains = next_o < end_q;

  always_ff @(posedge clk_i) begin
    has_index_o <= remains && (next_o & ~count_t'(leaf_mask(height_i))) == 0;
    if (clear_i) {next_o, end_q} <= '0;
    else if (load_i) {next_o, end_q} <= {first_i, end_i};
    else if (spend_i && remains) next_o <= next_o + 1'b1;
  end

endmodule
