  // The index as a whole value, the randomiser, the WOTS+ signature and the path.
  reg [255:0] signature[0:255];

  task put_data(input [255:0] value);
    integer i;
    for (i = 0; i < 8; i = i + 1) put(REG_DATA, word_of(value, i));
  endtask

  task put_signature(input integer values);
    integer i;
    begin
      put(REG_ADDRESS, 8 * BUFFER_INDEX);
      for (i = 0; i < values; i = i + 1) put_data(signature[i]);
    end
  endtask

  task check_signature(input integer values);
    integer i;
    begin
      put(REG_ADDRESS, 8 * BUFFER_INDEX + 7);
      for (i = 7; i < 8 * values; i = i + 1) check(REG_DATA, word_of(signature[i / 8], i % 8));
    end
  endtask

  task await_listening;
    await_status(STATUS_LISTENS_SHIFT, 1);
  endtask

  task put_message(input [255:0] message, input integer size);
    integer i;
    begin
      for (i = 0; i < size / 4; i = i + 1) put(REG_MESSAGE, word_of(message, i));
      put(REG_MESSAGE_END, size % 4 << MESSAGE_END_COUNT_SHIFT | word_of(message, size / 4));
    end
  endtask
