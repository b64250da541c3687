  task transfer(input write, input [11:0] offset, input [31:0] data);
    begin
      {wb_cyc_i, wb_stb_i, wb_sel_i, wb_we_i, wb_adr_i, wb_dat_i} = {6'h3f, write, offset[11:2], data};
      #1 while ((wb_ack_o | wb_err_o) !== 1) await_cycle(wb_ack_o | wb_err_o);
      {read_data, bus_error} = {wb_dat_o, wb_err_o};
      @(negedge clk_i) {wb_cyc_i, wb_stb_i} = 0;
    end
  endtask
