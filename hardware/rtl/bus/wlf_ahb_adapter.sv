// AHB-Lite to the register bus. The request starts in the data phase, when a write's data has come,
// so a transfer has at least one wait state. A burst is served as its single transfers.
module wlf_ahb_adapter import wlf_pkg::*; (
  input  logic                   clk_i,
  input  logic                   rst_ni,

  input  logic                   hsel_i,
  input  logic [BusAddrBits-1:0] haddr_i,
  input  logic [1:0]             htrans_i,
  input  logic [2:0]             hsize_i,
  input  logic                   hwrite_i,
  input  logic [31:0]            hwdata_i,
  input  logic [3:0]             hprot_i,
  input  logic                   hnonsec_i,
  input  logic                   hready_i,
  output logic                   hreadyout_o,
  output logic                   hresp_o,
  output logic [31:0]            hrdata_o,

  output bus_req_t               req_o,
  output prot_t                  prot_o,
  output logic                   req_valid_o,
  input  bus_rsp_t               rsp_i
);

  localparam logic [2:0] SizeWord = 3'b010;

  // An error takes two cycles: the response's own, and then Fail.
  typedef enum logic [1:0] {Idle, Data, Fail} state_e;

  state_e state_q;
  logic [BusAddrBits-1:0] address_q;
  logic write_q, whole_q;

  wire unused_hints = ^{htrans_i[0], hprot_i[3:2], hprot_i[0]};
  wire begins = hsel_i && htrans_i[1] && hready_i && hreadyout_o;  // so HREADY may be tied high
  wire fails = rsp_i.valid && rsp_i.error;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= Idle;
      {address_q, write_q, whole_q, prot_o} <= '0;
    end else begin
      if (hreadyout_o) state_q <= begins ? Data : Idle;
      if (fails) state_q <= Fail;
      if (begins) begin
        {address_q, write_q, whole_q} <= {haddr_i, hwrite_i, hsize_i == SizeWord};
        prot_o <= '{privileged: hprot_i[1], secure: !hnonsec_i};
      end
    end
  end

  assign req_o       = '{write_q, address_q, hwdata_i, {4{whole_q}}};
  assign req_valid_o = state_q == Data && !rsp_i.valid;
  assign hreadyout_o = state_q != Data || rsp_i.valid && !rsp_i.error;
  assign hresp_o     = fails || state_q == Fail;
  assign hrdata_o    = rsp_i.data;

endmodule
