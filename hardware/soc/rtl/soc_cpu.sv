// VexRiscv, with its two Wishbone ports joined into one bus. Data goes before instructions.
module soc_cpu import soc_pkg::*; (
  input  logic clk_i,
  input  logic rst_ni,
  input  logic irq_i,
  input  logic stop_i,     // no request leaves while this is high
  input  logic restart_i,  // a synchronous reset
  output req_t req_o,
  output logic req_valid_o,
  input  rsp_t rsp_i
);

  localparam logic [2:0] Incrementing = 3'b010;

  req_t data_req;
  logic [31:2] fetch_address;
  logic [2:0] data_cycle, fetch_cycle;
  logic wants_data, wants_fetch, fetching_q, reset_q;
  req_t unused_fetch;
  logic [1:0] unused_cyc, unused_fetch_bte, unused_data_bte;

  wire fetching = fetching_q || !wants_data;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {fetching_q, reset_q} <= 2'b01;
    else if (restart_i || reset_q) {fetching_q, reset_q} <= {1'b0, restart_i};
    else {fetching_q, reset_q} <= {fetching && wants_fetch && (req_o.burst || !rsp_i.ack), 1'b0};
  end

  always_comb begin
    req_o = data_req;
    if (fetching) {req_o.write, req_o.fetch, req_o.address} = {2'b01, fetch_address};
    req_o.burst = (fetching ? fetch_cycle : data_cycle) == Incrementing;
  end

  assign {data_req.fetch, data_req.burst} = '0;
  assign req_valid_o = (wants_data || wants_fetch) && !reset_q && !stop_i;

  VexRiscv u_vexriscv (
    .clk(clk_i), .reset(reset_q), .externalResetVector('0),
    .timerInterrupt(1'b0), .softwareInterrupt(1'b0), .externalInterruptArray(32'(irq_i)),
    .iBusWishbone_STB(wants_fetch), .iBusWishbone_ADR(fetch_address),
    .iBusWishbone_ACK(rsp_i.ack && fetching), .iBusWishbone_DAT_MISO(rsp_i.data),
    .iBusWishbone_ERR(1'b0), .iBusWishbone_CYC(unused_cyc[0]), .iBusWishbone_CTI(fetch_cycle),
    .iBusWishbone_WE(unused_fetch.write), .iBusWishbone_DAT_MOSI(unused_fetch.data),
    .iBusWishbone_SEL(unused_fetch.strobes), .iBusWishbone_BTE(unused_fetch_bte),
    .dBusWishbone_STB(wants_data), .dBusWishbone_ADR(data_req.address),
    .dBusWishbone_WE(data_req.write), .dBusWishbone_DAT_MOSI(data_req.data),
    .dBusWishbone_SEL(data_req.strobes),
    .dBusWishbone_ACK(rsp_i.ack && !fetching), .dBusWishbone_DAT_MISO(rsp_i.data),
    .dBusWishbone_ERR(1'b0), .dBusWishbone_CYC(unused_cyc[1]), .dBusWishbone_CTI(data_cycle),
    .dBusWishbone_BTE(unused_data_bte)
  );

endmodule
