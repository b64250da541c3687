// The numbers of the scheme that the register SCHEME selects.
//
// LMS and SLH-DSA are called prefixed here, since their tweakable hash is one hash of a prefix and
// the values. All that they do is then a chain of such hashes, whose kind says what its steps are:
//
//   kind           step 0               step 1                    step 2 + j
//   AdrsOts        a step of the chain  the same                  the same
//   AdrsTree       LMS: hash the ends   LMS: hash that to a leaf  climb past the path's node j
//                                       SLH-DSA: hash the ends
//   AdrsFors       hash a secret        hash the signature's one  the same
//   AdrsForsRoots                       hash the ends
//
// The ends are the results of the chains before, which wlf_fold keeps.
package wlf_scheme_pkg;
  import wlf_pkg::*, wlf_codes_pkg::*;

  localparam logic [7:0] LeafStep = 1, FirstClimb = 2;

  // The register's fields.
  typedef struct packed {
    logic [1:0] kind, size, width;
    logic       fast, links;
  } selection_t;

  // A row of FIPS 205's table 2, and where the digest has its indices (algorithm 19).
  typedef struct packed {
    logic [4:0] d;
    logic [3:0] height, a;
    logic [5:0] k;
    logic [8:0] tree_at, leaf_at;  // in bits
    logic [6:0] tree_bits;
    logic       is_long;           // the digest has more than 32 bytes
  } hypertree_t;

  typedef struct packed {
    logic       lms, slh_dsa;  // or else XMSS
    logic       prefixed;
    logic       laid_out;      // by wlf_layout, which has all but XMSS with n = 32
    logic       links;
    logic [2:0] last_word;     // of a value
    logic [3:0] log_w;
    logic [8:0] digest_bits, len;
    logic [4:0] checksum_bits;
    hypertree_t hypertree;
  } set_t;

  function automatic hypertree_t hypertree(int d, int height, int a, int k);
    int tree_bits = (d - 1) * height;
    int tree_end = (k * a + 7) / 8 * 8 + (tree_bits + 7) / 8 * 8;
    int leaf_end = tree_end + (height + 7) / 8 * 8;
    return '{5'(d), 4'(height), 4'(a), 6'(k), 9'(tree_end - tree_bits), 9'(leaf_end - height),
             7'(tree_bits), leaf_end > 256};
  endfunction

  // By SCHEME's SIZE and FAST.
  localparam hypertree_t Hypertrees[6] = '{
    hypertree(8, 8, 14, 22), hypertree(17, 4, 9, 35),
    hypertree(7, 9, 14, 17), hypertree(22, 3, 8, 33),
    hypertree(7, 9, 12, 14), hypertree(22, 3, 6, 33)
  };

  function automatic set_t with_numbers(set_t set, int n, int log_w);
    int bits = 8 * n;
    int len = wots_len(log_w, bits);
    set.last_word     = 3'(n / 4 - 1);
    set.log_w         = 4'(log_w);
    set.digest_bits   = 9'((bits + log_w - 1) / log_w * log_w);
    set.len           = 9'(len);
    set.checksum_bits = 5'(len * log_w - int'(set.digest_bits));
    return set;
  endfunction

  function automatic set_t set_of(config_t c, selection_t s);
    set_t set = with_numbers('0, 32, c.log_w);
    if (!is_multi(c)) return set;
    set.lms      = c.lms && (s.kind == 2'(SCHEME_KIND_LMS) || !c.xmss && !c.slh_dsa);
    set.slh_dsa  = c.slh_dsa && (s.kind == 2'(SCHEME_KIND_SLH_DSA) || !c.xmss && !set.lms);
    set.prefixed = set.lms || set.slh_dsa || !c.xmss;
    set.laid_out = set.prefixed || s.size != 2'(SCHEME_SIZE_N32);
    set.links    = s.links && !set.prefixed;
    for (int size = 0; size < (c.slh_dsa ? 3 : 2); size++) begin
      if (s.size == 2'(size)) begin
        set = with_numbers(set, 32 - 8 * size, 4);
        for (int width = 0; width < 4; width++) begin
          if (set.lms && s.width == 2'(width)) set = with_numbers(set, 32 - 8 * size, 1 << width);
        end
        if (c.slh_dsa) set.hypertree = s.fast ? Hypertrees[2*size+1] : Hypertrees[2*size];
      end
    end
    return set;
  endfunction

  // Whether the design has the scheme, and the standards have it with this n and this hash.
  function automatic logic has_scheme(config_t c, selection_t s, hash_e hash);
    logic unused_fields = ^{c, s};
    logic is_short = s.size > 2'(SCHEME_SIZE_N24);
    case (s.kind)
      2'(SCHEME_KIND_XMSS):    return c.xmss && !is_short && (s.size == 0 || hash != Shake128);
      2'(SCHEME_KIND_LMS):     return c.lms && !is_short && hash != Shake128;
      2'(SCHEME_KIND_SLH_DSA): return c.slh_dsa && s.size != '1 && hash != Shake128;
      default:                 return 1'b0;
    endcase
  endfunction

  function automatic logic [7:0] last_step(set_t set);
    logic unused_fields = ^set;
    return ~(8'hFF << set.log_w);
  endfunction

  // A word that wlf_layout reads from wlf_fold. It comes in the next cycle.
  typedef struct packed {
    logic       ends, path;  // at most one of these
    logic [8:0] value;
    logic [2:0] word;
  } fold_read_t;

  // Where wlf_fold keeps the value that a step takes from the signature. Eight trees of FORS can
  // be under way at once.
  function automatic logic [6:0] path_place(logic [2:0] tree, logic [4:0] step);
    return {tree, 4'd0} | 7'(step);
  endfunction

endpackage
