// The generated register block, behind the rules for who may access it and when.
//
// A write to a locked register while the design is busy is dropped, and sets an error. So is a
// number that its register cannot hold. A write to an input, or a read of RESULT, waits out the few
// cycles in which a command captures them. A partial write, or an address that is unaligned or past
// the map, gets a bus error.
module wlf_registers import wlf_pkg::*, wlf_codes_pkg::*, wlf_scheme_pkg::*, wlf_top_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       clear_i,
  input  logic       erase_i,  // the same, a cycle later

  input  bus_req_t   req_i,
  input  logic       req_valid_i,
  output logic       req_ready_o,
  output bus_rsp_t   rsp_o,
  output logic       irq_o,
  output logic       alert_o,

  output command_t   command_o,
  output logic       start_o,
  output logic       zeroise_o,
  output logic       stops_o,    // the same, from a flip-flop of its own
  output input_t     input_o,
  output feed_t      feed_o,
  output logic       selects_o,  // SCHEME is written

  input  status_t    status_i,
  input  logic       capturing_i,
  input  logic       done_i,
  input  cause_e     refusal_i,
  input  cause_e     alarm_i,
  output logic [2:0] position_o,
  input  word_t      result_i,  // that word of the result

  // The tree level owns the inputs while it is running, and clears the base address.
  input  logic          running_i,
  input  logic [3:0]    clear_adrs_i,  // layer, tree and leaf, by word
  output window_req_t   window_o,
  input  window_rsp_t   window_i,
  input  cause_e        window_refusal_i,
  output logic          root_locked_o,
  output logic          message_lost_o,
  output disturbances_t disturbances_o,
  output dma_control_t  dma_o,
  input  dma_status_t   dma_i
);

  import wlf_regs_pkg::*;

  localparam bit Trees = Config.level >= LevelTree, Streams = Config.level == LevelStream;
  localparam bit Feeds = Config.level == LevelLeaf || Streams, Multi = is_multi(Config);

  selection_t selection;
  set_t set;

  // ---- The rules. They decide in the cycle of the request, and the block answers in the next ----

  // The map has three regions: control below COMMAND, then the locked registers, and from KEY the
  // inputs and the result.
  wire in_map = req_i.address[BusAddrBits-1:9] == 0 && req_i.address[1:0] == 0;
  wire windows = Trees && req_i.address[8:4] == 5'(REG_ADDRESS >> 4)
              && (req_i.write || window_o.port == PortData);
  wire writes_input = req_i.write && req_i.address[8] && !windows;
  wire reads_result = req_i.address[8:5] == 4'(REG_RESULT >> 5);
  wire writes_locked = req_i.write && !req_i.address[8] && req_i.address[7:6] != 0;
  wire malformed = !in_map || (req_i.write && req_i.strobes != '1);

  localparam word_t SchemeFields = SCHEME_KIND_MASK | SCHEME_SIZE_MASK | SCHEME_WIDTH_MASK
                                 | SCHEME_FAST_MASK | SCHEME_LINKS_MASK;

  // The bits that a register would drop, which would make one number stand for another.
  function automatic word_t dropped_bits(logic [8:0] offset);
    case (offset)
      REG_COMMAND: return ~(COMMAND_OP_MASK | COMMAND_VARIANT_MASK | '1 << COMMAND_INDEX_SHIFT);
      REG_NODE_INDEX: return Config.level >= LevelLeaf ? '1 << $bits(command_o.node_index) : '0;
      REG_SET: return Trees || Multi ? ~(SET_HEIGHT_MASK | SET_HASH_MASK) : '0;
      REG_SCHEME: return Multi ? ~SchemeFields : '1;
      REG_DMA: return Config.dma && set.laid_out ? DMA_VERIFY_MASK : '0;
      REG_FIRST, REG_END: return Config.sign ? ~32'(count_mask(Config)) : '0;
      REG_DIGIT: return Feeds ? '1 << Config.log_w & ~(Streams ? DIGIT_LEAF_MASK : '0) : '0;
      default: return '0;
    endcase
  endfunction

  wire rearms = writes_locked && req_i.address[8:0] == 9'(REG_DMA) && dma_i.active;
  wire gives_value = status_i.wants_value && req_i.address[8:5] == 4'(REG_RIGHT >> 5);
  wire too_soon = writes_locked && status_i.busy || rearms
               || writes_input && (clear_i || running_i && !gives_value);
  wire out_of_turn = Feeds && req_i.write
                  && (req_i.address[8:0] == 9'(REG_DIGIT) && !status_i.wants_digit
                   || req_i.address[8:0] == 9'(REG_TAKEN) && !status_i.has_chain);
  wire cause_e refusal = malformed ? CAUSE_NONE
                       : windows ? window_refusal_i
                       : too_soon ? CAUSE_BUSY
                       : out_of_turn ? CAUSE_OUT_OF_TURN
                       : CAUSE_NONE;

  cause_e refusal_q;
  logic answering_q, read_q, write_q, malformed_q, waited_q, too_wide_q;
  logic [8:2] address_q;
  word_t data_q, result_word_q, block_data, read_data;

  wire is_free = !answering_q && !((writes_input || windows || reads_result) && capturing_i)
              && (!Config.pipelined || req_i.write || waited_q);
  wire waits = windows && !malformed && window_refusal_i == CAUSE_NONE;

  assign window_o = '{
    valid: req_valid_i && windows && !malformed && is_free,
    write: req_i.write,
    port:  port_e'(req_i.address[3:2]),
    data:  swap_bytes(req_i.data)
  };

  assign req_ready_o = is_free && (!waits || window_i.ready);
  wire accepted = req_valid_i && req_ready_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {answering_q, read_q, write_q, malformed_q, waited_q} <= '0;
      refusal_q <= CAUSE_NONE;
    end else begin
      answering_q <= accepted;
      read_q      <= accepted && !malformed && !req_i.write;
      write_q     <= accepted && !malformed && refusal == CAUSE_NONE && req_i.write;
      malformed_q <= accepted && malformed;
      refusal_q   <= accepted ? refusal : CAUSE_NONE;
      waited_q    <= req_valid_i && !req_ready_o;
    end
  end

  // Data does not linger here, since it may be part of a seed.
  always_ff @(posedge clk_i) begin
    address_q  <= req_i.address[8:2];
    data_q     <= req_valid_i ? req_i.data : '0;
    too_wide_q <= (req_i.data & dropped_bits(req_i.address[8:0])) != 0;
  end

  // This one check is applied a cycle after the others, which keeps it off the handshake's path.
  wire stores = write_q && !too_wide_q;
  wire cause_e refused = write_q && too_wide_q ? CAUSE_BAD_COMMAND : refusal_q;

  // The result and the window are read here, a cycle early, rather than through the block.
  logic result_read_q;

  assign position_o = req_i.address[4:2];

  always_ff @(posedge clk_i) begin
    result_read_q <= reads_result && !running_i && !clear_i || waits;
    result_word_q <= swap_bytes(windows ? window_i.data : result_i);
  end

  // In a pipelined design a read waits for a cycle first, which gives this register its cycle.
  wlf_pipe_reg #(.T(word_t), .Enable(Config.pipelined)) u_read (
    .clk_i, .d_i(block_data), .q_o(read_data)
  );

  assign rsp_o = '{
    valid: answering_q,
    error: malformed_q,
    data:  !read_q ? '0 : result_read_q ? result_word_q : read_data
  };

  wlf_handshake_check #(.T(bus_req_t)) u_check (  // a read need not hold its data
    .clk_i, .off_i(clear_i), .valid_i(req_valid_i), .ready_i(req_ready_o),
    .data_i(req_i.write ? req_i : {req_i.write, req_i.address, 36'd0})
  );

  // ---- The block. Reading has no side effect, so it reads whenever it does not write ----

  wlf_regs__in_t  in;
  wlf_regs__out_t out;
  logic [5:0] unused_flags;  // the block never stalls, and never fails

  wlf_regs u_block (
    .clk(clk_i), .arst_n(rst_ni),
    .s_cpuif_req(1'b1), .s_cpuif_req_is_wr(stores), .s_cpuif_addr({address_q, 2'b00}),
    .s_cpuif_wr_data(data_q), .s_cpuif_wr_biten('1),
    .s_cpuif_req_stall_wr(unused_flags[0]), .s_cpuif_req_stall_rd(unused_flags[1]),
    .s_cpuif_rd_ack(unused_flags[2]), .s_cpuif_wr_ack(unused_flags[3]),
    .s_cpuif_rd_err(unused_flags[4]), .s_cpuif_wr_err(unused_flags[5]),
    .s_cpuif_rd_data(block_data), .hwif_in(in), .hwif_out(out)
  );

  wire has_error = out.EVENTS.ERROR.value;
  cause_e cause;

  wlf_errors u_errors (
    .clk_i, .rst_ni, .alarm_i, .command_i(refusal_i), .transfer_i(refused),
    .raise_o(in.EVENTS.ERROR.hwset), .pending_i(has_error), .cause_o(cause), .alert_o,
    .message_lost_o
  );

  assign zeroise_o     = out.ZEROISE.START.value;
  assign root_locked_o = out.LOCK.ROOT.value;
  assign irq_o         = out.EVENTS.DONE.value && out.IRQ_ENABLE.DONE.value
                      || has_error && out.IRQ_ENABLE.ERROR.value
                      || out.EVENTS.LISTENS.value && out.IRQ_ENABLE.LISTENS.value;

  assign dma_o = '{
    message:       out.DMA.MESSAGE.value,
    verify:        out.DMA.VERIFY.value,
    listens:       status_i.listens,
    stop:          has_error || clear_i,
    message_bytes: out.DMA.BYTES.value,
    height:        out.SET.HEIGHT.value
  };

  // To software, a VERIFY that the DMA port starts is under way while its signature comes.
  wire shows_busy = status_i.busy || dma_i.loads;
  logic listened_q;

  always_ff @(posedge clk_i) stops_o <= stores && address_q == 7'(REG_ZEROISE >> 2);
  always_ff @(posedge clk_i) listened_q <= status_i.listens;

  // From COMMAND on, only ADDRESS is not an input, so reading a signature keeps its verdict.
  assign disturbances_o = '{
    command:       start_o,
    input_changed: write_q && address_q[8:6] != 0 && address_q != 7'(REG_ADDRESS >> 2),
    error:         has_error || malformed_q || alarm_i != CAUSE_NONE || zeroise_o || clear_i
  };

  assign in.wipe                     = erase_i;
  assign in.FEATURES.LEVEL.next      = Config.level;
  assign in.FEATURES.CACHED.next     = Config.cached;
  assign in.FEATURES.PIPELINED.next  = Config.pipelined;
  assign in.FEATURES.DMA.next        = Config.dma;
  assign in.FEATURES.DIGEST.next     = Config.digest;
  assign in.FEATURES.PARITY.next     = Config.parity;
  assign in.FEATURES.LOG_W.next      = Config.level >= LevelLeaf ? 4'(Config.log_w) : '0;
  assign in.FEATURES.HASH.next       = !Config.shake ? FEATURES_HASH_SHA256
                                     : Config.sha256 ? FEATURES_HASH_BOTH : FEATURES_HASH_SHAKE;
  assign in.SCHEMES.XMSS.next        = Config.xmss;
  assign in.SCHEMES.LMS.next         = Config.lms;
  assign in.SCHEMES.SLH_DSA.next     = Config.slh_dsa;
  assign in.STATUS.BUSY.next         = shows_busy;
  assign in.STATUS.HAS_PUB_SEED.next = status_i.has_pub_seed;
  assign in.STATUS.HAS_SK_SEED.next  = status_i.has_sk_seed;
  assign in.STATUS.LISTENS.next      = status_i.listens;
  assign in.STATUS.GUARDED.next      = status_i.guarded;
  assign in.STATUS.DMA.next          = dma_i.active;
  assign in.STATUS.WANTS_DIGIT.next  = status_i.wants_digit;
  assign in.STATUS.HAS_CHAIN.next    = status_i.has_chain;
  assign in.STATUS.WANTS_VALUE.next  = status_i.wants_value;
  assign in.STATUS.CAUSE.next        = cause;
  assign in.EVENTS.DONE.hwset        = done_i;
  assign in.EVENTS.DONE.hwclr        = shows_busy && !done_i;
  assign in.EVENTS.LISTENS.hwset     = status_i.listens && !listened_q && !clear_i;
  assign in.EVENTS.LISTENS.hwclr     = !status_i.listens;
  assign in.IRQ_ENABLE.LISTENS.swwe  = Trees;
  assign in.LOCK.ROOT.swwe           = Trees;
  assign in.NEXT.VALUE.next          = 32'(status_i.next);
  assign in.VERDICT.VALUE.next       = status_i.verdict;
  assign in.PROGRESS.VALUE.next      = 32'(status_i.progress);
  assign in.CORE.HEIGHT.next         = Config.keygen || Config.sign ? 5'(Config.height) : '0;
  assign in.CORE.KEYGEN.next         = Config.keygen;
  assign in.CORE.SIGN.next           = Config.sign;
  assign in.CORE.VERIFY.next         = Config.verify;
  assign in.CORE.CORES.next          = Trees ? 8'(Config.cores) : '0;
  assign in.CORE.CHAINS.next         = Trees && !Streams ? 8'(Config.chains) : '0;
  assign in.CORE.DROPPED.next        = 5'(dropped_levels(Config));

  assign command_o.op          = op_e'(out.COMMAND.OP.value);
  assign command_o.variant     = out.COMMAND.VARIANT.value;
  assign command_o.index       = out.COMMAND.INDEX.value;
  assign command_o.start       = out.COMMAND.START.value;
  assign command_o.stop        = out.COMMAND.STOP.value;
  assign command_o.node_index  = out.NODE_INDEX.VALUE.value;
  assign command_o.hash        = Trees ? hash_e'(out.SET.HASH.value) : Sha256;
  assign command_o.height      = set.slh_dsa ? 5'(set.hypertree.height) : out.SET.HEIGHT.value;
  assign command_o.selection   = selection;
  assign command_o.set         = set;
  assign command_o.reservation = {out.FIRST.VALUE.value, out.END.VALUE.value}
                               & {2{count_mask(Config)}};

  assign selects_o = Multi && out.SCHEME.KIND.swmod;
  assign selection = !Multi ? '0 : {
    out.SCHEME.KIND.value, out.SCHEME.SIZE.value, out.SCHEME.WIDTH.value, out.SCHEME.FAST.value,
    out.SCHEME.LINKS.value
  };

  wlf_pipe_reg #(.T(set_t), .Enable(Multi)) u_set (
    .clk_i, .d_i(set_of(Config, selection)), .q_o(set)
  );

  always_ff @(posedge clk_i) start_o <= out.COMMAND.OP.swmod;

  // ---- The registers that are stored outside the block. They never refuse a write, and a constant
  // acknowledge removes the block's logic for waiting ----

  assign {in.LAYER.wr_ack, in.TREE_HIGH.wr_ack, in.TREE_LOW.wr_ack, in.LEAF.wr_ack} = '1;
  assign {in.ADDRESS.wr_ack, in.DATA.wr_ack, in.MESSAGE.wr_ack, in.MESSAGE_END.wr_ack} = '1;
  assign {in.DIGIT.wr_ack, in.TAKEN.wr_ack, in.DATA.rd_ack, in.DATA.rd_data} = {3'b111, 32'd0};

  for (genvar i = 0; i < 8; i++) begin : g_words
    assign {in.PUB_SEED[i].wr_ack, in.SK_SEED[i].wr_ack} = '1;
    assign {in.KEY[i].wr_ack, in.LEFT[i].wr_ack, in.RIGHT[i].wr_ack} = '1;
    assign in.RESULT[i].VALUE.next = '0;
  end

  always_comb begin
    input_o = '{write_q, InRight, address_q[4:2], swap_bytes(data_q)};
    case ({address_q[8:5], 5'd0})
      REG_PUB_SEED: input_o.which = InPubSeed;
      REG_SK_SEED:  input_o.which = InSkSeed;
      REG_KEY:      input_o.which = InKey;
      REG_LEFT:     input_o.which = InLeft;
      REG_RIGHT:    input_o.which = InRight;
      default:      input_o.valid = 1'b0;
    endcase
  end

  assign feed_o = {out.DIGIT.req, out.TAKEN.req, data_q[$bits(leaf_t)+7:0]};

  word_t [3:0] base_adrs_q;

  wire [3:0] writes_adrs = {out.LAYER.req, out.TREE_HIGH.req, out.TREE_LOW.req, out.LEAF.req};

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 4; i++) begin
      if (writes_adrs[i]) base_adrs_q[i] <= data_q;
      if (clear_adrs_i[i] || erase_i) base_adrs_q[i] <= '0;
    end
  end

  assign command_o.base_adrs = base_adrs_q;

endmodule
