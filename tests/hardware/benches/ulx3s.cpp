// A ULX3S on the desk: its clock, its button, and a terminal at 115,200 baud.
#include <verilated.h>

#include <cstdint>

#include "Vulx3s.h"

namespace {

constexpr double kBitCycles = 50e6 / 115200;

VerilatedContext context;
Vulx3s *board;

void tick() {
  board->oscillator_i = 0;
  board->eval();
  board->oscillator_i = 1;
  board->eval();
}

// Called as a start bit begins. A wrong stop bit gives '?'.
char receive() {
  unsigned frame = 0;
  for (int bit = 0, cycles = 0; bit < 10; bit++) {
    for (; cycles < (bit + 0.5) * kBitCycles; cycles++) tick();
    frame |= board->uart_tx_o << bit;
  }
  return frame >> 9 ? char(frame >> 1) : '?';
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

void power_up() {
  context.randReset(2);
  context.randSeed(1);
  board = new Vulx3s(&context);
  board->uart_rx_i = 1, board->button_i = 0;
  for (int i = 0; i < 8; i++) tick();
}

void press_button() {
  board->button_i = 1;
  for (int i = 0; i < 100; i++) tick();
  board->button_i = 0;
}

// Keeps what the terminal shows until the last LED lights, and returns the LEDs.
int run(char *text, int room, int cycles) {
  for (; cycles > 0 && room > 1 && board->leds_o < 0x80; cycles--) {
    tick();
    if (!board->uart_tx_o) *text++ = receive(), room--;
  }
  return board->leds_o;
}
}
#pragma GCC visibility pop
