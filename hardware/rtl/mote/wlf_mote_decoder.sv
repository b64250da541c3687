// Decodes a write to COMMAND into a request for the sequencer, or into the cause of its refusal.
module wlf_mote_decoder import wlf_pkg::*, wlf_mote_pkg::*, wlf_codes_pkg::*; (
  input  word_t    command_i,
  input  digit_t   digit_i,
  input  logic     has_pub_seed_i,
  input  logic     has_key_i,         // the value is a whole KEY or SK_SEED
  input  logic     is_secret_i,       // it is at least part of one
  input  logic     sideload_i,        // secrets come from the port
  input  logic     sideload_valid_i,

  output cause_e   refusal_o,
  output logic     loads_seeds_o,     // it needs no sequencer
  output logic     takes_digit_o,
  output request_t request_o
);

  wire [3:0] op = command_i[COMMAND_OP_SHIFT+:4];
  wire [2:0] variant = command_i[COMMAND_VARIANT_SHIFT+:3];
  wire [7:0] index = command_i[COMMAND_INDEX_SHIFT+:8];
  wire [7:0] start = command_i[COMMAND_START_SHIFT+:8], stop = command_i[COMMAND_STOP_SHIFT+:8];

  wire unused_reserved = command_i[COMMAND_INDEX_SHIFT-1];
  wire is_chain = op == OP_CHAIN;
  wire job_e job = !is_chain ? job_e'(variant) : variant[0] ? FromSecret : FromValue;

  assign loads_seeds_o = op == OP_LOAD_SEEDS;
  assign takes_digit_o = op == OP_MOTE && job inside {FromSecret, FromValue};

  always_comb begin
    request_o = '{job: job, index: index, start: start, stop: stop};
    if (takes_digit_o) begin
      request_o.start     = job == FromValue ? 8'(digit_i) : '0;
      request_o.stop[3:0] = job == FromValue ? LastStep : digit_i;
    end
  end

  logic well_formed, has_seeds;

  always_comb begin
    case (op)
      OP_LOAD_SEEDS: well_formed = variant <= 1;
      OP_CHAIN:      well_formed = variant <= 1 && (variant[0] ? start == 0 : start <= stop);
      OP_MOTE:       well_formed = !takes_digit_o || index < 8'(wots_len(4));
      default:          well_formed = 1'b0;
    endcase

    // A secret may only be hashed. Any other job could hand it back as its result.
    case (job)
      PlainNew:                       has_seeds = has_key_i;
      PlainMore, PlainLast, PlainBlock: has_seeds = !is_secret_i;
      FromSecret: has_seeds = has_pub_seed_i && (sideload_i ? sideload_valid_i : has_key_i);
      default:    has_seeds = has_pub_seed_i && !is_secret_i;
    endcase
    if (loads_seeds_o) has_seeds = !variant[0] || sideload_valid_i;

    if (!well_formed) refusal_o = CAUSE_BAD_COMMAND;
    else if (is_chain && stop > 8'(LastStep)) refusal_o = CAUSE_PAST_END;
    else refusal_o = has_seeds ? CAUSE_NONE : CAUSE_NO_SEEDS;
  end

endmodule
