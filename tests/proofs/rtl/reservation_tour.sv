// Steers the search for a cover or a planted bug, which lie too deep to be found blindly. The proof
// itself is made without this. Each write is tried until the engine is free to take it.
module reservation_tour import wlf_pkg::*, wlf_codes_pkg::*; (
  input  logic     clk_i,
  input  logic     takes_i,
  input  logic     listens_i,
  output bus_req_t req_o
);

  localparam logic [11:0] Command = 'h040, Set = 'h058, MessageEnd = 'h1AC;

  function automatic bus_req_t write(logic [11:0] address, word_t data);
    return '{1'b1, address, data, '1};
  endfunction

  function automatic bus_req_t command(op_e op, logic [2:0] variant);
    return write(Command, 32'({variant, 4'(op)}));
  endfunction

  logic [3:0] stop_q = '0;

  always_ff @(posedge clk_i) if (takes_i) stop_q <= stop_q + 1'b1;

  always_comb begin
    case (stop_q)
      0:       req_o = write(Set, 2);
      1:       req_o = command(OP_LOAD_SEEDS, 1);  // the key manager's seed, asked for raw
      2:       req_o = command(OP_SECRET, 0);
      3, 4, 5: req_o = command(OP_SIGN, 1);        // one too many
      6:       req_o = command(OP_LOAD_SEEDS, 3);  // the same offer again
      7:       req_o = command(OP_LOAD_SEEDS, 2);  // the same seed, set back
      8:       req_o = command(OP_LOAD_SEEDS, 0);  // and without its guard
      default: req_o = command(OP_SECRET, 0);
    endcase
    if (listens_i) req_o = write(MessageEnd, 0);
  end

endmodule
