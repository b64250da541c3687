// wlf_layout, on the design's own pool, makes one hash of each request, under its tag. A block's
// offer stands, and is taken only once the block is whole. No word meets a sponge without room.
module layout_proof import wlf_pkg::*, wlf_scheme_pkg::*; (
  input logic                clk_i,
  input wipe_t               wipe_i,
  input selection_t          selection_i,
  input hash_e               hash_i,
  input logic                new_seeds_i,
  input keyed_req_t          req_i,
  input wlf_thash_pkg::job_t job_i,
  input logic [8:0]          ends_i,
  input logic                req_valid_i,
  input logic                rsp_ready_i
);

  localparam config_t Config = wlf_design_pkg::Config;

  hash_job_t hash_req;
  read_t read;
  strobe_t rsp;
  sponge_t sponge;
  logic req_ready, precomputing, hash_valid, hash_ready, sponge_valid, sponge_ready;

  wire off_i = wipe_i.active;
  wire set_t set = set_of(Config, selection_i);

  wlf_layout #(.Secrets(has_secrets(Config)), .Sha256s(Config.sha256), .Shakes(Config.shake)) dut (
    .set_i(set), .height_i('0), .base_adrs_i('0), .precomputing_o(precomputing), .seed_at_o(),
    .seed_i('0), .req_ready_o(req_ready), .read_o(), .given_i('0), .fold_read_o(), .fold_word_i('0),
    .hash_req_o(hash_req), .hash_req_valid_o(hash_valid), .hash_req_ready_i(hash_ready),
    .hash_read_i(read), .operand_o(), .hash_rsp_i(rsp), .hash_rsp_data_i('0),
    .sponge_o(sponge), .sponge_valid_o(sponge_valid), .sponge_ready_i(sponge_ready), .fault_o(), .*
  );

  wlf_pool #(.Sha256Cores(32'(Config.sha256)), .ShakeCores(32'(Config.shake))) u_pool (
    .sponge_i(sponge), .sponge_valid_i(sponge_valid), .sponge_ready_o(sponge_ready),
    .req_i(hash_req), .req_valid_i(hash_valid), .req_ready_o(hash_ready), .read_o(read),
    .operand_i('0), .rsp_o(rsp), .rsp_tag_o(), .rsp_data_o(), .*
  );

  logic started_q = 1'b0, owed_q, precomputed_q;
  logic [$bits({selection_i, hash_i})-1:0] chosen_q;
  tag_t tag_q;

  wire gives_block = hash_valid && hash_ready;
  wire ends = gives_block && !hash_req.more && !precomputing || sponge_valid && sponge.last;
  wire replies = rsp.valid && rsp.last;
  wire is_idle = !req_valid_i && !owed_q && !precomputing;

  always_ff @(posedge clk_i) begin
    {started_q, chosen_q} <= {1'b1, selection_i, hash_i};
    if (req_ready) tag_q <= req_i.tag;
    owed_q        <= !off_i && (req_ready || owed_q && !ends);
    precomputed_q <= !off_i && precomputing && (precomputed_q ? !replies : gives_block);
  end

  // Zeroising comes first. The set and the seeds change only at rest, and a request stands.
  always_comb begin
    if (!started_q) assume (off_i);
    if (new_seeds_i) assume (is_idle && !rsp.valid);
    if (owed_q || precomputing) assume ({selection_i, hash_i} == chosen_q);
    if (precomputing) assume (!req_valid_i && (precomputed_q || !rsp.valid));
    assume (set.laid_out && has_scheme(Config, selection_i, hash_i));
    assume (hash_i == (Config.shake ? Shake256 : Sha256) && !req_i.tag.precomputing);
  end

  offer_stands #(
    .T(logic [$bits({selection_i, req_i, job_i, ends_i})-1:0]), .Assumed(1'b1)
  ) u_request (
    .valid_i(req_valid_i), .ready_i(req_ready), .data_i({selection_i, req_i, job_i, ends_i}), .*
  );
  offer_stands #(.T(hash_job_t)) u_block (
    .valid_i(hash_valid), .ready_i(hash_ready), .data_i(hash_req), .*
  );

  always_comb if (!off_i) begin
    if (req_ready) takes_each_request_once: assert (req_valid_i && (!owed_q || ends));
    if (ends) ends_each_hash_once: assert (owed_q);
    if (ends) keeps_the_tag: assert ((Config.shake ? sponge.tag : hash_req.tag) == tag_q);
    if (gives_block) gives_whole_blocks: assert (dut.u_blocks.full_q && !dut.u_blocks.writes_q);
    if (sponge_valid) the_sponge_has_room: assert (sponge_ready);

    a_hash_of_lms: cover (ends && set.lms);
    a_hash_of_slh_dsa: cover (ends && set.slh_dsa);
    a_hash_of_xmss: cover (ends && !set.prefixed);
  end

  // ---- For induction ----

  localparam logic [1:0] Words = 0, Pad = 1, Zeroes = 2;
  localparam logic [2:0] Idle = 0, Seed = 3, Address = 4, First = 5, Second = 6;

  wire [2:0] field = dut.field_q;
  wire [1:0] step = dut.u_blocks.step_q;
  wire [5:0] position = dut.u_blocks.position_q;
  wire full = dut.u_blocks.full_q, writes = dut.u_blocks.writes_q, closes = dut.u_blocks.closes_q;
  wire is_midway = field != Idle && !owed_q;
  wire is_clear = step == Words && position == 0 && !closes;

  always_comb if (!off_i) begin
    assert (step <= Zeroes && position <= (Config.sha256 ? 15 : 33) && !(full && position != 0));
    if (field != Idle) assert (req_valid_i != precomputing && dut.has[field]);
    if (owed_q) assert (dut.u_blocks.tag_q == tag_q && !tag_q.precomputing && !precomputing);
    if (owed_q && field != Idle) assert (dut.word_q == 0 && dut.has % (8'd1 << field) == 0);
    if (!precomputing) assert (!precomputed_q && !dut.asks_q);
  end

  if (Config.sha256) begin : g_sha256
    // A hash of one block is offered early, and its last words then outrun the pool's reads.
    wire early = dut.u_blocks.is_early, is_one_block = dut.u_blocks.is_one_block_i;
    wire is_closed = full && !hash_req.more;
    wire [5:0] read_beats = 6'(read.beat) + (read.operand == OperandKey ? 0 : 4 << read.operand);

    // The whole words that come before this one, in a hash of one block.
    wire [5:0] word = 6'(dut.word_q), last_word = 6'(set.last_word);
    wire [5:0] prefix = field == Seed ? 0 : field == Address ? (set.lms ? 4 : -6'(word > 3))
                      : field == Second && dut.has[First] ? 6 + last_word : 5;
    wire [5:0] last = field == Seed ? 3 : field == Address ? (set.lms ? 1 : 5) : last_word;

    always_comb if (!off_i) begin
      assert (read.beat <= 3 && read.operand <= OperandKey && u_pool.u_requests.target_q);
      assert (u_pool.u_requests.copying_q ? hash_valid : read_beats == 0);
      assert (hash_valid == (full || early && position > 8));
      assert (owed_q == (!precomputing && (step != Words || is_closed)));
      if (closes) assert (step == Zeroes && position > 13);
      if (is_closed) assert (is_clear);
      if (hash_valid && !full) assert (read_beats + 9 <= position);
      if (full && writes) assert (read_beats < 8);
      if (early && hash_valid) assert (!hash_req.more);
      if (early && step != Words) assert (closes || position <= 13);
      if (field == Idle && step == Words && !is_closed) assert (is_clear && !full);
      if (is_midway && !precomputing && (position != 0 || full)) begin
        assert ({early, hash_req.tag} == {is_one_block, req_i.tag});
      end
      if (is_midway && is_one_block && !precomputing) begin
        assert (position == prefix + word && word <= last && !full);
      end
      if (precomputing) begin
        assert (set.slh_dsa && !(full && hash_req.more));
        if (dut.asks_q || precomputed_q) assert (field == Idle && is_clear && !full);
        if (dut.asks_q) assert (!precomputed_q);
        if (field != Idle) assert (step == Words && position == word && word <= last_word && !full);
        if (step != Words) assert (step == Zeroes && (closes || position <= 13));
      end
    end
  end else begin : g_shake
    wire [5:0] collected = u_pool.g_shake[0].u_hash_core.g_blocks.u_block.position_q;

    always_comb if (!off_i) begin
      assert (!precomputing && !hash_valid && step != Zeroes && !u_pool.u_requests.copying_q);
      assert (owed_q == (step == Pad || writes && sponge.last));
      if (writes && sponge.last) assert (full && step == Words);
      if (!sponge_ready) assert (position == 0);
      if (full && writes) assert (sponge.last || collected == 33);
      else if (sponge_ready) assert (collected + 6'(writes) == position);
    end
  end

endmodule
