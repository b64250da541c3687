// A Verilated design as a shared library: APB transfers for the driver, and cycle counts.
#include <verilated.h>

#include <cstdint>
#include <deque>
#include <memory>
#include <unordered_map>

#include "Vwinterleaf_apb.h"
#include "engines/mmio/wlf_regs.h"
#include "winterleaf/mmio.h"

#if VM_TRACE
#include <verilated_vcd_c.h>
#endif

namespace {

class Simulation {
 public:
  explicit Simulation([[maybe_unused]] const char *waveform) {
    context_.fatalOnError(false);  // a failed assertion must not take the caller's process down
    context_.randReset(2);         // nothing may rely on a register's power-up value
    context_.randSeed(1);
    context_.traceEverOn(VM_TRACE);
    top_ = std::make_unique<Vwinterleaf_apb>(&context_);
#if VM_TRACE
    top_->trace(&trace_, 99);
    trace_.open(waveform);
#endif
    top_->psel_i = top_->penable_i = top_->zeroise_i = top_->sideload_valid_i = 0;
    top_->nodes_ready_i = top_->tready_i = top_->sideload_raw_i = top_->dma_tvalid_i = 0;
    top_->test_mode_i = top_->scan_enable_i = 0, top_->test_rst_ni = 1;
    top_->pprot_i = 0b001;  // privileged and secure
    reset();
    cycles = 0;
  }

  ~Simulation() { top_->final(); }

  // Pulses rst_ni, and lets the design finish zeroising, so that no refusal gives the reset away.
  void reset() {
    reset_at = UINT64_MAX;
    context_.assertOn(false);
    top_->rst_ni = 0;
    for (int i = 0; i < 4; i++) tick();
    top_->rst_ni = 1;
    uint64_t limit = cycles + kTimeout;
    while (transfer(false, WLF_REG_STATUS, 0) & WLF_STATUS_BUSY_MASK && cycles < limit) continue;
    context_.assertOn(true);
    transfer(true, WLF_REG_IRQ_ENABLE, WLF_IRQ_ENABLE_DONE_MASK);  // for command_cycles
  }

  // One of the program's own transfers, which a reset can be timed by.
  uint32_t access(bool write, uint32_t offset, uint32_t value) {
    if (transfers++ == reset_at) reset();
    return transfer(write, offset, value);
  }

  // After a bus error, a hung transfer or a failed assertion, it reads as a dead bus does.
  uint32_t transfer(bool write, uint32_t offset, uint32_t value) {
    top_->psel_i = 1, top_->penable_i = 0, top_->pwrite_i = write;
    top_->paddr_i = offset, top_->pwdata_i = value, top_->pstrb_i = write ? 0xf : 0;
    tick();
    top_->penable_i = 1;
    settle();
    for (unsigned waited = 0; !top_->pready_o && waited < kTimeout; waited++) tick();
    broken_ |= !top_->pready_o || top_->pslverr_o || context_.gotError();
    uint32_t data = top_->prdata_o;
    tick();
    top_->psel_i = top_->penable_i = 0;
    if (write && offset == WLF_REG_COMMAND) {
      started_ = cycles;
      commands += (value & WLF_COMMAND_OP_MASK) != WLF_OP_LOAD_SEEDS;
    }
    return broken_ ? UINT32_MAX : data;
  }

  // Takes a node from the AXI4-Stream, if one comes soon.
  bool receive(wlf_streamed *node) {
    for (int waited = 0; !top_->tvalid_o && waited < 1000; waited++) tick();
    if (!top_->tvalid_o) return false;
    for (int i = 0; i < 32; i++) node->value[i] = uint8_t(top_->tdata_o[i / 4] >> i % 4 * 8);
    node->place = top_->tuser_o;
    top_->tready_i = 1;
    tick();
    top_->tready_i = 0;
    return true;
  }

  // Plays the key manager: withdraws its last offer, and makes a new one.
  void sideload(const uint8_t *seed, uint32_t first, uint32_t end) {
    top_->sideload_valid_i = 0;
    tick();
    for (int i = 0; i < 32; i++) {
      uint32_t &word = top_->sideload_i[7 - i / 4];
      word = word << 8 | seed[i];
    }
    top_->sideload_first_i = first, top_->sideload_end_i = end, top_->sideload_valid_i = 1;
  }

