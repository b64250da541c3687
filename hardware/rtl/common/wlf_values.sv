// A register file of `Count` values, whose two sides may have beats of different widths.
module wlf_values import wlf_pkg::*; #(
  parameter int unsigned Count      = 1,
  parameter int unsigned WriteLanes = 2,
  parameter int unsigned ReadLanes  = WriteLanes
) (
  input  logic                   clk_i,
  input  wipe_t                  wipe_i,
  input  logic                   write_i,
  input  place_t                 write_at_i,
  input  word_t [WriteLanes-1:0] data_i,
  input  place_t                 read_at_i,
  output word_t [ReadLanes-1:0]  data_o
);

  // A row is a beat of the wider side. A beat of the narrower one is one of that row's parts.
  localparam int unsigned Lanes = WriteLanes > ReadLanes ? WriteLanes : ReadLanes;
  localparam int unsigned Rows = 8 / Lanes;
  localparam int unsigned WriteParts = Lanes / WriteLanes, ReadParts = Lanes / ReadLanes;

  typedef logic [bits_for(Count * Rows)-1:0] row_t;
  typedef word_t [WriteLanes-1:0] part_t;

  function automatic row_t row_of(place_t place);
    return row_t'(32'(place.value) * Rows | 32'(place.beat) % Rows);
  endfunction

  part_t [WriteParts-1:0] parts;

  for (genvar i = 0; i < WriteParts; i++) begin : g_part
    wlf_ram #(.T(part_t), .Depth(Count * Rows)) u_ram (
      .clk_i, .wipe_i, .write_i(write_i && 32'(write_at_i.beat) / Rows % WriteParts == i),
      .write_address_i(row_of(write_at_i)), .data_i,
      .read_address_i(row_of(read_at_i)), .data_o(parts[i])
    );
  end

  wire [bits_for(ReadParts)-1:0] part = $bits(part)'(32'(read_at_i.beat) / Rows % ReadParts);

  for (genvar lane = 0; lane < ReadLanes; lane++) begin : g_lane
    word_t [ReadParts-1:0] words;

    for (genvar i = 0; i < ReadParts; i++) begin : g_word
      localparam int unsigned InRow = lane * ReadParts + i;
      assign words[i] = parts[InRow%WriteParts][InRow/WriteParts];
    end

    assign data_o[lane] = words[part];
  end

endmodule
