// Eight data bits, no parity, one stop bit. `rts_o` is high while there is room for a byte.
module soc_uart #(
  parameter int unsigned BitCycles = 434
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic [7:0] send_i,
  input  logic       send_valid_i,
  output logic       send_ready_o,
  output logic [7:0] received_o,
  output logic       received_valid_o,
  input  logic       received_ready_i,
  output logic       tx_o,
  input  logic       rx_i,
  output logic       rts_o
);

  typedef logic [$clog2(BitCycles)-1:0] timer_t;

  // A frame is shifted out above a marker, and shifted in until its start bit arrives at the end.
  logic [10:0] sending_q;
  logic [8:0] receiving_q;
  logic [1:0] rx_q;
  logic listening_q;
  timer_t send_timer_q, receive_timer_q;

  assign send_ready_o = sending_q == 1;
  assign tx_o         = sending_q[0];
  assign rts_o        = !received_valid_o && !listening_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {sending_q, send_timer_q} <= {11'd1, timer_t'(0)};
    end else if (send_ready_o) begin
      send_timer_q <= timer_t'(BitCycles - 1);
      if (send_valid_i) sending_q <= {2'b11, send_i, 1'b0};
    end else begin
      send_timer_q <= send_timer_q == 0 ? timer_t'(BitCycles - 1) : send_timer_q - 1'b1;
      if (send_timer_q == 0) sending_q <= sending_q >> 1;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {rx_q, receiving_q} <= '1;
      {listening_q, receive_timer_q, received_o, received_valid_o} <= '0;
    end else begin
      rx_q <= {rx_q[0], rx_i};
      if (received_ready_i) received_valid_o <= 1'b0;
      if (!listening_q) begin
        {listening_q, receiving_q} <= {!rx_q[1], 9'h1FF};
        receive_timer_q <= timer_t'(BitCycles / 2 - 1);
      end else if (receive_timer_q != 0) begin
        receive_timer_q <= receive_timer_q - 1'b1;
      end else if (receiving_q[0]) begin
        {receiving_q, receive_timer_q} <= {rx_q[1], receiving_q[8:1], timer_t'(BitCycles - 1)};
      end else begin
        {listening_q, received_o, received_valid_o} <= {1'b0, receiving_q[8:1], rx_q[1]};
      end
    end
  end

endmodule
