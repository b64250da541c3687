// APB4 to the register bus. The request starts in the setup phase, so it adds no wait state.
module wlf_apb_adapter import wlf_pkg::*; (
  input  logic                   psel_i,
  input  logic                   penable_i,
  input  logic                   pwrite_i,
  input  logic [BusAddrBits-1:0] paddr_i,
  input  logic [31:0]            pwdata_i,
  input  logic [3:0]             pstrb_i,
  input  logic [2:0]             pprot_i,
  output logic                   pready_o,
  output logic [31:0]            prdata_o,
  output logic                   pslverr_o,

  output bus_req_t               req_o,
  output prot_t                  prot_o,
  output logic                   req_valid_o,
  input  bus_rsp_t               rsp_i
);

  wire unused_instruction = pprot_i[2];

  assign req_o       = '{pwrite_i, paddr_i, pwdata_i, pstrb_i};
  assign prot_o      = '{privileged: pprot_i[0], secure: !pprot_i[1]};
  assign req_valid_o = psel_i && !rsp_i.valid;
  assign pready_o    = penable_i && rsp_i.valid;
  assign prdata_o    = rsp_i.data;
  assign pslverr_o   = rsp_i.error;

endmodule
