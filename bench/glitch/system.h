// hardware/soc/rtl, one instruction at a time: the memory map, the flash and the system's
// registers.
#pragma once

#include <string_view>
#include <type_traits>
#include <vector>

#include "cpu.h"
#include "leaf.h"

enum : uint32_t {
  kRomBytes = 16 << 10,
  kRamAt = 0x10000000,
  kRamBytes = 128 << 10,
  kPayloadBytes = 120 << 10,
  kFlashAt = 0x80000000,
  kFlashBytes = 256 << 10,
  kPageBytes = 2048,
  kImageAt = 4 * kPageBytes,
  kSystemAt = 0x90000000,
  kSlotAt = 0xa0000000,
};

enum Stage : uint32_t { Checking, Loading, Unlocked };
enum End : uint32_t { Running, Halted, Entered, Hung, Undecided };

// All that a run leaves to be seen. Fingerprints stand for the memories.
struct Visible {
  uint64_t flash = 0, payload = 0;
  End end = Running;
  uint32_t detail = 0;  // the exit code, or the address outside the ROM that was entered
  uint64_t output_bytes = 0;
  char output[64] = {};
};

class System {
 public:
  struct State {
    Visible visible;
    uint64_t stack = 0;  // a fingerprint
    Cpu cpu;
    Leaf leaf;
    uint32_t erases = 0, programs = 0, stage = Checking;
    uint32_t slot_tainted = 0, restarting = 0;
  };

  // `memories` is the ROM, the RAM and the flash. The RAM is tainted, and so is the flash beyond
  // its first `trusted_bytes`.
  System(const uint32_t *memories, uint32_t features, uint32_t trusted_bytes, Stage stage)
      : state{{}, 0, {}, Leaf(features)}, has_leaf_(features != 0), cells_(kEnd) {
    state.stage = stage;
    for (uint32_t i = 0; i < kEnd; i++) {
      bool trusted = i < kRam || i - kFlash < (trusted_bytes + 3) / 4;
      cells_[i] = {memories[i], trusted ? 0 : ~0u, 0};
    }
  }

  bool running() const { return state.visible.end == Running; }
  void end(End how, uint32_t detail = 0) { state.visible.end = how, state.visible.detail = detail; }

  // Returns whether the instruction was a call.
  [[gnu::always_inline]] bool step() {
    const uint32_t pc = state.cpu.pc;
    if (pc < kRomBytes) {
      const bool called = state.cpu.execute(instruction(), *this);
      if (state.restarting) state.cpu.pc = state.restarting = 0;
      return called;
    }
    if (state.stage == Unlocked && cell_at(pc) != kEnd) return end(Entered, pc), false;
    state.cpu.pc = state.cpu.mtvec;  // the fetch gets zero, which traps
    return false;
  }

  uint32_t instruction() const { return cells_[state.cpu.pc / 4].bits; }
  void skip() { state.cpu.pc += 4; }

  uint64_t fingerprint() const {
    static_assert(std::has_unique_object_representations_v<State>);
    return std::hash<std::string_view>()({reinterpret_cast<const char *>(&state), sizeof state});
  }

  void checkpoint() { saved_ = state, epoch_++, undo_.clear(); }

  void rewind() {
    for (const auto &[index, cell] : undo_) cells_[index] = cell;
    state = saved_;
  }

  void copy_memories(uint32_t *to) const {
    for (const Cell &cell : cells_) *to++ = cell.bits;
  }

  [[gnu::always_inline]] Value load(uint32_t address, uint32_t size) {
    const uint32_t index = cell_at(address), shift = address % 4 * 8, mask = ~0u >> (32 - 8 * size);
    if (index == kEnd) return {read_register(address & ~3) >> shift & mask, is_tainted(address)};
    return {cells_[index].bits >> shift & mask, (cells_[index].taint >> shift & mask) != 0};
  }

  [[gnu::always_inline]] void store(uint32_t address, uint32_t size, Value value) {
    if (address - kRamAt >= kRamBytes) return store_elsewhere(address, size, value);
    const uint32_t index = cell_at(address), shift = address % 4 * 8;
    const uint32_t mask = ~0u >> (32 - 8 * size) << shift;
    set(index, (cells_[index].bits & ~mask) | (value.bits << shift & mask),
        (cells_[index].taint & ~mask) | (value.tainted ? mask : 0),
        address - kRamAt < kPayloadBytes ? state.visible.payload : state.stack);
  }

