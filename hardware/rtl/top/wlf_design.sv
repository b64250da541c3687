// One design of the family, on the register bus. A top module joins that to a bus's adapter, and
// brings out those of the other ports that the design has.
module wlf_design import wlf_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  output logic          rst_no,  // for the adapter

  input  bus_req_t      req_i,
  input  prot_t         prot_i,
  input  logic          req_valid_i,
  output logic          req_ready_o,
  output bus_rsp_t      rsp_o,

  output logic          irq_o,
  output logic          alert_o,
  input  logic          zeroise_i,

  input  value_t        sideload_i,
  input  logic          sideload_valid_i,
  input  offered_t      sideload_first_i,
  input  offered_t      sideload_end_i,
  input  logic          sideload_raw_i,

  output logic          nodes_valid_o,
  output logic          nodes_write_o,
  output node_address_t nodes_address_o,
  output word_t         nodes_data_o,
  input  logic          nodes_ready_i,
  input  word_t         nodes_data_i,

  output logic          tvalid_o,
  input  logic          tready_i,
  output logic [255:0]  tdata_o,
  output word_t         tuser_o,
  output logic          tlast_o,

  input  logic          dma_tvalid_i,
  output logic          dma_tready_o,
  input  word_t         dma_tdata_i,
  input  logic [3:0]    dma_tkeep_i,
  input  logic          dma_tlast_i,

  input  logic          test_mode_i,
  input  logic          test_rst_ni,
  output logic          test_ready_o,
  input  logic          scan_enable_i,
  output logic          scan_enable_o
);

  wlf_config_check #(.Config(Config)) u_check ();

  // ---- Test mode. A scan chain could capture the sideloaded seed, so that is cut off ----

  logic testing, test_zeroise, wiped;

  if (Config.test_mode) begin : g_test_mode
    wlf_test_mode u_test_mode (
      .requested_o(testing), .zeroise_o(test_zeroise), .wiped_i(wiped), .*
    );
  end else begin : g_no_test_mode
    wire unused_inputs = ^{test_mode_i, test_rst_ni, scan_enable_i, wiped};
    assign rst_no = rst_ni;
    assign {testing, test_zeroise, test_ready_o, scan_enable_o} = '0;
  end

  wire zeroise = zeroise_i || test_zeroise;
  wire value_t sideload = testing ? '0 : sideload_i;

  // ---- A request passes the filter, and then takes turns with the DMA port ----

  localparam prot_t Needed = '{privileged: Config.privileged, secure: Config.secure};

  bus_req_t req;
  bus_rsp_t rsp, admitted_rsp;
  dma_control_t dma_control;
  dma_status_t dma_status;
  logic req_valid, req_ready, admitted_valid, admitted_ready;

  if (Needed != 0) begin : g_filter
    wlf_prot_filter #(.Needed(Needed)) u_filter (
      .rst_ni(rst_no), .req_valid_o(admitted_valid), .req_ready_i(admitted_ready),
      .rsp_i(admitted_rsp), .*
    );
  end else begin : g_no_filter
    wire unused_prot = ^prot_i;
    assign admitted_valid = req_valid_i;
    assign req_ready_o    = admitted_ready;
    assign rsp_o          = admitted_rsp;
  end

  if (Config.dma) begin : g_dma
    wlf_dma_port #(.Len(wots_len(Config.log_w))) u_dma (
      .rst_ni(rst_no), .control_i(dma_control), .status_o(dma_status),
      .req_valid_i(admitted_valid), .req_ready_o(admitted_ready), .rsp_o(admitted_rsp),
      .req_o(req), .req_valid_o(req_valid), .req_ready_i(req_ready), .rsp_i(rsp), .*
    );
  end else begin : g_no_dma
    wire unused_inputs = ^{dma_tvalid_i, dma_tdata_i, dma_tkeep_i, dma_tlast_i, dma_control};
    assign req            = req_i;
    assign req_valid      = admitted_valid;
    assign admitted_ready = req_ready;
    assign admitted_rsp   = rsp;
    assign {dma_tready_o, dma_status} = '0;
  end

  // ---- The design itself ----

  nodes_req_t nodes;
  streamed_t stream;

  assign {nodes_valid_o, nodes_write_o, nodes_address_o, nodes_data_o} = nodes;
  assign {tvalid_o, tdata_o, tuser_o, tlast_o} = stream;

  if (Config.keccak400) begin : g_mote
    wire unused_inputs = ^{sideload_first_i, sideload_end_i, sideload_raw_i, nodes_ready_i,
                           nodes_data_i, tready_i, dma_status};
    wlf_mote u_mote (
      .rst_ni(rst_no), .req_i(req), .req_valid_i(req_valid), .req_ready_o(req_ready), .rsp_o(rsp),
      .zeroise_i(zeroise), .wiped_o(wiped), .sideload_i(sideload), .*
    );
    assign {nodes, stream, dma_control} = '0;
  end else if (Config.sha256 || Config.shake) begin : g_engine
    wlf_engine #(.Config(Config)) u_engine (
      .rst_ni(rst_no), .req_i(req), .req_valid_i(req_valid), .req_ready_o(req_ready), .rsp_o(rsp),
      .zeroise_i(zeroise), .wiped_o(wiped), .sideload_i(sideload),
      .sideload_reservation_i({count_t'(sideload_first_i), count_t'(sideload_end_i)}),
      .nodes_o(nodes), .nodes_i({nodes_ready_i, nodes_data_i}),
      .stream_o(stream), .stream_ready_i(tready_i), .dma_o(dma_control), .dma_i(dma_status),
      .scan_enable_i(scan_enable_o), .*
    );
  end

endmodule
