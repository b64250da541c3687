  reg privileged = 1, secure = 1;

  always @(negedge rst_ni or privileged or secure) {hnonsec_i, hprot_i} = {!secure, 2'b00, privileged, 1'b1};
