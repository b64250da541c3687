// A round-robin arbiter. It grants the first request after the one that was last served.
module wlf_arbiter #(
  parameter int unsigned Count = 2
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic [Count-1:0] requests_i,
  output logic [Count-1:0] grant_o,
  input  logic             serve_i
);

  logic [Count-1:0] later_q, later_d, requests;

  always_comb begin
    automatic logic found = 1'b0;
    requests = (requests_i & later_q) != 0 ? requests_i & later_q : requests_i;
    for (int i = 0; i < Count; i++) begin
      {grant_o[i], later_d[i]} = {requests[i] && !found, found};
      found |= requests[i];
    end
  end

  always_ff @(posedge clk_i) if (serve_i || clear_i) later_q <= clear_i ? '0 : later_d;

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (serve_i) serves_one_request: assert ($onehot(grant_o));
  end
`endif

endmodule
