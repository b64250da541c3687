/* The system as its software sees it. docs/firmware.md has the memory map. */
#ifndef WLF_SOC_H
#define WLF_SOC_H

#include "winterleaf/flash.h"
#include "winterleaf/mmio.h"

#define SOC_RAM ((uint8_t *)0x10000000)
#define SOC_FLASH ((const uint8_t *)0x80000000)
#define SOC ((volatile soc_registers *)0x90000000)

typedef struct soc_registers {
  int32_t uart;                     /* reads -1 until a byte has come */
  uint32_t cycles_low, cycles_high; /* reading the first freezes the second */
  uint32_t flash_bytes;
  uint32_t flash_erase, flash_program; /* while 1, a store to flash does that */
  uint32_t flash_lock;    /* firmware cannot write below this offset, where the boot state lies */
  uint32_t halt;          /* stops the CPU until a reset */
  uint32_t verdict;       /* WLF_VALID moves the stage on, and any other traps; reads the stage */
  uint32_t flash_forgets; /* 1 if it does at power-off; firmware then cannot write it */
} soc_registers;

/* Only the ROM runs in the first two stages. The second begins with a reset of the CPU, and is the
 * only one in which the boot state can be written. */
enum { SOC_CHECKING, SOC_LOADING, SOC_RUNNING };

enum { SOC_PAGE_BYTES = 2048, SOC_IMAGE_AT = 4 * SOC_PAGE_BYTES, SOC_PAYLOAD_BYTES = 120 * 1024 };

/* The flash holds the boot state, then the image, and in its upper half a signer. Where the flash
 * forgets, as on the ULX3S, this says so on the UART and halts with 253. */
wlf_area soc_signer_area(void);

static inline uint64_t soc_cycles(void) {
  uint32_t low = SOC->cycles_low;
  return (uint64_t)SOC->cycles_high << 32 | low;
}

void soc_send(const void *data, size_t size);
void soc_receive(void *data, size_t size);
void soc_print(const char *text);
void soc_print_number(uint32_t number);

/* Returning from main does this too. A trap halts with 255, as does an access outside the map. */
_Noreturn void soc_halt(int code);

/* The engine that the firmware was built for: the slot's design, or software. Halts with 254 if
 * the slot holds something else. */
const wlf_engine *soc_engine(wlf_mmio *device);

/* Waits for the slot's interrupt: for wlf_mmio_use_interrupt. */
void soc_sleep(void *unused);
extern volatile uint32_t soc_interrupts;

#endif
