// A register file: one write port, and one read port without a register. Zeroising writes `data_i`
// to every row, so that must be constant soon after it starts.
//
// With `Gated` a row has a clock only while it is written, and so needs no multiplexer to hold.
// Replace this file to use a register file of your own.
module wlf_ram import wlf_pkg::*; #(
  parameter  type         T        = word_t,
  parameter  int unsigned Depth    = 1,
  parameter  bit          Gated    = wlf_design_pkg::Config.clock_gate,
  localparam int unsigned AddrBits = bits_for(Depth)
) (
  input  logic                clk_i,
  input  wipe_t               wipe_i,
  input  logic                write_i,
  input  logic [AddrBits-1:0] write_address_i,
  input  T                    data_i,
  input  logic [AddrBits-1:0] read_address_i,
  output T                    data_o
);

  wire unused_in_some_designs = ^{wipe_i, write_address_i, read_address_i};

  if (Gated || Depth == 1) begin : g_registers
    T rows[Depth];

    for (genvar i = 0; i < Depth; i++) begin : g_row
      wire writes = wipe_i.active || write_i && (Depth == 1 || write_address_i == AddrBits'(i));
      logic row_clk;
      T memory;

      if (Gated) begin : g_gate
        wlf_clock_gate u_gate (
          .clk_i, .enable_i(writes), .test_enable_i(wipe_i.scan), .clk_o(row_clk)
        );
      end else begin : g_no_gate
        assign row_clk = clk_i;
      end

      always_ff @(posedge row_clk) if (Gated || writes) memory <= data_i;
      assign rows[i] = memory;
    end

    assign data_o = rows[Depth == 1 ? '0 : read_address_i];
  end else begin : g_memory
    // They are shallow: block RAMs would be nearly empty, and slower.
    (* ram_style = "distributed" *) logic [$bits(T)-1:0] memory[Depth];

    wire [AddrBits-1:0] address = wipe_i.active ? AddrBits'(wipe_i.address) : write_address_i;

    always_ff @(posedge clk_i) if (write_i || wipe_i.active) memory[address] <= data_i;
    assign data_o = memory[read_address_i];
  end

endmodule
