// For measuring Fmax: a slice of the `stream` design's SHA-256 pipeline, from its middle, where
// each stage has all of a round and of the schedule. Shift registers at both ends save pins.
module wlf_stream_slice_top import wlf_pkg::*, wlf_stream_pkg::*; #(
  parameter int First = 16,
  parameter int Count = 8
) (
  input  logic clk_i,
  input  logic in_i,
  output logic out_o
);

  localparam int Bits = $bits(stage_t);

  stage_t stages[Count+1];
  logic [Bits-1:0] in_q, out_q;

  assign stages[0] = in_q;

  for (genvar s = 0; s < Count; s++) begin : g_stage
    wlf_stream_stage #(.Stage(First + s)) u_stage (.clk_i, .d_i(stages[s]), .q_o(stages[s+1]));
  end

  // Each bit takes in its neighbour by XOR, so that no wide select joins the timing.
  always_ff @(posedge clk_i) begin
    in_q  <= {in_q[Bits-2:0], in_i};
    out_q <= out_q << 1 ^ stages[Count];
  end

  assign out_o = out_q[Bits-1];

endmodule
