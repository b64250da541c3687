// The system on a ULX3S, at 50 MHz. Its ROM and its flash are block RAMs, which the bitstream
// fills. They forget at power-off, so it takes no signing key. Nothing here has run on a board.
module ulx3s #(
  parameter bit          Accelerated = 1'b1,
  parameter int unsigned FlashSize   = 128 * 1024,
  parameter              RomFile     = "rom.hex",
  parameter              FlashFile   = "flash.hex"
) (
  input  logic       oscillator_i,  // 25 MHz
  input  logic       button_i,      // resets while it is held
  input  logic       uart_rx_i,
  output logic       uart_tx_o,
  output logic [7:0] leds_o,        // the last says that the software has halted, the rest why
  output logic       esp32_gpio0_o  // high, so that the board's ESP32 leaves the FPGA alone
);

  localparam int unsigned Multiplier = 2, Hertz = Multiplier * 25_000_000, Baud = 115_200;

  logic clk, locked;
  logic [1:0] released_q;
  /* verilator lint_off SYNCASYNCNET */  // its top bit both stops it and resets the system
  logic [16:0] waited_q;
  /* verilator lint_on SYNCASYNCNET */
  logic unused_rts, unused_flash_busy, unused_exit_bit;

  // The settings that `ecppll -i 25 -o 50` gives: the PLL's own oscillator runs at 600 MHz.
  (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
  EHXPLLL #(.CLKI_DIV(1), .CLKFB_DIV(Multiplier), .CLKOP_DIV(12), .CLKOP_CPHASE(5)) u_pll (
    .CLKI(oscillator_i), .CLKFB(clk), .CLKOP(clk), .LOCK(locked), .RST(1'b0), .STDBY(1'b0)
  );

  // The reset ends 1.3 ms after the clock is steady and the button has stopped bouncing.
  wire rst_n = waited_q[16];

  always_ff @(posedge clk or negedge locked) begin
    if (!locked) begin
      {released_q, waited_q} <= '0;
    end else begin
      released_q <= {released_q[0], !button_i};
      waited_q   <= released_q[1] ? waited_q + 17'(!rst_n) : '0;
    end
  end

  winterleaf_soc #(
    .Accelerated(Accelerated), .BitCycles(Hertz / Baud), .FlashSize(FlashSize), .Forgetful(1'b1),
    .RomFile(RomFile), .FlashFile(FlashFile)
  ) u_soc (
    .clk_i(clk), .rst_ni(rst_n), .uart_tx_o, .uart_rx_i, .uart_rts_o(unused_rts),
    .flash_busy_o(unused_flash_busy), .halted_o(leds_o[7]),
    .exit_code_o({unused_exit_bit, leds_o[6:0]})
  );

  assign esp32_gpio0_o = 1'b1;

endmodule
