// The values on wlf_treehash's stack, in a register file or an SRAM.
module wlf_stack import wlf_pkg::*; #(
  parameter int unsigned Lanes     = 2,
  parameter int unsigned Depth     = 7,
  parameter bit          Sram      = 1'b0,  // `data_o` comes a cycle late
  parameter bit          Pipelined = 1'b0,  // it may come two cycles late
  parameter bit          Parity    = 1'b0
) (
  input  logic              clk_i,
  input  wipe_t             wipe_i,
  input  logic              write_i,  // never with `read_i`
  input  place_t            write_at_i,
  input  word_t [Lanes-1:0] data_i,
  input  logic              read_i,
  input  place_t            read_at_i,
  output word_t [Lanes-1:0] data_o,
  output logic              fault_o
);

  if (Sram) begin : g_sram
    localparam int unsigned Beats = 8 / Lanes, Rows = Depth * Beats;
    typedef logic [$clog2(Rows)-1:0] row_t;

    wire place_t place = write_i ? write_at_i : read_at_i;

    // Zeroising sweeps upwards. Its last cycle reads, so that the SRAM's own output keeps nothing.
    wire row_t swept = ~row_t'(wipe_i.address);
    wire sweeps = wipe_i.active && 32'(swept) < Rows && wipe_i.address != 0;
    wire row_t row = sweeps ? swept
                   : wipe_i.active ? '0 : row_t'(32'(place.value) * Beats | 32'(place.beat));
    wire unused_scan = wipe_i.scan;

    wlf_memory #(.Words(Lanes), .Depth(Rows), .Checked(Parity)) u_memory (
      .clk_i, .read_i(read_i || wipe_i.active), .write_i(wipe_i.active ? sweeps : write_i),
      .address_i(row), .data_i, .data_o, .fault_o
    );
  end else begin : g_register_file
    place_t place;
    word_t [Lanes-1:0] stored;
    wire unused_read = read_i;

    wlf_pipe_reg #(.T(place_t), .Enable(Pipelined)) u_place (.clk_i, .d_i(read_at_i), .q_o(place));
    wlf_values #(.Count(Depth), .WriteLanes(Lanes)) u_values (
      .read_at_i(place), .data_o(stored), .*
    );
    wlf_pipe_reg #(.T(word_t [Lanes-1:0]), .Enable(Pipelined)) u_read (
      .clk_i, .d_i(stored), .q_o(data_o)
    );
    assign fault_o = 1'b0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (write_i && !wipe_i.active) begin
    has_room: assert (32'(write_at_i.value) < Depth && !read_i);
  end
`endif

endmodule
