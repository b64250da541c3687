// Lays out the hashes whose values do not fill halves of a block: those of LMS, of SLH-DSA, and of
// XMSS with n = 24. It takes wlf_thash's requests in the place of wlf_keyed.
//
// A hash is some of these fields, always in this order, and goes to wlf_blocks a word at a time.
//
//            Number  Key                  Seed           Address  First        Second
//   XMSS     yes     the key, or a seed   for a secret   in PRFs  left child   value
//   LMS                                   I              yes      left child   value, SEED or ends
//   SLH-DSA                               unless SHA2    yes      left child   the same
//
// With SHA2, SLH-DSA's seed has a block to itself, whose midstate is computed as it is loaded.
module wlf_layout import wlf_pkg::*, wlf_scheme_pkg::*, wlf_thash_pkg::job_t; #(
  parameter bit Secrets = 1'b1,
  parameter bit Sha256s = 1'b1,
  parameter bit Shakes  = 1'b0,
  parameter bit SlhDsa  = 1'b1
) (
  input  logic        clk_i,
  input  wipe_t       wipe_i,
  input  set_t        set_i,
  input  hash_e       hash_i,
  input  logic [4:0]  height_i,
  input  base_adrs_t  base_adrs_i,
  input  logic        new_seeds_i,
  output logic        precomputing_o,
  output place_t      seed_at_o,
  input  word_t [1:0] seed_i,

  input  keyed_req_t  req_i,
  input  job_t        job_i,
  input  logic        req_valid_i,
  output logic        req_ready_o,
  output read_t       read_o,
  input  word_t [1:0] given_i,
  input  logic [8:0]  ends_i,
  output fold_read_t  fold_read_o,
  input  word_t       fold_word_i,

  output hash_job_t   hash_req_o,
  output logic        hash_req_valid_o,
  input  logic        hash_req_ready_i,
  input  read_t       hash_read_i,
  output word_t [1:0] operand_o,
  input  strobe_t     hash_rsp_i,
  input  word_t [1:0] hash_rsp_data_i,
  output sponge_t     sponge_o,
  output logic        sponge_valid_o,
  input  logic        sponge_ready_i,
  output logic        fault_o
);

  typedef enum logic [2:0] {Idle, Number, Key, Seed, Address, First, Second} field_e;
  typedef enum logic [2:0] {
    FromNumber, FromAddress, FromPubSeed, FromSkSeed, FromGiven, FromPath, FromEnds
  } source_e;

  field_e field_q, field_d;
  logic [2:0] word_q;
  logic [8:0] end_q;
  logic asks_q;  // for the midstate

  wire clear = wipe_i.active;
  wire sha256 = Sha256s && (!Shakes || hash_i == Sha256 || precomputing_o);
  wire xmss = !set_i.prefixed;
  wire has_midstate = SlhDsa && set_i.slh_dsa && sha256;
  wire is_secret = Secrets && req_i.op == KeyedSecret;
  wire is_prf = xmss && req_i.op inside {KeyedPrf, KeyedChainPrf};
  wire is_node = req_i.op == KeyedLong;
  wire unused_fields = ^{req_i, set_i};

  word_t address;
  logic [1:0] address_bytes;
  logic gathers, climbs, is_right, ends_address;

  wlf_address u_address (
    .clk_i, .set_i, .sha256_i(sha256), .height_i, .base_adrs_i, .job_i, .is_secret_i(is_secret),
    .is_node_i(is_node), .gathers_o(gathers), .climbs_o(climbs), .is_right_o(is_right),
    .position_i(word_q), .word_o(address), .bytes_o(address_bytes), .last_o(ends_address)
  );

  // ---- Which fields the hash has, and where each comes from ----

  logic [7:0] has;
  field_e next;
  source_e source;
  logic ends_value, ends_field, takes, room;

  always_comb begin
    has          = '0;
    has[Number]  = xmss;
    has[Key]     = xmss;
    has[Seed]    = xmss ? is_secret : !has_midstate;
    has[Address] = !xmss || is_secret || is_prf;
    has[First]   = is_node || climbs;
    has[Second]  = !xmss || !has[Address];
    if (precomputing_o) has = 8'd1 << Seed;
    next = Idle;
    for (int i = int'(Second); i > 0; i--) if (has[i] && 3'(i) > field_q) next = field_e'(i);
  end

  wire is_fors_secret = SlhDsa && job_i.kind == AdrsFors && !is_node && job_i.minor[3:0] == 1;

  always_comb begin
    {source, read_o} = {FromGiven, OperandKey, 3'(~word_q[1:0])};
    ends_value = word_q == set_i.last_word;
    unique case (field_q)
      Key: source = is_secret ? FromSkSeed : is_prf ? FromPubSeed : FromGiven;
      Seed: begin
        source = FromPubSeed;
        if (set_i.lms) ends_value = word_q == 3;
      end
      Address: {source, ends_value} = xmss ? {FromGiven, word_q == 7} : {FromAddress, ends_address};
      First: begin
        if (climbs && is_right) source = FromPath;
        else read_o.operand = climbs ? OperandRight : OperandLeft;
      end
      Second: begin
        if (is_secret) source = FromSkSeed;
        else if (gathers) source = FromEnds;
        else if (climbs ? !is_right : is_fors_secret) source = FromPath;
        else read_o.operand = OperandRight;
      end
      default: {source, ends_value} = {FromNumber, 1'b1};
    endcase
    ends_field = ends_value && (source != FromEnds || end_q + 1'b1 == ends_i);
  end

  assign takes       = field_q != Idle && room;
  assign req_ready_o = takes && ends_field && next == Idle && !precomputing_o;
  assign seed_at_o   = '{5'(source == FromSkSeed), read_o.beat};
  assign fold_read_o = '{
    ends:  takes && source == FromEnds,
    path:  takes && source == FromPath,
    value: source == FromEnds ? end_q : 9'(path_place(job_i.major[2:0], job_i.minor[4:0])),
    word:  word_q
  };

  always_comb begin
    field_d = field_q;
    if (field_q == Idle ? req_valid_i || asks_q : takes && ends_field) field_d = next;
    if (clear) field_d = Idle;
  end

  wlf_state #(.T(field_e)) u_state (.clk_i, .d_i(field_d), .q_o(field_q), .fault_o);

  // ---- The word, which comes a cycle after it is taken ----

  word_t fetched_q;
  logic from_fold_q;

  wire lane = !word_q[2];
  wire function_t fn = is_secret ? FunctionPrfKeygen : is_prf ? FunctionPrf : req_i.fn;

  always_ff @(posedge clk_i) begin
    case (source)
      FromNumber:              fetched_q <= 32'(fn);
      FromAddress:             fetched_q <= address;
      FromPubSeed, FromSkSeed: fetched_q <= seed_i[lane];
      default:                 fetched_q <= given_i[lane];
    endcase
    from_fold_q <= source inside {FromPath, FromEnds};
    if (takes) word_q <= ends_value ? '0 : word_q + 1'b1;
    if (takes && ends_value && source == FromEnds) end_q <= end_q + 1'b1;
    if (field_q == Idle) {word_q, end_q} <= '0;

    asks_q <= new_seeds_i && SlhDsa && Sha256s && set_i.slh_dsa;
    if (new_seeds_i) precomputing_o <= SlhDsa && Sha256s && set_i.slh_dsa;
    if (hash_rsp_i.valid && hash_rsp_i.last) precomputing_o <= 1'b0;
    if (clear) {asks_q, precomputing_o, fetched_q} <= '0;
  end

  wlf_blocks #(.Sha256s(Sha256s), .Midstates(SlhDsa)) u_blocks (
    .clk_i, .wipe_i, .sha256_i(sha256), .precomputing_i(precomputing_o), .resumes_i(has_midstate),
    .tag_i(req_i.tag), .is_one_block_i(!xmss && !gathers && (!has[First] || set_i.last_word == 3)),
    .room_o(room), .takes_i(takes), .last_i(ends_field && next == Idle),
    .bytes_i(source == FromAddress ? address_bytes : '0),
    .word_i(from_fold_q ? fold_word_i : fetched_q), .*
  );

endmodule
