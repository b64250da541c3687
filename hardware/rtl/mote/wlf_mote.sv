// The smallest design: WOTS+ on Keccak-f[400], with the trees in software. It has wlf_engine's
// ports, and sits behind the same adapters.
module wlf_mote import wlf_pkg::*, wlf_mote_pkg::*; (
  input  logic     clk_i,
  input  logic     rst_ni,
  input  bus_req_t req_i,
  input  logic     req_valid_i,
  output logic     req_ready_o,
  output bus_rsp_t rsp_o,
  output logic     irq_o,
  output logic     alert_o,
  input  logic     zeroise_i,
  output logic     wiped_o,
  input  value_t   sideload_i,
  input  logic     sideload_valid_i
);

  word_t data;
  word_t [7:0] value;
  block_t block, rate;
  writes_t writes;
  request_t request;
  moves_t   moves;
  adrs_t adrs;
  action_t action;
  function_t fn;
  logic wipe, shift, start, sideload, busy, done, closed, last;

  wlf_mote_registers u_registers (
    .clk_i, .rst_ni, .req_i, .req_valid_i, .req_ready_o, .rsp_o, .irq_o, .alert_o,
    .zeroise_i, .wiped_o, .sideload_valid_i,
    .wipe_o(wipe), .data_o(data), .writes_o(writes), .shift_o(shift),
    .request_o(request), .start_o(start), .sideload_o(sideload),
    .busy_i(busy), .done_i(done), .closed_i(closed), .value_i(value), .lane_i(rate[15:0])
  );

  wlf_mote_sequencer u_sequencer (
    .clk_i, .wipe_i(wipe), .request_i(request), .start_i(start), .sideload_i(sideload),
    .shift_i(shift), .busy_o(busy), .done_o(done), .closed_o(closed),
    .last_i(last), .action_o(action), .function_o(fn), .moves_o(moves), .adrs_o(adrs)
  );

  wlf_mote_datapath u_datapath (
    .clk_i, .writes_i(writes), .data_i(data), .moves_i(moves), .adrs_i(adrs), .sideload_i,
    .rate_i(rate), .block_o(block), .value_o(value)
  );

  wlf_mote_sponge u_sponge (
    .clk_i, .action_i(action), .block_i(block), .function_i(fn), .lane_i(data[15:0]),
    .rate_o(rate), .last_o(last)
  );

endmodule
