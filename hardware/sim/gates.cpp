// Simulates a netlist with no delays, and counts each net's transitions.
//
// Only a gate whose inputs have changed is evaluated, after all that drive it, so no net glitches.
// Clocks are nets like the others. All flip-flops sample once the gates have settled, before any of
// them changes, so a clock cannot race its data, however many clock gates it has passed.
#include <cstddef>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace {

using Net = uint32_t;  // 0 and 1 are the constants
using Nets = std::vector<Net>;

// Reads what cells/primitives.py writes: numbers, and lists that each begin with their length.
class Reader {
 public:
  explicit Reader(const uint32_t *words) : words_(words) {}

  uint32_t number() { return *words_++; }

  Nets numbers() {
    Nets list(number());
    for (Net &each : list) each = number();
    return list;
  }

 private:
  const uint32_t *words_;
};

class Netlist {
 public:
  explicit Netlist(Reader in) : values_(in.number()), transitions_(values_.size()) {
    std::mt19937 random;  // nothing may rely on a power-up value
    inputs_ = in.numbers(), outputs_ = in.numbers();
    for (uint32_t bit : in.numbers()) tables_.push_back(uint8_t(bit));
    read_gates(in);
    clocks_.resize(in.number());
    for (Clock &clock : clocks_) read_clock(in, clock, random);
    for (uint32_t n = in.number(); n; n--) {
      resets_.push_back({in.number(), in.number(), in.number()});
    }
    for (Net net = 1; net < values_.size(); net++) set(net, net == 1 || random() & 1);
  }

  // Drives the inputs, and runs until nothing changes. The first port is in the lowest bits.
  void apply(const uint32_t *inputs, uint32_t *outputs) {
    for (size_t i = 0; i < inputs_.size(); i++) set(inputs_[i], inputs[i / 32] >> i % 32 & 1);
    do {
      settle();
      sample();
    } while (commit());
    for (size_t i = 0; i < outputs_.size(); i++) {
      if (i % 32 == 0) outputs[i / 32] = 0;
      outputs[i / 32] |= uint32_t{values_[outputs_[i]]} << i % 32;
    }
  }

  const uint64_t *transitions() const { return transitions_.data(); }

 private:
  struct Pin {
    uint32_t gate, mask;  // its bit in the gate's row
  };
  struct FlipFlop {
    Net q, d;
  };
  struct Reset {
    Net q, clear, preset;
  };
  struct Sram {  // one port reads, and one writes
    Nets read_address, read_data, write_address, write_data, write_enables;
    Net read_enable;
    std::vector<bool> bits;
  };
  struct Clock {
    Net net;
    bool was_high;
    std::vector<FlipFlop> flip_flops;
    std::vector<Sram> srams;
  };

  // The gates drive the last nets, in order.
  void read_gates(Reader &in) {
    rows_.resize(in.number());
    first_gate_ = Net(values_.size() - rows_.size());
    stale_.resize((rows_.size() + 63) / 64);
    std::vector<std::vector<Pin>> loads(values_.size());
    for (uint32_t gate = 0; gate < rows_.size(); gate++) {
      rows_[gate] = in.number();
      uint32_t mask = 1;
      for (Net net : in.numbers()) loads[net].push_back({gate, std::exchange(mask, 2 * mask)});
      mark(gate);
    }
    for (const std::vector<Pin> &pins : loads) {
      pins_.insert(pins_.end(), pins.begin(), pins.end());
      first_pin_.push_back(uint32_t(pins_.size()));
    }
  }

  static void read_clock(Reader &in, Clock &clock, std::mt19937 &random) {
    clock.net = in.number();
    clock.flip_flops.resize(in.number());
    for (FlipFlop &flip_flop : clock.flip_flops) flip_flop = {in.number(), in.number()};
    clock.srams.resize(in.number());
    for (Sram &sram : clock.srams) {
      sram = {
          in.numbers(), in.numbers(), in.numbers(), in.numbers(), in.numbers(), in.number(), {}};
      sram.bits.resize(sram.read_data.size() << sram.read_address.size());
      for (auto bit : sram.bits) bit = random() & 1;
    }
  }

