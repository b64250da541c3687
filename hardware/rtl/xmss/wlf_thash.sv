// The tweakable hash, and the controller of chains and nodes. It runs up to `Chains` WOTS+ chains
// (RFC 8391, algorithm 2) and one RAND_HASH (algorithm 7) at a time, as keyed hashes.
//
// Chains come out in the order in which they went in. A node overtakes them all: once its children
// are accepted, the next new result is their parent. A node's address comes first, and may come
// long before its children, since its key and bitmasks depend on nothing else.
module wlf_thash import wlf_pkg::*, wlf_thash_pkg::*; #(
  parameter int unsigned Chains     = 1,
  parameter int unsigned Ring       = Chains,  // slots for chains, running or finished
  parameter int unsigned NodeSlots  = 1,       // 0, 1, or 2 to start the next node early
  parameter bit          ManyLeaves = 1'b0,    // each request has its own leaf, not `leaf_i`
  parameter bit          Checked    = 1'b0,    // see wlf_state
  parameter bit          Dummies    = 1'b0,    // chains may have dummy steps
  parameter bit          Pipelined  = 1'b0
) (
  input  logic       clk_i,
  input  wipe_t      wipe_i,
  input  base_adrs_t base_adrs_i,
  input  leaf_t      leaf_i,

  input  chain_req_t chain_i,
  input  logic       chain_valid_i,
  output logic       chain_ready_o,
  input  node_req_t  node_i,
  input  logic       node_comes_i,  // its address is valid
  output logic       node_noted_o,
  input  logic       node_valid_i,  // `left` and `right` are valid too
  output logic       node_ready_o,
  output value_t     result_o,
  output logic       result_valid_o,
  input  logic       result_ready_i,

  output keyed_req_t keyed_req_o,
  output logic       keyed_req_valid_o,
  input  logic       keyed_req_ready_i,
  input  reply_t     keyed_rsp_i,
  input  logic       keyed_rsp_valid_i,
  output logic       keyed_rsp_ready_o,
  output logic       fault_o
);

  localparam bit Nodes = NodeSlots > 0;
  localparam int unsigned Slots = Ring + NodeSlots;
  localparam int unsigned SlotBits = bits_for(Slots);

  if (Chains < 1 || Chains > Ring || Slots > 16) begin : g_bad_chains
    $error("Chains must be from 1 to 15");
  end

  wire clear = wipe_i.active;

  // A job is offered for some cycles before it is loaded, so a copy that lags by one will do.
  chain_req_t chain;
  node_req_t  node;
  wire unused_fields = ^{chain.leaf, chain.value, node.leaf, node.right};

  wlf_pipe_reg #(.T(chain_req_t), .Enable(Pipelined)) u_chain (.clk_i, .d_i(chain_i), .q_o(chain));
  wlf_pipe_reg #(.T(node_req_t), .Enable(Pipelined)) u_node (.clk_i, .d_i(node_i), .q_o(node));

  // ---- The next action. A tag holds the slot, and below it the target ----

  action_e action;
  logic [SlotBits-1:0] index;
  logic of_node, key_bank, replaces, prepare, execute, issue_room, result_room;
  slot_t slot;
  job_t job;
  target_e target;

  assign target = target_e'(keyed_rsp_i.tag.job[1:0]);

  wlf_thash_slots #(
    .Chains(Chains), .Ring(Ring), .NodeSlots(NodeSlots), .Checked(Checked), .Pipelined(Pipelined)
  ) u_slots (
    .clk_i, .wipe_i, .fault_o,
    .chain_waits_i(chain_valid_i), .node_comes_i, .node_waits_i(node_valid_i),
    .reply_waits_i(keyed_rsp_valid_i), .can_issue_i(issue_room), .can_retire_i(result_room),
    .chain_slot_i(loaded(chain.fresh, chain.steps != 0)),
    .reply_slot_i(keyed_rsp_i.tag.job[2+:SlotBits]), .reply_target_i(target),
    .action_o(action), .index_o(index), .of_node_o(of_node),
    .key_bank_o(key_bank), .replaces_o(replaces),
    .prepare_o(prepare), .execute_o(execute), .slot_o(slot), .job_i(job)
  );

  logic write_key_q, write_left_q, write_right_q, write_job_q, clear_left_q;
  logic from_node_q, from_reply_q;

  always_ff @(posedge clk_i) begin
    automatic logic load = action inside {LoadChain, NoteNode};
    automatic logic fill = Nodes && action == FillNode;
    automatic logic reply = action == Reply;
    automatic logic to_left = reply && target == ToLeft && (!Dummies || 32'(index) >= Ring);
    automatic logic to_right = reply && target == ToRight;
    chain_ready_o     <= !clear && prepare && action == LoadChain;
    node_noted_o      <= !clear && prepare && action == NoteNode;
    node_ready_o      <= !clear && prepare && fill;
    keyed_rsp_ready_o <= !clear && prepare && reply;
    write_key_q       <= clear || prepare && reply && target inside {ToKey0, ToKey1};
    clear_left_q      <= clear || prepare && action == NoteNode;
    write_left_q      <= prepare && (fill || to_left);
    write_right_q     <= clear || prepare && (action == LoadChain || fill || to_right);
    write_job_q       <= clear || prepare && (load || action == Issue);
    from_node_q       <= of_node;
    from_reply_q      <= reply;
  end

  // ---- The slots' contents ----

  value_t stored_key, key, stored_right, right_q;
  job_t stored_job, job_d;

  // The caller's value for `right`. A pipelined design selects it a cycle early.
  value_t given;
  wire gives_node = Pipelined ? of_node : from_node_q;

  wlf_pipe_reg #(.T(value_t), .Enable(Pipelined)) u_given (
    .clk_i, .d_i(gives_node ? node_i.right : chain_i.value), .q_o(given)
  );

  wire value_t right_d = right_q ^ (from_reply_q ? keyed_rsp_i.value : given);

  always_comb begin
    job_d = '{1'b0, AdrsOts, chain.index, 24'(chain.start), chain.steps, chain.dummy};
    if (from_node_q) job_d = '{1'b1, node.kind, node.height, node.index, 8'd1, 8'd0};
    if (action == Issue) begin
      job_d = job;
      if (slot.phase == Hash) begin
        job_d.minor[7:0] = job.minor[7:0] + 1'b1;
        job_d.steps      = job.steps - 1'b1;
      end
    end
  end

  wlf_ram #(.Depth(2 ** (SlotBits + 1))) u_keys (
    .clk_i, .write_i(write_key_q), .write_address_i({index, key_bank}), .data_i(keyed_rsp_i.value),
    .read_address_i({index, key_bank}), .data_o(stored_key)
  );
  wlf_ram #(.Depth(Slots)) u_rights (
    .clk_i, .write_i(write_right_q), .write_address_i(index), .data_i(right_d),
    .read_address_i(index), .data_o(stored_right)
  );
  wlf_ram #(.T(job_t), .Depth(Slots)) u_jobs (
    .clk_i, .write_i(write_job_q), .write_address_i(index), .data_i(job_d),
    .read_address_i(index), .data_o(stored_job)
  );

  leaf_t leaf;

  if (ManyLeaves) begin : g_leaves
    wire unused_leaf = ^leaf_i;
    wlf_ram #(.T(leaf_t), .Depth(Slots)) u_leaves (
      .clk_i, .write_i(chain_ready_o || node_noted_o || clear), .write_address_i(index),
      .data_i(from_node_q ? node.leaf : chain.leaf), .read_address_i(index), .data_o(leaf)
    );
  end else begin : g_one_leaf
    assign leaf = job.kind == AdrsTree ? '0 : leaf_i;
  end

  // Only a node has a left value.
  value_t left_q;

  always_ff @(posedge clk_i) begin
    if (write_left_q) left_q <= left_q ^ (from_reply_q ? keyed_rsp_i.value : node.left);
    if (clear_left_q) left_q <= '0;
    right_q <= replaces ? '0 : stored_right;
    job     <= stored_job;
    if (!Dummies) job.dummy <= '0;
  end

  wlf_pipe_reg #(.T(value_t), .Enable(Pipelined)) u_key (.clk_i, .d_i(stored_key), .q_o(key));

  // ---- Issuing. The full address is assembled only after the register ----

  typedef struct packed {
    keyed_op_e   op;
    logic        hashes;  // F or H; otherwise a PRF of an address
    logic        has_left;
    tag_t        tag;
    adrs_type_t  kind;
    leaf_t       leaf;
    logic [7:0]  major;
    logic [23:0] minor;
    logic [1:0]  key_and_mask;
    value_t      key, right;
  } issue_t;

  issue_t issue_d, issue;

  always_comb begin
    issue_d = '{
      op:      job.node ? KeyedPrf : KeyedChainPrf,
      tag:     '{precomputing: 1'b0, job: {4'(index), target_of(slot, job)}},
      kind:    job.kind,
      leaf:    leaf,
      major:   job.major,
      minor:   job.minor,
      key:     key,
      right:   right_q,
      default: '0
    };
    unique case (slot.phase)
      Secret:   {issue_d.op, issue_d.minor} = {KeyedSecret, 24'd0};
      NextKey:  issue_d.minor[7:0] = job.minor[7:0] + 1'b1;
      LeftMask: issue_d.key_and_mask = 1;
      Mask:     issue_d.key_and_mask = job.node ? 2 : 1;
      Hash: begin
        issue_d.op       = job.node ? KeyedLong : KeyedShort;
        issue_d.hashes   = 1'b1;
        issue_d.has_left = Nodes && job.node;
      end
      default:  ;
    endcase
  end

  wlf_slice #(.T(issue_t)) u_issue (
    .clk_i, .clear_i(clear),
    .data_i(issue_d), .valid_i(execute && action == Issue), .ready_o(issue_room),
    .data_o(issue), .valid_o(keyed_req_valid_o), .ready_i(keyed_req_ready_i)
  );

  wire value_t address = {
    base_adrs_i.layer, base_adrs_i.tree, 32'(issue.kind), base_adrs_i.leaf | 32'(issue.leaf),
    32'(issue.major), 32'(issue.minor), 32'(issue.key_and_mask)
  };

  assign keyed_req_o = '{
    op:       issue.op,
    fn:       issue.has_left ? FunctionH : FunctionF,
    tag:      issue.tag,
    operands: '{
      key:   issue.key,
      left:  issue.has_left ? left_q : '0,
      right: issue.hashes ? issue.right : address
    }
  };

  wlf_slice #(.T(value_t)) u_result (
    .clk_i, .clear_i(clear),
    .data_i(right_q), .valid_i(execute && action == Retire), .ready_o(result_room),
    .data_o(result_o), .valid_o(result_valid_o), .ready_i(result_ready_i)
  );

  wlf_handshake_check #(.T(chain_req_t)) u_chain_check (
    .clk_i, .off_i(clear), .valid_i(chain_valid_i), .ready_i(chain_ready_o),
    .data_i({chain_i[$bits(chain_i)-1:$bits(value_t)], chain_i.fresh ? '0 : chain_i.value})
  );
  wlf_handshake_check #(.T(value_t [1:0])) u_node_check (
    .clk_i, .off_i(clear), .valid_i(node_valid_i), .ready_i(node_ready_o),
    .data_i({node_i.left, node_i.right})
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear) begin
    if (chain_valid_i) ends_by_step_255: assert (9'(chain_i.start) + 9'(chain_i.steps) < 256);
    if (chain_valid_i) dummies_are_steps: assert (chain_i.dummy <= chain_i.steps);
    if (node_comes_i) begin
      is_a_node_address: assert (Nodes && node_i.kind inside {AdrsLtree, AdrsTree});
    end
    if (keyed_rsp_valid_i) a_tag_names_a_slot: assert (32'(keyed_rsp_i.tag.job[5:2]) < Slots);
  end
`endif

endmodule
