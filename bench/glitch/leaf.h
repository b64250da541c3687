// The design `leaf`, as docs/registers.md describes it. It has no clock: a command ends, or asks
// for its next digit, once STATUS has been read twice, so that each polling loop goes round.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <unordered_map>
#include <utility>

#include "engines/mmio/wlf_regs.h"
#include "winterleaf/engine.h"

extern "C" void wlf_sha256_absorb(void *context, wlf_hash_id hash, wlf_hash_state *state,
                                  const uint8_t *blocks, size_t count);

using Bytes32 = std::array<uint32_t, 8>;  // as the bus and a little-endian host hold them

// Results of the unfaulted run's commands, by their inputs.
struct Results {
  std::unordered_map<std::string, Bytes32> known;
  bool learning = true;
};

class Leaf {
 public:
  explicit Leaf(uint32_t features) : features_(features) {}

  uint32_t read(uint32_t offset) {
    if (offset - WLF_REG_RESULT < 32) return result_[offset % 32 / 4];
    if (offset == WLF_REG_ID) return WLF_ID_MAGIC;
    if (offset == WLF_REG_FEATURES) return features_;
    if (offset == WLF_REG_IRQ_ENABLE) return irq_enable_;
    if (offset != WLF_REG_STATUS) return 0;
    if (polls_left_ > 0 && --polls_left_ == 0) result_ = coming_;
    return (is_busy() ? WLF_STATUS_BUSY_MASK : 0) | cause_ << WLF_STATUS_CAUSE_SHIFT |
           (digits_owed_ && !polls_left_ ? WLF_STATUS_WANTS_DIGIT_MASK : 0) |
           (has_pub_seed_ ? WLF_STATUS_HAS_PUB_SEED_MASK : 0) |
           (has_sk_seed() ? WLF_STATUS_HAS_SK_SEED_MASK : 0);
  }

  void write(uint32_t offset, uint32_t data, Results &results) {
    auto is_in = [&](uint32_t first, uint32_t size) { return offset - first < size; };
    const uint32_t word = offset % 32 / 4;
    if (is_busy() && offset >= WLF_REG_COMMAND && offset < WLF_REG_KEY) {
      return refuse(WLF_CAUSE_BUSY);
    }
    if (is_in(WLF_REG_KEY, 32)) in_.key[word] = data;
    if (is_in(WLF_REG_LEFT, 32)) in_.left[word] = data;
    if (is_in(WLF_REG_RIGHT, 32)) in_.right[word] = data;
    if (is_in(WLF_REG_PUB_SEED, 32)) in_.pub_seed[word] = data, has_pub_seed_ = false;
    if (is_in(WLF_REG_SK_SEED, 32)) sk_seed_words_ |= 1 << word;
    if (is_in(WLF_REG_LAYER, 16)) in_.place[(offset - WLF_REG_LAYER) / 4] = data;
    if (offset == WLF_REG_NODE_INDEX) in_.node_index = data;
    if (offset == WLF_REG_IRQ_ENABLE) {
      irq_enable_ = data & (WLF_IRQ_ENABLE_DONE_MASK | WLF_IRQ_ENABLE_ERROR_MASK);
    }
    if (offset == WLF_REG_EVENTS && data & WLF_EVENTS_ERROR_MASK) cause_ = 0;
    if (offset == WLF_REG_ZEROISE && data & WLF_ZEROISE_START_MASK) {
      in_ = {}, result_ = coming_ = {}, siblings_ = {}, polls_left_ = 2;
      digits_owed_ = has_pub_seed_ = sk_seed_words_ = sk_seed_whole_ = 0;
    }
    if (offset == WLF_REG_COMMAND) start(data, results);
    if (offset == WLF_REG_DIGIT) feed(data, results);
    if (offset == WLF_REG_TAKEN) refuse(WLF_CAUSE_OUT_OF_TURN);
  }

  // A stray loop can load a secret seed. The commands that use one are not modelled.
  bool is_modelled() const { return !used_secret_; }

 private:
  enum Function : uint32_t { F, H, Prf = 3 };
  enum : uint32_t { kW = 16, kLen = 67, kLtreeHeight = 7, kLtreeAddress = 1 };

