#include "soc/runtime/soc.h"

#include "engines/unroll.h"

void soc_send(const void *data, size_t size) {
  for (size_t i = 0; i < size; i++) SOC->uart = ((const uint8_t *)data)[i];
}

void soc_receive(void *data, size_t size) {
  for (size_t i = 0; i < size;) {
    int32_t byte = SOC->uart;
    if (byte >= 0) ((uint8_t *)data)[i++] = (uint8_t)byte;
  }
}

void soc_print(const char *text) {
  while (*text) SOC->uart = *text++;
}

void soc_print_number(uint32_t number) {
  uint32_t unit = 1;
  while (number / unit >= 10) unit *= 10;
  for (; unit > 0; unit /= 10) SOC->uart = (int32_t)('0' + number / unit % 10);
}

void soc_halt(int code) {
  for (;;) SOC->halt = (uint32_t)code;
}

wlf_area soc_signer_area(void) {
  if (SOC->flash_forgets) { /* hw/board.py knows a signer by the first line */
    soc_print(
        "This board takes no signing key.\n"
        "Its flash forgets the index at power-off, so leaves would sign twice.\n");
    soc_halt(253);
  }
  size_t half = SOC->flash_bytes / 2;
  return (wlf_area){
      .start = SOC_FLASH + half, .page_bytes = SOC_PAGE_BYTES, .pages = half / SOC_PAGE_BYTES};
}

const wlf_engine *soc_engine(wlf_mmio *device) {
#ifdef WLF_MMIO_BASE
  if (wlf_mmio_open(device, NULL) != WLF_OK) soc_halt(254);
  return &device->engine;
#elif defined(WLF_FIXED_ENGINE)
  (void)device;
  return NULL;
#else
  (void)device;
  return wlf_engine_portable();
#endif
}

/* The bus waits for the flash, and the compiler must know that its contents have changed.
 * It is unrolled, since a glitch in a loop's end would program far more than it was asked to. */
INLINE void store(volatile uint32_t *enable, const uint8_t *to, const uint32_t *words,
                  size_t count) {
  *enable = 1;
  UNROLLED for (size_t i = 0; i < count; i++) ((volatile uint32_t *)(uintptr_t)to)[i] = words[i];
  *enable = 0;
  __asm__ volatile("" : : : "memory");
}

void wlf_flash_erase(const uint8_t *page) { store(&SOC->flash_erase, page, &(uint32_t){0}, 1); }

void wlf_flash_program(const uint8_t *to, const uint32_t unit[WLF_FLASH_UNIT / 4]) {
  store(&SOC->flash_program, to, unit, WLF_FLASH_UNIT / 4);
}
