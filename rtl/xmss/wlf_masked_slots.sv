// The state of wlf_masked's slots, and the choice of what happens next. One action takes three
// cycles, or six when pipelined.
//
// The chains' slots form a ring, so that they finish in order. The node's slot comes after them.
module wlf_masked_slots import wlf_pkg::*, wlf_masked_pkg::*; #(
  parameter  int unsigned Chains    = 1,
  parameter  int unsigned Ring      = Chains,
  parameter  bit          Nodes     = 1'b1,
  parameter  bit          Checked   = 1'b0,
  parameter  bit          Pipelined = 1'b0,
  localparam int unsigned Slots     = Ring + 32'(Nodes),
  localparam int unsigned SlotBits  = bits_for(Slots)
) (
  input  logic                clk_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  wipe_t               wipe_i,
  /* verilator lint_on UNUSEDSIGNAL */
  // What is possible. None of these may fall before its action has run.
  input  logic                chain_waits_i,
  input  logic                node_waits_i,
  input  logic                reply_waits_i,
  input  logic                can_issue_i,
  input  logic                can_retire_i,
  input  slot_t               chain_slot_i,    // what the waiting chain starts as
  input  logic [SlotBits-1:0] reply_slot_i,
  input  target_e             reply_target_i,
  // The chosen action and its slot hold from `prepare_o` through `execute_o`, a cycle later.
  output action_e             action_o,
  output logic [SlotBits-1:0] index_o,
  output logic                key_place_o,
  output logic                replaces_o,      // a reply finds `right` blank
  output logic                prepare_o,
  output logic                execute_o,
  output slot_t               slot_o,          // while executing
  input  job_t                job_i,           // while executing
  output logic                fault_o
);

  typedef logic [SlotBits-1:0] index_t;
  localparam index_t NodeSlot = index_t'(Slots - 1);

  typedef enum logic [2:0] {Survey, Choose, Prepare, Execute, Commit, Summarise} state_e;

  typedef struct packed {
    logic   found;
    index_t index;
  } candidate_t;

  state_e state_q, state_d;
  slot_t [2**SlotBits-1:0] slots_q;
  index_t oldest_q, newest_q;  // the ring's ends: the next chain to retire, and to load
  candidate_t issuer_d, issuer_q, retiree_d, retiree_q;
  logic has_room_q;
  logic stale_q;  // those three predate an action that could have undone them; a reply cannot

  function automatic index_t after(index_t index);
    return index == index_t'(Ring - 1) ? '0 : index + 1'b1;
  endfunction

  typedef struct packed {logic [2**SlotBits-1:0] free, can_issue, finished;} summary_t;

  summary_t summary_d, summary;

  always_comb begin
    summary_d = '0;
    for (int i = 0; i < Slots; i++) begin
      summary_d.free[i]      = slots_q[i].phase == Free;
      summary_d.can_issue[i] = can_issue(slots_q[i]);
      summary_d.finished[i]  = is_finished(slots_q[i]);
    end
  end

  wlf_cut #(.T(summary_t), .Enable(Pipelined)) u_summary (.clk_i, .d_i(summary_d), .q_o(summary));

  wire has_node = Nodes && !summary.free[NodeSlot];

  // The oldest work goes first, since everything else waits behind it: the node, then the ring in
  // order. No chain retires while there is a node, so the caller knows what comes next.
  always_comb begin
    issuer_d = '0;
    for (int i = Ring - 1; i >= 0; i--) begin
      if (summary.can_issue[i]) issuer_d = '{1'b1, index_t'(i)};
    end
    for (int i = Ring - 1; i >= 0; i--) begin
      if (summary.can_issue[i] && i >= int'(oldest_q)) issuer_d.index = index_t'(i);
    end
    if (Nodes && summary.can_issue[NodeSlot]) issuer_d = '{1'b1, NodeSlot};
    retiree_d = '{summary.finished[oldest_q], oldest_q};
    if (has_node) retiree_d = '{summary.finished[NodeSlot], NodeSlot};
  end

  action_e action_d;
  index_t  index_d;

  always_comb begin
    {action_d, index_d} = {Nothing, index_o};
    if (reply_waits_i) {action_d, index_d} = {Reply, reply_slot_i};
    else if (stale_q) action_d = Nothing;
    else if (node_waits_i && Nodes && !has_node) {action_d, index_d} = {LoadNode, NodeSlot};
    else if (retiree_q.found && can_retire_i) {action_d, index_d} = {Retire, retiree_q.index};
    else if (chain_waits_i && has_room_q) {action_d, index_d} = {LoadChain, newest_q};
    else if (issuer_q.found && can_issue_i) {action_d, index_d} = {Issue, issuer_q.index};
  end

  slot_t slot_d, next_slot;

  always_comb begin
    unique case (action_o)
      LoadChain: slot_d = chain_slot_i;
      LoadNode:  slot_d = loaded(.fresh(1'b0), .has_steps(1'b1));
      Issue:     slot_d = issued(slot_o, job_i);
      Reply:     slot_d = replied(slot_o, reply_target_i);
      default:   slot_d = '0;
    endcase
  end

  wlf_cut #(.T(slot_t), .Enable(Pipelined)) u_next_slot (.clk_i, .d_i(slot_d), .q_o(next_slot));

  wire commit = state_q == (Pipelined ? Commit : Execute);

  assign prepare_o = state_q == Prepare;
  assign execute_o = state_q == Execute;

  always_comb begin
    unique case (state_q)
      Survey:  state_d = Choose;
      Choose:  state_d = action_d != Nothing ? Prepare : Choose;
      Prepare: state_d = Execute;
      Execute: state_d = Pipelined ? Commit : Choose;
      Commit:  state_d = Summarise;
      default: state_d = Survey;
    endcase
    if (wipe_i.active) state_d = Survey;
  end

  wlf_state #(.T(state_e), .Checked(Checked)) u_state (
    .clk_i, .d_i(state_d), .q_o(state_q), .fault_o
  );

  // A chain is in flight from its loading until its last hash is issued.
  logic [3:0] flying_q;
  wire lands = next_slot.phase == Finish;

  always_ff @(posedge clk_i) begin
    issuer_q   <= issuer_d;
    retiree_q  <= retiree_d;
    has_room_q <= summary.free[newest_q] && (Ring == Chains || flying_q != 4'(Chains));
    stale_q    <= !Pipelined && commit && action_o != Reply;
    slot_o     <= slots_q[index_o];
    if (state_q == Choose) begin
      {action_o, index_o} <= {action_d, index_d};
      key_place_o <= reply_waits_i ? reply_target_i[0] : slots_q[issuer_q.index].key_place;
      replaces_o  <= reply_waits_i && slots_q[reply_slot_i].blank;
    end
    if (commit) begin
      for (int i = 0; i < Slots; i++) if (index_o == index_t'(i)) slots_q[i] <= next_slot;
      if (action_o == LoadChain) {newest_q, flying_q} <= {after(newest_q), flying_q + 4'(!lands)};
      if (action_o == Issue && lands && !job_i.node) flying_q <= flying_q - 1'b1;
      if (action_o == Retire && !has_node) oldest_q <= after(oldest_q);
    end
    if (wipe_i.active) begin
      action_o <= LoadChain;
      {index_o, key_place_o} <= wipe_i.address[SlotBits:0];
      {slots_q, oldest_q, newest_q, flying_q, replaces_o} <= '0;
    end
  end

endmodule
