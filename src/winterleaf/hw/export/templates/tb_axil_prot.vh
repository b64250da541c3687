  reg privileged = 1, secure = 1;

  always @(negedge rst_ni or privileged or secure) {awprot_i, arprot_i} = {2{1'b0, !secure, privileged}};
