// Runs one SIGN again and again from checkpoints, each time with one bit flipped.
#include <verilated.h>

#include <cstdint>
#include <cstring>
#include <vector>

#include "Vwinterleaf_apb.h"
#include "Vwinterleaf_apb___024root.h"
#include "engines/mmio/wlf_regs.h"

namespace {

enum Outcome { kRight, kAlert, kWrong, kNothing };  // as in campaign.py

constexpr int kPollCycles = 64, kAcceptCycles = 4;

class Campaign {
 public:
  Campaign() : top_(&context_) {
    top_.pprot_i = 1, top_.test_rst_ni = 1, top_.rst_ni = 0;
    for (int i = 0; i < 4; i++) tick();
    top_.rst_ni = 1;
  }

  uint32_t transfer(bool write, uint32_t offset, uint32_t value) {
    top_.psel_i = 1, top_.penable_i = 0, top_.pwrite_i = write;
    top_.paddr_i = offset, top_.pwdata_i = value, top_.pstrb_i = write ? 0xf : 0;
    tick();
    top_.penable_i = 1;
    top_.eval();
    for (int waited = 0; !top_.pready_o && waited < kPollCycles; waited++) tick();
    uint32_t data = top_.prdata_o;
    tick();
    top_.psel_i = top_.penable_i = 0;
    return data;
  }

  // The command has just been written. Lets the design accept it, then runs it with no fault, and
  // returns its cycles from there on.
  uint64_t rehearse(uint32_t values) {
    for (int i = 0; i < kAcceptCycles; i++) tick();
    save(), alerted_ = false, cycles_ = 0;
    while (transfer(false, WLF_REG_STATUS, 0) & WLF_STATUS_BUSY_MASK) continue;
    length_ = cycles_, right_ = read_signature(values), now_ = 0;
    restore();
    return alerted_ ? 0 : length_;
  }

  uint32_t right_word(uint32_t i) const { return right_.at(i); }

  // Each call's cycle is at least that of the one before.
  Outcome run(uint64_t cycle, uint32_t site, uint32_t row, uint32_t bit) {
    for (; now_ < cycle; now_++) tick();
    save(), alerted_ = false, cycles_ = cycle;
    top_.flip_site_i = site, top_.flip_row_i = row, top_.flip_bit_i = bit, top_.flip_i = 1;
    top_.eval();
    top_.flip_i = 0;
    Outcome outcome = finish();
    restore();
    return outcome;
  }

 private:
  void tick() {
    top_.clk_i = 0;
    top_.eval();
    top_.clk_i = 1;
    top_.eval();
    alerted_ |= top_.alert_o, cycles_++;
  }

  std::vector<uint32_t> read_signature(size_t values) {
    std::vector<uint32_t> words(8 * values);
    transfer(true, WLF_REG_ADDRESS, 8 * WLF_BUFFER_WOTS);
    for (uint32_t &word : words) word = transfer(false, WLF_REG_DATA, 0);
    return words;
  }

  // The host takes whatever it can read once the design is idle, and heeds only the alert.
  Outcome finish() {
    const uint64_t patience = 100 * length_;
    for (bool is_busy = true; is_busy && !alerted_;) {
      if (cycles_ > patience) return kNothing;
      for (int i = 0; i < kPollCycles; i++) tick();
      is_busy = transfer(false, WLF_REG_STATUS, 0) & WLF_STATUS_BUSY_MASK;
    }
    if (alerted_) return kAlert;
    std::vector<uint32_t> words = read_signature(right_.size() / 8);
    for (int i = 0; i < 4; i++) tick();
    if (alerted_) return kAlert;
    return words == right_                                ? kRight
           : words == std::vector<uint32_t>(words.size()) ? kNothing
                                                          : kWrong;
  }

  void save() {
    saved_.resize(sizeof *top_.rootp);
    std::memcpy(saved_.data(), top_.rootp, saved_.size());
  }

  void restore() { std::memcpy(static_cast<void *>(top_.rootp), saved_.data(), saved_.size()); }

  VerilatedContext context_;
  Vwinterleaf_apb top_;
  std::vector<uint8_t> saved_;
  std::vector<uint32_t> right_;
  uint64_t cycles_ = 0, length_ = 0, now_ = 0;
  bool alerted_ = false;
};

}  // namespace

#define EXPORT extern "C" __attribute__((visibility("default")))

EXPORT Campaign *wlf_faults_new() { return new Campaign(); }
EXPORT void wlf_faults_free(Campaign *campaign) { delete campaign; }
EXPORT uint32_t wlf_faults_transfer(Campaign *campaign, bool write, uint32_t offset,
                                    uint32_t value) {
  return campaign->transfer(write, offset, value);
}
EXPORT uint64_t wlf_faults_rehearse(Campaign *campaign, uint32_t values) {
  return campaign->rehearse(values);
}
EXPORT uint32_t wlf_faults_right_word(const Campaign *campaign, uint32_t i) {
  return campaign->right_word(i);
}
EXPORT int wlf_faults_run(Campaign *campaign, uint64_t cycle, uint32_t site, uint32_t row,
                          uint32_t bit) {
  return campaign->run(cycle, site, row, bit);
}