  // Plays the DMA engine, which drops what is left of an earlier packet.
  void send(const uint8_t *packet, size_t size) {
    packet_.assign(packet, packet + size);
    offer_beat();
  }

  bool alert() const { return top_->alert_o; }

  uint64_t tamper_at = UINT64_MAX;  // the cycle in which zeroise_i is high
  uint64_t reset_at = UINT64_MAX;   // the transfer before which rst_ni is low
  uint64_t cycles = 0, transfers = 0;
  uint64_t commands = 0;        // but for those that load seeds
  uint64_t command_cycles = 0;  // from the last command's write to its interrupt

 private:
  static constexpr unsigned kTimeout = 20000;

  void settle() {
    top_->clk_i = 0;
    top_->eval();
  }

  // An external node memory, which answers on every third cycle.
  void serve_nodes() {
    top_->nodes_ready_i = top_->nodes_valid_o && cycles % 3 == 0;
    if (!top_->nodes_ready_i) return;
    uint32_t &word = nodes_[top_->nodes_address_o];
    if (top_->nodes_write_o) word = top_->nodes_data_o;
    top_->nodes_data_i = word;
  }

  void offer_beat() {
    top_->dma_tvalid_i = !packet_.empty(), top_->dma_tkeep_i = top_->dma_tdata_i = 0;
    for (int i = 0; i < 4 && !packet_.empty(); i++, packet_.pop_front()) {
      top_->dma_tdata_i |= uint32_t{packet_.front()} << 8 * i, top_->dma_tkeep_i |= 1 << i;
    }
    top_->dma_tlast_i = packet_.empty();
  }

  void tick() {
    bool had_irq = top_->irq_o;
    top_->zeroise_i = cycles == tamper_at;
    settle();
    if (top_->nodes_valid_o || top_->nodes_ready_i) serve_nodes(), settle();
    bool takes_beat = top_->dma_tready_o;
    dump();
    top_->clk_i = 1;
    top_->eval();
    dump();
    if (takes_beat) offer_beat();
    cycles++;
    if (top_->irq_o && !had_irq) command_cycles = cycles - started_;
  }

  void dump() {
#if VM_TRACE
    trace_.dump(context_.time());
#endif
    context_.timeInc(5);
  }

  VerilatedContext context_;
  std::unique_ptr<Vwinterleaf_apb> top_;
#if VM_TRACE
  VerilatedVcdC trace_;
#endif
  std::unordered_map<uint32_t, uint32_t> nodes_;
  std::deque<uint8_t> packet_;
  uint64_t started_ = 0;
  bool broken_ = false;
};

}  // namespace

#define EXPORT extern "C" __attribute__((visibility("default")))

EXPORT Simulation *wlf_sim_new(const char *waveform) { return new Simulation(waveform); }
EXPORT void wlf_sim_free(Simulation *sim) { delete sim; }
EXPORT uint32_t wlf_sim_read(Simulation *sim, uint32_t offset) {
  return sim->access(false, offset, 0);
}
EXPORT void wlf_sim_write(Simulation *sim, uint32_t offset, uint32_t value) {
  sim->access(true, offset, value);
}
EXPORT bool wlf_sim_receive(Simulation *sim, wlf_streamed *node) { return sim->receive(node); }
EXPORT bool wlf_sim_send(Simulation *sim, const uint8_t *packet, size_t size) {
  sim->send(packet, size);
  return true;
}
EXPORT void wlf_sim_sideload(Simulation *sim, const uint8_t *seed, uint32_t first, uint32_t end) {
  sim->sideload(seed, first, end);
}
EXPORT void wlf_sim_tamper(Simulation *sim, uint64_t delay) {
  sim->tamper_at = sim->cycles + delay;
}
EXPORT void wlf_sim_reset(Simulation *sim, uint64_t delay) {
  sim->reset_at = sim->transfers + delay;
  if (delay == 0) sim->reset();
}
EXPORT uint64_t wlf_sim_transfers(const Simulation *sim) { return sim->transfers; }
EXPORT bool wlf_sim_alert(const Simulation *sim) { return sim->alert(); }
EXPORT uint64_t wlf_sim_cycles(const Simulation *sim) { return sim->cycles; }
EXPORT uint64_t wlf_sim_commands(const Simulation *sim) { return sim->commands; }
EXPORT uint64_t wlf_sim_command_cycles(const Simulation *sim) { return sim->command_cycles; }
