  reg [255:0] signatures[0:@@last], rest;
  integer next;

  initial begin
@@signatures
  end

  // Each signature has its index as a whole value, its randomiser, its WOTS+ values and its path.
  task put_signature(input integer first, last);
    begin
      put(REG_ADDRESS, 8 * BUFFER_INDEX);
      for (next = first; next <= last; next = next + 1) put_value(REG_DATA, signatures[next]);
    end
  endtask

  task check_signature(input integer first, last, input [31:0] chains);
    begin
      put(REG_ADDRESS, 8 * BUFFER_INDEX + 7);
      check(REG_DATA, first_word(signatures[first] << 224));
      check_value(REG_DATA, signatures[first + 1]);
      put(REG_ADDRESS, chains);
      for (next = first + 2; next <= last; next = next + 1) check_value(REG_DATA, signatures[next]);
    end
  endtask

  task put_message(input [255:0] message, input integer size);
    begin
      await_status(STATUS_LISTENS_SHIFT, 1);
      rest = message;
      for (next = size; next >= 4; next = next - 4) begin
        put(REG_MESSAGE, first_word(rest));
        rest = rest << 32;
      end
      put(REG_MESSAGE_END, next << MESSAGE_END_COUNT_SHIFT | first_word(rest));
    end
  endtask
