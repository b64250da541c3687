// For measuring Fmax: the APB design with a register on every port, as a system would give it, so
// that the paths through its ports count. The wide ports are shift registers, to save pins.
module wlf_timing_top import wlf_pkg::*; (
  input  logic        clk_i,
  input  logic [55:0] in_i,
  output logic [36:0] out_o
);

  logic rst_at_pin_q, rst_nq;
  logic dma_tready, test_ready, scan_enable;
  nodes_req_t unused_nodes;

  struct packed {
    logic                   psel, penable, pwrite, zeroise, sideload_valid, sideload, tready;
    logic [BusAddrBits-1:0] paddr;
    logic [31:0]            pwdata;
    logic [3:0]             pstrb;
  } at_pins_q, in_q;
  struct packed {
    logic        pready, pslverr, irq, alert, streamed;
    logic [31:0] prdata;
  } out, out_q;

  struct packed {
    logic     raw;
    offered_t first, end_;
    value_t   seed;
  } sideload_q;

  streamed_t stream, stream_q;

  // The ports of the options share pins with the others.
  wire word_t spare = sideload_q.seed[0];
  wire unused_spare = ^spare;

  assign out.streamed = stream_q[0] ^ dma_tready ^ test_ready ^ scan_enable;

  // Two registers each way: the first can sit by its pin, and the second by the design.
  always_ff @(posedge clk_i) begin
    {rst_at_pin_q, at_pins_q, rst_nq, in_q} <= {in_i, rst_at_pin_q, at_pins_q};
    {out_q, out_o} <= {out, out_q};
    sideload_q     <= {sideload_q[$bits(sideload_q)-2:0], in_q.sideload};
    stream_q       <= wlf_design_pkg::Config.level == LevelStream ? stream_q >> 1 ^ stream : '0;
  end

  winterleaf_apb u_design (
    .clk_i, .rst_ni(rst_nq),
    .psel_i(in_q.psel), .penable_i(in_q.penable), .pwrite_i(in_q.pwrite), .paddr_i(in_q.paddr),
    .pwdata_i(in_q.pwdata), .pstrb_i(in_q.pstrb), .pprot_i(spare[2:0]),
    .pready_o(out.pready), .prdata_o(out.prdata), .pslverr_o(out.pslverr), .irq_o(out.irq),
    .alert_o(out.alert), .zeroise_i(in_q.zeroise), .sideload_valid_i(in_q.sideload_valid),
    .sideload_i(sideload_q.seed), .sideload_raw_i(sideload_q.raw),
    .sideload_first_i(sideload_q.first), .sideload_end_i(sideload_q.end_),
    .nodes_valid_o(unused_nodes.valid), .nodes_write_o(unused_nodes.write), .nodes_ready_i(1'b0),
    .nodes_address_o(unused_nodes.address), .nodes_data_o(unused_nodes.data), .nodes_data_i('0),
    .dma_tvalid_i(spare[3]), .dma_tready_o(dma_tready), .dma_tdata_i(sideload_q.seed[1]),
    .dma_tkeep_i(spare[7:4]), .dma_tlast_i(spare[8]), .test_mode_i(spare[9]),
    .test_rst_ni(1'b1), .test_ready_o(test_ready),
    .scan_enable_i(spare[10]), .scan_enable_o(scan_enable),
    .tvalid_o(stream.valid), .tready_i(in_q.tready),
    .tdata_o(stream.data), .tuser_o(stream.user), .tlast_o(stream.last)
  );

endmodule
