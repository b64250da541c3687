// The Verilated system as a shared library: its pins, its memories, and a probe on its CPU.
#include <verilated.h>

#include <cstdint>
#include <cstring>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "Vwinterleaf_soc.h"
#include "Vwinterleaf_soc___024root.h"

#define INSIDE(path) top_->rootp->winterleaf_soc__DOT__##path
#define CPU(path) INSIDE(u_cpu__DOT__u_vexriscv__DOT__##path)

namespace {

// The far end of the serial line.
class Terminal {
 public:
  // Takes the system's pins for one cycle, and returns what it should read.
  bool tick(bool tx, bool rts) {
    if (heard_cycles_ > 0 || !tx) listen(tx);
    if (said_cycles_ == 0 && (to_send.empty() || !rts)) return true;
    unsigned frame = 0x200u | to_send.front() << 1, bit = said_cycles_++ / BIT_CYCLES;
    if (said_cycles_ == 11 * BIT_CYCLES) said_cycles_ = 0, to_send.pop_front();
    return bit > 9 || (frame >> bit & 1);
  }

  std::deque<uint8_t> to_send;
  std::string received;

 private:
  void listen(bool tx) {
    if (heard_cycles_++ % BIT_CYCLES != BIT_CYCLES / 2) return;
    frame_ = frame_ >> 1 | tx << 9;
    if (heard_cycles_ > 9 * BIT_CYCLES) received.push_back(char(frame_ >> 1)), heard_cycles_ = 0;
  }

  unsigned heard_cycles_ = 0, said_cycles_ = 0, frame_ = 0;
};

class System {
 public:
  System() {
    context_.fatalOnError(false);
    context_.randReset(2);  // nothing may rely on a power-up value
    context_.randSeed(1);
    top_ = std::make_unique<Vwinterleaf_soc>(&context_);
    std::memset(memory(2), 0xff, sizeof INSIDE(u_flash__DOT__u_cells__DOT__words));
    reset();
  }

  ~System() { top_->final(); }

  void reset() {
    terminal = Terminal();
    top_->uart_rx_i = 1, top_->rst_ni = 0;
    for (int i = 0; i < 8; i++) edge();
    top_->rst_ni = 1;
    progress = {};
    trace.clear();
  }

  // Stops early once the system halts, the terminal has `bytes`, or the flash has been busy for
  // `flash_cycles`.
  void run(uint64_t most, size_t bytes, uint64_t flash_cycles) {
    for (; most > 0 && running() && terminal.received.size() < bytes; most--, progress.cycles++) {
      if (top_->flash_busy_o && flash_cycles-- == 0) return;
      top_->uart_rx_i = terminal.tick(top_->uart_tx_o, top_->uart_rts_o);
      edge();
    }
  }

  bool repeats(uint64_t most) {
    auto step = [&] {
      INSIDE(u_system__DOT__cycles_q) = 0;
      run(1, SIZE_MAX, UINT64_MAX);
    };
    step();
    const std::vector<char> before = state();
    const uint32_t address = CPU(decode_PC);
    while (most-- > 0 && running()) {
      step();
      if (CPU(decode_PC) == address && !std::memcmp(top_->rootp, before.data(), before.size())) {
        return running();
      }
    }
    return false;
  }

  void checkpoint() { saved_ = {state(), terminal, progress}; }

  void rewind() {
    std::memcpy(static_cast<void *>(top_->rootp), saved_.model.data(), saved_.model.size());
    terminal = saved_.terminal, progress = saved_.progress;
  }

  void *memory(int which) {
    return which == 0   ? &INSIDE(u_rom__DOT__words)[0]
           : which == 1 ? &INSIDE(u_ram__DOT__words)[0]
                        : &INSIDE(u_flash__DOT__u_cells__DOT__words)[0];
  }

  int exit_code() const { return top_->halted_o ? top_->exit_code_o : -1; }

  void skip_first_pass() { INSIDE(u_system__DOT__stage_o) = 1; }

  struct Instruction {
    uint32_t address, number, cycle;
  };

