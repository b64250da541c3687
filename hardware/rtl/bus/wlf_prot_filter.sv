// Keeps unprivileged or non-secure masters out. It answers them itself, with a bus error, so the
// design never sees their transfers: they cannot raise an error there, or withdraw a verdict.
module wlf_prot_filter import wlf_pkg::*; #(
  parameter prot_t Needed = '0
) (
  input  logic     clk_i,
  input  logic     rst_ni,

  input  prot_t    prot_i,
  input  logic     req_valid_i,
  output logic     req_ready_o,
  output bus_rsp_t rsp_o,

  output logic     req_valid_o,
  input  logic     req_ready_i,
  input  bus_rsp_t rsp_i
);

  logic refused_q;

  wire admitted = (prot_i & Needed) == Needed;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) refused_q <= 1'b0;
    else refused_q <= req_valid_i && !admitted;
  end

  assign req_valid_o = req_valid_i && admitted;
  assign req_ready_o = req_ready_i || !admitted;
  assign rsp_o       = refused_q ? '{valid: 1'b1, error: 1'b1, data: '0} : rsp_i;

endmodule
