// The wide inputs: the two seeds, KEY, LEFT and RIGHT. They are written by words and read by beats.
// A sideloaded seed is copied in a word at a time too.
module wlf_inputs import wlf_pkg::*, wlf_top_pkg::*; #(
  parameter int unsigned Lanes   = 2,
  parameter bit          Secrets = 1'b1
) (
  input  logic              clk_i,
  input  wipe_t             wipe_i,
  input  input_t            bus_i,
  input  logic              selects_i,  // another scheme, which unloads the seeds as PUB_SEED does
  input  operand_t          operand_i,  // from the tree level
  input  value_t            sideload_i,
  input  logic              sideloads_i,
  output logic              sideloaded_o,
  output written_t          written_o,

  input  place_t            seed_at_i,  // value 0 is PUB_SEED, and 1 is SK_SEED
  output word_t [Lanes-1:0] seed_o,
  input  read_t             read_i,
  output word_t [Lanes-1:0] data_o
);

  input_t write_d, write_q;
  logic [2:0] copied_q;
  logic from_bus_q;

  always_comb begin
    write_d = bus_i;
    if (operand_i.valid) begin
      write_d = '{1'b1, operand_i.position[3] ? InRight : InLeft, operand_i.position[2:0],
                  operand_i.word};
    end
    if (Secrets && sideloads_i) write_d = '{1'b1, InSkSeed, copied_q, sideload_i[~copied_q]};
    if (!Secrets && write_d.which inside {InKey, InSkSeed}) write_d.valid = 1'b0;
  end

  always_ff @(posedge clk_i) begin
    write_q    <= wipe_i.active ? '0 : write_d;
    from_bus_q <= !sideloads_i;
    copied_q   <= sideloads_i ? copied_q + 1'b1 : '0;
  end

  wire is_seed = write_q.which inside {InPubSeed, InSkSeed};
  wire place_t place = {3'd0, write_q.which[1:0], ~write_q.position};
  wire [7:0] word = 8'(write_q.valid && from_bus_q) << write_q.position;

  wlf_values #(.Count(Secrets ? 2 : 1), .WriteLanes(1), .ReadLanes(Lanes)) u_seeds (
    .clk_i, .wipe_i, .write_i(write_q.valid && is_seed), .write_at_i(place), .data_i(write_q.word),
    .read_at_i(seed_at_i), .data_o(seed_o)
  );
  wlf_values #(.Count(Secrets ? 3 : 2), .WriteLanes(1), .ReadLanes(Lanes)) u_operands (
    .clk_i, .wipe_i, .write_i(write_q.valid && !is_seed), .write_at_i(place), .data_i(write_q.word),
    .read_at_i({3'd0, read_i}), .data_o
  );

  assign sideloaded_o = copied_q == 7;
  assign written_o    = '{
    pub_seed: write_q.valid && write_q.which == InPubSeed || selects_i,
    sk_seed:  write_q.which == InSkSeed ? word : '0,
    key:      write_q.which == InKey ? word : '0
  };

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!wipe_i.active) begin
    one_writer_at_a_time: assert ($onehot0({bus_i.valid, operand_i.valid, sideloads_i}));
  end
`endif

endmodule
