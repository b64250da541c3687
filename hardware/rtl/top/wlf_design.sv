// One design of the family, on the register bus. An adapter joins that to APB or AXI.
module wlf_design import wlf_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic         clk_i,
  input  logic         rst_ni,
  input  bus_req_t     req_i,
  input  logic         req_valid_i,
  output logic         req_ready_o,
  output bus_rsp_t     rsp_o,
  output logic         irq_o,
  output logic         alert_o,
  input  logic         zeroise_i,
  input  value_t       sideload_i,
  input  logic         sideload_valid_i,
  output nodes_req_t   nodes_o,
  input  reservation_t sideload_reservation_i,
  input  logic         sideload_raw_i,
  input  nodes_rsp_t   nodes_i,
  input  logic         stream_ready_i,
  output streamed_t    stream_o
);

  wlf_config_check #(.Config(Config)) u_check ();

  if (Config.keccak400) begin : g_mote
    wire unused_inputs = ^{sideload_reservation_i, sideload_raw_i, nodes_i, stream_ready_i};
    wlf_mote u_mote (.*);
    assign {nodes_o, stream_o} = '0;
  end else if (Config.sha256 || Config.shake) begin : g_engine
    wlf_engine #(.Config(Config)) u_engine (.*);
  end

endmodule
