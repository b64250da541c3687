// All that an adapter may expect of the register bus: it takes a request when it likes, and answers
// in the next cycle. The reservation's proof shows that the engine does.
module any_registers import wlf_pkg::*; (
  input  logic     clk_i,
  input  logic     rst_ni,
  input  bus_req_t req_i,
  input  logic     req_valid_i,
  input  logic     req_ready_i,
  input  bus_rsp_t rsp_i,
  output logic     accepted_o
);

  logic started_q = 1'b0, accepted_q;

  assign accepted_o = rst_ni && req_valid_i && req_ready_i;

  always_ff @(posedge clk_i) {started_q, accepted_q} <= {1'b1, accepted_o};

  always_comb begin
    if (!started_q) assume (!rst_ni);
    assume (rsp_i.valid == (rst_ni && accepted_q));
  end

  offer_stands #(.T(bus_req_t)) u_request (  // a read need not hold its data
    .clk_i, .off_i(!rst_ni), .valid_i(req_valid_i), .ready_i(req_ready_i),
    .data_i(req_i.write ? req_i : {req_i.write, req_i.address, 36'd0})
  );

endmodule
