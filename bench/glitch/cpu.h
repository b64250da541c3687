// RV32IM, one instruction at a time. It also tracks taint: which values came from an attacker.
#pragma once

#include <cstdint>

struct Value {
  uint32_t bits = 0;
  uint32_t tainted = 0;
};

struct Cpu {
  enum { Load = 0x03, Fence = 0x0f, OpImm = 0x13, Auipc = 0x17, Store = 0x23, Op = 0x33 };
  enum { Lui = 0x37, Branch = 0x63, Jalr = 0x67, Jal = 0x6f, System = 0x73 };

  Value x[32];
  uint32_t pc = 0, mtvec = 0;
  uint32_t steered = 0;  // it has jumped to a tainted address

  // Runs `word` as the instruction at pc. Returns whether it was a call.
  template <class Bus>
  [[gnu::always_inline]] bool execute(uint32_t word, Bus &bus) {
    const uint32_t rd = word >> 7 & 31, funct3 = word >> 12 & 7, funct7 = word >> 25;
    const uint32_t immediate = int32_t(word) >> 20, sign = int32_t(word) >> 31;
    const uint32_t size = 1 << (funct3 & 3);
    const Value a = x[word >> 15 & 31], b = x[word >> 20 & 31];
    uint32_t next = pc + 4;
    Value result{next};

    switch (word & 0x7f) {
      case Lui: result = {word & 0xfffff000}; break;
      case Auipc: result = {pc + (word & 0xfffff000)}; break;
      case OpImm:
        if (funct3 % 4 == 1 && (funct7 & ~0x20)) return trap();
        result = {compute(funct3, funct3 == 5 && funct7, a.bits, immediate), a.tainted};
        break;
      case Op:
        if (funct7 > 1 && (funct7 != 0x20 || funct3 % 5 != 0)) return trap();
        result = {funct7 == 1 ? multiply(funct3, a.bits, b.bits)
                              : compute(funct3, funct7, a.bits, b.bits),
                  a.tainted | b.tainted};
        break;
      case Load:
        if (funct3 == 3 || funct3 > 5 || (a.bits + immediate) & (size - 1)) return trap();
        result = bus.load(a.bits + immediate, size);
        if (funct3 < 2) result.bits = funct3 ? int16_t(result.bits) : int8_t(result.bits);
        break;
      case Store: {
        uint32_t address = a.bits + ((immediate & ~31) | rd);
        if (funct3 > 2 || address & (size - 1)) return trap();
        bus.store(address, size, b);
        return jump(next), false;
      }
      case Branch:
        if (funct3 / 2 == 1) return trap();
        if ((funct3 < 2 ? a.bits == b.bits : compute(funct3 / 2, false, a.bits, b.bits)) ^
            (funct3 & 1)) {
          next = pc + (sign << 12 | (rd & 1) << 11 | (funct7 & 63) << 5 | (rd & 30));
        }
        return jump(next), false;
      case Jal:
        next = pc + (sign << 20 | (word & 0xff000) | (immediate & 1) << 11 | (immediate & 0x7fe));
        break;
      case Jalr:
        if (funct3 != 0) return trap();
        next = (a.bits + immediate) & ~1;
        steered |= a.tainted;
        break;
      case Fence: return jump(next), false;
      case System:  // of the CSRs a ROM needs only this one, and no environment answers a call
        if (funct3 != 1 || immediate != 0x305) return trap();
        result = {mtvec}, mtvec = a.bits & ~3;
        break;
      default: return trap();
    }
    if (rd != 0) x[rd] = result;
    jump(next);
    return (word & 0xfff) == (1 << 7 | Jal);
  }

 private:
  bool trap() { return pc = mtvec, false; }
  void jump(uint32_t to) { pc = to % 4 == 0 ? to : mtvec; }

  [[gnu::always_inline]] static uint32_t compute(uint32_t funct3, bool other, uint32_t a,
                                                 uint32_t b) {
    switch (funct3) {
      case 0: return other ? a - b : a + b;
      case 1: return a << b % 32;
      case 2: return int32_t(a) < int32_t(b);
      case 3: return a < b;
      case 4: return a ^ b;
      case 5: return other ? uint32_t(int32_t(a) >> b % 32) : a >> b % 32;
      case 6: return a | b;
      default: return a & b;
    }
  }

  static uint32_t multiply(uint32_t funct3, uint32_t a, uint32_t b) {
    const int64_t signed_a = int32_t(a), signed_b = int32_t(b);
    switch (funct3) {
      case 0: return a * b;
      case 1: return uint32_t(signed_a * signed_b >> 32);
      case 2: return uint32_t(signed_a * int64_t(b) >> 32);
      case 3: return uint32_t(uint64_t(a) * b >> 32);
      case 4: return b ? uint32_t(signed_a / signed_b) : ~0u;
      case 5: return b ? a / b : ~0u;
      case 6: return b ? uint32_t(signed_a % signed_b) : a;
      default: return b ? a % b : a;
    }
  }
};
