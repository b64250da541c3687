// A Winterleaf accelerator on APB4. docs/hardware.md describes its ports and parameters.
module winterleaf_apb import wlf_pkg::*; #(
  parameter level_e      Level         = wlf_design_pkg::Config.level,
  parameter bit          Cached        = wlf_design_pkg::Config.cached,
  parameter bit          Pipelined     = wlf_design_pkg::Config.pipelined,
  parameter int unsigned Chains        = wlf_design_pkg::Config.chains,
  parameter int unsigned LogW          = wlf_design_pkg::Config.log_w,
  parameter int unsigned Cores         = wlf_design_pkg::Config.cores,
  parameter int unsigned Height        = wlf_design_pkg::Config.height,
  parameter bit          HasSha256     = wlf_design_pkg::Config.sha256,
  parameter bit          HasShake      = wlf_design_pkg::Config.shake,
  parameter bit          HasKeccak400  = wlf_design_pkg::Config.keccak400,
  parameter bit          HasKeygen     = wlf_design_pkg::Config.keygen,
  parameter bit          HasSign       = wlf_design_pkg::Config.sign,
  parameter bit          HasVerify     = wlf_design_pkg::Config.verify,
  parameter bit          ExternalNodes = wlf_design_pkg::Config.external_nodes
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,

  input  logic                   psel_i,
  input  logic                   penable_i,
  input  logic                   pwrite_i,
  input  logic [BusAddrBits-1:0] paddr_i,
  input  logic [31:0]            pwdata_i,
  input  logic [3:0]             pstrb_i,
  output logic                   pready_o,
  output logic [31:0]            prdata_o,
  output logic                   pslverr_o,

  output logic                   irq_o,
  output logic                   alert_o,
  input  logic                   zeroise_i,
  input  logic [255:0]           sideload_i,
  input  logic                   sideload_valid_i,
  input  logic [MaxHeight:0]     sideload_first_i = '0,
  input  logic [MaxHeight:0]     sideload_end_i = '0,
  input  logic                   sideload_raw_i = 1'b0,

  output nodes_req_t             nodes_o,
  input  nodes_rsp_t             nodes_i = '0,

  output logic                   tvalid_o,
  input  logic                   tready_i = 1'b0,
  output logic [255:0]           tdata_o,
  output logic [31:0]            tuser_o,
  output logic                   tlast_o
);

  localparam config_t Config = '{
    level: Level, cached: Cached, pipelined: Pipelined, chains: Chains, log_w: LogW, cores: Cores,
    height: Height, sha256: HasSha256, shake: HasShake, keygen: HasKeygen, sign: HasSign,
    keccak400: HasKeccak400, verify: HasVerify, external_nodes: ExternalNodes
  };

  bus_req_t req;
  bus_rsp_t rsp;
  logic req_valid;
  logic unused_req_ready;  // APB holds its request until the response

  wlf_apb_adapter u_adapter (.req_o(req), .req_valid_o(req_valid), .rsp_i(rsp), .*);

  wlf_design #(.Config(Config)) u_design (
    .stream_o({tvalid_o, tdata_o, tuser_o, tlast_o}), .stream_ready_i(tready_i),
    .sideload_reservation_i({sideload_first_i, sideload_end_i}),
    .req_i(req), .req_valid_i(req_valid), .req_ready_o(unused_req_ready), .rsp_o(rsp), .*
  );

endmodule
