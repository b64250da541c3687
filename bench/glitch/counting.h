// A glitch can leave a loop to count through 2^32 rounds. This passes over those that are alike.
#pragma once

#include <algorithm>

#include "system.h"

// Runs one round of the loop that the system is in. Suppose that it changes nothing but one
// register, by one, and that only branches look at that register. Then every round does the same
// until the register nears what it is compared with, or wraps. So it is moved to just before there.
inline void pass_over_counting(System &system) {
  enum : uint32_t { kLongestRound = 32, kMargin = 8 };
  const System::State before = system.state;
  Cpu &cpu = system.state.cpu;
  std::vector<std::pair<uint32_t, Cpu>> round;
  do {
    if (!system.running() || cpu.pc >= kRomBytes || round.size() == kLongestRound) return;
    round.emplace_back(system.instruction(), cpu);
    system.step();
  } while (cpu.pc != before.cpu.pc);

  uint32_t r = 31;
  while (r > 0 && cpu.x[r].bits == before.cpu.x[r].bits) r--;
  const uint32_t step = cpu.x[r].bits - before.cpu.x[r].bits;
  System::State others = system.state;
  others.cpu.x[r] = before.cpu.x[r];
  if ((step != 1 && step != ~0u) || std::memcmp(&others, &before, sizeof before) != 0) return;

  auto rounds_to = [&](uint32_t value) { return (value - before.cpu.x[r].bits) * step + 2; };
  uint32_t rounds = std::min(rounds_to(0), rounds_to(1u << 31));
  for (const auto &[word, then] : round) {
    const uint32_t opcode = word & 0x7f, rd = word >> 7 & 31;
    const uint32_t rs1 = word >> 15 & 31, rs2 = word >> 20 & 31;
    if (word == (step << 20 | r << 15 | r << 7 | Cpu::OpImm)) continue;
    if (opcode == Cpu::Branch) {
      if (rs1 != r && rs2 != r) continue;
      rounds = std::min(rounds, rounds_to(then.x[rs1 == r ? rs2 : rs1].bits));
      continue;
    }
    const bool has_rs1 = opcode != Cpu::Lui && opcode != Cpu::Auipc && opcode != Cpu::Jal;
    const bool has_rs2 = opcode == Cpu::Op || opcode == Cpu::Store;
    if ((has_rs1 && rs1 == r) || (has_rs2 && rs2 == r) || (opcode != Cpu::Store && rd == r)) return;
  }
  if (rounds > kMargin) cpu.x[r].bits += (rounds - kMargin) * step;
}
