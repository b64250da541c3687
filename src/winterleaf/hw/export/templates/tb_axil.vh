  task transfer(input write, input [11:0] offset, input [31:0] data);
    reg [2:0] taken;
    reg answered;
    begin
      {awaddr_i, araddr_i, wdata_i, wstrb_i} = {offset, offset, data, 4'hf};
      {awvalid_i, wvalid_i, bready_i, arvalid_i, rready_i} = {{3{write}}, {2{!write}}};
      answered = 0;
      while (!answered) begin
        #1 taken = {awready_o, wready_o, arready_o};
        answered = write ? bvalid_o : rvalid_o;
        if (^{taken, answered} === 1'bx) $fatal(1, "FAIL: an output is unknown");
        {read_data, bus_error} = {rdata_o, (write ? bresp_o : rresp_o) != 0};
        @(negedge clk_i) {awvalid_i, wvalid_i, arvalid_i} = {awvalid_i, wvalid_i, arvalid_i} & ~taken;
      end
      {bready_i, rready_i} = 0;
    end
  endtask
