// All that the mote keeps beside the sponge: PUB_SEED, one value, half a key, and the leaf.
//
// The value is a queue of two blocks. It enters at the back, from the bus or from the sponge, and
// leaves at the front. So only one half has a choice of inputs, and only one feeds the sponge.
module wlf_mote_datapath import wlf_pkg::word_t, wlf_mote_pkg::*; (
  input  logic         clk_i,
  input  writes_t      writes_i,
  input  word_t        data_i,
  input  moves_t       moves_i,
  input  adrs_t        adrs_i,
  input  logic [255:0] sideload_i,
  input  block_t       rate_i,
  output block_t       block_o,
  output word_t [7:0]  value_o
);

  word_t [7:0] seed_q;
  word_t [3:0] front_q, back_q;
  block_t key_q;
  logic [15:0] leaf_q;

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 8; i++) if (writes_i.seed[i]) seed_q[i] <= data_i;
    for (int i = 0; i < 4; i++) begin
      automatic logic written = writes_i.value[i] || writes_i.value[i+4];
      back_q[i] <= (written ? data_i : '0) | (moves_i.take_value ? rate_i[32*i+:32] : '0)
                 | (written || moves_i.advance ? '0 : back_q[i]);
    end
    if (moves_i.advance || writes_i.value[4]) front_q <= back_q;
    if (moves_i.take_key) key_q <= rate_i;
    if (writes_i.leaf) leaf_q <= data_i[15:0];
  end

  function automatic logic [255:0] in_memory_order(logic [255:0] first_byte_leftmost);
    logic [255:0] bytes;
    for (int i = 0; i < 32; i++) bytes[8*i+:8] = first_byte_leftmost[255-8*i-:8];
    return bytes;
  endfunction

  wire source_t source = moves_i.source;
  wire block_t [1:0] seed = seed_q;
  wire block_t [1:0] sideload = in_memory_order(sideload_i);
  wire block_t [1:0] address = in_memory_order({
    128'(adrs_i.kind), 32'(leaf_q), 32'(adrs_i.major), 32'(adrs_i.minor), 32'(adrs_i.key_and_mask)
  });

  always_comb begin
    block_o = (source.value ? front_q : '0) | (source.key ? key_q : '0);
    for (int i = 0; i < 2; i++) begin
      block_o |= (source.seed[i] ? seed[i] : '0) | (source.adrs[i] ? address[i] : '0)
               | (source.sideload[i] ? sideload[i] : '0);
    end
  end

  assign value_o = {back_q, front_q};

endmodule
