  reg privileged = 1, secure = 1;

  always @(negedge rst_ni or privileged or secure) pprot_i = {1'b0, !secure, privileged};
