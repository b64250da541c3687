// AXI4-Lite to the register bus, one transfer at a time. Reads and writes take turns, and no output
// depends on an input without a register in between.
module wlf_axil_adapter import wlf_pkg::*; (
  input  logic                   clk_i,
  input  logic                   rst_ni,

  input  logic [BusAddrBits-1:0] awaddr_i,
  input  logic [2:0]             awprot_i,
  input  logic                   awvalid_i,
  output logic                   awready_o,
  input  logic [31:0]            wdata_i,
  input  logic [3:0]             wstrb_i,
  input  logic                   wvalid_i,
  output logic                   wready_o,
  output logic [1:0]             bresp_o,
  output logic                   bvalid_o,
  input  logic                   bready_i,
  input  logic [BusAddrBits-1:0] araddr_i,
  input  logic [2:0]             arprot_i,
  input  logic                   arvalid_i,
  output logic                   arready_o,
  output logic [31:0]            rdata_o,
  output logic [1:0]             rresp_o,
  output logic                   rvalid_o,
  input  logic                   rready_i,

  output bus_req_t               req_o,
  output prot_t                  prot_o,
  output logic                   req_valid_o,
  input  logic                   req_ready_i,
  input  bus_rsp_t               rsp_i
);

  localparam logic [1:0] Okay = 2'b00, SlaveError = 2'b10;

  // The manager holds its request until Accept, so nothing of it is stored here.
  typedef enum logic [1:0] {Idle, Request, Accept, Respond} state_e;

  state_e state_q;
  logic write_q, error_q;

  wire wants_write = awvalid_i && wvalid_i;
  wire [2:0] prot = write_q ? awprot_i : arprot_i;
  wire unused_instruction = prot[2];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= Idle;
      {write_q, error_q, rdata_o} <= '0;
    end else begin
      unique case (state_q)
        Idle: if (wants_write || arvalid_i) begin
          state_q <= Request;
          write_q <= wants_write && !(arvalid_i && write_q);
        end
        Request: if (req_ready_i) state_q <= Accept;
        Accept: if (rsp_i.valid) {state_q, error_q, rdata_o} <= {Respond, rsp_i.error, rsp_i.data};
        Respond: if (write_q ? bready_i : rready_i) {state_q, rdata_o} <= {Idle, 32'd0};
      endcase
    end
  end

  assign req_o       = '{write_q, write_q ? awaddr_i : araddr_i, wdata_i, wstrb_i};
  assign prot_o      = '{privileged: prot[0], secure: !prot[1]};
  assign req_valid_o = state_q == Request;
  assign awready_o   = state_q == Accept && write_q;
  assign wready_o    = awready_o;
  assign arready_o   = state_q == Accept && !write_q;
  assign bvalid_o    = state_q == Respond && write_q;
  assign rvalid_o    = state_q == Respond && !write_q;
  assign bresp_o     = error_q ? SlaveError : Okay;
  assign rresp_o     = bresp_o;

  wlf_handshake_check #(.T(logic [1:0])) u_b_check (
    .clk_i, .off_i(!rst_ni), .valid_i(bvalid_o), .ready_i(bready_i), .data_i(bresp_o)
  );
  wlf_handshake_check #(.T(logic [33:0])) u_r_check (
    .clk_i, .off_i(!rst_ni), .valid_i(rvalid_o), .ready_i(rready_i), .data_i({rresp_o, rdata_o})
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (state_q inside {Request, Accept}) begin
    is_answered_in_the_next_cycle: assert (rsp_i.valid == (state_q == Accept));
    the_manager_holds: assert (write_q ? wants_write : arvalid_i);
  end
`endif

endmodule
