// In LMS and SLH-DSA, a leaf is one hash of its chains' ends, and so is FORS's key of its roots.
// This keeps those ends, and holds back the chain that hashes them until all have come. They cannot
// be hashed as they come, since a SHAKE core has no room for a second state.
//
// It also keeps the values that a climb takes from a signature. They come as chains of no steps,
// and go no further. wlf_layout reads both kinds. They are public, but for those of a signature
// that has yet to pass its check, so only a design that checks zeroises them.
module wlf_fold import wlf_pkg::*, wlf_scheme_pkg::*; #(
  parameter int unsigned Ends   = 265,
  parameter int unsigned Paths  = 128,
  parameter bit          Wipes  = 1'b0,
  parameter bit          Parity = 1'b0
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  sweep_t      sweep_i,
  input  logic        collects_i,  // the job's chains end here
  input  logic        awaits_leaf_i,

  input  chain_req_t  chain_i,
  input  logic        chain_valid_i,
  output logic        chain_ready_o,
  output logic        chain_valid_o,
  input  logic        chain_ready_i,
  output strobe_t     copy_o,      // it reads that beat of RIGHT
  input  word_t [1:0] right_i,

  output logic        owed_o,      // the next result is an end
  input  strobe_t     result_i,
  input  word_t [1:0] result_data_i,

  output logic [8:0]  count_o,     // of the ends
  input  fold_read_t  read_i,
  output word_t       word_o,
  output logic        fault_o
);

  logic [8:0] asked_q;
  logic hashing_q;  // the chain that hashes the ends has gone, and has not come back

  wire unused_fields = ^{chain_i, result_i, read_i, right_i};
  wire stays = Paths > 0 && collects_i && chain_i.kind != AdrsOts && chain_i.start == chain_i.stop;
  wire hashes_ends = chain_i.kind inside {AdrsTree, AdrsForsRoots};
  wire may_pass = !collects_i || awaits_leaf_i && !hashing_q && !stays && !(hashes_ends && owed_o);
  wire passes = collects_i && chain_valid_o && chain_ready_i;
  wire arrived = result_i.valid && result_i.last;

  assign owed_o        = asked_q != count_o;
  assign chain_valid_o = chain_valid_i && may_pass;

  always_ff @(posedge clk_i) begin
    if (passes && hashes_ends) hashing_q <= 1'b1;
    if (passes && !hashes_ends) asked_q <= asked_q + 1'b1;
    if (arrived && owed_o) count_o <= count_o + 1'b1;
    if (arrived && hashing_q || clear_i) {asked_q, count_o, hashing_q} <= '0;
  end

  wire writes_end = result_i.valid && owed_o;

  word_t end_word, path_word;
  logic [1:0] faults;
  logic from_path_q;

  wlf_fold_memory #(.Values(Ends), .Wipes(Wipes), .Parity(Parity)) u_ends (
    .write_i(writes_end), .write_value_i(count_o), .write_beat_i(result_i.beat[1:0]),
    .data_i(result_data_i), .read_i(read_i.ends), .read_value_i(read_i.value),
    .read_word_i(read_i.word), .word_o(end_word), .fault_o(faults[0]), .*
  );

  if (Paths > 0) begin : g_paths
    logic [1:0] beat_q;
    logic copying_q;

    wire copies = copying_q && !read_i.path;

    always_ff @(posedge clk_i) begin
      copying_q <= chain_valid_i && stays && !copy_o.last && !clear_i;
      beat_q    <= clear_i ? '0 : beat_q + 2'(copies);
    end

    assign copy_o = '{valid: copying_q, last: copies && beat_q == '1, beat: 3'(beat_q)};

    wlf_fold_memory #(.Values(Paths), .Wipes(Wipes), .Parity(Parity)) u_paths (
      .write_i(copying_q), .write_value_i(9'(path_place(chain_i.index[2:0], chain_i.start[4:0]))),
      .write_beat_i(beat_q), .data_i(right_i), .read_i(read_i.path), .read_value_i(read_i.value),
      .read_word_i(read_i.word), .word_o(path_word), .fault_o(faults[1]), .*
    );
  end else begin : g_no_paths
    assign {copy_o, path_word, faults[1]} = '0;
  end

  always_ff @(posedge clk_i) from_path_q <= read_i.path;

  assign chain_ready_o = chain_ready_i || copy_o.last;
  assign word_o        = from_path_q ? path_word : end_word;
  assign fault_o       = faults != 0;

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (writes_end) has_room: assert (32'(count_o) < Ends && !read_i.ends);
  end
`endif

endmodule
