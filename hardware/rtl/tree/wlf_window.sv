// ADDRESS, DATA, MESSAGE and MESSAGE_END: what the bus may do with them, and where DATA points.
//
// The address never wraps. Past a memory's last word, and after a refused ADDRESS, it points
// nowhere, so that the words that follow cannot land on something else.
module wlf_window import wlf_pkg::*, wlf_tree_pkg::*, wlf_codes_pkg::*; #(
  parameter int unsigned BufferWords = 720,
  parameter int unsigned NodeWords   = 0
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        open_i,  // the bus may use the memories
  input  logic        listens_i,
  input  logic        root_locked_i,

  input  window_req_t req_i,
  output cause_e      refusal_o,
  output logic        ready_o,

  output access_t     access_o,
  input  logic        ack_i,
  output logic        message_valid_o,  // the request is a word of the message
  input  logic        message_ready_i
);

  typedef logic [$clog2(NodeWords > BufferWords ? NodeWords : BufferWords)-1:0] address_t;

  address_t address_q;
  logic nodes_q, points_q;

  wire word_t number = swap_bytes(req_i.data);
  wire to_nodes = NodeWords > 0 && number[ADDRESS_NODES_SHIFT];
  wire exists = to_nodes ? number[30:0] >> $clog2(NodeWords) == 0 : number < BufferWords;
  wire is_last = address_q == address_t'(nodes_q ? NodeWords - 1 : BufferWords - 1);

  wire writes_buffer = req_i.write && !nodes_q;
  wire writes_root = writes_buffer && address_q < address_t'(8 * BUFFER_INDEX);
  wire writes_prefix = writes_buffer && address_q < address_t'(8 * BUFFER_WOTS);
  wire [7:0] last_bytes = number[31:MESSAGE_END_COUNT_SHIFT];
  wire is_message = req_i.port inside {PortMessage, PortEnd};

  always_comb begin
    refusal_o = CAUSE_NONE;
    if (is_message) begin
      if (!listens_i || !open_i) refusal_o = CAUSE_BAD_MESSAGE;
      if (req_i.port == PortEnd && last_bytes > 3) refusal_o = CAUSE_BAD_MESSAGE;
    end else if (!open_i) refusal_o = CAUSE_BUSY;
    else if (req_i.port == PortAddress ? !exists : !points_q) refusal_o = CAUSE_BAD_ADDRESS;
    else if (req_i.port == PortData) begin
      // The root, the index and the randomiser are in the message's digest by now.
      if (writes_prefix && listens_i) refusal_o = CAUSE_BUSY;
      if (writes_root && root_locked_i) refusal_o = CAUSE_LOCKED;
    end
  end

  wire allowed = req_i.valid && refusal_o == CAUSE_NONE;

  assign message_valid_o = allowed && is_message;
  assign ready_o         = req_i.port == PortAddress || (is_message ? message_ready_i : ack_i);
  assign access_o        = '{
    valid:   allowed && req_i.port == PortData,
    write:   req_i.write,
    nodes:   nodes_q,
    address: node_address_t'(address_q),
    data:    req_i.data
  };

  always_ff @(posedge clk_i) begin
    if (access_o.valid && ack_i) {points_q, address_q} <= {!is_last, address_q + 1'b1};
    if (req_i.valid && req_i.port == PortAddress) begin
      {points_q, nodes_q, address_q} <= {allowed, to_nodes, address_t'(number)};
    end
    if (clear_i) {points_q, nodes_q, address_q} <= {2'b10, address_t'(0)};
  end

endmodule
