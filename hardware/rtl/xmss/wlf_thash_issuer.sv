// Turns a slot's phase into a keyed hash, and holds that until its operands have been read. It can
// issue one every third cycle.
module wlf_thash_issuer import wlf_pkg::*, wlf_thash_pkg::*; #(
  parameter int unsigned Ring      = 1,
  parameter int unsigned Slots     = 1,
  parameter bit          EarlyKeys = 1'b1,
  parameter bit          Checked   = 1'b0,
  parameter bit          Dummies   = 1'b0,
  parameter bit          Pipelined = 1'b0
) (
  input  logic       clk_i,
  input  wipe_t      wipe_i,
  input  logic       prefixed_i,
  input  logic       has_issuer_i,
  input  index_t     issuer_i,
  input  slot_t      slot_i,
  input  job_t       job_i,
  output issue_t     issue_o,     // `valid` for one cycle, and the rest as long as `req_o`
  output logic       key_bank_o,
  input  base_adrs_t base_adrs_i,
  output value_t     address_o,
  output job_t       job_o,

  output keyed_req_t req_o,
  output logic       req_valid_o,
  input  logic       req_ready_i,
  output logic       fault_o
);

  // The choice of the next slot takes a cycle after one has changed. Pipelining adds two states.
  typedef enum logic [2:0] {Choose, Prepare, Commit, Settle, Survey} state_e;
  typedef logic [bits_for(Slots)-1:0] short_t;

  state_e state_q, state_d;
  index_t index_q;
  phase_e phase_q;
  job_t job_q;

  wire unused_fields = ^slot_i;
  wire clear = wipe_i.active;
  wire takes = state_q == Choose && has_issuer_i && (!req_valid_o || !Pipelined && req_ready_i);

  always_comb begin
    unique case (state_q)
      Choose:  state_d = !takes ? Choose : Pipelined ? Prepare : Commit;
      Prepare: state_d = Commit;
      Commit:  state_d = Pipelined ? Settle : Survey;
      Settle:  state_d = Survey;
      default: state_d = Choose;
    endcase
    if (clear) state_d = Survey;
  end

  wlf_state #(.T(state_e), .Checked(Checked)) u_state (
    .clk_i, .d_i(state_d), .q_o(state_q), .fault_o
  );

  // ---- A chain's step. It advances as its bitmask is asked for, or else with its hash ----

  logic [7:0] stored_step;

  wire [7:0] step = job_q.minor[7:0];
  wire [7:0] next_step = step + 8'(phase_q == (prefixed_i ? Hash : Mask));
  wire has_stepped = !(slot_i.phase inside {Secret, Key} || prefixed_i && 32'(issuer_i) >= Ring);

  wlf_ram #(.T(logic [7:0]), .Depth(Slots)) u_steps (
    .clk_i, .wipe_i, .write_i(issue_o.valid), .write_address_i(short_t'(index_q)),
    .data_i(next_step), .read_address_i(short_t'(issuer_i)), .data_o(stored_step)
  );

  always_ff @(posedge clk_i) begin
    if (takes) begin
      {index_q, phase_q, key_bank_o, job_q} <= {issuer_i, slot_i.phase, slot_i.key_bank, job_i};
      if (has_stepped) job_q.minor[7:0] <= stored_step;
      if (prefixed_i && slot_i.phase == Key) phase_q <= Hash;
    end
    req_valid_o <= state_d == Commit || req_valid_o && !req_ready_i;
    if (clear) {req_valid_o, index_q, phase_q, key_bank_o, job_q} <= '0;
  end

  // ---- The request ----

  wire is_node = 32'(index_q) >= Ring && Slots > Ring;
  wire is_dummy = Dummies && !is_node
               && (phase_q == Hash ? step > job_q.dummy : step >= job_q.dummy);
  wire stops = is_node || next_step == job_q.stop;
  wire commits = state_q == (Pipelined ? Prepare : Commit);
  logic [1:0] key_and_mask;
  issue_t issue;
  keyed_req_t req;

  always_comb begin
    issue = '{commits, index_q, is_dummy ? ToLeft : ToRight, Hash, phase_q == Hash};
    req = '{op: is_node ? KeyedPrf : KeyedChainPrf, fn: FunctionF, default: '0};
    key_and_mask = 0;
    unique case (phase_q)
      Secret: {req.op, issue.target, issue.next_phase} = {
        KeyedSecret, ToRight, stops ? Finish : Key
      };
      Key: {issue.target, issue.next_phase} = {
        key_bank_o ? ToKey1 : ToKey0, is_node ? LeftMask : Mask
      };
      LeftMask: {key_and_mask, issue.target, issue.next_phase} = {2'd1, ToLeft, Mask};
      Mask: begin
        key_and_mask = is_node ? 2 : 1;
        if (EarlyKeys && !stops) issue.next_phase = NextKey;
      end
      NextKey: begin
        issue.target = EarlyKeys && !key_bank_o ? ToKey1 : ToKey0;
        if (!EarlyKeys) issue.next_phase = Mask;
      end
      default: begin
        {req.op, req.fn} = is_node ? {KeyedLong, FunctionH} : {KeyedShort, FunctionF};
        issue.next_phase   = stops ? Finish : EarlyKeys ? Mask : NextKey;
      end
    endcase
    if (prefixed_i && !stops) issue.next_phase = Hash;
    req.tag.job = {index_q, issue.target};
  end

  wlf_pipe_reg #(.T(issue_t), .Enable(Pipelined)) u_issue (.clk_i, .d_i(issue), .q_o(issue_o));
  wlf_pipe_reg #(.T(keyed_req_t), .Enable(Pipelined)) u_req (.clk_i, .d_i(req), .q_o(req_o));

  assign job_o     = job_q;
  assign address_o = {
    base_adrs_i.layer, base_adrs_i.tree, 32'(job_q.kind), base_adrs_i.leaf | 32'(job_q.leaf),
    32'(job_q.major), 32'(job_q.minor), 32'(key_and_mask)
  };

endmodule
