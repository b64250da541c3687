  initial hready_i = 1;
  always @(hreadyout_o) hready_i = hreadyout_o;  // it is the only subordinate

  task transfer(input write, input [11:0] offset, input [31:0] data);
    begin
      {hsel_i, htrans_i, hsize_i, hwrite_i, haddr_i} = {1'b1, 2'b10, 3'b010, write, offset};
      @(negedge clk_i) {hsel_i, htrans_i, hwdata_i} = {3'b0, data};
      #1 while (hreadyout_o !== 1) await_cycle(hreadyout_o);
      {read_data, bus_error} = {hrdata_o, hresp_o};
      @(negedge clk_i);
    end
  endtask
