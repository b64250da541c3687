// Under any lawful AXI4-Lite manager, each transfer is one request, and gets that one's response.
module axil_proof import wlf_pkg::*; (
  input logic                   clk_i,
  input logic                   rst_ni,
  input logic [BusAddrBits-1:0] awaddr_i, araddr_i,
  input logic [2:0]             awprot_i, arprot_i,
  input word_t                  wdata_i,
  input logic [3:0]             wstrb_i,
  input logic                   awvalid_i, wvalid_i, bready_i, arvalid_i, rready_i,
  input logic                   req_ready_i,
  input bus_rsp_t               rsp_i
);

  bus_req_t req_o;
  word_t rdata_o;
  logic [1:0] bresp_o, rresp_o;
  logic awready_o, wready_o, bvalid_o, arready_o, rvalid_o, req_valid_o, accepted;

  wlf_axil_adapter dut (.prot_o(), .*);

  any_registers u_registers (.req_i(req_o), .req_valid_i(req_valid_o), .accepted_o(accepted), .*);

  wire off_i = !rst_ni;

  offer_stands #(.T(logic [BusAddrBits-1:0]), .Assumed(1'b1))
    u_aw (.valid_i(awvalid_i), .ready_i(awready_o), .data_i(awaddr_i), .*),
    u_ar (.valid_i(arvalid_i), .ready_i(arready_o), .data_i(araddr_i), .*);
  offer_stands #(.T(logic [35:0]), .Assumed(1'b1))
    u_w (.valid_i(wvalid_i), .ready_i(wready_o), .data_i({wdata_i, wstrb_i}), .*);

  wire wants_write = awvalid_i && wvalid_i;
  wire takes_write = awvalid_i && awready_o, takes_read = arvalid_i && arready_o;
  wire responds = bvalid_o || rvalid_o, responded = bvalid_o && bready_i || rvalid_o && rready_i;

  logic write_q, idled_q, passed_write_q, passed_read_q;

  // Whether it is a write's, its code, and a read's data.
  conduit #(.T(logic [34:0])) u_responses (
    .in_i(rsp_i.valid), .in_data_i({write_q, rsp_i.error, 1'b0, write_q ? 32'd0 : rsp_i.data}),
    .offered_i(responds), .out_i(responded),
    .out_data_i(bvalid_o ? {1'b1, bresp_o, 32'd0} : {1'b0, rresp_o, rdata_o}), .*
  );

  wire works = req_valid_o || rsp_i.valid || responds;

  always_ff @(posedge clk_i) begin
    if (accepted) write_q <= req_o.write;
    idled_q        <= rst_ni && (wants_write || arvalid_i) && !works;
    passed_write_q <= rst_ni && wants_write && !takes_write && (passed_write_q || takes_read);
    passed_read_q  <= rst_ni && arvalid_i && !takes_read && (passed_read_q || takes_write);
  end

  always_comb if (!rst_ni) begin
    quiet_in_reset: assert (!responds && !req_valid_o);
  end else begin
    if (req_valid_o && req_o.write) begin
      asks_for_the_write: assert (wants_write && req_o == {1'b1, awaddr_i, wdata_i, wstrb_i});
    end
    if (req_valid_o && !req_o.write) begin
      asks_for_the_read: assert (arvalid_i && req_o.address == araddr_i);
    end
    takes_what_it_asked_for: assert ({takes_write, wvalid_i && wready_o, takes_read}
                                     == (rsp_i.valid ? {write_q, write_q, !write_q} : 3'b000));
    one_step_at_a_time: assert (3'(req_valid_o) + rsp_i.valid + bvalid_o + rvalid_o <= 1);
    never_idles_twice: assert (!idled_q || req_valid_o);
    takes_turns: assert (!(passed_write_q && takes_read) && !(passed_read_q && takes_write));

    a_write_after_a_read: cover (passed_write_q && takes_write);
    a_read_after_a_write: cover (passed_read_q && takes_read);
    a_failed_write: cover (bvalid_o && bready_i && bresp_o != 0);
    a_stalled_read: cover (rvalid_o && !rready_i && rdata_o != 0);
  end

endmodule