  State state;
  Results results;

 private:
  enum : uint32_t {
    kRam = kRomBytes / 4,
    kFlash = kRam + kRamBytes / 4,
    kEnd = kFlash + kFlashBytes / 4
  };
  enum Register {
    Uart,
    FlashBytes = 3,
    FlashErase,
    FlashProgram,
    FlashLock,
    Halt,
    Verdict,
    Count = 16
  };

  struct Cell {
    uint32_t bits, taint;
    uint32_t epoch;  // the checkpoint since which `undo_` has its old value
  };

  static uint32_t cell_at(uint32_t address) {
    if (address - kRamAt < kRamBytes) return kRam + (address - kRamAt) / 4;
    if (address - kFlashAt < kFlashBytes) return kFlash + (address - kFlashAt) / 4;
    return address < kRomBytes ? address / 4 : kEnd;
  }

  bool is_tainted(uint32_t address) const {
    return state.slot_tainted && address - kSlotAt - WLF_REG_RESULT < 32;
  }

  static uint64_t scrambled(uint32_t index, const Cell &cell) {
    uint64_t x = (uint64_t(cell.taint) << 32 | cell.bits) + index * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;  // SplitMix64
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
  }

  void set(uint32_t index, uint32_t bits, uint32_t taint, uint64_t &fingerprint) {
    Cell &cell = cells_[index];
    if (cell.epoch != epoch_) undo_.emplace_back(index, cell);
    const Cell changed{bits, taint, epoch_};
    fingerprint ^= scrambled(index, cell) ^ scrambled(index, changed);
    cell = changed;
  }

  uint32_t read_register(uint32_t address) {
    if (address - kSlotAt < 4096) return has_leaf_ ? state.leaf.read(address - kSlotAt) : ~0u;
    const uint32_t which = (address - kSystemAt) / 4;
    if (which >= Count) end(Halted, 255);
    if (which == FlashLock) return kImageAt;
    if (which == FlashBytes) return kFlashBytes;
    return which == Uart ? ~0u : which == Verdict ? state.stage : 0;
  }

  // The CPU repeats a narrow value across the word, and only RAM and the slot heed the strobes.
  void store_elsewhere(uint32_t address, uint32_t size, Value value) {
    uint32_t data = value.bits;
    if (size < 4) data = size == 1 ? uint8_t(data) * 0x01010101u : uint16_t(data) * 0x00010001u;
    if (address - kSlotAt < 4096) {
      if (has_leaf_ && size == 4) state.leaf.write(address - kSlotAt, data, results);
      state.slot_tainted |= value.tainted;
      if (!state.leaf.is_modelled()) end(Undecided);
    } else if (address - kFlashAt < kFlashBytes) {
      write_flash(address - kFlashAt, data);
    } else {
      write_register((address - kSystemAt) / 4, data);
    }
  }

  void write_flash(uint32_t offset, uint32_t data) {
    if (state.stage != (offset < kImageAt ? Loading : Unlocked)) return;
    const uint32_t index = kFlash + offset / 4, page = index - offset % kPageBytes / 4;
    if (state.erases) {
      for (uint32_t i = 0; i < kPageBytes / 4; i++) set(page + i, ~0u, 0, state.visible.flash);
    } else if (state.programs) {
      set(index, cells_[index].bits & data, 0, state.visible.flash);
    }
  }

  void write_register(uint32_t which, uint32_t data) {
    Visible &v = state.visible;
    if (which >= Count) end(Halted, 255);
    if (which == Halt) end(Halted, data & 255);
    if (which == Uart && v.output_bytes < sizeof v.output) v.output[v.output_bytes++] = char(data);
    if (which == FlashErase) state.erases = data & 1;
    if (which == FlashProgram) state.programs = data & 1;
    if (which != Verdict) return;
    if (data != WLF_VERDICT_VALID) return end(Halted, 255);
    state.restarting = state.stage == Checking;
    state.stage = state.restarting ? Loading : Unlocked;
  }

  bool has_leaf_;
  std::vector<Cell> cells_;
  std::vector<std::pair<uint32_t, Cell>> undo_;
  uint32_t epoch_ = 0;
  State saved_ = state;
};
