// SHA-256's constants and functions (FIPS 180-4, sections 4 and 5), and the types of its hash core.
package wlf_sha256_pkg;
  import wlf_pkg::*;

  typedef struct packed {word_t a, b, c, d, e, f, g, h;} variables_t;

  localparam variables_t InitialState = {
    32'h6a09e667, 32'hbb67ae85, 32'h3c6ef372, 32'ha54ff53a,
    32'h510e527f, 32'h9b05688c, 32'h1f83d9ab, 32'h5be0cd19
  };

  // The constant of round i is element 63 - i.
  localparam word_t [63:0] RoundConstants = {
    32'h428a2f98, 32'h71374491, 32'hb5c0fbcf, 32'he9b5dba5, 32'h3956c25b, 32'h59f111f1,
    32'h923f82a4, 32'hab1c5ed5, 32'hd807aa98, 32'h12835b01, 32'h243185be, 32'h550c7dc3,
    32'h72be5d74, 32'h80deb1fe, 32'h9bdc06a7, 32'hc19bf174, 32'he49b69c1, 32'hefbe4786,
    32'h0fc19dc6, 32'h240ca1cc, 32'h2de92c6f, 32'h4a7484aa, 32'h5cb0a9dc, 32'h76f988da,
    32'h983e5152, 32'ha831c66d, 32'hb00327c8, 32'hbf597fc7, 32'hc6e00bf3, 32'hd5a79147,
    32'h06ca6351, 32'h14292967, 32'h27b70a85, 32'h2e1b2138, 32'h4d2c6dfc, 32'h53380d13,
    32'h650a7354, 32'h766a0abb, 32'h81c2c92e, 32'h92722c85, 32'ha2bfe8a1, 32'ha81a664b,
    32'hc24b8b70, 32'hc76c51a3, 32'hd192e819, 32'hd6990624, 32'hf40e3585, 32'h106aa070,
    32'h19a4c116, 32'h1e376c08, 32'h2748774c, 32'h34b0bcb5, 32'h391c0cb3, 32'h4ed8aa4a,
    32'h5b9cca4f, 32'h682e6ff3, 32'h748f82ee, 32'h78a5636f, 32'h84c87814, 32'h8cc70208,
    32'h90befffa, 32'ha4506ceb, 32'hbef9a3f7, 32'hc67178f2
  };

  function automatic word_t rotr(word_t x, int unsigned n);
    return x >> n | x << (32 - n);
  endfunction

  function automatic word_t sigma0(word_t x);
    return rotr(x, 7) ^ rotr(x, 18) ^ x >> 3;
  endfunction

  function automatic word_t sigma1(word_t x);
    return rotr(x, 17) ^ rotr(x, 19) ^ x >> 10;
  endfunction

  // T1 is h + W + K + this.
  function automatic word_t t1_term(word_t e, word_t f, word_t g);
    return (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + (e & f ^ ~e & g);
  endfunction

  function automatic word_t t2_term(word_t a, word_t b, word_t c);
    return (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + (a & b ^ a & c ^ b & c);
  endfunction

  function automatic variables_t end_round(variables_t v, word_t t1, word_t t2);
    word_t unused_h = v.h;  // it is in T1 already
    return {t1 + t2, v.a, v.b, v.c, v.d + t1, v.e, v.f, v.g};
  endfunction

  // Two kinds of block skip their first rounds. The first block of a keyed hash starts with eight
  // known words, and the PRFs of one leaf's chains all start with the same layer, tree, type and
  // leaf.
  localparam int unsigned ZeroWords = 8, SharedWords = 5;
  localparam int unsigned unused_in_other_designs = SharedWords;

  function automatic variables_t after_prefix(function_t fn);
    variables_t v = InitialState;
    for (int i = 0; i < ZeroWords; i++) begin
      word_t wk = RoundConstants[63-i] + (i == ZeroWords - 1 ? 32'(fn) : '0);
      v = end_round(v, v.h + wk + t1_term(v.e, v.f, v.g), t2_term(v.a, v.b, v.c));
    end
    return v;
  endfunction

  // What one context does on one pass: a round, or a shift. The working variables are two shift
  // registers, a to d and e to h, so four shifts move a block's result out and the next state in.
  // An idle context shifts zeroes in.
  typedef struct packed {
    logic       shifts;
    logic       adds;     // the hash state is added to the beat that leaves
    logic       chained;  // that sum is the beat that enters
    logic       replies;  // it is a beat of the job's result
    logic       saves;    // what would enter becomes a beat of the hash state
    logic [1:0] index;    // of the context
    beat_t      beat;
  } pass_t;

  // What a pass reads: its word of the schedule, and the beat that would enter unless `chained`.
  typedef struct packed {
    operand_e   operand;
    logic [2:0] element;       // of that operand, or a beat of it
    logic       expands;       // the word comes from the earlier ones; otherwise it is the OR of:
    logic       takes_word;
    word_t      constant;
    logic       zeroes, fills; // the word of a skipped round is zero, or the operand's
    logic [5:0] round;
    logic       takes_beat, initial_state, after_prefix;
    function_t  fn;
  } fetch_t;

endpackage
