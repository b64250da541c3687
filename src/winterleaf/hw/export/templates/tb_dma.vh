  integer bytes_left;

  // Sends the first bytes of a value.
  task send(input [255:0] value, input integer size, input ends_packet);
    begin
      rest = value;
      for (bytes_left = size; bytes_left > 0; bytes_left = bytes_left - 4) begin
        {dma_tvalid_i, dma_tdata_i} = {1'b1, first_word(rest)};
        {dma_tkeep_i, dma_tlast_i} = {~(4'hf << bytes_left), ends_packet && bytes_left <= 4};
        #1 while (dma_tready_o !== 1) await_cycle(dma_tready_o);
        @(negedge clk_i) {dma_tvalid_i, rest} = {1'b0, rest << 32};
      end
    end
  endtask

  task send_signature(input integer first, last);
    begin
      send(signatures[first] << 224, 4, 0);
      for (next = first + 1; next <= last; next = next + 1) send(signatures[next], 32, next == last);
    end
  endtask
