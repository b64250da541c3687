// The APB slot, and the design in it. An empty slot, and a bus error, read as all ones.
module soc_slot import soc_pkg::*; #(
  parameter bit Filled = 1'b1
) (
  input  logic clk_i,
  input  logic rst_ni,
  input  req_t req_i,
  input  logic req_valid_i,
  output rsp_t rsp_o,
  output logic irq_o
);

  if (Filled) begin : g_design
    logic enable_q, ready, error;
    word_t data;
    logic unused_alert, unused_dma_tready, unused_test_ready, unused_scan_enable;
    wlf_pkg::nodes_req_t unused_nodes;
    wlf_pkg::streamed_t unused_stream;
    wire unused_req = ^{req_i.fetch, req_i.burst};

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) enable_q <= 1'b0;
      else enable_q <= req_valid_i && !ready;
    end

    winterleaf_apb u_design (
      .clk_i, .rst_ni,
      .psel_i(req_valid_i), .penable_i(enable_q), .pwrite_i(req_i.write),
      .paddr_i({req_i.address[11:2], 2'b00}), .pwdata_i(req_i.data),
      .pstrb_i(req_i.write ? req_i.strobes : '0), .pprot_i(3'b001),
      .pready_o(ready), .prdata_o(data), .pslverr_o(error),
      .irq_o, .alert_o(unused_alert), .zeroise_i(1'b0), .sideload_i('0), .sideload_valid_i(1'b0),
      .sideload_first_i('0), .sideload_end_i('0), .sideload_raw_i(1'b0),
      .nodes_valid_o(unused_nodes.valid), .nodes_write_o(unused_nodes.write), .nodes_ready_i(1'b1),
      .nodes_address_o(unused_nodes.address), .nodes_data_o(unused_nodes.data), .nodes_data_i('0),
      .dma_tvalid_i(1'b0), .dma_tready_o(unused_dma_tready), .dma_tdata_i('0), .dma_tkeep_i('0),
      .dma_tlast_i(1'b0), .test_mode_i(1'b0), .test_rst_ni(1'b1), .test_ready_o(unused_test_ready),
      .scan_enable_i(1'b0), .scan_enable_o(unused_scan_enable),
      .tvalid_o(unused_stream.valid), .tready_i(1'b1), .tdata_o(unused_stream.data),
      .tuser_o(unused_stream.user), .tlast_o(unused_stream.last)
    );

    assign rsp_o = '{ack: ready, data: error ? '1 : data};
  end else begin : g_empty
    wire unused_inputs = ^{clk_i, rst_ni, req_i};
    assign {rsp_o, irq_o} = {req_valid_i, 32'hFFFFFFFF, 1'b0};
  end

endmodule