  struct Command {
    uint32_t op, variant, index, start, stop;
  };

  struct Inputs {
    Bytes32 pub_seed, key, left, right;
    std::array<uint32_t, 4> place;
    uint32_t node_index;
  };

  bool is_busy() const { return polls_left_ || digits_owed_; }

  void refuse(uint32_t cause) { cause_ = cause_ ? cause_ : cause; }

  bool has_sk_seed() const { return has_pub_seed_ && sk_seed_whole_ && !sk_seed_words_; }

  static bool needs_secret(Command c) {
    if (c.op == WLF_OP_CHAIN) return c.variant == WLF_CHAIN_FROM_SECRET && c.start == 0;
    if (c.op == WLF_OP_LEAF) return c.variant == 0 || c.variant == WLF_LEAF_SIGN;
    return c.op == WLF_OP_SECRET && c.variant == 0;
  }

  static bool is_well_formed(Command c) {
    if (c.op == WLF_OP_KEYED_SHORT || c.op == WLF_OP_KEYED_LONG) return true;
    if (c.op == WLF_OP_LEAF) return c.variant == WLF_LEAF_VERIFY;
    if (c.op == WLF_OP_NODE) return c.variant == 1 || c.variant == 2;
    if (c.op == WLF_OP_CHAIN) return c.variant == 0 && c.start <= c.stop;
    return c.op >= WLF_OP_HASH_FIRST && c.op <= WLF_OP_PRF && c.variant == 0;
  }

  void start(uint32_t word, Results &results) {
#define FIELD(name) ((word & WLF_COMMAND_##name##_MASK) >> WLF_COMMAND_##name##_SHIFT)
    const Command command{FIELD(OP), FIELD(VARIANT), FIELD(INDEX), FIELD(START), FIELD(STOP)};
#undef FIELD
    used_secret_ |= needs_secret(command) && has_sk_seed();
    if (needs_secret(command)) return refuse(WLF_CAUSE_NO_SEEDS);
    if (!is_well_formed(command)) return refuse(WLF_CAUSE_BAD_COMMAND);
    if (command.op >= WLF_OP_PRF && !has_pub_seed_) return refuse(WLF_CAUSE_NO_SEEDS);
    if (command.op == WLF_OP_LOAD_SEEDS) {
      if (sk_seed_words_ % 0xff != 0) return refuse(WLF_CAUSE_NO_SEEDS);  // a part of one
      sk_seed_whole_ |= sk_seed_words_, sk_seed_words_ = 0, has_pub_seed_ = true;
    }
    polls_left_ = 2;
    if (command.op == WLF_OP_LEAF) {
      digits_owed_ = kLen;
    } else {
      coming_ = command.op < WLF_OP_CHAIN ? compute(command, in_) : recall(command, in_, results);
    }
  }

  // Runs LEAF_VERIFY's next chain, and hashes its end into the L-tree (RFC 8391, algorithm 8). A
  // digit that comes early is not out of turn, since the bus waits until the last one is captured.
  void feed(uint32_t digit, Results &results) {
    if (!digits_owed_) return refuse(WLF_CAUSE_OUT_OF_TURN);
    if (digit >= kW) return refuse(WLF_CAUSE_BAD_COMMAND);
    uint32_t index = kLen - digits_owed_--, height = 0;
    Inputs in = in_;
    in.right = recall({WLF_OP_CHAIN, 0, index, digit, kW - 1}, in, results);
    for (; index % 2 || (index && !digits_owed_); index /= 2, height++) {
      if (index % 2 == 0) continue;  // the last node has no sibling here, and is lifted
      in.left = std::exchange(siblings_[height], {}), in.node_index = index / 2;
      in.right = recall({WLF_OP_NODE, kLtreeAddress, height, 0, 0}, in, results);
    }
    (digits_owed_ ? siblings_[height] : coming_) = in.right;
    polls_left_ = 2;
  }

