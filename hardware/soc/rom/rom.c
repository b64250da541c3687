/* The boot ROM: it runs the image in flash, or says why not and halts with the refusal's number.
 *
 * It runs twice, with a reset of the CPU between. A glitch can hand the CPU to a bad image, by
 * making some of its bytes a return address. That may win the first pass, but not outlast it. */
#include "soc/runtime/soc.h"
#include "winterleaf/boot.h"

/* Raw public keys, which are filled in when the chip is made. An empty slot is zero. */
extern const struct {
  uint8_t raw[254], scheme, size;
} rom_keys[WLF_BOOT_KEYS];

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

/* Gives the second verdict to the system, which runs nothing but the ROM without it, and jumps.
 * Returns if the address is not the payload's, as after a glitch in loading it.
 * VexRiscv empties its instruction cache on fence.i, and its data cache holds no dirty line. */
static void enter(const uint8_t *address, wlf_verdict verdict) {
  __asm__ volatile("bne %0, %1, 1f; sw %2, 0(%3); fence.i; jr %0; 1:"
                   :
                   : "r"(address), "r"(SOC_RAM), "r"(verdict), "r"(&SOC->verdict)
                   : "memory");
}

/* Each pass returns only if it refuses the image. */
static void first_pass(wlf_boot *boot) {
  wlf_verdict verdict = wlf_boot_check(boot);
  if (boot->refusal == WLF_BOOT_ACCEPTED) SOC->verdict = verdict;
}

static void second_pass(wlf_boot *boot) {
  const volatile wlf_boot *anew = boot;
  volatile wlf_verdict verdict = WLF_INVALID;
  verdict = wlf_boot_load(boot);
  if (verdict != WLF_VALID || anew->refusal != WLF_BOOT_ACCEPTED) return;

  soc_print("ROM: booting version ");
  soc_print_number(boot->version);
  soc_print(", signed by key ");
  soc_print_number(boot->key);
  soc_print("\n");
  enter(anew->ram, verdict);
}

/* A glitch that moved a key into another slot would free it from its revocation. */
static bool has_keys_in_place(const volatile wlf_boot *anew) {
  for (size_t i = 0; i < WLF_BOOT_KEYS; i++) {
    if (anew->keys[i] != rom_keys[i].raw) return false;
  }
  return true;
}

int main(void) {
  wlf_mmio device;
  wlf_boot boot = {
      .engine = soc_engine(&device),
      .state = {.start = SOC_FLASH, .page_bytes = SOC_PAGE_BYTES, .pages = WLF_BOOT_PAGES},
      .image = SOC_FLASH + SOC_IMAGE_AT,
      .image_room = SOC->flash_bytes / 2 - SOC_IMAGE_AT,
      .ram = SOC_RAM,
      .ram_room = SOC_PAYLOAD_BYTES,
  };
  for (size_t i = 0; i < WLF_BOOT_KEYS; i++) {
    boot.keys[i] = rom_keys[i].raw;
    boot.slots[i].key_bytes = rom_keys[i].size;
    boot.slots[i].scheme = (wlf_scheme)rom_keys[i].scheme;
  }
  if (!has_keys_in_place(&boot)) {
    boot.refusal = WLF_BOOT_FAULT;
  } else if (SOC->verdict == SOC_CHECKING) {
    first_pass(&boot);
  } else {
    second_pass(&boot);
  }
  soc_print("ROM: refused: ");
  soc_print(reasons[boot.refusal]);
  soc_print("\n");
  return boot.refusal == WLF_BOOT_ACCEPTED ? WLF_BOOT_FAULT : (int)boot.refusal;
}
