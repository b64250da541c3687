// The keyed level: puts the seeds into hash jobs.
//
// With `Cached` it also spares the core what it has hashed before: the first block of the PRF and
// of PRF_keygen, and the rounds that all PRFs of one leaf's chains share.
module wlf_keyed import wlf_pkg::*; #(
  parameter bit Cached = 1'b1
) (
  input  logic       clk_i,
  input  logic       clear_i,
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
  wire needs_head = Cached && req_valid_i && req_i.op == KeyedChainPrf && !has_head_q;
  wire primed = hash_rsp_valid_i && hash_rsp_i.tag.priming;

  assign hash_req_valid_o = priming_o ? !sent_q : req_valid_i && !needs_head;
  assign req_ready_o      = hash_req_ready_i && !priming_o && !needs_head;
  assign rsp_valid_o      = hash_rsp_valid_i && !hash_rsp_i.tag.priming;
  assign hash_rsp_ready_o = rsp_ready_i || hash_rsp_i.tag.priming;

  always_comb begin
    hash_req_o.operands = req_i.operands;
    hash_req_o.job = '{op: HashShort, fn: req_i.fn, tag: req_i.tag, default: '0};
    unique case (req_i.op)
      KeyedFirst, KeyedBlock: begin
        hash_req_o.job.op     = HashBlock;
        hash_req_o.job.primed = req_i.op == KeyedBlock;
      end
      KeyedLong: hash_req_o.job.op = HashLong;
      KeyedPrf, KeyedChainPrf: begin
        hash_req_o.job.fn       = FunctionPrf;
        hash_req_o.job.primed   = Cached;
        hash_req_o.job.resumed  = Cached && req_i.op == KeyedChainPrf && has_head_q;
        hash_req_o.operands.key = Cached ? prf_state_q : pub_seed_i;
        if (Cached) hash_req_o.operands.left = head_q;
      end
      KeyedSecret: begin
        hash_req_o.job.op        = HashLong;
        hash_req_o.job.fn        = FunctionPrfKeygen;
        hash_req_o.job.primed    = Cached;
        hash_req_o.operands.key  = Cached ? keygen_state_q : sk_seed_i;
        hash_req_o.operands.left = pub_seed_i;
      end
      default: ;
    endcase

    hash_req_o.job.tag.priming = priming_o;
    if (state == PrimeHead) hash_req_o.job.op = HashHead;
    if (state inside {PrimePrf, PrimeKeygen}) begin
      hash_req_o.job.op       = HashPrefix;
      hash_req_o.job.fn       = state == PrimePrf ? FunctionPrf : FunctionPrfKeygen;
      hash_req_o.job.primed   = 1'b0;
      hash_req_o.job.resumed  = 1'b0;
      hash_req_o.operands.key = state == PrimePrf ? pub_seed_i : sk_seed_i;
    end
  end

  always_comb begin
    state_d = state;
    unique case (state)
      Serving:  state_d = new_seeds_i ? PrimePrf : needs_head ? PrimeHead : Serving;
      PrimePrf: if (primed) state_d = PrimeKeygen;
      default:  if (primed) state_d = Serving;
    endcase
  end

  // A cache keeps loading while it is being primed, so the reply is the last thing that it takes.
  always_ff @(posedge clk_i) begin
    state_q    <= state_d;
    sent_q     <= priming_o && !primed && (sent_q || hash_req_ready_i);
    has_head_q <= !new_place_i && (has_head_q || (primed && state == PrimeHead));
    if (state == PrimePrf) prf_state_q <= hash_rsp_i.value;
    if (state == PrimeKeygen) keygen_state_q <= hash_rsp_i.value;
    if (state == PrimeHead && sent_q) head_q <= hash_rsp_i.value;
    if (clear_i) begin
      state_q <= Serving;
      {sent_q, has_head_q, prf_state_q, keygen_state_q, head_q} <= '0;
    end
  end

  wlf_handshake_check #(.T(keyed_req_t)) u_req_check (
    .clk_i, .off_i(clear_i), .valid_i(req_valid_i), .ready_i(req_ready_o), .data_i(req_i)
  );

endmodule