  struct Progress {
    uint64_t cycles = 0, decoded = 0;
    Instruction execute{}, memory{}, write_back{};  // in those stages of the pipeline
    int64_t escape = -1;                            // the address that ended a confined run
  } progress;

  Terminal terminal;
  uint64_t skipped = UINT64_MAX;  // the number of the instruction that becomes a no-op
  bool tracing = false, confined = false;
  std::vector<Instruction> trace;

 private:
  bool running() const { return !top_->halted_o && progress.escape < 0; }

  // The flattened model is plain data, and can go back into the object that it came from.
  std::vector<char> state() const {
    auto *model = reinterpret_cast<const char *>(top_->rootp);
    return {model, model + sizeof *top_->rootp};
  }

  // An instruction counts once it leaves the last stage. Before that it may be a wrong guess.
  void follow_pipeline() {
    Progress &p = progress;
    if (top_->rst_ni && CPU(writeBack_arbitration_isFiring)) {
      if (tracing) trace.push_back(p.write_back);
      bool in_rom = p.write_back.address < sizeof INSIDE(u_rom__DOT__words);
      if (confined && !in_rom) p.escape = p.write_back.address;
    }
    if (!CPU(writeBack_arbitration_isStuck)) p.write_back = p.memory;
    if (!CPU(memory_arbitration_isStuck)) p.memory = p.execute;
    if (CPU(decode_arbitration_isFiring)) {
      p.execute = {CPU(decode_PC), uint32_t(p.decoded++), uint32_t(p.cycles)};
    }
  }

  void edge() {
    if (progress.decoded == skipped)
      CPU(IBusCachedPlugin_cache__DOT__io_cpu_fetch_data_regNextWhen) = 0x13;
    top_->clk_i = 0;
    top_->eval();
    follow_pipeline();
    top_->clk_i = 1;
    top_->eval();
  }

  struct {
    std::vector<char> model;
    Terminal terminal;
    Progress progress;
  } saved_{};
  VerilatedContext context_;
  std::unique_ptr<Vwinterleaf_soc> top_;
};

}  // namespace

#define EXPORT extern "C" __attribute__((visibility("default")))

EXPORT System *wlf_soc_new() { return new System(); }
EXPORT void wlf_soc_free(System *soc) { delete soc; }
EXPORT void wlf_soc_reset(System *soc) { soc->reset(); }
EXPORT void wlf_soc_checkpoint(System *soc) { soc->checkpoint(); }
EXPORT void wlf_soc_rewind(System *soc) { soc->rewind(); }
EXPORT void *wlf_soc_memory(System *soc, int which) { return soc->memory(which); }
EXPORT uint64_t wlf_soc_cycles(const System *soc) { return soc->progress.cycles; }
EXPORT int64_t wlf_soc_escape(const System *soc) { return soc->progress.escape; }
EXPORT void wlf_soc_skip_first_pass(System *soc) { soc->skip_first_pass(); }
EXPORT bool wlf_soc_repeats(System *soc, uint64_t most) { return soc->repeats(most); }
EXPORT int wlf_soc_exit_code(const System *soc) { return soc->exit_code(); }

EXPORT void wlf_soc_run(System *soc, uint64_t most, size_t bytes, uint64_t flash_cycles) {
  soc->run(most, bytes, flash_cycles);
}

EXPORT void wlf_soc_send(System *soc, const uint8_t *data, size_t size) {
  soc->terminal.to_send.insert(soc->terminal.to_send.end(), data, data + size);
}

EXPORT size_t wlf_soc_receive(System *soc, char *data, size_t room) {
  size_t size = soc->terminal.received.copy(data, room);
  soc->terminal.received.erase(0, size);
  return size;
}

EXPORT void wlf_soc_probe(System *soc, bool tracing, uint64_t skipped, bool confined) {
  soc->tracing = tracing, soc->skipped = skipped, soc->confined = confined;
}

EXPORT size_t wlf_soc_trace(const System *soc, const void **words) {
  *words = soc->trace.data();
  return soc->trace.size() * 3;
}
