/* The slot's interrupt is a level, so the handler masks it, and each sleep unmasks it. */
#include "soc/runtime/soc.h"

#define WRITE_CSR(name, value) __asm__ volatile("csrw " name ", %0" : : "r"(value) : "memory")
#define IRQ_MASK "0xBC0" /* VexRiscv's own, with a bit for each line */

enum { LONGEST_SLEEP = 1 << 12 };

volatile uint32_t soc_interrupts;

__attribute__((interrupt("machine"), aligned(4))) static void on_trap(void) {
  int32_t cause;
  __asm__ volatile("csrr %0, mcause" : "=r"(cause));
  if (cause >= 0) SOC->halt = 255;
  WRITE_CSR(IRQ_MASK, 0);
  soc_interrupts++;
}

void soc_sleep(void *unused) {
  (void)unused;
  uint32_t before = soc_interrupts;
  WRITE_CSR("mtvec", on_trap);
  WRITE_CSR("mie", 1u << 11);
  WRITE_CSR("mstatus", 1u << 3);
  WRITE_CSR(IRQ_MASK, 1);
  /* This CPU does not stop at wfi, so the count stands in for a timer. */
  for (int i = 0; i < LONGEST_SLEEP && soc_interrupts == before; i++) __asm__ volatile("wfi");
}
