// Moves a job of the ring on to its next pass, in two cycles.
//
// Chains and nodes may end in any order. Each stores its value, and looks up whether its sibling
// has ended too. If so, its slot goes on to hash their parent. That is the whole of the L-tree (RFC
// 8391, algorithm 8) and of the climb to the root (algorithm 13).
module wlf_stream_pairs import wlf_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned LogW  = 4,
  parameter bit          Shake = 1'b0
) (
  input  logic     clk_i,
  input  wipe_t    wipe_i,
  input  mode_t    mode_i,
  input  job_t     job_i,
  output job_t     job_o,       // PassNone if the slot is free
  output pass_e    previous_o,
  output select_t  select_o,
  output outcome_t outcome_o,
  output address_t child_o      // to read, if `select_o.extra.stored`
);

  localparam logic [7:0] Len = 8'(wots_len(LogW)), LastStep = 8'(2 ** LogW - 1);

  // ---- The first cycle: the next pass, and where the value belongs ----

  typedef struct packed {
    job_t       job;
    pass_e      previous;
    select_t    select;
    outcome_t   outcome;
    logic       pairs;
    logic [7:0] parent, child;
  } step_t;

  step_t d, q;

  wire pass_e pass = job_i.pass;
  wire [7:0] place = job_i.at.place;
  wire is_chain = job_i.kind == AdrsOts, in_ltree = job_i.kind == AdrsLtree;
  wire for_tree = job_i.kind == AdrsTree && !mode_i.verifies;
  wire has_value = pass == PassWait || pass == PassValues && (is_chain || Shake)
                || pass == (Shake ? PassSecret : PassPadding);
  wire [7:0] step = job_i.step + 8'(is_chain && pass == PassValues) & LastStep;
  wire ends = has_value && (!is_chain || step == LastStep);

  // The value stands for `span` chains from its place on. With no sibling to its right, it is a
  // right child further up, or else the leaf.
  wire [7:0] own = is_chain ? place : in_ltree ? place & place - 1'b1 : '0;
  wire [8:0] span = is_chain ? 1 : {place & -place, 1'b0};
  wire [7:0] right = (9'(own) | span) < 9'(Len) ? own | span[7:0] : own;
  wire [7:0] parent = job_i.kind == AdrsTree ? place + 1'b1 : right == 0 ? Len : right;
  wire is_top = parent == Len + (mode_i.verifies ? 8'(mode_i.height) : '0);

  wire takes_left = !is_chain && pass == PassMaskLeft, takes_right = pass == PassMaskRight;
  wire path_is_left = 1'(job_i.leaf >> 5'(place - Len));

  always_comb begin
    d = '{job: job_i, previous: pass, parent: parent, default: '0};
    d.job.step = step;
    unique case (pass)
      PassSecret:    d.job.pass = PassPadding;
      PassMaskLeft:  d.job.pass = is_chain ? PassKey : PassMaskRight;
      PassMaskRight: d.job.pass = PassKey;
      PassKey:       d.job.pass = Shake ? PassValues : PassPrefix;
      PassPrefix:    d.job.pass = PassValues;
      PassValues:    d.job.pass = PassPadding;
      default:       d.job.pass = PassNone;
    endcase
    if (has_value) d.job.pass = ends ? PassNone : PassMaskLeft;

    // A bitmask is added to its value, which for a parent comes only then.
    d.select.left.keep        = pass == PassWait || pass != PassNone && !has_value && !takes_left;
    d.select.left.digest      = pass == PassMaskLeft || has_value && pass != PassWait;
    d.select.left.extra       = takes_left;
    d.select.right            = takes_right ? 3'b011 : {!is_chain, 2'b00};
    d.select.extra.stored     = (takes_left || takes_right) && !for_tree;
    d.select.extra.tree_left  = takes_left && for_tree;
    d.select.extra.tree_right = takes_right && for_tree;
    d.child = takes_right != (!in_ltree && path_is_left) ? place : own;

    // A signature's chain runs to its end like any other, so that its time is constant.
    d.outcome = '{
      stores:    mode_i.signs ? has_value && step == job_i.digit : ends && !for_tree,
      completes: ends && (mode_i.signs ? place == Len - 1'b1 : is_top && !for_tree),
      for_tree:  ends && for_tree,
      at:        '{job_i.at.context_, own}
    };
    d.pairs = ends && !mode_i.signs && !for_tree && !is_top;
  end

  always_ff @(posedge clk_i) q <= wipe_i.active ? '0 : d;

  // ---- The second cycle. A parent's bit is set by its first child, and cleared by its second ----

  localparam int unsigned Parents = wots_len(LogW) + MaxHeight;

  logic [Contexts-1:0] waiting;

  wire [Contexts-1:0] own_bit = Contexts'(1) << q.job.at.context_;
  wire [bits_for(Parents)-1:0] row = $bits(row)'(q.parent);

  wlf_ram #(.T(logic [Contexts-1:0]), .Depth(Parents)) u_waiting (
    .clk_i, .wipe_i, .write_i(q.pairs), .write_address_i(row),
    .data_i(wipe_i.active ? '0 : waiting ^ own_bit), .read_address_i(row), .data_o(waiting)
  );

  always_ff @(posedge clk_i) begin
    {job_o, previous_o, select_o, outcome_o} <= {q.job, q.previous, q.select, q.outcome};
    child_o <= '{q.job.at.context_, q.child};
    if (q.pairs && (waiting & own_bit) != 0) begin
      job_o.pass     <= PassMaskLeft;
      job_o.kind     <= q.parent < Len ? AdrsLtree : AdrsTree;
      job_o.at.place <= q.parent;
    end
  end

endmodule
