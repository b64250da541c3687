// The state of wlf_thash's slots, and which of them should issue or move a value next. An issue and
// a move may end in the same cycle, even for one slot.
//
// The chains' slots form a ring, so that they finish in order. The nodes' slots come after them.
module wlf_thash_slots import wlf_pkg::*, wlf_thash_pkg::*; #(
  parameter int unsigned Chains    = 1,
  parameter int unsigned Ring      = Chains,
  parameter int unsigned NodeSlots = 1,
  parameter bit          EarlyKeys = 1'b1,
  parameter bit          Pipelined = 1'b0  // the choices lag by a cycle
) (
  input  logic   clk_i,
  input  logic   clear_i,
  input  logic   prefixed_i,

  output logic   has_issuer_o,  // as of a cycle ago
  output index_t issuer_o,
  output slot_t  issuer_slot_o,
  input  issue_t issued_i,

  // The moves that are possible. Each must stay so until it has ended.
  input  logic   chain_waits_i,
  input  logic   node_comes_i,
  input  logic   node_waits_i,
  input  logic   can_retire_i,
  output move_t  next_move_o,
  input  move_t  move_i,
  output logic   is_blank_o,    // its target is
  input  logic   moved_i,
  input  phase_e first_phase_i  // of the chain that waits
);

  localparam int unsigned Slots = Ring + NodeSlots, SlotBits = bits_for(Slots);
  localparam bit Nodes = NodeSlots > 0, Ahead = NodeSlots > 1;

  typedef logic [SlotBits-1:0] short_t;

  slot_t [2**SlotBits-1:0] slots;
  short_t oldest_q, newest_q;  // the ring's ends: the next chain to retire, and to load
  logic [3:0] in_flight_q;     // the chains that have yet to issue their last hash

  // With two slots, a node derives its key and bitmasks while the one before it is being hashed.
  logic noted_q, noted_slot_q;    // the newest node lacks a child; and its slot
  logic has_left_q;
  logic filled_q, filled_slot_q;  // a node has both, and has not retired; and its slot

  function automatic short_t node_slot(logic which);
    return Nodes ? short_t'(Ring) + short_t'(Ahead && which) : '0;
  endfunction

  function automatic short_t after(short_t index);
    return index == short_t'(Ring - 1) ? '0 : index + 1'b1;
  endfunction

  wire short_t noted = node_slot(noted_slot_q), filled = node_slot(filled_slot_q);
  wire has_node = Nodes && filled_q;

  // ---- Each slot ----

  for (genvar i = 0; i < 2 ** SlotBits; i++) begin : g_slot
    if (i < Slots) begin : g_used
      slot_t slot_q;

      wire issued = issued_i.valid && issued_i.index == index_t'(i);
      wire moved = moved_i && move_i.index == index_t'(i);
      wire asks = issued && !is_key(issued_i.target);
      wire gets = moved && move_i.action == Reply && !is_key(move_i.target);

      always_ff @(posedge clk_i) begin
        slot_q.values_owed <= slot_q.values_owed + 2'(asks) - 2'(gets);
        if (moved) begin
          if (is_key(move_i.target)) slot_q.keys_owed[move_i.target[0]] <= 1'b0;
          else slot_q.blank[move_i.target[0]] <= 1'b0;
          if (i < Ring && move_i.action == LoadChain) slot_q.phase <= first_phase_i;
          if (i >= Ring && move_i.action == NoteNode) slot_q.phase <= prefixed_i ? Hash : Key;
        end
        if (issued) begin
          slot_q.phase <= issued_i.next_phase;
          if (is_key(issued_i.target)) slot_q.keys_owed[issued_i.target[0]] <= 1'b1;
          if (issued_i.hashes && issued_i.target == ToRight) slot_q.blank[1] <= 1'b1;
          if (issued_i.hashes) slot_q.key_bank <= EarlyKeys && i < Ring && !slot_q.key_bank;
        end
        if (clear_i || moved && move_i.action == Retire) slot_q <= '{Free, '0, '0, '0, '1};
      end

      assign slots[i] = slot_q;
    end else begin : g_unused
      assign slots[i] = '0;
    end
  end

  assign is_blank_o = slots[short_t'(move_i.index)].blank[move_i.target[0]];

  // ---- The next to issue. The oldest work goes first, since everything else waits behind it: the
  // node, then the ring in order ----

  logic [2**SlotBits-1:0] ready_d, ready;

  always_comb begin
    for (int i = 0; i < 2 ** SlotBits; i++) begin
      ready_d[i] = can_issue(slots[i]) && !(i >= Ring && noted_q && slots[i].phase == Hash);
    end
  end

  wlf_pipe_reg #(.T(logic [2**SlotBits-1:0]), .Enable(Pipelined)) u_ready (
    .clk_i, .d_i(ready_d), .q_o(ready)
  );

  always_ff @(posedge clk_i) begin
    has_issuer_o <= ready != 0;
    issuer_o     <= '0;
    for (int i = Ring - 1; i >= 0; i--) if (ready[i]) issuer_o <= index_t'(i);
    for (int i = Ring - 1; i >= 0; i--) begin
      if (ready[i] && i >= int'(oldest_q)) issuer_o <= index_t'(i);
    end
    if (Nodes && ready[noted]) issuer_o <= index_t'(noted);
  end

  assign issuer_slot_o = slots[short_t'(issuer_o)];

  // ---- The next move. No chain retires while there is a node, so the caller knows what comes ----

  wire short_t retiree = has_node ? filled : oldest_q;
  logic has_retiree, has_room, can_note;

  wlf_pipe_reg #(.T(logic [2:0]), .Enable(Pipelined)) u_possible (
    .clk_i,
    .d_i({
      is_finished(slots[retiree]),
      slots[newest_q].phase == Free && (Ring == Chains || in_flight_q != 4'(Chains)),
      slots[noted].phase == Free || Ahead && slots[noted].phase == Finish
    }),
    .q_o({has_retiree, has_room, can_note})
  );

  always_comb begin
    if (Nodes && node_comes_i && can_note) begin
      next_move_o = '{NoteNode, index_t'(node_slot(!noted_slot_q)), ToKey0};
    end else if (Nodes && node_waits_i && noted_q && !filled_q) begin
      next_move_o = '{FillLeft, index_t'(noted), ToLeft};
      if (has_left_q) next_move_o = '{FillRight, index_t'(noted), ToRight};
    end else if (has_retiree && can_retire_i) begin
      next_move_o = '{Retire, index_t'(retiree), ToRight};
    end else begin
      // A chain that starts from its secret takes no value, and so stays blank.
      next_move_o = '{chain_waits_i && has_room ? LoadChain : Nothing, index_t'(newest_q), ToRight};
      if (first_phase_i == Secret) next_move_o.target = ToKey0;
    end
  end

  wire takes_off = moved_i && move_i.action == LoadChain && first_phase_i != Finish;
  wire lands = issued_i.valid && issued_i.next_phase == Finish && 32'(issued_i.index) < Ring;

  always_ff @(posedge clk_i) begin
    in_flight_q <= in_flight_q + 4'(takes_off) - 4'(lands);
    if (moved_i) begin
      case (move_i.action)
        LoadChain: newest_q <= after(newest_q);
        NoteNode:  {noted_q, noted_slot_q} <= {1'b1, !noted_slot_q};
        FillLeft:  has_left_q <= 1'b1;
        FillRight: {noted_q, has_left_q, filled_q, filled_slot_q} <= {3'b001, noted_slot_q};
        Retire:    {filled_q, oldest_q} <= {1'b0, has_node ? oldest_q : after(oldest_q)};
        default:   ;
      endcase
    end
    if (clear_i) begin
      {oldest_q, newest_q, in_flight_q} <= '0;
      {noted_q, noted_slot_q, has_left_q, filled_q, filled_slot_q} <= '0;
    end
  end

`ifndef SYNTHESIS
  wire slot_t moved_slot = slots[short_t'(move_i.index)];

  always @(posedge clk_i) if (!clear_i) begin
    if (issued_i.valid) issues_when_ready: assert (can_issue(slots[short_t'(issued_i.index)]));
    if (moved_i && move_i.action inside {LoadChain, NoteNode}) begin
      takes_a_free_slot: assert (moved_slot.phase == Free);
    end
    if (moved_i && move_i.action == Retire) retires_when_finished: assert (is_finished(moved_slot));
    if (moved_i && move_i.action == Reply) begin
      a_reply_is_owed: assert (is_key(move_i.target) ? moved_slot.keys_owed[move_i.target[0]]
                                                     : moved_slot.values_owed != 0);
    end
    keeps_to_its_chains: assert (32'(in_flight_q) <= Chains);
  end
`endif

endmodule
