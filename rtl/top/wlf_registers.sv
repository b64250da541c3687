// The generated register block, behind the rules that guard it.
//
// A write to a locked register while the design is busy is dropped, and sets an error. A write to
// an input waits out the few cycles in which a command captures them. A partial write or an
// unmapped address gets a bus error.
module wlf_registers import wlf_pkg::*, wlf_top_pkg::*; #(
  parameter level_e      Level     = LevelLeaf,
  parameter bit          Cached    = 1'b1,
  parameter bit          Pipelined = 1'b0,
  parameter int unsigned LogW      = 4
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

  output command_t   command_o,
  output logic       start_o,
  output logic       zeroise_o,
  output logic       pub_seed_written_o,
  output logic [7:0] sk_seed_written_o,
  input  value_t     sideload_i,
  input  logic       take_sideload_i,

  input  logic       busy_i,
  input  logic       capturing_i,
  input  logic       has_pub_seed_i,
  input  logic       has_sk_seed_i,
  input  logic       done_i,
  input  cause_e     refusal_i,
  input  value_t     result_i
);

  import wlf_regs_pkg::*;

  // ---- The guard. It decides in the cycle of the request, and the block answers in the next ----

  // The map has three regions: control below 0x040, then the locked registers, and from 0x100 the
  // inputs and the result.
  wire in_map = req_i.address[BusAddrBits-1:9] == 0 && req_i.address[1:0] == 0;
  wire writes_input = req_i.write && req_i.address[8];
  wire writes_locked = req_i.write && !req_i.address[8] && req_i.address[7:6] != 0;
  wire malformed = !in_map || (req_i.write && req_i.strobes != '1);
  wire refused = !malformed && (writes_locked && busy_i || writes_input && clear_i);

  logic answering_q, passed_q, malformed_q, refused_q, write_q, read_error, write_error;
  logic [8:2] address_q;
  word_t data_q, result_word_q, read_data;

  assign req_ready_o = !answering_q && !(writes_input && capturing_i);
  wire accepted = req_valid_i && req_ready_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {answering_q, passed_q, malformed_q, refused_q} <= '0;
    end else begin
      answering_q <= accepted;
      passed_q    <= accepted && !malformed && !refused;
      malformed_q <= accepted && malformed;
      refused_q   <= accepted && refused;
    end
  end

  // Data does not linger here, since it may be part of a seed.
  always_ff @(posedge clk_i) begin
    {write_q, address_q} <= {req_i.write, req_i.address[8:2]};
    data_q <= req_valid_i ? req_i.data : '0;
  end

  // The result's word is chosen a cycle early, and stands for all eight in the block.
  always_ff @(posedge clk_i) result_word_q <= swap_bytes(result_i[~req_i.address[4:2]]);

  assign rsp_o = '{
    valid: answering_q,
    error: malformed_q || passed_q && (read_error || write_error),
    data:  passed_q && !write_q ? read_data : '0
  };

  wlf_handshake_check #(.T(bus_req_t)) u_check (  // a read need not hold its data
    .clk_i, .off_i(clear_i), .valid_i(req_valid_i), .ready_i(req_ready_o),
    .data_i(req_i.write ? req_i : {req_i.write, req_i.address, 36'd0})
  );

  // ---- The block ----

  wlf_regs__in_t  in;
  wlf_regs__out_t out;
  cause_e         cause_q;

  /* verilator lint_off PINCONNECTEMPTY */
  wlf_regs u_block (
    .clk(clk_i), .arst_n(rst_ni),
    .s_cpuif_req(passed_q), .s_cpuif_req_is_wr(write_q), .s_cpuif_addr({address_q, 2'b00}),
    .s_cpuif_wr_data(data_q), .s_cpuif_wr_biten('1),
    .s_cpuif_req_stall_wr(), .s_cpuif_req_stall_rd(), .s_cpuif_rd_ack(), .s_cpuif_wr_ack(),
    .s_cpuif_rd_err(read_error), .s_cpuif_rd_data(read_data), .s_cpuif_wr_err(write_error),
    .hwif_in(in), .hwif_out(out)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  wire has_error = out.EVENTS.ERROR.value;
  wire cause_e cause = refused_q ? cause_e__BUSY : refusal_i;

  always_ff @(posedge clk_i) if (!has_error) cause_q <= cause;

  assign zeroise_o = out.ZEROISE.START.value;
  assign irq_o     = out.EVENTS.DONE.value && out.IRQ_ENABLE.DONE.value
                  || has_error && out.IRQ_ENABLE.ERROR.value;

  assign in.wipe                     = erase_i;
  assign in.FEATURES.LEVEL.next      = Level;
  assign in.FEATURES.CACHED.next     = Cached;
  assign in.FEATURES.PIPELINED.next  = Pipelined;
  assign in.FEATURES.LOG_W.next      = Level >= LevelLeaf ? 4'(LogW) : '0;
  assign in.STATUS.BUSY.next         = busy_i;
  assign in.STATUS.HAS_PUB_SEED.next = has_pub_seed_i;
  assign in.STATUS.HAS_SK_SEED.next  = has_sk_seed_i;
  assign in.STATUS.CAUSE.next        = has_error ? 4'(cause_q) : '0;
  assign in.EVENTS.DONE.hwset        = done_i;
  assign in.EVENTS.DONE.hwclr        = busy_i && !done_i;
  assign in.EVENTS.ERROR.hwset       = cause != cause_e__NONE;

  assign command_o.op         = op_e'(out.COMMAND.OP.value);
  assign command_o.variant    = out.COMMAND.VARIANT.value;
  assign command_o.index      = out.COMMAND.INDEX.value;
  assign command_o.start      = out.COMMAND.START.value;
  assign command_o.stop       = out.COMMAND.STOP.value;
  assign command_o.node_index = out.NODE_INDEX.VALUE.value;
  assign command_o.place      = '{
    layer: out.LAYER.VALUE.value,
    tree:  {out.TREE_HIGH.VALUE.value, out.TREE_LOW.VALUE.value},
    leaf:  out.LEAF.VALUE.value
  };

  logic [7:0] pub_seed_written, sk_seed_written;

  always_ff @(posedge clk_i) begin
    start_o            <= out.COMMAND.OP.swmod;
    pub_seed_written_o <= |pub_seed_written;
    sk_seed_written_o  <= sk_seed_written;
  end

  for (genvar i = 0; i < 8; i++) begin : g_words
    assign command_o.pub_seed[7-i]       = swap_bytes(out.PUB_SEED[i].VALUE.value);
    assign command_o.sk_seed[7-i]        = swap_bytes(out.SK_SEED[i].VALUE.value);
    assign command_o.operands.key[7-i]   = swap_bytes(out.KEY[i].VALUE.value);
    assign command_o.operands.left[7-i]  = swap_bytes(out.LEFT[i].VALUE.value);
    assign command_o.operands.right[7-i] = swap_bytes(out.RIGHT[i].VALUE.value);
    assign pub_seed_written[i]           = out.PUB_SEED[i].VALUE.swmod;
    assign sk_seed_written[i]            = out.SK_SEED[i].VALUE.swmod;
    assign in.SK_SEED[i].VALUE.next      = swap_bytes(sideload_i[7-i]);
    assign in.SK_SEED[i].VALUE.we        = take_sideload_i;
    assign in.RESULT[i].VALUE.next       = result_word_q;
  end

endmodule
