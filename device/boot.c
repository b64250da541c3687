/* No single skipped instruction may boot a bad image. So each check runs twice, on what it reads
 * anew, and the verdict that leaves is the verifier's own. That goes for the signature too: a fault
 * that leaves the header or one block unhashed can make a forgery's digest a signed one. */
#include "winterleaf/boot.h"

#include "core/bytes.h"
#include "device/flash.h"

enum { FORMAT = 1, REVOCATIONS_PAGE = 2 };

typedef struct header {
  uint8_t marker[8];
  uint8_t format, revokes, zeroes[2];
  uint8_t version[4], length[4], more_zeroes[4];
  uint8_t key_id[8]; /* the start of its root */
} header;

/* Any cleared bit in this unit revokes the key. */
static const uint8_t *revocation(const wlf_boot *boot, unsigned key) {
  return boot->state.start + REVOCATIONS_PAGE * boot->state.page_bytes + key * WLF_FLASH_UNIT;
}

static bool is_revoked(const wlf_boot *boot, unsigned key) {
  return !wlf_is_erased(revocation(boot, key), WLF_FLASH_UNIT);
}

static bool find_key(wlf_boot *boot, const header *h, wlf_public_key *key) {
  for (boot->key = 0; boot->key < WLF_BOOT_KEYS; boot->key++) {
    const uint8_t *raw = boot->keys[boot->key];
    if (raw && wlf_public_key_decode(key, boot->scheme, raw, boot->key_bytes) == WLF_OK &&
        wlf_equal(key->root, h->key_id, sizeof h->key_id)) {
      return true;
    }
  }
  return false;
}

/* All checks but the signature's. */
__attribute__((noinline)) static wlf_refusal admit(wlf_boot *boot, const header *h,
                                                   wlf_public_key *key, wlf_tally *least) {
  if (boot->state.pages < WLF_BOOT_PAGES) return WLF_BOOT_FAULT;
  if (!wlf_equal(h->marker, (const uint8_t *)"WLF-BOOT", 8) || h->format != FORMAT) {
    return WLF_BOOT_NO_IMAGE;
  }
  boot->version = wlf_load_be32(h->version);
  if (!find_key(boot, h, key)) return WLF_BOOT_UNKNOWN_KEY;
  if (is_revoked(boot, boot->key)) return WLF_BOOT_REVOKED_KEY;
  if (h->revokes >> boot->key & 1) return WLF_BOOT_REVOKES_ITSELF;

  size_t length = wlf_load_be32(h->length), around = sizeof *h + wlf_signature_bytes(&key->params);
  if (length == 0 || length > boot->ram_room || around > boot->image_room ||
      length > boot->image_room - around) {
    return WLF_BOOT_BAD_LENGTH;
  }
  wlf_tally_open(least, boot->state.start, boot->state.page_bytes);
  return boot->version < least->value ? WLF_BOOT_OLD_VERSION : WLF_BOOT_ACCEPTED;
}

/* The verifier reads the copy in RAM, so what runs is what was verified. */
__attribute__((noinline)) static wlf_verdict verify_copy(wlf_boot *boot, const header *h,
                                                         const wlf_public_key *key) {
  size_t length = wlf_load_be32(h->length);
  wlf_verifier verifier;
  wlf_verify_begin(&verifier, boot->engine, key, boot->image + sizeof *h + length,
                   wlf_signature_bytes(&key->params));
  wlf_verify_update(&verifier, h, sizeof *h);
  wlf_verify_update(&verifier, boot->ram, length);
  wlf_verdict verdict = wlf_verify_finish(&verifier);
  bool judged = verifier.status == WLF_ERR_MISMATCH || verifier.status == WLF_ERR_INDEX;
  boot->refusal = judged ? WLF_BOOT_BAD_SIGNATURE : WLF_BOOT_FAULT;
  if (verifier.status == WLF_OK) boot->refusal = WLF_BOOT_ACCEPTED;
  return verdict;
}

static bool store(const wlf_boot *boot, const header *h, wlf_tally *least) {
  static const uint32_t cleared[WLF_FLASH_UNIT / 4];
  for (unsigned key = 0; key < WLF_BOOT_KEYS; key++) {
    if (!(h->revokes >> key & 1) || is_revoked(boot, key)) continue;
    wlf_flash_program(revocation(boot, key), cleared);
    if (!is_revoked(boot, key)) return false;
  }
  return wlf_tally_raise(least, boot->version);
}

wlf_verdict wlf_boot_load(wlf_boot *boot) {
  WLF_ALIGNED header h = {0};
  wlf_public_key key;
  wlf_tally least;
  if (boot->image_room >= sizeof h) wlf_copy(&h, boot->image, sizeof h);
  boot->refusal = admit(boot, &h, &key, &least);
  if (boot->refusal != WLF_BOOT_ACCEPTED) return WLF_INVALID;
  boot->refusal = WLF_BOOT_FAULT;
  if (admit(boot, &h, &key, &least) != WLF_BOOT_ACCEPTED) return WLF_INVALID;
  wlf_copy(boot->ram, boot->image + sizeof h, wlf_load_be32(h.length));

  volatile wlf_verdict first = WLF_INVALID, second = WLF_INVALID;
  first = verify_copy(boot, &h, &key);
  if (boot->refusal != WLF_BOOT_ACCEPTED) return WLF_INVALID;
  second = verify_copy(boot, &h, &key);
  if (boot->refusal != WLF_BOOT_ACCEPTED) return WLF_INVALID;

  boot->refusal = WLF_BOOT_FAULT; /* until all is stored */
  if (first != WLF_VALID || second != WLF_VALID || !store(boot, &h, &least)) return WLF_INVALID;
  boot->refusal = WLF_BOOT_ACCEPTED;
  return second;
}
