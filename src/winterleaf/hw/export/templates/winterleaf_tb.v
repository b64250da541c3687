// A self-checking bench for @@origin.
// It prints PASS, or stops with $fatal and a non-zero status. Its keys are for this test alone.
// The argument +full adds the slow steps, and +vcd writes winterleaf.vcd.
module winterleaf_tb;

@@constants

@@signals

  @@top u_block (
@@connections
  );

  // Inputs change at the clock's falling edge, and outputs are read one time unit later.
  always #5 clk_i = !clk_i;

  integer cycles = 0, step_began = 0;
  reg [31:0] read_data;
  reg bus_error;

  always @(posedge clk_i) begin
    cycles <= cycles + 1;
    if (cycles - step_began > @@patience) $fatal(1, "FAIL: the step does not end");
  end

  task step(input [8*56-1:0] name);
    begin
      $display("cycle %0d: %0s", cycles, name);
      step_began = cycles;
    end
  endtask

  // Waits a cycle for a signal. One that is unknown would never come.
  task await_cycle(input signal);
    begin
      if (signal === 1'bx) $fatal(1, "FAIL: an output is unknown");
      @(negedge clk_i) #1;
    end
  endtask

  // The first word of a value, whose first byte is leftmost here and lowest on the bus.
  function [31:0] first_word(input [255:0] value);
    first_word = {value[231:224], value[239:232], value[247:240], value[255:248]};
  endfunction

  // ---- This block's ports ----

@@tasks
  // ---- The registers ----

  // One process makes all transfers. Verilator copies a task to each call, so the tasks stay small.
  integer asked = 0, served = 0;
  reg ask_write, ask_refusal;
  reg [31:0] ask_offset, ask_data, ask_mask, ask_words;
  reg [255:0] ask_value;

  initial forever begin
    wait (asked != served);
    while (ask_words != 0) begin
      transfer(ask_write, ask_offset[11:0], ask_data);
      if (bus_error !== ask_refusal)
        $fatal(1, "FAIL: the bus error at %h is %b", ask_offset, bus_error);
      if (!ask_write && (read_data & ask_mask) !== ask_data)
        $fatal(1, "FAIL: register %h reads %h, not %h", ask_offset, read_data & ask_mask, ask_data);
      ask_value  = ask_value << 32;
      ask_data   = first_word(ask_value);
      ask_offset = ask_offset + (ask_offset >= REG_DATA ? 0 : 4);
      ask_words  = ask_words - 1;
    end
    served = asked;
  end

  task access(input write, input refusal, input [31:0] offset, data, mask, words);
    begin
      ask_write = write;
      ask_refusal = refusal;
      ask_offset = offset;
      ask_data = data;
      ask_mask = mask;
      ask_words = words;
      asked = asked + 1;
      wait (served == asked);
    end
  endtask

  task put(input [31:0] offset, data);
    access(1, 0, offset, data, 0, 1);
  endtask

  task check_bits(input [31:0] offset, mask, expected);
    access(0, 0, offset, expected, mask, 1);
  endtask

  task check(input [31:0] offset, expected);
    check_bits(offset, ~0, expected);
  endtask

  task check_cause(input [31:0] cause);
    check_bits(REG_STATUS, 15 << STATUS_CAUSE_SHIFT, cause << STATUS_CAUSE_SHIFT);
  endtask

  task check_refused(input [31:0] offset);
    access(0, 1, offset, 0, 0, 1);
  endtask

  task put_value(input [31:0] offset, input [255:0] value);
    begin
      ask_value = value;
      access(1, 0, offset, first_word(ask_value), 0, 8);
    end
  endtask

  task check_value(input [31:0] offset, input [255:0] value);
    begin
      ask_value = value;
      access(0, 0, offset, first_word(ask_value), ~0, 8);
    end
  endtask

  task await_status(input [31:0] position, input level);
    begin
      read_data = {32{!level}};
      while (read_data[position] === !level) check_bits(REG_STATUS, 0, 0);
      if (^read_data === 1'bx) $fatal(1, "FAIL: STATUS reads %h", read_data);
    end
  endtask

  task await_done;
    begin
      #1 while (irq_o !== 1) await_cycle(irq_o);
      @(negedge clk_i) check(REG_EVENTS, 1 << EVENTS_DONE_SHIFT);
      put(REG_EVENTS, 1 << EVENTS_DONE_SHIFT);
    end
  endtask

  task run(input [31:0] command);
    begin
      put(REG_COMMAND, command);
      await_done;
    end
  endtask

  task zeroise;
    begin
      put(REG_ZEROISE, 1 << ZEROISE_START_SHIFT);
      await_done;
    end
  endtask

  // ---- The test ----

  initial begin
    if ($test$plusargs("vcd")) begin
      $dumpfile("winterleaf.vcd");
      $dumpvars;
    end

    step("reset");
    @(negedge clk_i) rst_ni = 0;
    repeat (2) @(negedge clk_i);
    rst_ni = 1;
    await_status(STATUS_BUSY_SHIFT, 0);
    check(REG_ID, ID_MAGIC);
    check(REG_FEATURES, @@features);
    check_refused(32'h200);
    put(REG_EVENTS, 1 << EVENTS_DONE_SHIFT | 1 << EVENTS_ERROR_SHIFT);
    put(REG_IRQ_ENABLE, 1 << IRQ_ENABLE_DONE_SHIFT | 1 << IRQ_ENABLE_ERROR_SHIFT);
    if ({irq_o, alert_o} !== 2'b00) $fatal(1, "FAIL: the interrupt or the alert is not low");
@@quick

    if ($test$plusargs("full")) begin
@@slow
    end

    step("a tamper");
    zeroise_i = 1;
    @(negedge clk_i) zeroise_i = 0;
    repeat (4) @(negedge clk_i);
    await_status(STATUS_BUSY_SHIFT, 0);
    if ({irq_o, alert_o} !== 2'b11) $fatal(1, "FAIL: the interrupt or the alert is not high");
    check_cause(CAUSE_TAMPER);
    check_value(REG_RESULT, 0);

    $display("PASS after %0d cycles", cycles);
    $finish;
  end

endmodule
