// The states of one slot of wlf_thash.
//
// A chain step and a node are the same computation: derive a key by PRF, XOR a derived bitmask into
// each value, and hash. A node has two values, and a chain repeats. A slot issues, in this order:
//
//   chain   [Secret] Key  Mask NextKey Hash  Mask NextKey Hash  ...  Mask Hash
//   node             Key  LeftMask Mask Hash
//
// A node's slot is allocated by its address, and starts as zero. Its children are XORed in later.
//
// Only Hash waits for replies. The next step's key is requested before it, which keeps the hash
// core busy meanwhile. A step's result and the next bitmask are XORed together in whichever order
// they arrive. A dummy step does the same work, but its results go to `left`, which no chain reads.
package wlf_thash_pkg;
  import wlf_pkg::*;

  typedef enum logic [2:0] {Free, Secret, Key, LeftMask, Mask, NextKey, Hash, Finish} phase_e;

  // Where a reply goes. Keys alternate between two banks.
  typedef enum logic [1:0] {ToKey0, ToKey1, ToLeft, ToRight} target_e;

  typedef struct packed {
    phase_e     phase;
    logic [1:0] values_owed;  // replies still to come for `left` and `right`
    logic [1:0] keys_owed;    // a flag for each bank
    logic       key_bank;     // of this step's key
    logic       blank;        // `right` holds nothing, so the next value replaces it
  } slot_t;

  typedef struct packed {
    logic        node;
    adrs_type_t  kind;
    logic [7:0]  major;  // the chain, or the height
    logic [23:0] minor;  // the step, or the index
    logic [7:0]  steps;  // still to hash
    logic [7:0]  dummy;
  } job_t;

  function automatic slot_t loaded(logic fresh, logic has_steps);
    return '{phase: fresh ? Secret : has_steps ? Key : Finish, blank: fresh, default: '0};
  endfunction

  function automatic logic can_issue(slot_t s);
    logic unused_fields = ^s;
    if (s.phase == Hash) return s.values_owed == 0 && !s.keys_owed[s.key_bank];
    return !(s.phase inside {Free, Finish});
  endfunction

  function automatic logic is_finished(slot_t s);
    logic unused_fields = ^s;
    return s.phase == Finish && s.values_owed == 0;
  endfunction

  function automatic logic is_dummy(job_t job);
    logic unused_fields = ^job;
    return job.dummy != 0 && job.steps <= job.dummy;
  endfunction

  function automatic target_e target_of(slot_t s, job_t job);
    logic unused_fields = ^s;
    unique case (s.phase)
      Key:      return s.key_bank ? ToKey1 : ToKey0;
      NextKey:  return s.key_bank ? ToKey0 : ToKey1;
      LeftMask: return ToLeft;
      Secret:   return ToRight;
      default:  return is_dummy(job) ? ToLeft : ToRight;
    endcase
  endfunction

  function automatic slot_t issued(slot_t s, job_t job);
    slot_t   next = s;
    target_e target = target_of(s, job);
    if (target inside {ToKey0, ToKey1}) next.keys_owed[target[0]] = 1'b1;
    else next.values_owed = s.values_owed + 1'b1;
    unique case (s.phase)
      Secret:   next.phase = job.steps == 0 ? Finish : Key;
      Key:      next.phase = job.node ? LeftMask : Mask;
      LeftMask: next.phase = Mask;
      Mask:     next.phase = job.steps == 1 ? Hash : NextKey;
      NextKey:  next.phase = Hash;
      default: begin
        next.phase    = job.steps == 1 ? Finish : Mask;
        next.key_bank = !s.key_bank;
        next.blank    = s.blank || !is_dummy(job);
      end
    endcase
    return next;
  endfunction

  function automatic slot_t filled_in(slot_t s);
    slot_t next = s;
    next.blank = 1'b0;
    return next;
  endfunction

  function automatic slot_t replied(slot_t s, target_e target);
    slot_t next = s;
    if (target inside {ToKey0, ToKey1}) next.keys_owed[target[0]] = 1'b0;
    else next.values_owed = s.values_owed - 1'b1;
    if (target == ToRight) next.blank = 1'b0;
    return next;
  endfunction

  // One thing that happens to one slot.
  typedef enum logic [2:0] {Nothing, LoadChain, NoteNode, FillNode, Issue, Reply, Retire} action_e;

endpackage
