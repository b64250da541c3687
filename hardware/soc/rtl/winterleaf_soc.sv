// A RISC-V system around one design of the family. docs/firmware.md has its memory map.
module winterleaf_soc import soc_pkg::*; #(
  parameter bit          Accelerated = 1'b1,
  parameter int unsigned BitCycles   = 434,         // the UART's: 115,200 baud at 50 MHz
  parameter int unsigned RomBytes    = 16 * 1024,
  parameter int unsigned FlashSize   = 256 * 1024,
  // For flash that is really RAM. A signer would lose its index there, and use its leaves again.
  // So firmware cannot write it at all.
  parameter bit          Forgetful   = 1'b0,
  parameter              RomFile     = "",
  parameter              FlashFile   = ""
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  output logic       uart_tx_o,
  input  logic       uart_rx_i,
  output logic       uart_rts_o,
  output logic       flash_busy_o,
  output logic       halted_o,
  output logic [7:0] exit_code_o
);

  req_t req;
  rsp_t rsp, flash_rsp, system_rsp, slot_rsp;
  word_t rom_data, ram_data;
  logic valid, irq, read_q, flash_erases, flash_programs, stop, restart;
  stage_e boot_stage;
  region_e region;

  function automatic logic lies_in(logic [31:2] word, region_e base, int unsigned bytes);
    return {word, 2'b00} >> $clog2(bytes) == {base, 28'd0} >> $clog2(bytes);
  endfunction

  // Every bit of an address counts, so nothing has an alias. Until the ROM has given its verdicts,
  // instructions come from the ROM alone.
  always_comb begin
    region = Gap;
    if (lies_in(req.address, Rom, RomBytes) && !req.write) region = Rom;
    if (boot_stage == Running || !req.fetch) begin
      if (lies_in(req.address, Ram, RamBytes)) region = Ram;
      if (lies_in(req.address, Flash, FlashSize)) region = Flash;
    end
    if (!req.fetch) begin
      if (lies_in(req.address, System, SystemBytes)) region = System;
      if (lies_in(req.address, Slot, SlotBytes)) region = Slot;
    end
  end

  wire [$clog2(RamBytes)-1:2] address = {
    req.address[$clog2(RamBytes)-1:5], req.address[4:2] + 3'(read_q && req.burst)
  };

  soc_cpu u_cpu (
    .clk_i, .rst_ni, .irq_i(irq), .stop_i(stop), .restart_i(restart),
    .req_o(req), .req_valid_o(valid), .rsp_i(rsp)
  );

  soc_memory #(.Bytes(RomBytes), .InitFile(RomFile)) u_rom (
    .clk_i, .address_i(address[$clog2(RomBytes)-1:2]), .strobes_i('0), .data_i('0),
    .data_o(rom_data)
  );

  soc_memory #(.Bytes(RamBytes)) u_ram (
    .clk_i, .address_i(address),
    .strobes_i(valid && req.write && region == Ram ? req.strobes : '0), .data_i(req.data),
    .data_o(ram_data)
  );

  wire in_boot_state = req.address[$clog2(FlashSize)-1:$clog2(BootStateBytes)] == 0;
  wire writable = in_boot_state ? boot_stage == Loading : boot_stage == Running && !Forgetful;

  soc_flash #(.Bytes(FlashSize), .InitFile(FlashFile)) u_flash (
    .clk_i, .rst_ni, .req_i(req), .req_valid_i(valid && region == Flash), .rsp_o(flash_rsp),
    .erases_i(flash_erases && writable), .programs_i(flash_programs && writable),
    .busy_o(flash_busy_o)
  );

  soc_system #(.BitCycles(BitCycles), .Capacity(FlashSize), .Forgets(Forgetful)) u_system (
    .req_i(req), .req_valid_i(valid && region == System), .rsp_o(system_rsp),
    .trap_i(valid && region == Gap && !req.fetch), .stop_o(stop), .restart_o(restart),
    .stage_o(boot_stage),
    .flash_erases_o(flash_erases), .flash_programs_o(flash_programs), .*
  );

  soc_slot #(.Filled(Accelerated)) u_slot (
    .clk_i, .rst_ni, .req_i(req), .req_valid_i(valid && region == Slot), .rsp_o(slot_rsp),
    .irq_o(irq)
  );

  // A memory takes a write at once, a read in two cycles, and the rest of a burst in one each.
  // A load or a store in a gap halts the system. A fetch there may be only the CPU's guess, so it
  // gets zero, which traps if it is run.
  always_ff @(posedge clk_i) read_q <= valid && (req.burst || !rsp.ack);

  always_comb begin
    rsp = '{ack: valid && (req.write || read_q), data: '0};
    case (region)
      Rom:     rsp.data = rom_data;
      Ram:     rsp.data = ram_data;
      Flash:   rsp = flash_rsp;
      System:  rsp = system_rsp;
      Slot:    rsp = slot_rsp;
      default: ;
    endcase
  end

endmodule
