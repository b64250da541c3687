// Skips one instruction of a boot after another, and follows each run to its end.
#include <unordered_set>

#include "counting.h"
#include "system.h"

namespace {

// Is told of each ending the first time that it comes, while `memories` holds what it left.
using Describe = void (*)(End end, uint32_t detail, const char *output, uint32_t output_bytes,
                          bool steered);

class Campaign {
 public:
  Campaign(const System &start, uint32_t *memories, uint64_t most, Describe describe)
      : memories_(memories), most_(most), describe_(describe), start_(start) {
    System unfaulted = start_;
    while (unfaulted.running() && addresses.size() < most) {
      addresses.push_back(unfaulted.state.cpu.pc);
      if (unfaulted.step()) at_calls_.insert(unfaulted.fingerprint());
    }
    if (unfaulted.running()) unfaulted.end(Undecided);
    if (unfaulted.state.visible.end == Entered) addresses.pop_back();
    start_.results = {unfaulted.results.known, false};
    number_of_ending(unfaulted);
  }

  // `skips` rise. Each is replaced by the number of its run's ending, where 0 is the unfaulted one.
  void run(uint32_t *skips, size_t count) {
    System system = start_;
    for (uint32_t done = 0; count > 0; count--, skips++) {
      for (; done < *skips; done++) system.step();
      system.checkpoint();
      system.skip();
      *skips = rejoins(system) ? 0 : number_of_ending(followed(system));
      system.rewind();
    }
  }

  std::vector<uint32_t> addresses;  // of the unfaulted run's instructions

 private:
  // Whether the system comes to a state of the unfaulted run. It looks at ever fewer calls.
  bool rejoins(System &system) const {
    uint64_t calls = 0;
    for (uint64_t left = 2 * addresses.size(); left > 0 && system.running(); left--) {
      if (!system.step()) continue;
      calls++;
      if ((calls & (calls - 1)) == 0 && at_calls_.count(system.fingerprint())) return true;
    }
    return false;
  }

  // Brent's search for a cycle. A run hangs only if its whole state repeats.
  System &followed(System &system) const {
    for (uint64_t span = 1; system.running(); span *= 2) {
      pass_over_counting(system);
      const Cpu cpu = system.state.cpu;
      const uint64_t fingerprint = system.fingerprint();
      for (uint64_t i = 0; i < span && system.running(); i++) {
        system.step();
        if (system.state.cpu.pc == cpu.pc && !std::memcmp(&system.state.cpu, &cpu, sizeof cpu) &&
            system.fingerprint() == fingerprint) {
          system.end(Hung);
        }
      }
      if (span >= most_ && system.running()) system.end(Undecided, system.state.cpu.pc);
    }
    return system;
  }

  uint32_t number_of_ending(const System &system) {
    Visible v = system.state.visible;
    const bool steered = system.state.cpu.steered;
    if (v.end != Entered) v.payload = 0;
    const std::string key =
        std::string(reinterpret_cast<const char *>(&v), sizeof v) + char(steered);
    const auto [found, is_new] = endings_.emplace(key, uint32_t(endings_.size()));
    if (is_new) {
      system.copy_memories(memories_);
      describe_(v.end, v.detail, v.output, uint32_t(v.output_bytes), steered);
    }
    return found->second;
  }

  uint32_t *memories_;
  uint64_t most_;  // instructions, after which a run is undecided
  Describe describe_;
  System start_;
  std::unordered_set<uint64_t> at_calls_;
  std::unordered_map<std::string, uint32_t> endings_;
};

}  // namespace

extern "C" {

Campaign *campaign_new(uint32_t *memories, uint32_t features, uint32_t trusted_bytes, Stage stage,
                       uint64_t most, Describe describe) {
  return new Campaign(System(memories, features, trusted_bytes, stage), memories, most, describe);
}

void campaign_free(Campaign *campaign) { delete campaign; }

size_t campaign_addresses(const Campaign *campaign, const uint32_t **addresses) {
  *addresses = campaign->addresses.data();
  return campaign->addresses.size();
}

void campaign_run(Campaign *campaign, uint32_t *skips, size_t count) {
  campaign->run(skips, count);
}
}
