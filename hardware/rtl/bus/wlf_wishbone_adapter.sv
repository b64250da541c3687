// Wishbone B4's classic cycles to the register bus. The address counts words. Wishbone has no PROT.
module wlf_wishbone_adapter import wlf_pkg::*; (
  input  logic                   wb_cyc_i,
  input  logic                   wb_stb_i,
  input  logic                   wb_we_i,
  input  logic [BusAddrBits-3:0] wb_adr_i,
  input  logic [3:0]             wb_sel_i,
  input  logic [31:0]            wb_dat_i,
  output logic [31:0]            wb_dat_o,
  output logic                   wb_ack_o,
  output logic                   wb_err_o,

  output bus_req_t               req_o,
  output prot_t                  prot_o,
  output logic                   req_valid_o,
  input  bus_rsp_t               rsp_i
);

  wire selected = wb_cyc_i && wb_stb_i;

  assign req_o       = '{wb_we_i, {wb_adr_i, 2'b00}, wb_dat_i, wb_sel_i};
  assign prot_o      = '0;
  assign req_valid_o = selected && !rsp_i.valid;
  assign wb_ack_o    = selected && rsp_i.valid && !rsp_i.error;
  assign wb_err_o    = selected && rsp_i.valid && rsp_i.error;
  assign wb_dat_o    = rsp_i.data;

endmodule