  // Chains and nodes are most of a campaign's work, and most of them repeat.
  Bytes32 recall(Command c, Inputs in, Results &results) const {
    in.key = {c.op, c.variant, c.index, c.start, c.stop};
    if (c.op == WLF_OP_CHAIN) in.left = {}, in.node_index = 0;
    const std::string inputs(reinterpret_cast<const char *>(&in), sizeof in);
    if (auto found = results.known.find(inputs); found != results.known.end()) return found->second;
    return results.learning ? results.known[inputs] = compute(c, in) : compute(c, in);
  }

  Bytes32 compute(Command c, const Inputs &in) const {
    switch (c.op) {
      case WLF_OP_HASH_FIRST: return compress(initial_state(), in.left, in.right);
      case WLF_OP_HASH_LOAD: return compress(in.key, in.left, in.right);
      case WLF_OP_HASH_NEXT: return compress(result_, in.left, in.right);
      case WLF_OP_KEYED_SHORT: return keyed(c.variant, in.key, in.right);
      case WLF_OP_KEYED_LONG: return keyed(c.variant, in.key, in.left, in.right);
      case WLF_OP_PRF: return keyed(Prf, in.pub_seed, in.right);
      case WLF_OP_NODE: {  // RFC 8391, algorithm 7
        auto prf = [&](uint32_t i) { return prf_at(c.variant, c.index, in.node_index, i); };
        return keyed(H, prf(0), masked(in.left, prf(1)), masked(in.right, prf(2)));
      }
      case WLF_OP_CHAIN: {  // algorithm 2
        Bytes32 value = in.right;
        for (uint32_t step = c.start; step < c.stop; step++) {
          value = keyed(F, prf_at(0, c.index, step, 0), masked(value, prf_at(0, c.index, step, 1)));
        }
        return value;
      }
      default: return result_;
    }
  }

  Bytes32 prf_at(uint32_t type, uint32_t major, uint32_t minor, uint32_t key_and_mask) const {
    const auto [layer, tree_high, tree_low, leaf] = in_.place;
    return keyed(Prf, in_.pub_seed,
                 swapped({layer, tree_high, tree_low, type, leaf, major, minor, key_and_mask}));
  }

  static Bytes32 keyed(uint32_t function, const Bytes32 &key, const Bytes32 &data) {
    return compress(prefixed(function, key), data, swapped({0x80000000, 0, 0, 0, 0, 0, 0, 768}));
  }

  static Bytes32 keyed(uint32_t function, const Bytes32 &key, const Bytes32 &left,
                       const Bytes32 &right) {
    return compress(compress(prefixed(function, key), left, right), swapped({0x80000000}),
                    last_word(1024));
  }

  static Bytes32 prefixed(uint32_t function, const Bytes32 &key) {
    return compress(initial_state(), last_word(function), key);
  }

  static Bytes32 compress(const Bytes32 &from, const Bytes32 &left, const Bytes32 &right) {
    const Bytes32 block[] = {left, right};
    Bytes32 words = swapped(from);
    wlf_hash_state state;
    std::copy(words.begin(), words.end(), state.sha256);
    wlf_sha256_absorb(nullptr, WLF_SHA256, &state, reinterpret_cast<const uint8_t *>(block), 1);
    std::copy_n(state.sha256, words.size(), words.begin());
    return swapped(words);
  }

  static Bytes32 initial_state() {
    return swapped({0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c,
                    0x1f83d9ab, 0x5be0cd19});
  }

  static Bytes32 last_word(uint32_t word) { return swapped({0, 0, 0, 0, 0, 0, 0, word}); }

  static Bytes32 swapped(Bytes32 words) {
    for (uint32_t &word : words) word = __builtin_bswap32(word);
    return words;
  }

  static Bytes32 masked(Bytes32 value, const Bytes32 &mask) {
    for (size_t i = 0; i < value.size(); i++) value[i] ^= mask[i];
    return value;
  }

  Inputs in_{};
  std::array<Bytes32, kLtreeHeight> siblings_{};  // the left node that waits at each height
  Bytes32 result_{}, coming_{};
  uint32_t features_, polls_left_ = 0, cause_ = 0, has_pub_seed_ = 0;
  uint32_t sk_seed_words_ = 0, sk_seed_whole_ = 0, digits_owed_ = 0;
  uint32_t irq_enable_ = 0, used_secret_ = 0;
};
