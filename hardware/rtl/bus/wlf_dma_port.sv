// An AXI4-Stream for the signature and the message, each of which is one packet.
//
// It is a second master of the register bus, and makes the writes that software would. So every
// rule of the registers holds for it, as does all that is proved of them for any bus transfers.
//
// It counts each packet's bytes. A DMA engine that ends one early would otherwise get a verdict on
// a part of the message, or on what is left of an earlier signature.
module wlf_dma_port import wlf_pkg::*, wlf_codes_pkg::*; #(
  parameter int unsigned Len = 67  // the chains of a signature
) (
  input  logic         clk_i,
  input  logic         rst_ni,

  input  logic         dma_tvalid_i,
  output logic         dma_tready_o,
  input  logic [31:0]  dma_tdata_i,
  input  logic [3:0]   dma_tkeep_i,
  input  logic         dma_tlast_i,

  input  dma_control_t control_i,
  output dma_status_t  status_o,

  input  bus_req_t     req_i,
  input  logic         req_valid_i,
  output logic         req_ready_o,
  output bus_rsp_t     rsp_o,

  output bus_req_t     req_o,
  output logic         req_valid_o,
  input  logic         req_ready_i,
  input  bus_rsp_t     rsp_i
);

  // An XMSS signature starts with four bytes of index: the last word of that value.
  localparam word_t SignatureAt = 8 * BUFFER_RANDOMISER - 1;
  localparam word_t TooMany = MESSAGE_END_COUNT_MASK;

  typedef enum logic [2:0] {Idle, Seek, Signature, Verify, Message, End} state_e;

  state_e state_q, state_d, after;
  logic [BusAddrBits-1:0] offset;
  word_t data;
  logic wants, stands_q, ours_q;  // a request awaits its acceptance; the last one was this port's

  wire held = stands_q && ours_q;

  // ---- The next write, and the state after it ----

  logic [29:0] left_q;  // the bytes that the packet still lacks

  wire has_word = left_q[29:2] != 0;
  wire ends_in_time = dma_tlast_i && left_q[29:3] == 0
                   && left_q[2:0] == 3'($countones(dma_tkeep_i));

  // Only a message's last beat may lack bytes, and then only its upper ones.
  wire is_whole = dma_tkeep_i == '1 && (dma_tlast_i ? ends_in_time : has_word);
  wire is_tail = ends_in_time && dma_tkeep_i inside {4'b0000, 4'b0001, 4'b0011, 4'b0111};
  wire word_t tail = {8'($countones(dma_tkeep_i)), dma_tdata_i[23:0]};
  wire message = state_q == Message;
  wire takes_beats = state_q inside {Signature, Message};

  always_comb begin
    {wants, offset, data, after} = {1'b1, BusAddrBits'(REG_MESSAGE_END), 32'd0, Idle};
    unique case (state_q)
      Seek:   {offset, data, after} = {BusAddrBits'(REG_ADDRESS), SignatureAt, Signature};
      Verify: {offset, data, after} = {BusAddrBits'(REG_COMMAND), 32'(OP_VERIFY), Message};
      Signature, Message: begin
        wants = dma_tvalid_i && (!message || control_i.listens || held);
        if (is_whole) begin
          {offset, data} = {BusAddrBits'(message ? REG_MESSAGE : REG_DATA), dma_tdata_i};
          after          = !dma_tlast_i ? state_q : message ? End : Verify;
        end else begin
          data = message && is_tail ? tail : TooMany;  // which is refused, with BAD_MESSAGE
        end
      end
      End:     ;
      default: wants = 1'b0;
    endcase
    if (control_i.stop && !held) wants = 1'b0;
  end

  // ---- Software that would disturb a packet gets the same refusal in place of its transfer ----

  logic intruded_q;

  wire [BusAddrBits-1:0] asked = req_i.address;
  wire feeds = req_i.write && asked inside {BusAddrBits'(REG_MESSAGE), BusAddrBits'(REG_MESSAGE_END)};
  wire moves = req_i.write ? asked >= BusAddrBits'(REG_COMMAND) && asked != BusAddrBits'(REG_DMA)
                           : asked == BusAddrBits'(REG_DATA);
  wire intrudes = stands_q ? intruded_q : status_o.active && feeds || status_o.loads && moves;
  wire bus_req_t theirs = intrudes ? '{1'b1, BusAddrBits'(REG_MESSAGE_END), TooMany, '1} : req_i;

  // ---- The two masters take turns. A request keeps the bus until it is accepted ----

  // Software gets a turn after every second word. After every word, its polls would slow the hash.
  wire yields = req_valid_i && ours_q && !(takes_beats && left_q[2]);
  wire ours = stands_q ? ours_q : wants && !yields;
  wire written = ours && req_valid_o && req_ready_i;

  assign req_o        = ours ? '{1'b1, offset, data, '1} : theirs;
  assign req_valid_o  = (ours ? wants : req_valid_i) && !rsp_i.valid;
  assign req_ready_o  = req_ready_i && !ours;
  assign rsp_o        = ours_q ? '0 : rsp_i;
  assign dma_tready_o = written && takes_beats;
  assign status_o     = '{
    active: state_q != Idle || control_i.message || control_i.verify,
    loads:  state_q inside {Seek, Signature, Verify} || control_i.verify
  };

  always_comb begin
    state_d = written ? after : state_q;
    if (control_i.message) state_d = Message;
    if (control_i.verify) state_d = Seek;
    if (control_i.stop && !held) state_d = Idle;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= Idle;
      {stands_q, ours_q, intruded_q, left_q} <= '0;
    end else begin
      state_q    <= state_d;
      stands_q   <= req_valid_o && !req_ready_i;
      intruded_q <= intrudes;
      if (req_valid_o) ours_q <= ours;
      if (state_q == Seek) left_q <= 30'(4 + 32 * (1 + Len + 32'(control_i.height)));
      else if (!takes_beats) left_q <= control_i.message_bytes;
      else if (written) left_q <= left_q - 4;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (state_q != Idle) begin
    starts_while_idle: assert (!control_i.message && !control_i.verify);
  end
`endif

endmodule
