// Under any lawful APB4 requester, each transfer is one request, and ends with that one's response.
module apb_proof import wlf_pkg::*; (
  input logic       clk_i,
  input logic       rst_ni,
  input logic       psel_i,
  input bus_req_t   transfer_i,
  input logic [2:0] pprot_i,
  input logic       req_ready_i,
  input bus_rsp_t   rsp_i
);

  bus_req_t req;
  word_t prdata;
  logic req_valid, accepted, pready, pslverr, access_q, asked_q, waited_q, ended_q;

  wire penable = rst_ni && access_q;
  wire ends = penable && pready;

  wlf_apb_adapter dut (
    .psel_i, .penable_i(penable), .pwrite_i(transfer_i.write), .paddr_i(transfer_i.address),
    .pwdata_i(transfer_i.data), .pstrb_i(transfer_i.strobes), .pprot_i, .prot_o(),
    .pready_o(pready), .prdata_o(prdata), .pslverr_o(pslverr),
    .req_o(req), .req_valid_o(req_valid), .rsp_i
  );

  any_registers u_registers (.req_i(req), .req_valid_i(req_valid), .accepted_o(accepted), .*);

  offer_stands #(.T(bus_req_t), .Assumed(1'b1)) u_requester (
    .clk_i, .off_i(!rst_ni), .valid_i(psel_i), .ready_i(ends),
    .data_i(transfer_i.write ? transfer_i : {transfer_i.write, transfer_i.address, 36'd0})
  );

  always_ff @(posedge clk_i) begin
    access_q <= rst_ni && psel_i && !ends;
    asked_q  <= rst_ni && (accepted || asked_q && !ends);
    waited_q <= penable && !pready;
    ended_q  <= ends;
  end

  always_comb if (rst_ni) begin
    asks_once: assert (req_valid == (psel_i && !asked_q));
    if (req_valid) asks_for_the_transfer: assert (req == transfer_i);
    ends_straight_after: assert (ends == asked_q);
    if (ends) passes_the_response_on: assert ({pslverr, prdata} == {rsp_i.error, rsp_i.data});

    a_read_without_a_wait: cover (ends && !waited_q && !transfer_i.write && prdata != 0);
    a_failed_write_after_a_wait: cover (ends && waited_q && transfer_i.write && pslverr);
    back_to_back: cover (ended_q && accepted);
  end

endmodule
