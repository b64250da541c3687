/* The boot ROM: it runs the image in flash, or says why not and halts with the refusal's number. */
#include "soc/runtime/soc.h"
#include "winterleaf/boot.h"

/* Raw public keys, which are filled in when the chip is made. An empty slot is zero. */
extern const uint8_t rom_keys[WLF_BOOT_KEYS][256];

static const char *const reasons[] = {
    [WLF_BOOT_ACCEPTED] = "two checks disagreed",
    [WLF_BOOT_NO_IMAGE] = "there is no image",
    [WLF_BOOT_BAD_LENGTH] = "its length does not fit",
    [WLF_BOOT_UNKNOWN_KEY] = "its key is not in the ROM",
    [WLF_BOOT_REVOKED_KEY] = "its key is revoked",
    [WLF_BOOT_OLD_VERSION] = "its version is too old",
    [WLF_BOOT_BAD_SIGNATURE] = "its signature is not valid",
    [WLF_BOOT_REVOKES_ITSELF] = "it revokes its own key",
    [WLF_BOOT_FAULT] = "the hardware failed",
};

/* Returns if the address is not the payload's, as after a glitch in computing it.
 * VexRiscv empties its instruction cache on fence.i, and its data cache holds no dirty line. */
static void enter(uintptr_t address) {
  __asm__ volatile("bne %0, %1, 1f; fence.i; jr %0; 1:" : : "r"(address), "r"(SOC_RAM) : "memory");
}

int main(void) {
  wlf_mmio device;
  wlf_boot boot = {
      .engine = soc_engine(&device),
      .keys = {rom_keys[0], rom_keys[1], rom_keys[2], rom_keys[3]},
      .key_bytes = 4 + 2 * WLF_FAMILY_N(WLF_FIXED_FAMILY),
      .scheme = WLF_FIXED_D == 1 ? WLF_XMSS : WLF_XMSSMT,
      .state = {SOC_FLASH, SOC_PAGE_BYTES, WLF_BOOT_PAGES},
      .image = SOC_FLASH + SOC_IMAGE_AT,
      .image_room = SOC->flash_bytes / 2 - SOC_IMAGE_AT,
      .ram = SOC_RAM,
      .ram_room = SOC_PAYLOAD_BYTES,
  };
  volatile wlf_verdict verdict = WLF_INVALID;
  verdict = wlf_boot_load(&boot);
  SOC->flash_lock = SOC_IMAGE_AT;
  SOC->flash_lock = SOC_IMAGE_AT; /* should a glitch skip the first */

  if (verdict == WLF_VALID && boot.refusal == WLF_BOOT_ACCEPTED) {
    soc_print("ROM: booting version ");
    soc_print_number(boot.version);
    soc_print(", signed by key ");
    soc_print_number(boot.key);
    soc_print("\n");
    /* Any other verdict makes an address at which there is no memory. */
    enter((uintptr_t)boot.ram ^ ((uint32_t)verdict ^ WLF_VALID));
  }
  soc_print("ROM: refused: ");
  soc_print(reasons[boot.refusal]);
  soc_print("\n");
  return boot.refusal == WLF_BOOT_ACCEPTED ? WLF_BOOT_FAULT : (int)boot.refusal;
}
