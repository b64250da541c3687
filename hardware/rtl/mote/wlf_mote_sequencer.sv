// Sees a command through, as hashes that are made of beats.
//
//   Secret  Value0 Value1 Seed0 Seed1 Adrs0 Adrs1      Squeeze      Turn
//   Mask                  Seed0 Seed1 Adrs0 Adrs1 Xor0 Squeeze Xor1 Turn
//   Key                   Seed0 Seed1 Adrs0 Adrs1      Squeeze      Turn
//   Main    Key0 Key1 Value0 Value1                    Squeeze      Turn
//
// Xor and Turn take a cycle, and the others a permutation. Squeeze takes the first half of the
// output. Turn takes the second, and starts the next hash. A chain's step is Mask, Key and Main.
//
// The sponge's own XOR gates do two more jobs. Xor adds half the value to half a mask, which is
// then taken, and Squeeze adds it again to restore the state. And only half a key k0 || k1 is ever
// stored: Turn leaves k1 in the register and k0 ^ k1 in the rate, so absorbing the register twice
// absorbs k0 and then k1.
module wlf_mote_sequencer import wlf_pkg::*, wlf_mote_pkg::*; (
  input  logic      clk_i,
  input  logic      wipe_i,
  input  order_t    order_i,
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
  output site_t     site_o
);

  typedef enum logic [2:0] {None, Secret, Mask, Key, Main} hash_e;
  typedef enum logic [3:0] {
    Idle, Turn, Xor0, Xor1, Key0, Key1, Value0, Value1, Seed0, Seed1, Adrs0, Adrs1, Squeeze
  } beat_e;

  order_t order_q;
  hash_e hash_q, next_hash;
  beat_e beat_q, next_beat;

  wire job_e job = order_q.job;
  wire is_plain = job inside {PlainNew, PlainMore, PlainLast, PlainBlock};
  wire is_node = job inside {NodeRight, NodeLeft};
  wire is_chain = job inside {FromSecret, FromValue};
  wire has_steps = is_chain && order_q.start[3:0] != order_q.stop[3:0];
  wire permutes = !(beat_q inside {Idle, Turn, Xor0, Xor1});
  wire beat_ends = permutes ? last_i : beat_q != Idle;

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
    case (beat_q)
      Turn: case (next_hash)
        None:    next_beat = Idle;
        Secret:  next_beat = Value0;
        Main:    next_beat = !is_plain ? Key0 : job == PlainBlock ? Value1 : Value0;
        default: next_beat = Seed0;
      endcase
      Value1:  next_beat = hash_q == Secret ? Seed0 : closed_o ? Squeeze : Idle;
      Adrs1:   next_beat = hash_q == Mask ? Xor0 : Squeeze;
      Xor0:    next_beat = Squeeze;
      Squeeze: next_beat = hash_q == Mask ? Xor1 : Turn;
      Xor1:    next_beat = Turn;
      default: next_beat = beat_e'(beat_q + 1'b1);
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (beat_ends) beat_q <= next_beat;
    if (beat_q == Turn) hash_q <= next_hash;
    if (beat_q == Turn && hash_q == Key && is_chain) order_q.start[3:0] <= order_q.start[3:0] + 1;
    if (start_i || wipe_i) {order_q, hash_q, beat_q} <= {order_i, None, wipe_i ? Idle : Turn};
  end

  assign busy_o   = beat_q != Idle;
  assign done_o   = beat_ends && next_beat == Idle;
  assign closed_o = is_chain || job inside {PlainLast, NodeRight};

  // ---- What happens now ----

  wire continues = hash_q == None && is_plain && job != PlainNew;
  wire rekeys = beat_q == Turn && hash_q == Key;
  wire takes = first_i && beat_q inside {Squeeze, Turn} && hash_q != None;
  wire absorbs_value = first_i && beat_q inside {Value0, Value1};
  wire sideloads = sideload_i && hash_q == Secret;
  wire masks = beat_q inside {Xor0, Xor1} || beat_q == Squeeze && hash_q == Mask;

  always_comb begin
    action_o = shift_i ? SpongeShift : SpongeHold;
    if (permutes) action_o = SpongeRound;
    if (beat_q == Turn && !continues) action_o = rekeys ? SpongeRekey : SpongeRestart;
    if (wipe_i) action_o = SpongeRestart;

    case (next_hash)
      None:    function_o = '0;
      Secret:  function_o = FunctionPrfKeygen;
      Main:    function_o = is_plain ? order_q.index[2:0] : is_node ? FunctionH : FunctionF;
      default: function_o = FunctionPrf;
    endcase
    if (wipe_i) function_o = '0;
  end

  assign moves_o = '{
    source: !first_i ? '0 : source_t'{
      value:    absorbs_value && !sideloads || masks,
      key:      beat_q inside {Key0, Key1} || rekeys,
      seed:     {beat_q == Seed1, beat_q == Seed0},
      adrs:     {beat_q == Adrs1, beat_q == Adrs0},
      sideload: sideloads ? {beat_q == Value1, beat_q == Value0} : '0
    },
    advance:    takes && hash_q != Key || absorbs_value || beat_q == Turn && job == PlainBlock
                || wipe_i,
    take_value: takes && hash_q != Key,
    take_key:   takes && hash_q == Key || wipe_i
  };

  wire in_merkle_tree = order_q.index[$clog2(wlf_codes_pkg::MOTE_IN_MERKLE_TREE)];

  assign site_o = '{
    kind:         is_node ? {in_merkle_tree, !in_merkle_tree} : AdrsOts,
    major:        {order_q.index[7] && !is_node, order_q.index[6:0]},
    minor:        {is_node ? order_q.stop : 8'd0, order_q.start},
    key_and_mask: hash_q != Mask ? 0 : job == NodeRight ? 2 : 1
  };

endmodule
