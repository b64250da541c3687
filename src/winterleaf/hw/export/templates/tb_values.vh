  // LMS's and SLH-DSA's values, from the bench's signatures.
  task give_values(input integer first, last, words);
    for (next = first; next <= last; next = next + 1) begin
      await_status(STATUS_WANTS_VALUE_SHIFT, 1);
      ask_value = signatures[next];
      access(1, 0, REG_RIGHT, first_word(ask_value), 0, words);
    end
  endtask

  task put_values(input integer first, last, place);
    begin
      put(REG_ADDRESS, 8 * place);
      for (next = first; next <= last; next = next + 1) put_value(REG_DATA, signatures[next]);
    end
  endtask

  task check_values(input integer first, last);
    begin
      put(REG_ADDRESS, 8 * BUFFER_WOTS);
      for (next = first; next <= last; next = next + 1) check_value(REG_DATA, signatures[next]);
    end
  endtask
