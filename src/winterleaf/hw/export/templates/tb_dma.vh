  task send_beat(input [31:0] data, input [3:0] keep, input last);
    begin
      {dma_tvalid_i, dma_tdata_i, dma_tkeep_i, dma_tlast_i} = {1'b1, data, keep, last};
      #1 while (dma_tready_o !== 1) await_cycle(dma_tready_o);
      @(negedge clk_i) dma_tvalid_i = 0;
    end
  endtask

  task send_signature(input integer values);
    integer i;
    for (i = 7; i < 8 * values; i = i + 1)
      send_beat(word_of(signature[i / 8], i % 8), 4'hf, i == 8 * values - 1);
  endtask

  task send_message(input [255:0] message, input integer size);
    integer i;
    for (i = 0; 4 * i < size; i = i + 1)
      send_beat(word_of(message, i), ~(4'hf << size - 4 * i), 4 * i + 4 >= size);
  endtask
