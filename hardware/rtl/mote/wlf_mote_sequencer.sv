// Runs a chain (RFC 8391, algorithm 2), half a RAND_HASH (algorithm 7) or part of a plain hash.
// Each is a sequence of these hashes, and each hash a sequence of phases:
//
//   Secret  Value0 Value1 Seed0 Seed1 Adrs0 Adrs1      Squeeze      Switch
//   Mask                  Seed0 Seed1 Adrs0 Adrs1 Xor0 Squeeze Xor1 Switch
//   Key                   Seed0 Seed1 Adrs0 Adrs1      Squeeze      Switch
//   Main    Key0 Key1 Value0 Value1                    Squeeze      Switch
//
// Xor and Switch take a cycle, and the others a permutation. Squeeze takes the first half of the
// output. Switch takes the second, and starts the next hash. A chain's step is Mask, Key and Main.
//
// The sponge's own XOR gates also apply the bitmask: Xor adds half the value to half the mask, and
// after the sum is read, Squeeze adds it again to restore the state. Only half of a key k0 || k1 is
// stored: Switch leaves k1 in the register and k0 ^ k1 in the rate, so absorbing the register twice
// absorbs k0 and then k1.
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

  input  logic      first_i,
  input  logic      last_i,
  output sponge_e   action_o,
  output function_t function_o,
  output moves_t    moves_o,
  output adrs_t     adrs_o
);

  typedef enum logic [2:0] {None, Secret, Mask, Key, Main} hash_e;
  typedef enum logic [3:0] {
    Idle, Switch, Xor0, Xor1, Key0, Key1, Value0, Value1, Seed0, Seed1, Adrs0, Adrs1, Squeeze
  } phase_e;

  request_t request_q;
  hash_e  hash_q, next_hash;
  phase_e phase_q, next_phase;

  wire job_e job = request_q.job;
  wire is_plain = job inside {PlainNew, PlainMore, PlainLast, PlainBlock};
  wire is_node = job inside {NodeRight, NodeLeft};
  wire is_chain = job inside {FromSecret, FromValue};
  wire digit_t step = request_q.start[3:0];
  wire has_steps = is_chain && step != request_q.stop[3:0];
  wire permutes = !(phase_q inside {Idle, Switch, Xor0, Xor1});
  wire phase_ends = permutes ? last_i : phase_q != Idle;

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
        Main:    next_phase = !is_plain ? Key0 : job == PlainBlock ? Value1 : Value0;
        default: next_phase = Seed0;
      endcase
      Value1:  next_phase = hash_q == Secret ? Seed0 : closed_o ? Squeeze : Idle;
      Adrs1:   next_phase = hash_q == Mask ? Xor0 : Squeeze;
      Xor0:    next_phase = Squeeze;
      Squeeze: next_phase = hash_q == Mask ? Xor1 : Switch;
      Xor1:    next_phase = Switch;
      default: next_phase = phase_e'(phase_q + 1'b1);
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (phase_ends) phase_q <= next_phase;
    if (phase_q == Switch) hash_q <= next_hash;
    if (phase_q == Switch && hash_q == Key && is_chain) request_q.start[3:0] <= step + 1;
    if (start_i || wipe_i) begin
      {request_q, hash_q, phase_q} <= {request_i, None, wipe_i ? Idle : Switch};
    end
  end

  assign busy_o   = phase_q != Idle;
  assign done_o   = phase_ends && next_phase == Idle;
  assign closed_o = is_chain || job inside {PlainLast, NodeRight};

  // ---- What happens now ----

  wire continues = hash_q == None && is_plain && job != PlainNew;
  wire rekeys = phase_q == Switch && hash_q == Key;
  wire takes = first_i && phase_q inside {Squeeze, Switch} && hash_q != None;
  wire absorbs_value = first_i && phase_q inside {Value0, Value1};
  wire sideloads = sideload_i && hash_q == Secret;
  wire masks = phase_q inside {Xor0, Xor1} || phase_q == Squeeze && hash_q == Mask;

  always_comb begin
    action_o = shift_i ? SpongeShift : SpongeHold;
    if (permutes) action_o = SpongeRound;
    if (phase_q == Switch && !continues) action_o = rekeys ? SpongeRekey : SpongeRestart;
    if (wipe_i) action_o = SpongeRestart;

    case (next_hash)
      None:    function_o = '0;
      Secret:  function_o = FunctionPrfKeygen;
      Main:    function_o = is_plain ? request_q.index[2:0] : is_node ? FunctionH : FunctionF;
      default: function_o = FunctionPrf;
    endcase
    if (wipe_i) function_o = '0;
  end

  assign moves_o = '{
    source: !first_i ? '0 : source_t'{
      value:    absorbs_value && !sideloads || masks,
      key:      phase_q inside {Key0, Key1} || rekeys,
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
    if (busy_o && is_chain) runs_forwards: assert (step <= request_q.stop[3:0]);
  end
`endif

endmodule
