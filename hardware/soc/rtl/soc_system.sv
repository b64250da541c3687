// The system's registers: the UART, the cycle counter, the flash's controls, the boot's stage,
// and halting.
module soc_system import soc_pkg::*; #(
  parameter int unsigned BitCycles = 434,
  parameter int unsigned Capacity  = 256 * 1024,  // of the flash
  parameter bit          Forgets   = 1'b0         // the flash does, when the power goes
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  req_t       req_i,
  input  logic       req_valid_i,
  output rsp_t       rsp_o,
  input  logic       trap_i,      // halts with 255

  output logic       stop_o,      // the CPU must do nothing more until a reset
  output logic       restart_o,   // resets the CPU alone
  output stage_e     stage_o,
  output logic       flash_erases_o,
  output logic       flash_programs_o,
  output logic       uart_tx_o,
  input  logic       uart_rx_i,
  output logic       uart_rts_o,
  output logic       halted_o,
  output logic [7:0] exit_code_o
);

  wire register_e register = register_e'(req_i.address[5:2]);
  wire unused_req = ^{req_i.fetch, req_i.burst, req_i.strobes};

  logic [63:0] cycles_q;
  logic [7:0] received;
  logic sent, has_received, ack_q;
  word_t high_q, data_q;

  // Sending waits for the byte before it, and so does showing that the system has halted.
  wire waits = req_i.write && register == Uart && !sent;
  wire acts = req_valid_i && !ack_q && !waits;
  wire reads = acts && !req_i.write;
  wire writes = acts && req_i.write;
  wire judges = writes && register == Verdict;
  wire accepts = judges && req_i.data == wlf_codes_pkg::VERDICT_VALID;

  soc_uart #(.BitCycles(BitCycles)) u_uart (
    .clk_i, .rst_ni,
    .send_i(req_i.data[7:0]), .send_valid_i(writes && register == Uart), .send_ready_o(sent),
    .received_o(received), .received_valid_o(has_received),
    .received_ready_i(reads && register == Uart),
    .tx_o(uart_tx_o), .rx_i(uart_rx_i), .rts_o(uart_rts_o)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {cycles_q, high_q, ack_q, stop_o, restart_o, halted_o, exit_code_o} <= '0;
      stage_o <= Checking;
      {flash_erases_o, flash_programs_o} <= '0;
    end else begin
      cycles_q  <= cycles_q + 1'b1;
      ack_q     <= acts;
      halted_o  <= stop_o && sent;
      restart_o <= accepts && stage_o == Checking;
      if (accepts) stage_o <= stage_o == Checking ? Loading : Running;
      if (trap_i || judges && !accepts) {stop_o, exit_code_o} <= '1;
      if (reads && register == CyclesLow) high_q <= cycles_q[63:32];
      if (writes) begin
        unique case (register)
          FlashErase:   flash_erases_o <= req_i.data[0];
          FlashProgram: flash_programs_o <= req_i.data[0];
          Halt:         {stop_o, exit_code_o} <= {1'b1, req_i.data[7:0]};
          default:      ;
        endcase
      end
    end
  end

  always_ff @(posedge clk_i) begin
    unique case (register)
      Uart:         data_q <= has_received ? 32'(received) : '1;
      CyclesLow:    data_q <= cycles_q[31:0];
      CyclesHigh:   data_q <= high_q;
      FlashBytes:   data_q <= Capacity;
      FlashLock:    data_q <= BootStateBytes;
      Verdict:      data_q <= 32'(stage_o);
      FlashForgets: data_q <= 32'(Forgets);
      default:      data_q <= '0;
    endcase
  end

  assign rsp_o = '{ack: ack_q, data: data_q};

endmodule
