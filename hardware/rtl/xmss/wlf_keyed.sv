// The keyed hashes F, H and PRF (RFC 8391, section 5.1) and PRF_keygen (SP 800-208), as hash jobs.
//
// With `Cached` it precomputes the midstates of the PRF and of PRF_keygen, whose first blocks hold
// only a seed. With `SharesRounds` it also keeps the rounds that a leaf's chain PRFs share.
module wlf_keyed import wlf_pkg::*; #(
  parameter bit Cached       = 1'b1,
  parameter bit SharesRounds = Cached,  // every chain in flight belongs to one leaf
  parameter bit Secrets      = 1'b1
) (
  input  logic       clk_i,
  input  logic       clear_i,
  input  logic       sha256_i,          // only SHA-256 has a midstate to precompute
  input  value_t     pub_seed_i,
  input  value_t     sk_seed_i,
  // Pulse these only while no job is in flight.
  input  logic       new_seeds_i,
  input  logic       new_adrs_i,
  output logic       precomputing_o,

  input  keyed_req_t req_i,
  input  logic       req_valid_i,
  output logic       req_ready_o,
  output logic       rsp_valid_o,
  input  logic       rsp_ready_i,

  output hash_req_t  hash_req_o,
  output logic       hash_req_valid_o,
  input  logic       hash_req_ready_i,
  input  reply_t     hash_rsp_i,  // the level above reads it directly
  input  logic       hash_rsp_valid_i,
  output logic       hash_rsp_ready_o
);

  typedef enum logic [1:0] {Serving, PrecomputePrf, PrecomputeKeygen, PrecomputeShared} state_e;

  state_e state_q, state_d, state;
  logic sent_q, has_shared_q;
  value_t prf_state_q, keygen_state_q, shared_q;

  assign state          = Cached ? state_q : Serving;
  assign precomputing_o = state != Serving;

  // The shared rounds are computed from the first request that needs them, which waits meanwhile.
  wire needs_shared = SharesRounds && req_valid_i && req_i.op == KeyedChainPrf && !has_shared_q;
  wire precomputed = hash_rsp_valid_i && hash_rsp_i.tag.precomputing;

  // A job is decoded in one cycle and offered from the next, so that the select lines of the wide
  // multiplexers come straight from registers.
  typedef enum logic [3:0] {Given = 1, Public = 2, Secret = 4, Shared = 8} source_e;

  typedef struct packed {
    hash_job_t job;
    source_e   key, left;
  } choice_t;

  choice_t plan_d, plan;

  wire caches = Cached && sha256_i;

  always_comb begin
    automatic logic prf = req_i.op inside {KeyedPrf, KeyedChainPrf};
    automatic logic secret = Secrets && req_i.op == KeyedSecret;
    plan_d = '{job: '{op: HashShort, fn: req_i.fn, tag: req_i.tag, default: '0}, default: Given};
    if (state inside {PrecomputePrf, PrecomputeKeygen}) begin
      {prf, secret} = {state == PrecomputePrf, Secrets && state == PrecomputeKeygen};
      plan_d.job.op = HashPrefix;
    end else begin
      if (req_i.op inside {KeyedFirst, KeyedBlock}) plan_d.job.op = HashBlock;
      if (req_i.op inside {KeyedLong, KeyedSecret}) plan_d.job.op = HashLong;
      if (SharesRounds && state == PrecomputeShared) plan_d.job.op = HashShared;
      plan_d.job.midstate = req_i.op == KeyedBlock || caches && (prf || secret);
      plan_d.job.resumed  = SharesRounds && req_i.op == KeyedChainPrf && has_shared_q;
    end
    if (prf) plan_d.job.fn = FunctionPrf;
    if (secret) plan_d.job.fn = FunctionPrfKeygen;
    plan_d.job.tag.precomputing = precomputing_o;
    plan_d.key  = prf ? Public : secret ? Secret : Given;
    plan_d.left = Secrets && state == PrecomputeKeygen ? Secret : plan_d.job.resumed ? Shared
                : state == PrecomputePrf || secret ? Public : Given;
  end

  wire offers = precomputing_o ? !sent_q : req_valid_i && !needs_shared;
  wire sent = hash_req_valid_o && hash_req_ready_i;

  always_ff @(posedge clk_i) begin
    plan             <= plan_d;
    hash_req_valid_o <= offers && !sent && !clear_i;
  end

  function automatic value_t pick(source_e source, value_t given, pub, secret, shared);
    if (!Secrets && !SharesRounds) return source[1] ? pub : given;
    return (source[0] ? given : '0) | (source[1] ? pub : '0) | (Secrets && source[2] ? secret : '0)
         | (SharesRounds && source[3] ? shared : '0);
  endfunction

  wire value_t prf_key = caches ? prf_state_q : pub_seed_i;
  wire value_t keygen_key = caches ? keygen_state_q : sk_seed_i;

  assign hash_req_o.job = plan.job;
  assign hash_req_o.operands = '{
    key:   pick(plan.key, req_i.operands.key, prf_key, keygen_key, '0),
    left:  pick(plan.left, req_i.operands.left, pub_seed_i, sk_seed_i, shared_q),
    right: req_i.operands.right
  };

  assign req_ready_o      = sent && !plan.job.tag.precomputing;
  assign rsp_valid_o      = hash_rsp_valid_i && !hash_rsp_i.tag.precomputing;
  assign hash_rsp_ready_o = rsp_ready_i || hash_rsp_i.tag.precomputing;

  always_comb begin
    state_d = state;
    unique case (state)
      Serving:       state_d = new_seeds_i ? PrecomputePrf
                             : needs_shared ? PrecomputeShared : Serving;
      PrecomputePrf: if (precomputed) state_d = Secrets ? PrecomputeKeygen : Serving;
      default:       if (precomputed) state_d = Serving;
    endcase
  end

  // Each cache loads in every cycle until its reply has come, so it ends up holding that reply.
  logic load_prf_q, load_keygen_q, load_shared_q;
  wire awaiting = sent_q && !precomputed;

  always_ff @(posedge clk_i) begin
    state_q       <= clear_i ? Serving : state_d;
    sent_q        <= !clear_i && precomputing_o && !precomputed && (sent_q || sent);
    has_shared_q  <= !clear_i && !new_adrs_i
                  && (has_shared_q || precomputed && state == PrecomputeShared);
    load_prf_q    <= clear_i || awaiting && state == PrecomputePrf;
    load_keygen_q <= clear_i || awaiting && state == PrecomputeKeygen;
    load_shared_q <= clear_i || awaiting && state == PrecomputeShared;
    if (load_prf_q) prf_state_q <= hash_rsp_i.value;
    if (load_keygen_q) keygen_state_q <= hash_rsp_i.value;
    if (load_shared_q) shared_q <= hash_rsp_i.value;
  end

  wlf_handshake_check #(.T(keyed_req_t)) u_req_check (
    .clk_i, .off_i(clear_i), .valid_i(req_valid_i), .ready_i(req_ready_o), .data_i(req_i)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (new_seeds_i || new_adrs_i) begin
      changes_while_idle: assert (!hash_req_valid_o && !hash_rsp_valid_i);
    end
    if (precomputed) the_midstate_was_requested: assert (sent_q);
  end
`endif

endmodule
