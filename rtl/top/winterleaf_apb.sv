// A Winterleaf accelerator on APB4. docs/hardware.md describes its ports and parameters.
module winterleaf_apb import wlf_pkg::*; #(
  parameter level_e      Level     = wlf_design_pkg::Level,
  parameter bit          Cached    = wlf_design_pkg::Cached,
  parameter bit          Pipelined = wlf_design_pkg::Pipelined,
  parameter int unsigned Chains    = wlf_design_pkg::Chains,
  parameter int unsigned LogW      = wlf_design_pkg::LogW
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
  input  logic                   zeroise_i,
  input  logic [255:0]           sideload_i,
  input  logic                   sideload_valid_i
);

  bus_req_t req;
  bus_rsp_t rsp;
  logic req_valid;
  /* verilator lint_off UNUSEDSIGNAL */
  logic req_ready;  // APB holds its request until the response
  /* verilator lint_on UNUSEDSIGNAL */

  wlf_apb_adapter u_adapter (.req_o(req), .req_valid_o(req_valid), .rsp_i(rsp), .*);

  wlf_engine #(
    .Level(Level), .Cached(Cached), .Pipelined(Pipelined), .Chains(Chains), .LogW(LogW)
  ) u_engine (.req_i(req), .req_valid_i(req_valid), .req_ready_o(req_ready), .rsp_o(rsp), .*);

endmodule
