// Clocks the system, and copies the UART's first line to the standard output.
#include <cstdio>

#include "Vsystem.h"

int main() {
  Vsystem system;
  system.serial_source_ready = 1;
  for (long cycle = 0; cycle < 50'000'000; cycle++) {
    system.clock = 0, system.eval();
    system.clock = 1, system.eval();
    if (system.serial_source_valid && std::putchar(system.serial_source_data) == '\n') return 0;
  }
  std::puts("the firmware printed no line");
  return 1;
}
