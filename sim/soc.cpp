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
#define CORE(path) INSIDE(u_cpu__DOT__u_core__DOT__##path)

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
    cycles = instructions = 0;
    trace.clear();
  }

  // Stops early once the system halts, the terminal has `bytes`, or the flash has been busy for
  // `flash_cycles`.
  void run(uint64_t most, size_t bytes, uint64_t flash_cycles) {
    for (; most > 0 && !top_->halted_o && terminal.received.size() < bytes; most--, cycles++) {
      if (top_->flash_busy_o && flash_cycles-- == 0) return;
      top_->uart_rx_i = terminal.tick(top_->uart_tx_o, top_->uart_rts_o);
      edge();
    }
  }

  // The flattened model is plain data, and goes back into the object that it came from.
  void checkpoint() {
    auto *model = reinterpret_cast<const char *>(top_->rootp);
    saved_ = {{model, model + sizeof *top_->rootp}, terminal, cycles, instructions};
  }

  void rewind() {
    std::memcpy(static_cast<void *>(top_->rootp), saved_.model.data(), saved_.model.size());
    terminal = saved_.terminal, cycles = saved_.cycles, instructions = saved_.instructions;
  }

  void *memory(int which) {
    return which == 0   ? &INSIDE(u_rom__DOT__words)[0]
           : which == 1 ? &INSIDE(u_ram__DOT__words)[0]
                        : &INSIDE(u_flash__DOT__u_cells__DOT__words)[0];
  }

  int exit_code() const { return top_->halted_o ? top_->exit_code_o : -1; }

  Terminal terminal;
  uint64_t cycles = 0, instructions = 0;  // those that have left the decode stage
  uint64_t skipped = UINT64_MAX;          // the one among them that becomes a no-op
  bool tracing = false;
  std::vector<uint32_t> trace;  // each one's address, and the cycle

 private:
  void edge() {
    if (instructions == skipped)
      CORE(IBusCachedPlugin_cache__DOT__io_cpu_fetch_data_regNextWhen) = 0x13;
    top_->clk_i = 0;
    top_->eval();
    if (CORE(decode_arbitration_isFiring)) {
      instructions++;
      if (tracing) trace.insert(trace.end(), {CORE(decode_PC), uint32_t(cycles)});
    }
    top_->clk_i = 1;
    top_->eval();
  }

  struct {
    std::vector<char> model;
    Terminal terminal;
    uint64_t cycles, instructions;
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
EXPORT uint64_t wlf_soc_cycles(const System *soc) { return soc->cycles; }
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

EXPORT void wlf_soc_probe(System *soc, bool tracing, uint64_t skipped) {
  soc->tracing = tracing, soc->skipped = skipped;
}

EXPORT size_t wlf_soc_trace(const System *soc, const uint32_t **words) {
  *words = soc->trace.data();
  return soc->trace.size();
}