  void mark(uint32_t gate) { stale_[gate / 64] |= uint64_t{1} << gate % 64; }

  void set(Net net, bool value) {
    if (values_[net] == value) return;
    values_[net] = value;
    transitions_[net]++;
    for (uint32_t i = first_pin_[net], end = first_pin_[net + 1]; i < end; i++) {
      rows_[pins_[i].gate] ^= pins_[i].mask;
      mark(pins_[i].gate);
    }
  }

  void settle() {
    for (size_t word = 0; word < stale_.size(); word++) {
      while (uint64_t stale = stale_[word]) {
        stale_[word] = stale & (stale - 1);
        Net gate = Net(64 * word + __builtin_ctzll(stale));
        set(first_gate_ + gate, tables_[rows_[gate]]);
      }
    }
  }

  void schedule(Net net, bool value) {
    if (values_[net] != value) changes_.push_back(net);
  }

  size_t address(const Nets &nets) const {
    size_t address = 0;
    for (size_t i = 0; i < nets.size(); i++) address |= size_t{values_[nets[i]]} << i;
    return address;
  }

  void access(Sram &sram) {
    size_t width = sram.read_data.size();
    size_t read = width * address(sram.read_address), written = width * address(sram.write_address);
    for (size_t i = 0; i < width; i++) {
      if (values_[sram.read_enable]) schedule(sram.read_data[i], sram.bits[read + i]);
      if (values_[sram.write_enables[i]]) sram.bits[written + i] = values_[sram.write_data[i]];
    }
  }

  void sample() {
    for (Clock &clock : clocks_) {
      bool was_high = std::exchange(clock.was_high, values_[clock.net]);
      if (was_high || !clock.was_high) continue;
      for (FlipFlop flip_flop : clock.flip_flops) schedule(flip_flop.q, values_[flip_flop.d]);
      for (Sram &sram : clock.srams) access(sram);
    }
  }

  // Changes what was sampled, and then what is asynchronously reset. Says whether there was any.
  bool commit() {
    bool changed = !changes_.empty();
    for (Net net : changes_) set(net, !values_[net]);
    changes_.clear();
    for (Reset reset : resets_) {
      bool value = !values_[reset.clear] && (values_[reset.preset] || values_[reset.q]);
      changed |= value != values_[reset.q];
      set(reset.q, value);
    }
    return changed;
  }

  std::vector<uint8_t> values_;
  std::vector<uint64_t> transitions_;
  Nets inputs_, outputs_, changes_;
  std::vector<uint8_t> tables_;  // the truth tables, each aligned to its size
  std::vector<uint32_t> rows_;   // for each gate, the place in them that its inputs select
  std::vector<uint64_t> stale_;  // a bit for each gate that is yet to be evaluated
  std::vector<Pin> pins_;        // net N drives those from first_pin_[N] up to first_pin_[N + 1]
  std::vector<uint32_t> first_pin_{0};
  Net first_gate_;
  std::vector<Clock> clocks_;
  std::vector<Reset> resets_;
};

thread_local Netlist *newest;

}  // namespace

#define EXPORT extern "C" __attribute__((visibility("default")))

EXPORT Netlist *wlf_gates_new(const uint32_t *words) { return newest = new Netlist(Reader(words)); }
EXPORT void wlf_gates_free(Netlist *netlist) { delete netlist; }
EXPORT const uint64_t *wlf_gates_transitions(Netlist *netlist) { return netlist->transitions(); }

// A module in SystemVerilog imports these two, to stand in for the netlist that was made last.
EXPORT Netlist *wlf_gates_newest() { return newest; }
EXPORT void wlf_gates_apply(Netlist *netlist, const uint32_t *inputs, uint32_t *outputs) {
  netlist->apply(inputs, outputs);
}
