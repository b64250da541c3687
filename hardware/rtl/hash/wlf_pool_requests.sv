// Gives each job to a free context, and copies its operands there. They arrive faster than a hash
// core reads them, so a job starts once its key is in, or at once if it begins with the prefix.
module wlf_pool_requests import wlf_pkg::*; #(
  parameter int unsigned Lanes    = 2,
  parameter int unsigned Contexts = 1,
  parameter bit          Slow     = 1'b0  // it names each beat for two cycles, and takes the second
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  hash_job_t            req_i,
  input  logic                 req_valid_i,
  output logic                 req_ready_o,
  output read_t                read_o,
  input  word_t [Lanes-1:0]    operand_i,

  input  logic  [Contexts-1:0] able_i,  // free, and of the right kind
  input  logic  [Contexts-1:0] idle_i,
  output logic  [Contexts-1:0] start_o,
  output logic  [Contexts-1:0] write_o,
  output read_t                write_at_o,
  output word_t [Lanes-1:0]    operand_o
);

  logic [Contexts-1:0] target_q;
  logic copying_q, waited_q;

  wire unused_fields = ^req_i;
  wire [Contexts-1:0] best = (able_i & idle_i) != 0 ? able_i & idle_i : able_i;
  wire begins = !copying_q && req_valid_i && (target_q & able_i) != 0;
  wire copies = Slow ? copying_q && waited_q : copying_q || begins;
  wire ends_operand = copies && read_o.beat == last_beat(Lanes);

  // The data comes in the order of the block, and a resumed job's midstate last.
  wire has_two = req_i.op inside {HashBlock, HashLong};
  wire operand_e last = req_i.resumed ? OperandLeft : OperandRight;
  wire operand_e next = read_o.operand == OperandRight || read_o.operand == OperandKey && has_two
                      ? OperandLeft : OperandRight;
  wire beat_t first_needed = req_i.midstate || req_i.op == HashBlock ? last_beat(Lanes) : '0;

  assign req_ready_o = ends_operand && read_o.operand == last;
  assign start_o     = copies && read_o == {OperandKey, first_needed} ? target_q : '0;

  always_ff @(posedge clk_i) begin
    if (!copying_q && !begins) target_q <= Contexts == 1 ? '1 : best & -best;
    if (copies) read_o.beat <= next_beat(read_o.beat, Lanes);
    if (ends_operand) read_o.operand <= req_ready_o ? OperandKey : next;
    copying_q  <= (copying_q || begins) && !req_ready_o;
    waited_q   <= copying_q && !waited_q;
    write_o    <= copies ? target_q : '0;
    write_at_o <= read_o;
    operand_o  <= operand_i;
    if (clear_i) {copying_q, waited_q, write_o, operand_o} <= '0;
    if (clear_i) {target_q, read_o} <= {Contexts'(1), OperandKey, beat_t'(0)};
  end

  wlf_handshake_check #(.T(hash_job_t)) u_check (
    .clk_i, .off_i(clear_i), .valid_i(req_valid_i), .ready_i(req_ready_o), .data_i(req_i)
  );

endmodule
