// One design of the family, on the register bus. rtl/bus adapts that to a real one.
module wlf_engine import wlf_pkg::*, wlf_top_pkg::*; #(
  parameter level_e      Level     = LevelLeaf,
  parameter bit          Cached    = 1'b1,
  parameter bit          Pipelined = 1'b0,
  parameter int unsigned Chains    = 1,
  parameter int unsigned LogW      = 4
) (
  input  logic     clk_i,
  input  logic     rst_ni,
  input  bus_req_t req_i,
  input  logic     req_valid_i,
  output logic     req_ready_o,
  output bus_rsp_t rsp_o,
  output logic     irq_o,
  input  logic     zeroise_i,
  input  value_t   sideload_i,
  input  logic     sideload_valid_i
);

  if (Cached && Level < LevelKeyed) begin : g_nothing_to_cache
    $error("Cached needs the keyed level");
  end

  // ---- Zeroising takes 256 cycles. It follows a reset too, which is why little else has one ----

  logic [7:0] countdown_q;
  logic wiping_q, announce_q, zeroise;
  wire wipe_t wipe = '{active: wiping_q, address: countdown_q[4:0]};
  wire restart = zeroise || zeroise_i;
  wire wiped = wiping_q && countdown_q == 0 && !restart;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {wiping_q, announce_q, countdown_q} <= {1'b1, 1'b0, 8'd255};
    else if (restart) {wiping_q, announce_q, countdown_q} <= '1;
    else if (wiped) {wiping_q, announce_q} <= '0;
    else if (wiping_q) countdown_q <= countdown_q - 1'b1;
  end

  // The registers that software sees are many, so their clear has a driver of its own.
  logic erase_q;
  always_ff @(posedge clk_i) erase_q <= wiping_q;

  command_t command;
  cause_e refusal;
  value_t result;
  logic [7:0] sk_seed_written;
  logic start, busy, capturing, done, pub_seed_written, take_sideload, has_pub_seed, has_sk_seed;
  logic begins, offer, captured, finished;

  wlf_registers #(.Level(Level), .Cached(Cached), .Pipelined(Pipelined), .LogW(LogW)) u_registers (
    .clk_i, .rst_ni, .clear_i(wiping_q), .erase_i(erase_q),
    .req_i, .req_valid_i, .req_ready_o, .rsp_o, .irq_o,
    .command_o(command), .start_o(start), .zeroise_o(zeroise),
    .pub_seed_written_o(pub_seed_written), .sk_seed_written_o(sk_seed_written),
    .sideload_i, .take_sideload_i(take_sideload),
    .busy_i(start || busy || wiping_q || zeroise), .capturing_i(start || capturing),
    .has_pub_seed_i(has_pub_seed), .has_sk_seed_i(has_sk_seed),
    .done_i(done || wiped && announce_q), .refusal_i(refusal), .result_i(result)
  );

  wlf_control #(.Level(Level)) u_control (
    .clk_i, .clear_i(wiping_q), .command_i(command), .start_i(start),
    .refusal_o(refusal), .busy_o(busy), .capturing_o(capturing), .done_o(done),
    .pub_seed_written_i(pub_seed_written), .sk_seed_written_i(sk_seed_written),
    .sideload_valid_i, .take_sideload_o(take_sideload),
    .has_pub_seed_o(has_pub_seed), .has_sk_seed_o(has_sk_seed),
    .begin_o(begins), .offer_o(offer), .captured_i(captured), .finished_i(finished)
  );

  wlf_levels #(
    .Level(Level), .Cached(Cached), .Pipelined(Pipelined), .Chains(Chains), .LogW(LogW)
  ) u_levels (
    .clk_i, .wipe_i(wipe), .erase_i(erase_q), .command_i(command),
    .begin_i(begins), .offer_i(offer), .captured_o(captured), .finished_o(finished),
    .result_o(result)
  );

endmodule
