// One stage of the unrolled SHA-256: a round, skewed so that no path has more than two adders.
module wlf_stream_stage import wlf_pkg::*, wlf_sha256_pkg::*, wlf_stream_pkg::*; #(
  parameter int Stage = 0
) (
  input  logic   clk_i,
  input  stage_t d_i,
  output stage_t q_o
);

  localparam int Expanded = 64 - 16;
  localparam word_t K = RoundConstants[63-Stage%64];

  // A new word of the schedule gathers its terms over three stages, as it moves down the window.
  wire word_t oldest = Stage < Expanded ? d_i.window[0] + sigma0(d_i.window[1]) : '0;
  wire word_t middle = Stage inside {[1:Expanded]} ? d_i.window[8] : '0;
  wire word_t newest = Stage inside {[2:Expanded+1]} ? sigma1(d_i.window[12]) : '0;

  always_ff @(posedge clk_i) begin
    q_o.window[15]   <= oldest;
    q_o.window[14]   <= d_i.window[15] + middle;
    q_o.window[13]   <= d_i.window[14] + newest;
    q_o.window[12:0] <= d_i.window[13:1];
    q_o.wk           <= Stage < 64 ? d_i.window[0] + K : '0;  // so that h_wk ends as the bare h
  end

  if (Stage == 0) begin : g_wait
    wire unused_wk = ^d_i.wk;
    always_ff @(posedge clk_i) begin
      {q_o.e, q_o.f, q_o.g, q_o.d_h_wk} <= {d_i.e, d_i.f, d_i.g, d_i.d_h_wk};
      {q_o.t1, q_o.a, q_o.b, q_o.c, q_o.h_wk} <= {d_i.t1, d_i.a, d_i.b, d_i.c, d_i.h_wk};
    end
  end else begin : g_round
    // Until its first round, each half only shifts the starting state into place.
    wire word_t of_e = Stage >= 2 ? t1_term(d_i.e, d_i.f, d_i.g) : '0;
    wire word_t of_a = Stage >= 3 ? t2_term(d_i.a, d_i.b, d_i.c) : '0;
    wire word_t h_wk = d_i.g + d_i.wk;

    always_ff @(posedge clk_i) begin
      q_o.e      <= of_e + d_i.d_h_wk;
      q_o.f      <= d_i.e;
      q_o.g      <= d_i.f;
      q_o.h_wk   <= h_wk;
      q_o.d_h_wk <= h_wk + d_i.b;
      q_o.t1     <= of_e + d_i.h_wk;
      q_o.a      <= of_a + d_i.t1;
      q_o.b      <= d_i.a;
      q_o.c      <= d_i.b;
    end
  end

endmodule
