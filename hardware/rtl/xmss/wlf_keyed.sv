// The keyed hashes F, H and PRF (RFC 8391, section 5.1) and PRF_keygen (SP 800-208), as hash jobs.
//
// With `Cached` it precomputes the midstates of the PRF and of PRF_keygen, whose first blocks hold
// only a seed. With `SharesRounds` it also keeps the rounds that a leaf's chain PRFs share.
module wlf_keyed import wlf_pkg::*; #(
  parameter int unsigned Lanes        = 2,
  parameter bit          Cached       = 1'b1,
  parameter bit          SharesRounds = Cached,  // every chain in flight belongs to one leaf
  parameter bit          Secrets      = 1'b1,
  parameter bit          Pipelined    = 1'b0
) (
  input  logic              clk_i,
  input  wipe_t             wipe_i,
  input  logic              sha256_i,        // only SHA-256 has a midstate to precompute
  output logic              reads_sk_seed_o,
  input  word_t [Lanes-1:0] seed_i,          // that seed's beat of `read_i`, or else PUB_SEED's
  // Pulse these only while no job is in flight.
  input  logic              new_seeds_i,
  input  logic              new_adrs_i,
  output logic              precomputing_o,

  input  keyed_req_t        req_i,
  input  logic              req_valid_i,
  output logic              req_ready_o,
  input  word_t [Lanes-1:0] given_i,         // the requester's answer to `read_i`
  output logic              rsp_valid_o,
  input  logic              rsp_ready_i,

  output hash_job_t         hash_req_o,
  output logic              hash_req_valid_o,
  input  logic              hash_req_ready_i,
  input  read_t             read_i,
  output word_t [Lanes-1:0] operand_o,
  input  strobe_t           hash_rsp_i,      // the level above reads the reply directly
  input  tag_t              hash_rsp_tag_i,
  input  word_t [Lanes-1:0] hash_rsp_data_i,
  output logic              hash_rsp_ready_o
);

  typedef enum logic [1:0] {Serving, PrecomputePrf, PrecomputeKeygen, PrecomputeShared} state_e;

  state_e state_q, state_d, state;
  logic sent_q, has_shared_q;

  wire clear = wipe_i.active;

  assign state          = Cached ? state_q : Serving;
  assign precomputing_o = state != Serving;

  // The shared rounds are computed from the first request that needs them, which waits meanwhile.
  wire needs_shared = SharesRounds && req_valid_i && req_i.op == KeyedChainPrf && !has_shared_q;
  wire arrives = hash_rsp_i.valid && hash_rsp_tag_i.precomputing;
  wire precomputed = arrives && hash_rsp_i.last;
  wire unused_job = ^hash_rsp_tag_i.job;

  // Where an operand comes from. The lower bits number the seeds, and the cached values.
  typedef enum logic [3:0] {
    Given, PubSeed = 4, SkSeed = 5, PrfState = 8, KeygenState = 9, SharedRounds = 10
  } source_e;

  // A job is decoded in one cycle and offered from the next.
  hash_job_t job;
  source_e key_d, key_q, left_d, left_q;

  always_comb begin
    automatic logic prf = req_i.op inside {KeyedPrf, KeyedChainPrf};
    automatic logic secret = Secrets && req_i.op == KeyedSecret;
    automatic logic cached = Cached && sha256_i;
    job = '{op: HashShort, fn: req_i.fn, more: req_i.more, tag: req_i.tag, default: '0};
    if (state inside {PrecomputePrf, PrecomputeKeygen}) begin
      {prf, secret} = {state == PrecomputePrf, Secrets && state == PrecomputeKeygen};
      {job.op, job.more, cached} = {HashPrefix, 2'b00};
    end else begin
      if (req_i.op inside {KeyedFirst, KeyedBlock}) job.op = HashBlock;
      if (req_i.op inside {KeyedLong, KeyedSecret}) job.op = HashLong;
      if (SharesRounds && state == PrecomputeShared) job.op = HashShared;
      job.midstate = req_i.op == KeyedBlock || cached && (prf || secret);
      job.resumed  = SharesRounds && req_i.op == KeyedChainPrf && has_shared_q;
    end
    job.tag.precomputing = precomputing_o;
    {key_d, left_d} = {Given, Given};
    if (prf) {job.fn, key_d} = {FunctionPrf, cached ? PrfState : PubSeed};
    if (secret) {job.fn, key_d} = {FunctionPrfKeygen, cached ? KeygenState : SkSeed};
    if (secret) left_d = PubSeed;
    if (job.resumed) {key_d, left_d} = {SharedRounds, PrfState};
  end

  wire offers = precomputing_o ? !sent_q : req_valid_i && !needs_shared;
  wire sent = hash_req_valid_o && hash_req_ready_i;

  always_ff @(posedge clk_i) begin
    {hash_req_o, key_q, left_q} <= {job, key_d, left_d};
    hash_req_valid_o <= offers && !sent && !clear;
  end

  wire source_e source = read_i.operand == OperandKey ? key_q
                       : read_i.operand == OperandLeft ? left_q : Given;

  word_t [Lanes-1:0] cache, own;

  wlf_values #(.Count(SharesRounds ? 3 : Secrets ? 2 : 1), .WriteLanes(Lanes)) u_cache (
    .clk_i, .wipe_i, .write_i(arrives), .data_i(hash_rsp_data_i),
    .write_at_i({5'(state) - 5'(PrecomputePrf), hash_rsp_i.beat}),
    .read_at_i({5'(source[1:0]), read_i.beat}), .data_o(cache)
  );
  wlf_pipe_reg #(.T(logic [$bits(own)-1:0]), .Enable(Pipelined)) u_own (
    .clk_i, .d_i(Cached && source[3] ? cache : seed_i), .q_o(own)
  );

  assign reads_sk_seed_o  = Secrets && source[0];
  assign operand_o        = source[3:2] == 0 ? given_i : own;
  assign req_ready_o      = sent && !hash_req_o.tag.precomputing;
  assign rsp_valid_o      = hash_rsp_i.valid && !hash_rsp_tag_i.precomputing;
  assign hash_rsp_ready_o = rsp_ready_i || hash_rsp_tag_i.precomputing;

  always_comb begin
    state_d = state;
    unique case (state)
      Serving:       state_d = new_seeds_i ? PrecomputePrf
                             : needs_shared ? PrecomputeShared : Serving;
      PrecomputePrf: if (precomputed) state_d = Secrets ? PrecomputeKeygen : Serving;
      default:       if (precomputed) state_d = Serving;
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q      <= clear ? Serving : state_d;
    sent_q       <= !clear && precomputing_o && !precomputed && (sent_q || sent);
    has_shared_q <= !clear && !new_adrs_i
                 && (has_shared_q || precomputed && state == PrecomputeShared);
  end

  wlf_handshake_check #(.T(keyed_req_t)) u_req_check (
    .clk_i, .off_i(clear), .valid_i(req_valid_i), .ready_i(req_ready_o), .data_i(req_i)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear) begin
    if (new_seeds_i || new_adrs_i) begin
      changes_while_idle: assert (!hash_req_valid_o && !hash_rsp_i.valid);
    end
    if (precomputed) the_midstate_was_requested: assert (sent_q);
  end
`endif

endmodule
