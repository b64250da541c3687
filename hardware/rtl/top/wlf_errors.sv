// The cause and the alert that go with EVENTS.ERROR. Clearing ERROR clears both.
module wlf_errors import wlf_codes_pkg::*; (
  input  logic   clk_i,
  input  logic   rst_ni,
  input  cause_e alarm_i,         // why the design is zeroising itself
  input  cause_e command_i,       // why a command is refused
  input  cause_e transfer_i,      // why a read or a write is refused
  output logic   raise_o,
  input  logic   pending_i,       // EVENTS.ERROR
  output cause_e cause_o,
  output logic   alert_o,
  output logic   message_lost_o   // a word of a message was refused
);

  cause_e cause_q;

  wire alarms = alarm_i != CAUSE_NONE;
  wire cause_e cause = alarms ? alarm_i : command_i != CAUSE_NONE ? command_i : transfer_i;

  assign raise_o = cause != CAUSE_NONE;
  assign cause_o = pending_i ? cause_q : CAUSE_NONE;

  // The first cause is kept, except that an alarm replaces any other.
  always_ff @(posedge clk_i) begin
    if (!pending_i || alarms) cause_q <= cause;
    message_lost_o <= transfer_i == CAUSE_BAD_MESSAGE || message_lost_o && pending_i;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) alert_o <= 1'b0;
    else alert_o <= alarms || alert_o && pending_i;
  end

endmodule
