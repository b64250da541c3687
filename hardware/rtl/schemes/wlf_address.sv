// The words that tell one hash of LMS or SLH-DSA from any other: a number and a tag (RFC 8554,
// sections 4.3 and 5.3), or ADRS (FIPS 205, figures 2 and 18). They follow `job_i` by two cycles.
module wlf_address import wlf_pkg::*, wlf_scheme_pkg::*, wlf_thash_pkg::*; (
  input  logic       clk_i,
  input  set_t       set_i,
  input  logic       sha256_i,
  input  logic [4:0] height_i,
  input  base_adrs_t base_adrs_i,
  input  job_t       job_i,
  input  logic       is_secret_i,
  input  logic       is_node_i,
  output logic       gathers_o,   // the hash is of the chains' ends
  output logic       climbs_o,    // it is of the chain's value and a node of the path
  output logic       is_right_o,  // that value is the right child

  input  logic [2:0] position_i,
  output word_t      word_o,
  output logic [1:0] bytes_o,     // unless 0, only that many of its last bytes count
  output logic       last_o
);

  localparam word_t Public = 'h8080, Leaf = 'h8282, Interior = 'h8383;  // LMS's tags

  typedef enum logic [2:0] {WotsHash, WotsPk, Tree, ForsTree, ForsRoots, WotsPrf, ForsPrf} type_e;

  wire unused_fields = ^{set_i, job_i};
  wire [7:0] step = job_i.minor[7:0];
  wire is_ots = job_i.kind == AdrsOts, is_fors = job_i.kind inside {AdrsFors, AdrsForsRoots};
  wire is_path = set_i.prefixed && !is_ots && !is_node_i;

  assign gathers_o = is_path && job_i.kind != AdrsFors && step[4:0] == 5'(!set_i.lms);
  assign climbs_o  = is_path && step[4:0] >= 5'(FirstClimb);

  // A node's number is its index, and in LMS a one above that. FORS has the index of a leaf in
  // `job_i`, and so its key pair in the base address alone.
  logic [4:0] height_q;  // of the result
  count_t number_q;

  wire word_t key_pair = base_adrs_i.leaf | (is_fors ? '0 : 32'(job_i.leaf));
  wire count_t leaf = is_node_i ? '0 : is_fors ? count_t'(job_i.leaf) : count_t'(key_pair);
  wire count_t one = count_t'(set_i.lms && !is_ots && !gathers_o) << height_i;
  wire [$bits(count_t):0] shifted = {leaf | one, 1'b0} >> height_q;

  always_ff @(posedge clk_i) begin
    height_q <= is_node_i ? job_i.major[4:0] + 1'b1 : climbs_o ? step[4:0] - 1'b1 : '0;
    {number_q, is_right_o} <= shifted | {is_node_i ? count_t'(job_i.minor) : '0, 1'b0};
    if (set_i.slh_dsa && (is_ots || gathers_o)) number_q <= is_ots ? count_t'(step) : '0;
  end

  type_e kind;

  always_comb begin
    unique case (job_i.kind)
      AdrsOts:  kind = is_secret_i ? WotsPrf : WotsHash;
      AdrsTree: kind = gathers_o ? WotsPk : Tree;
      AdrsFors: kind = is_secret_i ? ForsPrf : ForsTree;
      default:  kind = ForsRoots;
    endcase
  end

  wire word_t pair = kind == Tree ? '0 : key_pair;
  wire word_t major = is_ots ? 32'(job_i.major) : 32'(height_q);
  wire word_t tag = is_ots ? 32'({job_i.major, is_secret_i ? 8'hFF : step})
                  : gathers_o ? Public : is_node_i || climbs_o ? Interior : Leaf;

  // The first word is the last element. The short form's fourth word has only two bytes.
  wire value_t long_form = {
    base_adrs_i.layer, 32'd0, base_adrs_i.tree, 32'(kind), pair, major, 32'(number_q)
  };
  wire value_t short_form = {
    base_adrs_i.layer[7:0], base_adrs_i.tree, 8'(kind), pair[31:16], pair, major, 32'(number_q),
    64'd0
  };

  always_comb begin
    {word_o, bytes_o, last_o} = {long_form[~position_i], 2'd0, position_i == 7};
    if (set_i.slh_dsa && sha256_i) begin
      {word_o, bytes_o, last_o} = {short_form[~position_i], position_i == 3, 1'b0, position_i == 5};
    end
    if (set_i.lms) begin
      {word_o, bytes_o, last_o} = position_i[0] ? {tag, 1'b1, is_ots, 1'b1} : {32'(number_q), 3'd0};
    end
  end

endmodule
