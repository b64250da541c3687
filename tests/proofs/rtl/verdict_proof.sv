// Whatever comes over the bus, VERDICT reads as valid only after a whole, undisturbed VERIFY of the
// inputs as they stand; DATA reaches only the word that the bus asked for; and nothing writes a
// locked root. The register file that holds the result is real. The levels that write it, the
// padding and the memories' contents may be anything.
module verdict_proof import wlf_pkg::*, wlf_top_pkg::*, wlf_tree_pkg::*; #(
  parameter int unsigned Scheme = 0  // that a search selects. The proof itself is for every one
) (
  input logic         clk_i,
  input logic         rst_ni,
  input bus_req_t     req_i,
  input logic         req_valid_i,
  input logic         zeroise_i,
  input value_t       sideload_i,
  input logic         sideload_valid_i,
  input reservation_t sideload_reservation_i,
  input logic         sideload_raw_i,
  input nodes_rsp_t   nodes_i,
  input dma_status_t  dma_i
);

  import wlf_codes_pkg::*, wlf_scheme_pkg::set_of;

  localparam config_t Config = wlf_design_pkg::Config;
  localparam logic [11:0] Zeroise = 'h014, Command = 'h040, Verdict = 'h068, Lock = 'h074;
  localparam logic [11:0] Set = 'h058, Selects = 'h07C, Right = 'h140;
  localparam logic [11:0] Address = 'h1A0, Data = 'h1A4, Message = 'h1A8, MessageEnd = 'h1AC;

  bus_rsp_t rsp_o;
  logic req_ready_o;

  wlf_engine dut (
    .irq_o(), .alert_o(), .wiped_o(), .nodes_o(), .stream_ready_i(1'b0), .stream_o(), .dma_o(),
    .scan_enable_i(1'b0), .*
  );

  wire wiping = dut.wiping;

  reset_comes_first u_reset (.wiping_i(wiping), .*);

  wire accepted = rst_ni && req_valid_i && req_ready_o;
  wire writes = accepted && req_i.write && req_i.strobes == '1;
  wire [11:0] offset = req_i.address;
  wire access_t access = dut.g_tree.u_tree.access;
  wire accesses = access.valid && dut.g_tree.u_tree.ack;

  // ---- The address, as software counts it: in 33 bits, so that it cannot wrap ----

  localparam int unsigned NodeWords = has_secrets(Config) ? 16 << Config.height : 0;

  logic [32:0] address_q;

  wire windows = accesses && dut.g_tree.u_tree.open;
  wire exists = address_q < buffer_words(Config) || address_q - 33'h8000_0000 < NodeWords;

  always_ff @(posedge clk_i) begin
    if (windows) address_q <= address_q + 1'b1;
    if (writes && offset == Address) address_q <= 33'(req_i.data);
    if (wiping) address_q <= '0;
  end

  always_comb if (windows) begin
    data_moves_once: assert (accepted && offset == Data);
    never_aliases: assert (exists && address_q == {1'b0, access.nodes, 31'(access.address)});
  end

  // ---- The lock, from the cycle after its write is answered ----

  logic locks_q, locked_q;

  always_ff @(posedge clk_i) begin
    locks_q  <= writes && offset == Lock && req_i.data[0] && !dut.status.busy;
    locked_q <= rst_ni && (locked_q || locks_q);
  end

  wire writes_root = dut.g_tree.u_tree.u_store.writes_buffer
                  && dut.g_tree.u_tree.u_store.address < 8;

  always_comb if (rst_ni && locked_q) keeps_a_locked_root: assert (!writes_root);

  // ---- The result, as its register file holds it ----

  localparam int unsigned Beats = 8 / lanes_of(Config);

  value_t result;

  for (genvar i = 0; i < 8; i++) begin : g_result
    assign result[i] =
        dut.u_levels.u_result.g_part[0].u_ram.g_memory.memory[i%Beats][i/Beats*32+:32];
  end

  // ---- The verdict. `verifying_q` stands from a VERIFY until the first thing that upsets it ----

  logic verifying_q, ended_q, shows_q;
  logic [7:0] matched_q;  // the root's words that equalled the result's, after the message's end

  wire verifies = writes && offset == Command && req_i.data[7:0] == 8'(OP_VERIFY)
               && !dut.status.busy;
  wire ends = writes && offset == MessageEnd && req_i.data[31:24] <= 3 && dut.status.listens;
  wire completes_input = offset inside {Message, MessageEnd} || offset == Data && address_q >= 24;
  wire harmless = offset < Command && !(offset == Zeroise && req_i.data[0]) || offset == Address
               || completes_input && !ended_q
               || offset[11:5] == Right[11:5] && dut.status.wants_value;
  wire goes_wrong = dut.u_registers.has_error || rsp_o.error || zeroise_i || wiping;
  wire reads_root = accesses && dut.running && !access.write && !access.nodes && access.address < 8;
  wire [2:0] word = access.address[2:0];
  wire is_cut = dut.command.set.laid_out && dut.u_levels.is_value_q
             && word > dut.command.set.last_word;
  wire is_equal = dut.g_tree.u_tree.stored == (is_cut ? '0 : result[~word]);

  always_ff @(posedge clk_i) begin
    if (ends) ended_q <= 1'b1;
    if (reads_root && ended_q && is_equal) matched_q[word] <= 1'b1;
    if (verifies) {ended_q, matched_q} <= '0;
    verifying_q <= (verifies || verifying_q && !(writes && !harmless)) && !goes_wrong;
    shows_q     <= accepted && !req_i.write && offset == Verdict;
  end

  always_comb if (rst_ni && shows_q) begin
    if (!verifying_q) fails_closed: assert (rsp_o.data == VERDICT_INVALID);
    if (rsp_o.data == VERDICT_VALID) needs_the_whole_root: assert (ended_q && matched_q == '1);

    a_valid_verdict: cover (rsp_o.data == VERDICT_VALID);
  end

`ifdef SEARCH
  // Steers the search for a cover or a planted bug, which lie too deep to be found blindly: seeds,
  // VERIFY, any one request while it listens, the message's end, and any requests once it is done.
  logic [2:0] stop_q = '0;
  logic selected_q = Scheme == 0, has_hash_q = Config.sha256;

  wire is_ready = stop_q inside {2, 3} ? dut.status.listens : !dut.status.busy;

  always_ff @(posedge clk_i) begin
    if (accepted) has_hash_q <= 1'b1;
    if (accepted && stop_q < 5 && has_hash_q) begin
      {selected_q, stop_q} <= {1'b1, stop_q + 3'(selected_q)};
    end
  end

  always_comb begin
    if (stop_q < 5) assume (req_valid_i == is_ready && !dut.u_zeroiser.requests);
    if (!req_valid_i) assume (req_i == 0);
    else if (!has_hash_q) assume (req_i == {1'b1, Set, 32'(Shake256) << 8, 4'hF});
    else if (!selected_q) assume (req_i == {1'b1, Selects, Scheme, 4'hF});
    else if (stop_q == 0) assume (req_i == {1'b1, Command, 32'(OP_LOAD_SEEDS), 4'hF});
    else if (stop_q == 1) assume (req_i == {1'b1, Command, 32'(OP_VERIFY), 4'hF});
    else if (stop_q == 3) assume (req_i == {1'b1, MessageEnd, 32'd0, 4'hF});
    assume (result == 1);  // so that the order of its words matters
    assume (dut.g_tree.u_tree.stored <= 32'(reads_root));
  end
`endif

  // ---- For induction. The design may lag this model by two cycles, in which no read ends ----

  localparam logic [2:0] Offer = 4, Await = 5, Copy = 6;
  localparam logic [4:0] Listen = 11, AwaitDigest = 12, CompareRoot = 22, Done = 23;
  localparam logic [4:0] Locate = 18, Store = 19, LocatePath = 20, CopyPath = 21, Delegate = 26;

  logic [1:0] was_verifying_q;
  logic verified_q;

  always_ff @(posedge clk_i) begin
    {was_verifying_q, verified_q} <= {was_verifying_q[0], verifying_q, verifies};
  end

  wire [2:0] control = dut.u_control.state_q;
  wire [4:0] step = dut.g_tree.u_tree.u_operation.state_q;
  wire word_t verdict = dut.status.verdict;
  wire judges = dut.command.op == OP_VERIFY || !has_secrets(Config) && !dut.digests;
  wire may_judge = dut.running && judges && !dut.command.variant[Layer];
  wire may_check = has_check(Config) && dut.running && dut.command.op == OP_SIGN;
  wire is_intact = dut.g_tree.u_tree.u_verdict.intact_q;
  wire [32:0] pointed = {dut.g_tree.u_tree.u_window.nodes_q,
                         31'(dut.g_tree.u_tree.u_window.address_q)};

  always_comb if (rst_ni && locked_q) assert (dut.root_locked);

  always_comb if (!wiping) begin
    assert (control <= Copy && (step <= Done || step == Delegate && may_judge || may_check));
    assert (step <= Delegate);
    if (has_check(Config) && step inside {Locate, Store}) assert (dut.command.op != OP_VERIFY);
    if (has_check(Config) && step inside {LocatePath, CopyPath}) assert (may_check);
    if (step != 0 && dut.g_tree.u_tree.u_operation.checks) assert (may_check);
    assert (dut.g_tree.u_tree.is_delegated == (step == Delegate));
    if (dut.running) assert (dut.command.set == set_of(Config, dut.command.selection));
    if (control == Copy) assert (dut.command.op == OP_LOAD_SEEDS);
    if (dut.running) assert (dut.is_operation_q && control inside {Offer, Await});
    if (dut.running) assert (dut.command.op inside {OP_KEYGEN, OP_SIGN, OP_VERIFY} || dut.digests);
    if (dut.g_tree.u_tree.move.sink == Nowhere) assert (dut.g_tree.u_tree.u_mover.state_q == 0);
    if (dut.g_tree.u_tree.u_window.points_q) assert (exists && address_q == pointed);
    if (dut.running && dut.digests) assert (step inside {Listen, AwaitDigest, Done});
    if (step == CompareRoot) assert (may_judge || may_check);
    if (step == Delegate && may_judge) assert (dut.g_tree.u_tree.move.sink != ToVerdict);
    if (!verifying_q && was_verifying_q == 0) begin
      assert (verdict == VERDICT_INVALID && !(may_judge && is_intact));
    end
    if (verifying_q && dut.running) assert (may_judge && ended_q == step > Listen);
    for (int i = 0; i < 8; i++) begin
      if (verdict[4*i+:4] != VERDICT_INVALID[4*i+:4] && !verified_q) begin
        assert (ended_q && matched_q[i]);
      end
    end
  end

endmodule
