  task check_node(input [31:0] place, input last, input [255:0] node);
    integer i;
    begin
      tready_i = 1;
      #1 while (tvalid_o !== 1) await_cycle(tvalid_o);
      for (i = 0; i < 8; i = i + 1)
        if ({tuser_o, tlast_o, tdata_o[32 * i +: 32]} !== {place, last, first_word(node << 32 * i)})
          $fatal(1, "FAIL: node %h comes as %h, with %h", place, tuser_o, tdata_o);
      @(negedge clk_i) tready_i = 0;
    end
  endtask

  task feed(input [255:0] value, input [31:0] digit);
    begin
      await_status(STATUS_WANTS_DIGIT_SHIFT, 1);
      put_value(REG_RIGHT, value);
      put(REG_DIGIT, digit);
    end
  endtask
