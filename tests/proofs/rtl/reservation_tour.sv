// Steers the search for a cover or a planted bug, which lie too deep to be found blindly. The proof
// itself is made without this. Each write is tried until the engine is free to take it.
module reservation_tour import wlf_pkg::*, wlf_codes_pkg::*; (
  input  logic         clk_i,
  input  logic         wiping_i,
  input  logic         takes_i,
  input  logic         listens_i,
  input  logic         midway_i,  // through the copy of the key manager's seed
  output bus_req_t     req_o,
  output value_t       seed_o,
  output reservation_t reservation_o,
  output logic         valid_o,
  output logic         raw_o
);

  localparam logic [11:0] Command = 'h040, Set = 'h058, SkSeed = 'h0A0, MessageEnd = 'h1AC;

  function automatic bus_req_t write(logic [11:0] address, word_t data);
    return '{1'b1, address, data, '1};
  endfunction

  function automatic bus_req_t command(op_e op, logic [2:0] variant);
    return write(Command, 32'({variant, 4'(op)}));
  endfunction

  function automatic bus_req_t seed(logic [2:0] position);
    return write(SkSeed + {position, 2'b00}, 0);
  endfunction

  logic [5:0] stop_q = '0;

  always_comb begin
    case (stop_q) inside
      0:         req_o = write(Set, wlf_design_pkg::Config.sha256 ? 'h00A : 'h20A);
      1:         req_o = command(OP_LOAD_SEEDS, 1);  // the key manager's seed, asked for raw
      3:         req_o = command(OP_SIGN, 1);
      4, 5:      req_o = command(OP_SIGN, 0);        // with a path, and then one too many
      6:         req_o = command(OP_LOAD_SEEDS, 3);  // the same offer again
      7:         req_o = command(OP_LOAD_SEEDS, 2);  // the same seed, set back
      8:         req_o = command(OP_LOAD_SEEDS, 0);  // and without its guard

      [10 : 16]: req_o = seed(3'(stop_q - 10));      // seven words, which the copy then replaces
      17:        req_o = command(OP_LOAD_SEEDS, 1);  // the offer falls for a cycle
      19:        req_o = command(OP_LOAD_SEEDS, 0);  // the torn seed as it is
      21:        req_o = seed(7);
      22:        req_o = command(OP_LOAD_SEEDS, 0);  // and with the eighth word
      [24 : 30]: req_o = seed(3'(stop_q - 24));
      31:        req_o = command(OP_LOAD_SEEDS, 0);  // now it is all software's

      33:        req_o = command(OP_LOAD_SEEDS, 1);  // the offer turns raw
      35:        req_o = command(OP_LOAD_SEEDS, 1);  // it stands
      36:        req_o = seed(0);
      37:        req_o = command(OP_LOAD_SEEDS, 0);  // a raw seed, with one word replaced
      default:   req_o = command(OP_SECRET, 0);
    endcase
    if (listens_i) req_o = write(MessageEnd, 0);
  end

  // A command runs while the next stop waits.
  always_ff @(posedge clk_i) begin
    if (takes_i) stop_q <= stop_q + 1'b1;
    if (stop_q == 10 || stop_q == 34 && midway_i) raw_o <= 1'b1;
    if (stop_q == 33 || wiping_i) raw_o <= 1'b0;
  end

  assign valid_o       = !wiping_i && !(stop_q == 18 && midway_i);
  assign seed_o        = {32'd1, 32'd2, 32'd3, 32'd4, 32'd5, 32'd6, 32'd7, 32'd8};
  assign reservation_o = '{1, 3};

endmodule
