// The signature's buffer and the tree's node memory. Nodes are public, so only the buffer is
// zeroised. Nothing writes a locked root, not even zeroising.
module wlf_store import wlf_pkg::*, wlf_codes_pkg::*, wlf_tree_pkg::*; #(
  parameter int unsigned BufferWords = 720,
  parameter int unsigned NodeWords   = 0,
  parameter bit          External    = 1'b0
) (
  input  logic       clk_i,
  input  logic       clear_i,
  input  logic       root_locked_i,
  input  logic [10:0] sweep_i,
  input  access_t    access_i,
  input  nodes_rsp_t nodes_i,
  output logic       ack_o,
  output word_t      data_o,
  output nodes_req_t nodes_o
);

  typedef logic [$clog2(BufferWords)-1:0] address_t;

  word_t buffered, node;
  logic read_q;

  wire unused_in_some_designs = ^{sweep_i, nodes_i};
  wire nodes = access_i.nodes && NodeWords > 0;
  wire writes = access_i.valid && access_i.write && !clear_i;
  wire address_t address = clear_i ? address_t'(sweep_i) : address_t'(access_i.address);
  wire is_locked = root_locked_i && address < address_t'(8 * BUFFER_INDEX);
  wire writes_buffer = (writes && !nodes || clear_i) && !is_locked;

  wlf_sram #(.T(word_t), .Depth(2 ** $bits(address_t))) u_buffer (
    .clk_i, .write_i(writes_buffer), .write_address_i(address),
    .data_i(clear_i ? '0 : access_i.data), .read_address_i(address), .data_o(buffered)
  );

  if (External) begin : g_external
    assign nodes_o = '{
      valid:   access_i.valid && nodes && !clear_i,
      write:   access_i.write,
      address: access_i.address,
      data:    swap_bytes(access_i.data)
    };
    assign node = swap_bytes(nodes_i.data);
  end else if (NodeWords > 0) begin : g_internal
    wire [$clog2(NodeWords)-1:0] node_address = access_i.address[$clog2(NodeWords)-1:0];

    wlf_sram #(.T(word_t), .Depth(NodeWords)) u_nodes (
      .clk_i, .write_i(writes && nodes), .write_address_i(node_address), .data_i(access_i.data),
      .read_address_i(node_address), .data_o(node)
    );
    assign nodes_o = '0;
  end else begin : g_none
    assign {nodes_o, node} = '0;
  end

  always_ff @(posedge clk_i) read_q <= access_i.valid && !ack_o;

  assign ack_o  = access_i.valid && (External && nodes ? nodes_i.ready : access_i.write || read_q);
  assign data_o = nodes ? node : buffered;

`ifndef SYNTHESIS
  always @(posedge clk_i) if (access_i.valid && !clear_i) begin
    stays_inside_its_memory: assert (32'(access_i.address) < (nodes ? NodeWords : BufferWords));
  end
`endif

endmodule
