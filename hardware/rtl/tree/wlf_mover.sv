// Copies one 32-byte value from a source to a sink, first word first. `move_i` holds until
// `done_o`.
module wlf_mover import wlf_pkg::*, wlf_tree_pkg::*; (
  input  logic       clk_i,
  input  logic       clear_i,
  input  move_t      move_i,
  output logic       done_o,

  output logic [2:0] position_o,  // of the word
  input  word_t      result_i,    // that word of the result
  output access_t    access_o,
  input  logic       ack_i,
  input  word_t      data_i,

  // For the sinks that are not memories.
  output word_t      word_o,
  output logic       word_valid_o,
  input  logic       word_ready_i,
  output logic       fault_o
);

  typedef enum logic [1:0] {Read, Write, Settle, Done} state_e;

  state_e state_q, state_d;

  wire reads_memory = move_i.source inside {FromBuffer, FromNodes};
  wire writes_memory = move_i.sink inside {ToBuffer, ToNodes};
  wire reading = state_q == Read && move_i.sink != Nowhere;
  wire writing = state_q == Write;
  wire written = writing && (writes_memory ? ack_i : word_ready_i);
  wire nodes = writing ? move_i.sink == ToNodes : move_i.source == FromNodes;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Read:    if (reading && (!reads_memory || ack_i)) state_d = Write;
      Write:   if (written) state_d = position_o == 7 ? Settle : Read;
      Settle:  state_d = Done;  // an operand's last word takes a cycle to reach it
      default: state_d = Read;
    endcase
    if (clear_i) state_d = Read;
  end

  wlf_state #(.T(state_e)) u_state (.clk_i, .d_i(state_d), .q_o(state_q), .fault_o);

  always_ff @(posedge clk_i) begin
    position_o <= clear_i ? '0 : position_o + 3'(written);
    if (reading) begin
      word_o <= reads_memory ? data_i : move_i.source == FromResult ? result_i
              : position_o == 7 ? 32'(move_i.number) : '0;
    end
    if (clear_i) word_o <= '0;
  end

  assign access_o = '{
    valid:   writing ? writes_memory : reading && reads_memory,
    write:   writing,
    nodes:   nodes,
    address: {nodes ? move_i.slot : slot_t'(move_i.value), position_o},
    data:    word_o
  };

  assign word_valid_o = writing && !writes_memory;
  assign done_o       = state_q == Done;

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (state_q != Read) the_move_holds: assert ($stable({move_i.source, move_i.sink}));
  end
`endif

endmodule
