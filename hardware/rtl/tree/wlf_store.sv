// The signature's buffer and the tree's node memory. Nodes are public, so only the buffer is
// zeroised. Nothing writes a locked root, not even zeroising.
//
// The node memory holds the top levels and then the leaves. A dropped node reads as zero.
module wlf_store import wlf_pkg::*, wlf_codes_pkg::*, wlf_tree_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic       clk_i,
  input  logic       clear_i,
  input  logic       root_locked_i,
  input  sweep_t     sweep_i,
  input  access_t    access_i,
  input  nodes_rsp_t nodes_i,
  output logic       ack_o,
  output word_t      data_o,
  output nodes_req_t nodes_o,
  output logic       fault_o
);

  localparam int unsigned BufferWords = buffer_words(Config);
  localparam int unsigned TopWords = 8 << Config.kept_levels - 1, LeafWords = 8 << Config.height;
  localparam int unsigned NodeWords = node_words(Config) > 0 ? TopWords + LeafWords : 0;
  localparam bit External = Config.external_nodes || Config.level == LevelStream;
  localparam bit Parity = Config.parity;

  typedef logic [$clog2(BufferWords)-1:0] address_t;

  word_t buffered, node;
  logic read_q, cleared_q, buffer_fault, nodes_fault;

  wire unused_in_some_designs = ^{sweep_i, nodes_i};
  wire nodes = access_i.nodes && NodeWords > 0;
  wire dropped = nodes && is_dropped(Config, slot_t'(access_i.address >> 3));
  wire writes = access_i.valid && access_i.write && !clear_i;
  wire reads = access_i.valid && !access_i.write && !read_q && !clear_i;

  // Zeroising sweeps upwards. Past the buffer's end it reads the root instead, so that the SRAM's
  // own output register keeps nothing else.
  wire address_t swept = ~address_t'(sweep_i);
  wire sweeps = clear_i && 32'(swept) < BufferWords;
  wire address_t address = sweeps ? swept : clear_i ? '0 : address_t'(access_i.address);
  wire is_locked = root_locked_i && address < address_t'(8 * BUFFER_INDEX);
  wire writes_buffer = (writes && !nodes || sweeps) && !is_locked;

  wlf_memory #(.Depth(BufferWords), .Checked(Parity || has_check(Config))) u_buffer (
    .clk_i, .read_i(reads && !nodes || clear_i), .write_i(writes_buffer), .address_i(address),
    .data_i(clear_i ? '0 : access_i.data), .data_o(buffered), .fault_o(buffer_fault)
  );

  wire is_leaf = access_i.address >= node_address_t'(LeafWords);
  wire node_address_t node_address = access_i.address
                                   - (is_leaf ? node_address_t'(LeafWords - TopWords) : '0);
  wire unused_address = ^node_address;

  if (External) begin : g_external
    assign nodes_o = '{
      valid:   access_i.valid && nodes && !dropped && !clear_i,
      write:   access_i.write,
      address: node_address,
      data:    swap_bytes(access_i.data)
    };
    assign {node, nodes_fault} = {swap_bytes(nodes_i.data), 1'b0};
  end else if (NodeWords > 0) begin : g_internal
    wlf_memory #(.Depth(NodeWords), .Checked(Parity)) u_nodes (
      .clk_i, .read_i(reads && nodes && !dropped), .write_i(writes && nodes && !dropped),
      .address_i(node_address[$clog2(NodeWords)-1:0]), .data_i(access_i.data), .data_o(node),
      .fault_o(nodes_fault)
    );
    assign nodes_o = '0;
  end else begin : g_none
    assign {nodes_o, node, nodes_fault} = '0;
  end

  always_ff @(posedge clk_i) {read_q, cleared_q} <= {access_i.valid && !ack_o, clear_i};

  assign ack_o   = access_i.valid
                && (External && nodes && !dropped ? nodes_i.ready : access_i.write || read_q);
  assign data_o  = dropped ? '0 : nodes ? node : buffered;
  assign fault_o = buffer_fault && !cleared_q || nodes_fault;  // or zeroising would start itself

`ifndef SYNTHESIS
  always @(posedge clk_i) if (access_i.valid && !clear_i) begin
    stays_inside: assert (32'(access_i.address) < (nodes ? node_words(Config) : BufferWords));
  end
`endif

endmodule
