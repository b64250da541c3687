/* Verifies the image in RAM with the exported driver, and prints the verdict and its cycles. */
#include <generated/csr.h>
#include <generated/mem.h>
#include <irq.h>
#include <winterleaf/winterleaf.h>

#include "release_key.h"

/* What run.py puts into RAM. */
static const struct {
  uint32_t by_dma, image_bytes;
  uint8_t signature[RELEASE_KEY_SIGNATURE_BYTES];
  uint8_t image[];
} *const job = (const void *)MAIN_RAM_BASE;

/* LiteX's reader takes whole words, so TKEEP says how much of the last one counts. */
static bool send(void *user, const void *packet, size_t size) {
  (void)user;
  if ((uintptr_t)packet % 4 != 0) return false;
  winterleaf_dma_enable_write(0);
  winterleaf_dma_base_write((uintptr_t)packet);
  winterleaf_dma_length_write((size + 3) & ~3u);
  winterleaf_last_keep_write(0xf >> (-size & 3));
  winterleaf_dma_enable_write(1);
  return true;
}

/* It stays off the bus, and returns after a while so that the driver can time out. */
static void await_interrupt(void *user) {
  (void)user;
  for (int i = 0; i < 10000 && !irq_pending(); i++) continue;
}

static wlf_verdict verify(wlf_status *status) {
  wlf_public_key key;
  wlf_mmio device;
  *status = wlf_public_key_decode(&key, RELEASE_KEY_SCHEME, release_key, RELEASE_KEY_BYTES);
  if (*status == WLF_OK) *status = wlf_mmio_open(&device, NULL);
  if (*status != WLF_OK) return WLF_INVALID;

  winterleaf_ev_enable_write(1);
  irq_setmask(1 << WINTERLEAF_INTERRUPT);
  wlf_mmio_use_interrupt(&device, await_interrupt, NULL);
  if (!job->by_dma) {
    return wlf_verify(&device.engine, &key, job->image, job->image_bytes, job->signature,
                      sizeof job->signature);
  }
  device.send = send;
  return wlf_mmio_verify(&device, &key, job->image, job->image_bytes, job->signature,
                         sizeof job->signature, status);
}

static void print(const char *text) {
  for (; *text; text++) {
    while (uart_txfull_read()) continue;
    uart_rxtx_write(*text);
  }
}

static void print_number(uint32_t number) {
  char digits[11] = {0}, *first = digits + 10;
  do *--first = (char)('0' + number % 10);
  while (number /= 10);
  print(first);
}

static uint32_t now(void) {
  timer0_uptime_latch_write(1);
  return (uint32_t)timer0_uptime_cycles_read();
}

int main(void) {
  wlf_status status;
  uint32_t start = now();
  wlf_verdict verdict = verify(&status);
  uint32_t cycles = now() - start;

  print(verdict == WLF_VALID                             ? "valid "
        : status == WLF_OK || status == WLF_ERR_MISMATCH ? "refused "
                                                         : "failed ");
  print_number(cycles);
  print("\n");
  return 0;
}

/* LiteX's start-up code names it, but never enables a trap. */
void isr(void) {}
