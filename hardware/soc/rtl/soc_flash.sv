// Stands in for a flash macro, and behaves like one. Programming only clears bits, and erasing sets
// those of a page. Either takes four passes, each on every fourth bit, so a reset leaves it torn.
// The bus waits meanwhile.
module soc_flash import soc_pkg::*; #(
  parameter  int unsigned Bytes    = 256 * 1024,
  parameter               InitFile = "",
  localparam int unsigned AddrBits = $clog2(Bytes)
) (
  input  logic                clk_i,
  input  logic                rst_ni,
  input  req_t                req_i,
  input  logic                req_valid_i,
  output rsp_t                rsp_o,
  // What a write does: nothing without one of these two.
  input  logic                erases_i,
  input  logic                programs_i,
  output logic                busy_o
);

  localparam int unsigned PageBits = $clog2(PageBytes);

  typedef enum logic [1:0] {Idle, Read, Modify, Done} state_e;

  state_e state_q;
  logic [1:0] pass_q;
  logic [PageBits-1:2] word_q;
  logic [AddrBits-1:2] address;
  word_t stored;

  wire unused_req = ^{req_i.fetch, req_i.burst, req_i.strobes};
  wire alters = req_i.write && (erases_i || programs_i);
  wire last_word = !erases_i || word_q == '1;
  wire word_t touched = 32'h11111111 << pass_q;

  always_comb begin
    address = req_i.address[AddrBits-1:2];
    if (req_i.write && erases_i) address[PageBits-1:2] = word_q;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {state_q, pass_q, word_q} <= {Idle, 2'd0, (PageBits - 2)'(0)};
    end else begin
      unique case (state_q)
        Idle: if (req_valid_i) state_q <= alters ? Modify : Done;
        Read: state_q <= Modify;
        Modify: begin
          word_q  <= last_word ? '0 : word_q + 1'b1;
          pass_q  <= pass_q + 2'(last_word);
          state_q <= last_word && pass_q == '1 ? Done : Read;
        end
        Done: state_q <= Idle;
      endcase
    end
  end

  soc_memory #(.Bytes(Bytes), .InitFile(InitFile)) u_cells (
    .clk_i, .address_i(address), .strobes_i({4{state_q == Modify}}),
    .data_i(erases_i ? stored | touched : stored & (req_i.data | ~touched)), .data_o(stored)
  );

  assign rsp_o  = '{ack: state_q == Done, data: stored};
  assign busy_o = state_q inside {Read, Modify};

endmodule
