/* Firmware for the simulated system. examples/secure_boot.py builds, signs and boots it. */
#include "soc/runtime/soc.h"

int main(void) {
  uint32_t cycles = (uint32_t)soc_cycles();
  soc_print("Hello from signed firmware, ");
  soc_print_number(cycles);
  soc_print(" cycles after reset.\n");
  return 0;
}
