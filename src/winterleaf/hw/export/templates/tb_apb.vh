  task transfer(input write, input [11:0] offset, input [31:0] data);
    begin
      {psel_i, pwrite_i, paddr_i, pwdata_i, pstrb_i} = {1'b1, write, offset, data, {4{write}}};
      @(negedge clk_i) penable_i = 1;
      #1 while (pready_o !== 1) await_cycle(pready_o);
      {read_data, bus_error} = {prdata_o, pslverr_o};
      @(negedge clk_i) {psel_i, penable_i} = 0;
    end
  endtask
