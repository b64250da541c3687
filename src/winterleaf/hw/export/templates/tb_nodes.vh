  // The external node memory, for a tree of two leaves. It answers in every other cycle.
  reg [31:0] nodes[0:31];

  always @(negedge clk_i) begin
    nodes_ready_i <= nodes_valid_o === 1 && !nodes_ready_i;
    nodes_data_i  <= nodes[nodes_address_o[4:0]];
    if (nodes_valid_o && nodes_write_o) nodes[nodes_address_o[4:0]] <= nodes_data_o;
  end
