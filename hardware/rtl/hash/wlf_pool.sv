// A pool of hash cores behind one interface. Requests and replies are arbitrated round-robin.
module wlf_pool import wlf_pkg::*; #(
  parameter int unsigned Sha256Cores  = 1,
  parameter int unsigned ShakeCores   = 0,
  parameter bit          Pipelined    = 1'b0,
  parameter bit          SharesRounds = 1'b0
) (
  input  logic      clk_i,
  input  wipe_t     wipe_i,
  input  hash_e     hash_i,          // a midstate goes to SHA-256 whatever this is
  input  sponge_t   sponge_i,
  input  logic      sponge_valid_i,
  output logic      sponge_ready_o,
  input  hash_req_t req_i,
  input  logic      req_valid_i,
  output logic      req_ready_o,
  output reply_t    rsp_o,
  output logic      rsp_valid_o,
  input  logic      rsp_ready_i
);

  localparam int unsigned Cores = Sha256Cores + ShakeCores;
  localparam bit Sliced = Pipelined || Sha256Cores > 1 || ShakeCores > 1;

  wire clear = wipe_i.active;

  hash_req_t req;
  reply_t rsp, replies[Cores];
  logic req_valid, req_ready, rsp_valid, rsp_ready;
  logic [Cores-1:0] offered, free, replying, taken;

  wlf_slice #(.T(hash_req_t), .Enable(Sliced)) u_req (
    .clk_i, .clear_i(clear), .data_i(req_i), .valid_i(req_valid_i), .ready_o(req_ready_o),
    .data_o(req), .valid_o(req_valid), .ready_i(req_ready)
  );
  wlf_slice #(.T(reply_t), .Enable(Pipelined)) u_rsp (
    .clk_i, .clear_i(clear), .data_i(rsp), .valid_i(rsp_valid), .ready_o(rsp_ready),
    .data_o(rsp_o), .valid_o(rsp_valid_o), .ready_i(rsp_ready_i)
  );

  for (genvar i = 0; i < Sha256Cores; i++) begin : g_sha256
    wlf_sha256 #(
      .Pipelined(Pipelined), .SharesRounds(SharesRounds), .Pooled(Sha256Cores > 1)
    ) u_hash_core (
      .clk_i, .wipe_i, .req_i(req), .req_valid_i(offered[i]), .req_ready_o(free[i]),
      .rsp_o(replies[i]), .rsp_valid_o(replying[i]), .rsp_ready_i(taken[i])
    );
  end

  logic [Cores-1:0] sponges_ready;
  wire unused_without_shake = ^{hash_i, sponge_i, sponge_valid_i};
  assign sponge_ready_o = sponges_ready != 0;

  for (genvar i = 0; i < Cores; i++) begin : g_shake
    if (i < Sha256Cores) begin : g_other
      assign sponges_ready[i] = 1'b0;
    end else begin : g_hash_core
      wlf_shake #(.Streams(i == Sha256Cores)) u_hash_core (
        .clk_i, .wipe_i, .hash_i, .req_i(req), .req_valid_i(offered[i]), .req_ready_o(free[i]),
        .sponge_i, .sponge_valid_i, .sponge_ready_o(sponges_ready[i]),
        .rsp_o(replies[i]), .rsp_valid_o(replying[i]), .rsp_ready_i(taken[i])
      );
    end
  end

  if (Cores == 1) begin : g_alone
    assign {offered, req_ready} = {req_valid, free};
    assign {rsp, rsp_valid, taken} = {replies[0], replying, rsp_ready};
  end else begin : g_shared
    localparam logic [Cores-1:0] Sha256s = Cores'((Cores + 1)'(1) << Sha256Cores) - 1'b1;
    wire for_sha256 = ShakeCores == 0
                   || Sha256Cores > 0 && (hash_i == Sha256 || req.job.tag.precomputing);
    wire [Cores-1:0] able = free & (for_sha256 ? Sha256s : ~Sha256s);
    logic [Cores-1:0] next_free, granted, next_replying, chosen_q;

    wlf_arbiter #(.Count(Cores)) u_requests (
      .clk_i, .clear_i(clear), .requests_i(able), .grant_o(next_free),
      .serve_i(req_valid && req_ready)
    );

    // A SHA-256 core asks for its next job three rounds early, so its grant may come a cycle late.
    wlf_pipe_reg #(.T(logic [Cores-1:0]), .Enable(Sha256Cores > 1)) u_grant (
      .clk_i, .d_i(next_free), .q_o(granted)
    );

    assign offered   = req_valid ? granted & able : '0;
    assign req_ready = (granted & able) != 0;

    // The select lines of the replies' wide multiplexer come from a register.
    wire chooses = !rsp_valid || rsp_ready;

    wlf_arbiter #(.Count(Cores)) u_replies (
      .clk_i, .clear_i(clear), .requests_i(replying & ~chosen_q), .grant_o(next_replying),
      .serve_i(chooses && next_replying != 0)
    );

    always_ff @(posedge clk_i) if (chooses || clear) chosen_q <= clear ? '0 : next_replying;

    always_comb begin
      rsp = '0;
      for (int i = 0; i < Cores; i++) rsp |= chosen_q[i] ? replies[i] : '0;
    end

    assign rsp_valid = chosen_q != 0;
    assign taken     = rsp_ready ? chosen_q : '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear) begin
    one_core_takes_a_job: assert ($onehot0(offered));
    one_reply_leaves: assert ($onehot0(taken));
    if (rsp_valid) the_chosen_core_replies: assert (replying != 0);
  end
`endif

endmodule
