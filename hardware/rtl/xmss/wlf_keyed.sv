// The keyed level: puts the seeds into hash jobs.
//
// With `Cached` it also spares the core what it has hashed before: the first block of the PRF and
// of PRF_keygen, and with `Headed` the rounds that all PRFs of one leaf's chains share.
module wlf_keyed import wlf_pkg::*; #(
  parameter bit Cached  = 1'b1,
  parameter bit Headed  = Cached,  // every chain in flight belongs to one leaf
  parameter bit Secrets = 1'b1
) (
  input  logic       clk_i,
  input  logic       clear_i,
  input  logic       sha256_i,     // only that hash has a first block to spare
  input  value_t     pub_seed_i,
  input  value_t     sk_seed_i,
  // Pulse these only while no job is in flight.
  input  logic       new_seeds_i,
  input  logic       new_place_i,
  output logic       priming_o,

  input  keyed_req_t req_i,
  input  logic       req_valid_i,
  output logic       req_ready_o,
  output logic       rsp_valid_o,
  input  logic       rsp_ready_i,

  output hash_req_t  hash_req_o,
  output logic       hash_req_valid_o,
  input  logic       hash_req_ready_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  reply_t     hash_rsp_i,  // goes up as it is
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic       hash_rsp_valid_i,
  output logic       hash_rsp_ready_o
);

  typedef enum logic [1:0] {Serving, PrimePrf, PrimeKeygen, PrimeHead} state_e;

  state_e state_q, state_d, state;
  logic sent_q, has_head_q;
  value_t prf_state_q, keygen_state_q, head_q;

  assign state     = Cached ? state_q : Serving;
  assign priming_o = state != Serving;

  // The head is made from the first request that needs it, which waits meanwhile.
  wire needs_head = Headed && req_valid_i && req_i.op == KeyedChainPrf && !has_head_q;
  wire primed = hash_rsp_valid_i && hash_rsp_i.tag.priming;

  // A job is planned in one cycle and offered from the next, so that the wide multiplexers are
  // steered straight from registers.
  typedef enum logic [3:0] {Given = 1, Public = 2, Secret = 4, Head = 8} source_e;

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
    if (state inside {PrimePrf, PrimeKeygen}) begin
      {prf, secret} = {state == PrimePrf, Secrets && state == PrimeKeygen};
      plan_d.job.op = HashPrefix;
    end else begin
      if (req_i.op inside {KeyedFirst, KeyedBlock}) plan_d.job.op = HashBlock;
      if (req_i.op inside {KeyedLong, KeyedSecret}) plan_d.job.op = HashLong;
      if (Headed && state == PrimeHead) plan_d.job.op = HashHead;
      plan_d.job.primed  = req_i.op == KeyedBlock || caches && (prf || secret);
      plan_d.job.resumed = Headed && req_i.op == KeyedChainPrf && has_head_q;
    end
    if (prf) plan_d.job.fn = FunctionPrf;
    if (secret) plan_d.job.fn = FunctionPrfKeygen;
    plan_d.job.tag.priming = priming_o;
    plan_d.key  = prf ? Public : secret ? Secret : Given;
    plan_d.left = Secrets && state == PrimeKeygen ? Secret : plan_d.job.resumed ? Head
                : state == PrimePrf || secret ? Public : Given;
  end

  wire offers = priming_o ? !sent_q : req_valid_i && !needs_head;
  wire sent = hash_req_valid_o && hash_req_ready_i;

  always_ff @(posedge clk_i) begin
    plan             <= plan_d;
    hash_req_valid_o <= offers && !sent && !clear_i;
  end

  function automatic value_t pick(source_e source, value_t given, pub, secret, head);
    if (!Secrets && !Headed) return source[1] ? pub : given;
    return (source[0] ? given : '0) | (source[1] ? pub : '0) | (Secrets && source[2] ? secret : '0)
         | (Headed && source[3] ? head : '0);
  endfunction

  wire value_t prf_key = caches ? prf_state_q : pub_seed_i;
  wire value_t keygen_key = caches ? keygen_state_q : sk_seed_i;

  assign hash_req_o.job = plan.job;
  assign hash_req_o.operands = '{
    key:   pick(plan.key, req_i.operands.key, prf_key, keygen_key, '0),
    left:  pick(plan.left, req_i.operands.left, pub_seed_i, sk_seed_i, head_q),
    right: req_i.operands.right
  };

  assign req_ready_o      = sent && !plan.job.tag.priming;
  assign rsp_valid_o      = hash_rsp_valid_i && !hash_rsp_i.tag.priming;
  assign hash_rsp_ready_o = rsp_ready_i || hash_rsp_i.tag.priming;

  always_comb begin
    state_d = state;
    unique case (state)
      Serving:  state_d = new_seeds_i ? PrimePrf : needs_head ? PrimeHead : Serving;
      PrimePrf: if (primed) state_d = Secrets ? PrimeKeygen : Serving;
      default:  if (primed) state_d = Serving;
    endcase
  end

  // A cache keeps loading while it awaits its reply, so that reply is the last thing that it takes.
  logic load_prf_q, load_keygen_q, load_head_q;
  wire awaiting = sent_q && !primed;

  always_ff @(posedge clk_i) begin
    state_q       <= clear_i ? Serving : state_d;
    sent_q        <= !clear_i && priming_o && !primed && (sent_q || sent);
    has_head_q    <= !clear_i && !new_place_i && (has_head_q || (primed && state == PrimeHead));
    load_prf_q    <= clear_i || awaiting && state == PrimePrf;
    load_keygen_q <= clear_i || awaiting && state == PrimeKeygen;
    load_head_q   <= clear_i || awaiting && state == PrimeHead;
    if (load_prf_q) prf_state_q <= hash_rsp_i.value;
    if (load_keygen_q) keygen_state_q <= hash_rsp_i.value;
    if (load_head_q) head_q <= hash_rsp_i.value;
  end

  wlf_handshake_check #(.T(keyed_req_t)) u_req_check (
    .clk_i, .off_i(clear_i), .valid_i(req_valid_i), .ready_i(req_ready_o), .data_i(req_i)
  );

endmodule
