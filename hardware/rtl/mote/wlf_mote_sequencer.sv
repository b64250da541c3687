// Runs a chain (RFC 8391, algorithm 2), half a RAND_HASH (algorithm 7) or part of a plain hash.
// Each is a sequence of these hashes, and each hash a sequence of phases:
//
//   Secret        Value0 Value1 Seed0 Seed1 Adrs0 Adrs1 Permute Take Squeeze Switch
//   Mask, Key                   Seed0 Seed1 Adrs0 Adrs1 Permute Take Squeeze Switch
//   Main     Key1 Value0 Value1                         Permute Take Squeeze Switch
//
// A phase permutes, and ends by absorbing the block that it is named after. Take, Switch and a
// hash's first block need no permutation, and last one cycle. Take stores the first half of the
// output. Switch stores the second, and starts the next hash. A chain's step is Mask, Key and Main.
//
// The sponge's own XOR gates also apply the bitmask. Permute and Squeeze absorb half the value, so
// that the sum is stored. Take absorbs the first half again, which restores the state.
//
// Only half of a key is stored: Switch absorbs the first half as it replaces it with the second.
module wlf_mote_sequencer import wlf_pkg::*, wlf_mote_pkg::*; (
  input  logic      clk_i,
  input  logic      wipe_i,
  input  request_t  request_i,
  input  logic      start_i,
  input  logic      sideload_i,  // secrets come from the port
  input  logic      shift_i,
  output logic      busy_o,
  output logic      done_o,
  output logic      closed_o,    // the command leaves a result, and no state in the sponge

  input  logic      last_i,
  output action_t   action_o,
  output function_t function_o,
  output moves_t    moves_o,
  output adrs_t     adrs_o
);

  typedef enum logic [2:0] {None, Secret, Mask, Key, Main} hash_e;
  typedef enum logic [3:0] {
    Idle, Key1, Value0, Value1, Seed0, Seed1, Adrs0, Adrs1, Permute, Take, Squeeze, Switch
  } phase_e;

  request_t request_q;
  hash_e  hash_q, next_hash;
  phase_e phase_q, next_phase;
  logic permutes_q;

  wire job_e job = request_q.job;
  wire is_plain = job inside {PlainNew, PlainMore, PlainLast, PlainBlock};
  wire is_node = job inside {NodeRight, NodeLeft};
  wire is_chain = job inside {FromSecret, FromValue};
  wire digit_t step = request_q.start[3:0];
  wire has_steps = is_chain && step != request_q.stop[3:0];
  wire phase_ends = permutes_q ? last_i : phase_q != Idle;

  // ---- What comes next ----

  always_comb begin
    next_hash = has_steps ? Mask : None;
    case (hash_q)
      None: begin
        if (is_plain) next_hash = Main;
        if (is_node) next_hash = Mask;
        if (job == FromSecret) next_hash = Secret;
      end
      Mask:    next_hash = job == NodeRight ? None : Key;
      Key:     next_hash = Main;
      default: ;
    endcase
  end

  always_comb begin
    case (phase_q)
      Switch: case (next_hash)
        None:    next_phase = Idle;
        Secret:  next_phase = Value0;
        Main:    next_phase = !is_plain ? Key1 : job == PlainBlock ? Value1 : Value0;
        default: next_phase = Seed0;
      endcase
      Value1:  next_phase = hash_q == Secret ? Seed0 : Permute;
      Permute: next_phase = hash_q == Main && !closed_o ? Idle : Take;
      default: next_phase = phase_e'(phase_q + 1'b1);
    endcase
  end

  wire next_permutes = phase_q == Switch ? hash_q == Key : !(phase_q inside {Permute, Squeeze});

  always_ff @(posedge clk_i) begin
    if (phase_ends) {phase_q, permutes_q} <= {next_phase, next_permutes};
    if (phase_q == Switch) hash_q <= next_hash;
    if (phase_q == Switch && hash_q == Key && is_chain) request_q.start[3:0] <= step + 1;
    if (start_i || wipe_i) begin
      {request_q, hash_q, phase_q} <= {request_i, None, wipe_i ? Idle : Switch};
    end
    if (wipe_i) permutes_q <= 1'b0;
  end

  assign busy_o   = phase_q != Idle;
  assign done_o   = phase_ends && next_phase == Idle;
  assign closed_o = is_chain || job inside {PlainLast, NodeRight};

  // ---- What happens now ----

  wire continues = hash_q == None && is_plain && job != PlainNew;
  wire restarts = phase_q == Switch && !continues || wipe_i;
  wire takes = phase_q inside {Take, Switch} && hash_q != None;
  wire absorbs_value = phase_ends && phase_q inside {Value0, Value1};
  wire sideloads = sideload_i && hash_q == Secret;
  wire masks = hash_q == Mask && phase_q inside {Permute, Take, Squeeze};

  assign action_o = '{
    restart: restarts,
    round:   permutes_q && !wipe_i,
    shift:   shift_i,
    hold:    !(restarts || permutes_q || shift_i)
  };

  always_comb begin
    case (next_hash)
      None:    function_o = '0;
      Secret:  function_o = FunctionPrfKeygen;
      Main:    function_o = is_plain ? request_q.index[2:0] : is_node ? FunctionH : FunctionF;
      default: function_o = FunctionPrf;
    endcase
    if (wipe_i) function_o = '0;
  end

  assign moves_o = '{
    source: !phase_ends || wipe_i ? '0 : source_t'{
      value:    phase_q inside {Value0, Value1} && !sideloads || masks,
      key:      phase_q == Key1 || phase_q == Switch && hash_q == Key,
      seed:     {phase_q == Seed1, phase_q == Seed0},
      adrs:     {phase_q == Adrs1, phase_q == Adrs0},
      sideload: sideloads ? {phase_q == Value1, phase_q == Value0} : '0
    },
    advance:    takes && hash_q != Key || absorbs_value || phase_q == Switch && job == PlainBlock
                || wipe_i,
    take_value: takes && hash_q != Key,
    take_key:   takes && hash_q == Key || wipe_i
  };

  wire in_merkle_tree = request_q.index[$clog2(wlf_codes_pkg::MOTE_IN_MERKLE_TREE)];

  assign adrs_o = '{
    kind:         is_node ? {in_merkle_tree, !in_merkle_tree} : AdrsOts,
    major:        {request_q.index[7] && !is_node, request_q.index[6:0]},
    minor:        {is_node ? request_q.stop : 8'd0, request_q.start},
    key_and_mask: hash_q != Mask ? 0 : job == NodeRight ? 2 : 1
  };

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!wipe_i) begin
    if (start_i || shift_i) starts_while_idle: assert (!busy_o);
    acts_in_one_way: assert ($onehot(action_o));
    if (busy_o && is_chain) runs_forwards: assert (step <= request_q.stop[3:0]);
  end
`endif

endmodule
