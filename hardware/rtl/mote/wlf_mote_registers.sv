// The family's register map, written out for the mote: the generated block would be too large.
//
// Both adapters hold a request until its response. So the request is not stored, and takes effect
// in the cycle in which it is answered.
module wlf_mote_registers import wlf_pkg::*, wlf_mote_pkg::*, wlf_codes_pkg::*; (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  bus_req_t    req_i,
  input  logic        req_valid_i,
  output logic        req_ready_o,
  output bus_rsp_t    rsp_o,
  output logic        irq_o,
  output logic        alert_o,
  input  logic        zeroise_i,
  output logic        wiped_o,
  input  logic        sideload_valid_i,

  output logic        wipe_o,
  output word_t       data_o,
  output writes_t     writes_o,
  output logic        shift_o,
  output request_t    request_o,
  output logic        start_o,
  output logic        sideload_o,
  input  logic        busy_i,
  input  logic        done_i,
  input  logic        closed_i,
  input  word_t [7:0] value_i,
  input  lane_t       lane_i
);

  localparam word_t Features = FEATURES_HASH_KECCAK400 << FEATURES_HASH_SHIFT | LEVEL_CHAIN;

  // ---- The bus ----

  logic answering_q;

  wire [8:0] offset = {req_i.address[8:2], 2'b00}, group = {req_i.address[8:5], 5'd0};
  wire [2:0] word = req_i.address[4:2];
  wire malformed = req_i.address[BusAddrBits-1:9] != 0 || req_i.address[1:0] != 0
                || req_i.write && req_i.strobes != '1;
  wire reads = answering_q && !malformed && !req_i.write;
  wire writes = answering_q && !malformed && req_i.write;

  assign req_ready_o = !answering_q;

  // ---- Zeroising, which also follows a reset. Zeroes flush the datapath in four cycles ----

  logic [2:0] countdown_q;
  logic announce_q;

  wire zeroise = zeroise_i || writes && offset == REG_ZEROISE && req_i.data[0];
  wire wiped = countdown_q == 3'b100;

  assign wiped_o = wiped && !zeroise;
  assign wipe_o  = countdown_q[2];
  assign data_o  = wipe_o ? '0 : req_i.data;

  // ---- Whether the value or the sponge holds a secret, which decides what is allowed ----

  logic has_pub_seed_q, is_secret_q, has_key_q, has_result_q, hides_lanes_q;
  logic loads_seeds, takes_digit;
  digit_t digit;
  cause_e command_refusal, refusal;

  wire busy = busy_i || wipe_o;
  wire to_key = group inside {REG_SK_SEED, REG_KEY};
  wire to_value = to_key || group == REG_RIGHT;
  wire is_locked = busy || to_value && (to_key ? has_key_q : is_secret_q)
                || offset == REG_LANE_IN && hides_lanes_q;
  wire is_too_far = offset inside {REG_LAYER, REG_TREE_HIGH, REG_TREE_LOW} && data_o != 0
                 || offset == REG_LEAF && data_o[31:16] != 0;

  always_comb begin
    if (!writes || offset < REG_COMMAND) refusal = CAUSE_NONE;
    else if (is_locked) refusal = CAUSE_BUSY;
    else if (is_too_far) refusal = CAUSE_BAD_COMMAND;
    else refusal = offset == REG_COMMAND ? command_refusal : CAUSE_NONE;
  end

  wire sideloads = data_o[COMMAND_VARIANT_SHIFT+$clog2(LOAD_SIDELOAD)];
  wire stores = writes && !is_locked;
  wire commands = stores && offset == REG_COMMAND && command_refusal == CAUSE_NONE;
  wire reads_lane = reads && offset == REG_LANE_OUT && !busy && !hides_lanes_q;
  wire reads_result = reads && group == REG_RESULT && has_result_q;

  wlf_mote_digits u_digits (
    .clk_i, .wipe_i(wipe_o), .chain_i(data_o[COMMAND_INDEX_SHIFT+:7]),
    .byte_i(data_o[COMMAND_START_SHIFT+:8]), .digit_o(digit), .take_i(commands && takes_digit)
  );

  wlf_mote_decoder u_decoder (
    .command_i(data_o), .digit_i(digit), .has_pub_seed_i(has_pub_seed_q),
    .has_key_i(has_key_q), .is_secret_i(is_secret_q), .sideload_i(sideload_o), .sideload_valid_i,
    .refusal_o(command_refusal), .loads_seeds_o(loads_seeds), .takes_digit_o(takes_digit),
    .request_o
  );

  assign start_o  = commands && !loads_seeds;
  assign shift_o  = reads_lane || stores && offset == REG_LANE_IN;
  assign writes_o = '{
    seed:  wipe_o ? '1 : 8'(stores && group == REG_PUB_SEED) << word,
    value: 8'(stores && to_value) << word,
    leaf:  wipe_o || stores && offset == REG_LEAF && !is_too_far
  };

  always_ff @(posedge clk_i) begin
    if (stores && group == REG_PUB_SEED) {has_pub_seed_q, sideload_o} <= '0;
    if (stores && to_value) {is_secret_q, has_key_q} <= {to_key, to_key && word == 7};
    if (stores && to_value) has_result_q <= 1'b0;
    if (commands && loads_seeds) {has_pub_seed_q, sideload_o} <= {1'b1, sideloads};
    if (start_o) {is_secret_q, has_key_q, has_result_q} <= '0;
    // The permutation can be undone, so the state of a keyed hash would give its key away.
    if (start_o && request_o.job == PlainNew) hides_lanes_q <= 1'b1;
    if (done_i && closed_i) {has_result_q, hides_lanes_q}   <= 2'b10;
    if (wipe_o) begin
      {has_pub_seed_q, sideload_o, is_secret_q, has_key_q, has_result_q, hides_lanes_q} <= '0;
    end
  end

  // ---- Events ----

  logic [3:0] cause_q;
  logic [1:0] enable_q;
  logic done_q;

  wire [1:0] events = {cause_q != 0, done_q};
  wire [1:0] cleared = writes && offset == REG_EVENTS ? req_i.data[1:0] : '0;
  wire finished = wipe_o ? wiped && announce_q : done_i || commands && loads_seeds;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {answering_q, announce_q, cause_q, enable_q, done_q} <= '0;
      countdown_q <= '1;
    end else begin
      answering_q <= req_valid_i && req_ready_o;
      if (zeroise) {announce_q, countdown_q} <= {!zeroise_i, 3'b111};
      else if (wipe_o) countdown_q <= countdown_q - 1'b1;
      if (!events[1] || cleared[1]) cause_q <= refusal;
      if (zeroise_i) cause_q <= CAUSE_TAMPER;
      if (writes && offset == REG_IRQ_ENABLE) enable_q <= req_i.data[1:0];
      done_q <= !zeroise && (finished || done_q && !cleared[0] && !start_o);
    end
  end

  assign irq_o   = |(events & enable_q);
  assign alert_o = cause_q[3];  // of the mote's causes, only TAMPER has that bit

  // ---- Reading ----

  word_t control, result;

  always_comb begin
    case (offset)
      REG_ID:         control = ID_MAGIC;
      REG_FEATURES:   control = Features;
      REG_STATUS:     control = 32'({cause_q, 1'b0, has_key_q || sideload_o, has_pub_seed_q, busy});
      REG_EVENTS:     control = 32'(events);
      REG_IRQ_ENABLE: control = 32'(enable_q);
      default:        control = '0;
    endcase
    result = '0;
    for (int i = 0; i < 8; i++) result |= reads_result && word == 3'(i) ? value_i[i] : '0;
  end

  assign rsp_o = '{
    valid: answering_q,
    error: answering_q && malformed,
    data:  (reads ? control : '0) | result | (reads_lane ? 32'(lane_i) : '0)
  };

`ifndef SYNTHESIS
  always @(posedge clk_i) if (answering_q) begin
    the_request_holds: assert ($stable({req_i.write, req_i.address}));
    if (req_i.write) its_data_holds: assert ($stable(req_i.data));
  end
`endif

endmodule
