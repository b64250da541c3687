// Tracks which seeds are loaded, and which secrets are complete. A secret that could be replaced a
// word at a time could be guessed a word at a time, so no command may use one replaced in part.
module wlf_seeds import wlf_pkg::*, wlf_top_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic     clk_i,
  input  logic     clear_i,
  input  written_t written_i,

  input  logic     load_i,
  input  logic     sideloads_i,
  input  logic     copies_i,       // the sideload port's seed is being copied, just before the load
  input  logic     offered_i,      // the port has a seed to take
  input  logic     managed_i,      // that seed comes with a reservation
  input  logic     guards_i,
  output logic     has_pub_seed_o,
  output logic     has_sk_seed_o,
  output logic     guarded_o,
  output logic     some_words_o,   // some words of SK_SEED are new, as of a cycle ago
  output logic     all_words_o,

  input  logic     key_refused_i,
  output logic     key_torn_o,     // KEY is replaced in part
  output logic     fault_o
);

  localparam bit Secrets = has_secrets(Config);

  typedef struct packed {
    logic has_pub_seed, has_sk_seed, guarded;
    logic reloadable;  // SK_SEED holds a complete seed that has no reservation
  } state_t;

  state_t state_q, state_d;
  logic [7:0] rewritten_q;

  // A copy counts only if the offer stood, unchanged in kind, from its first word to the load.
  logic stood_q, copied_q, managed_q;

  wire stands = offered_i && (!copied_q || stood_q && managed_i == managed_q);
  wire complete = Secrets && (sideloads_i ? stands : state_q.reloadable || rewritten_q == '1);

  always_ff @(posedge clk_i) {stood_q, copied_q, managed_q} <= {stands, copies_i, managed_i};

  always_comb begin
    state_d = state_q;
    if (rewritten_q != 0) state_d.has_sk_seed = 1'b0;
    if (written_i.pub_seed) {state_d.has_pub_seed, state_d.has_sk_seed} = '0;
    // A guarded seed never loads again, or its reservation could be lifted or set back.
    if (load_i) state_d = '{1'b1, complete, guards_i, complete && !guards_i};
    if (clear_i) state_d = '0;
  end

  wlf_state #(.T(state_t), .Checked(Config.sign)) u_state (
    .clk_i, .d_i(state_d), .q_o(state_q), .fault_o
  );

  always_ff @(posedge clk_i) begin
    rewritten_q  <= Secrets && !load_i && !clear_i ? rewritten_q | written_i.sk_seed : '0;
    some_words_o <= rewritten_q != 0;
    all_words_o  <= rewritten_q == '1;
  end

  assign has_pub_seed_o = state_q.has_pub_seed;
  assign has_sk_seed_o  = state_q.has_sk_seed;
  assign guarded_o      = state_q.guarded;

  // ---- KEY holds SK_PRF. The record of its written words restarts when it is complete, and when
  // it causes a refusal. Writing all eight words is then enough, in any order ----

  logic [7:0] key_words_q;

  wire [7:0] key_words = key_words_q | written_i.key;

  always_ff @(posedge clk_i) begin
    if (written_i.key != 0) {key_torn_o, key_words_q} <= {1'b1, key_words};
    if (key_refused_i) key_words_q <= '0;
    if (key_words == '1 || clear_i || !Config.sign) {key_torn_o, key_words_q} <= '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (guarded_o) a_guarded_seed_loads_once: assert (!state_q.reloadable);
    if (has_sk_seed_o) the_seeds_load_together: assert (has_pub_seed_o);
  end
`endif

endmodule
