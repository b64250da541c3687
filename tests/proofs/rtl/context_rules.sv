// The rules between a pool and one context of a hash core. The proof of either side asserts that
// side's rules, and assumes the other's.
module context_rules import wlf_pkg::*; #(
  parameter int unsigned Lanes      = 2,
  parameter bit          ProvesPool = 1'b0
) (
  input logic              clk_i,
  input logic              off_i,
  input logic              free_i,
  input logic              start_i,
  input logic              write_i,
  input read_t             write_at_i,
  input logic              replying_i,
  input logic              chosen_i,
  input beat_t             beat_i,
  input tag_t              tag_i,
  input word_t [Lanes-1:0] reply_i,
  input logic              taken_i
);

  logic was_off_q, free_q, loading_q, replying_q, chosen_q;
  beat_t beat_q;
  tag_t tag_q;
  word_t [Lanes-1:0] reply_q;

  wire ends_right = write_i && write_at_i == {OperandRight, last_beat(Lanes)};
  wire [3:0] step = 4'(beat_i) - 4'(beat_q);

  always_ff @(posedge clk_i) begin
    {was_off_q, beat_q, tag_q, reply_q} <= {off_i, beat_i, tag_i, reply_i};
    free_q     <= free_i && !start_i;
    loading_q  <= start_i || loading_q && !ends_right;
    replying_q <= replying_i && !taken_i;
    chosen_q   <= chosen_i && !taken_i;
    if (off_i) {free_q, loading_q, replying_q, chosen_q} <= '0;
  end

  `define POOL(name, rule) if (ProvesPool) name: assert (rule); else assume (rule)
  `define CORE(name, rule) if (ProvesPool) assume (rule); else name: assert (rule)

  always_comb if (!off_i) begin
    `POOL(starts_only_when_free, !start_i || free_i);
    `POOL(right_follows_the_start, !ends_right || loading_q);
    `POOL(chooses_only_a_reply, !chosen_i || replying_i);
    `POOL(keeps_its_choice, !chosen_q || chosen_i);
    `POOL(reads_in_order, !chosen_i || beat_i <= last_beat(Lanes)
                                    && (chosen_q ? step <= 1 : beat_i == 0));
    `POOL(takes_the_last_beat, !taken_i || chosen_i && beat_i == last_beat(Lanes));

    `CORE(starts_empty, !was_off_q || free_i && !replying_i);
    `CORE(stays_free, !free_q || free_i);
    `CORE(the_reply_stands, !replying_q || replying_i);
    `CORE(the_tag_stands, !(chosen_q && chosen_i) || tag_i == tag_q);
    `CORE(the_beat_stands, !(chosen_q && chosen_i && step == 0) || reply_i == reply_q);
  end

  `undef POOL
  `undef CORE

endmodule
