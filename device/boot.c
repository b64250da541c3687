/* No single skipped instruction may boot a bad image, or store what no good one asks for. So each
 * check runs twice, on what it reads anew, and the verdict that leaves is the verifier's own. That
 * goes for the signature too: a fault that leaves the header or one block unhashed can make a
 * forgery's digest a signed one.
 *
 * A function that is `noinline`, and a pointer that is `volatile`, keep the compiler from merging
 * two readings into one. bench/glitch tries the result. */
#include "winterleaf/boot.h"

#include "core/set.h"
#include "device/flash.h"
#include "winterleaf/slh_dsa.h"

#define APART __attribute__((noinline))

/* The verifier may not load from flash that can fault. It then takes SLH-DSA's signature as a
 * stream, and any other from RAM. */
#ifdef WLF_FLASH_READ_FAULTS
#define IS_STREAMED(key) wlf_is_stateless(&(key)->params)
#define IS_COPIED(key) (!IS_STREAMED(key))
#else
#define IS_STREAMED(key) false
#define IS_COPIED(key) false
#endif

enum { FORMAT = 1, REVOCATIONS_PAGE = 2, ALL_KEYS = (1 << WLF_BOOT_KEYS) - 1 };

#define MOST_SIGNATURE_BYTES (UINT32_C(1) << 17)

typedef struct header {
  uint8_t marker[8];
  uint8_t format, revokes, zeroes[2];
  uint8_t version[4], length[4];
  uint8_t signature_length[4]; /* where the key does not tell it */
  uint8_t key_id[8];           /* the start of its root */
} header;

/* The key is revoked unless this unit is erased. */
static const uint8_t *revocation(const volatile wlf_boot *boot, unsigned key) {
  return boot->state.start + REVOCATIONS_PAGE * boot->state.page_bytes + key * WLF_FLASH_UNIT;
}

static bool is_revoked(const wlf_boot *boot, unsigned key) {
  return !wlf_is_erased(revocation(boot, key), WLF_FLASH_UNIT);
}

static bool holds_state(const wlf_area *area) {
  return wlf_is_page_size(area->page_bytes) && area->pages >= WLF_BOOT_PAGES &&
         (area->pages - REVOCATIONS_PAGE) * area->page_bytes >= WLF_BOOT_KEYS * WLF_FLASH_UNIT;
}

static bool fits(uint32_t first, size_t second, size_t room) {
  return first <= room && second <= room - first;
}

static bool find_key(wlf_boot *boot, const header *h, wlf_public_key *key) {
  for (boot->key = 0; boot->key < WLF_BOOT_KEYS; boot->key++) {
    const uint8_t *raw = boot->keys[boot->key];
    size_t own_bytes = boot->slots[boot->key].key_bytes;
    wlf_scheme scheme = own_bytes ? boot->slots[boot->key].scheme : boot->scheme;
    if (raw &&
        wlf_public_key_decode(key, scheme, raw, own_bytes ? own_bytes : boot->key_bytes) ==
            WLF_OK &&
        wlf_equal(key->root, h->key_id, sizeof h->key_id)) {
      return true;
    }
  }
  return false;
}

/* `admit` checks all 32 bits against the room, so the length fits a size_t. */
static size_t payload_bytes(const header *h) { return (size_t)wlf_load_be32(h->length); }

/* What is longer than any signature counts as none, so that no sum of lengths can wrap. */
static size_t signature_bytes(const header *h, const wlf_public_key *key) {
  size_t known = wlf_signature_bytes(&key->params);
  uint32_t stated = wlf_load_be32(h->signature_length);
  return known ? known : stated <= WLF_MIN(MOST_SIGNATURE_BYTES, SIZE_MAX / 2) ? (size_t)stated : 0;
}

/* All checks but the signature's. */
APART static wlf_refusal admit(wlf_boot *boot, const header *h, wlf_public_key *key) {
  if (!holds_state(&boot->state)) return WLF_BOOT_FAULT;
  if (!wlf_equal(h->marker, (const uint8_t *)"WLF-BOOT", 8) || h->format != FORMAT) {
    return WLF_BOOT_NO_IMAGE;
  }
  boot->version = wlf_load_be32(h->version);
  if (!find_key(boot, h, key)) return WLF_BOOT_UNKNOWN_KEY;
  if (is_revoked(boot, boot->key)) return WLF_BOOT_REVOKED_KEY;
  if (h->revokes >> boot->key & 1) return WLF_BOOT_REVOKES_ITSELF;

  size_t signature = signature_bytes(h, key);
  uint32_t length = wlf_load_be32(h->length);
  if (length == 0 || signature == 0 || !fits(length, IS_COPIED(key) * signature, boot->ram_room) ||
      !fits(length, sizeof *h + signature, boot->image_room)) {
    return WLF_BOOT_BAD_LENGTH;
  }
  wlf_monotonic_counter least;
  wlf_monotonic_open(&least, boot->state.start, boot->state.page_bytes);
  return boot->version < least.value ? WLF_BOOT_OLD_VERSION : WLF_BOOT_ACCEPTED;
}

/* Copies from 1 to `most` bytes, and returns how many; or 0 if they cannot be read. */
static size_t copy_some(uint8_t *to, const uint8_t *from, size_t most) {
#ifdef WLF_FLASH_READ_FAULTS
  size_t count = WLF_MIN(most, WLF_FLASH_UNIT - (uintptr_t)from % WLF_FLASH_UNIT);
  return wlf_read(to, from, count) ? count : 0;
#else
  if (most >= sizeof(wlf_word) && wlf_is_aligned(to) && wlf_is_aligned(from)) {
    *(wlf_word *)to = *(const wlf_word *)from;
    return sizeof(wlf_word);
  }
  *to = *from;
  return 1;
#endif
}

/* The size has been checked, but a glitch can change it on the way here, as it can change the end
 * inside a memcpy. So each step is also held to the room in RAM. */
static wlf_refusal copy(const volatile wlf_boot *boot, const uint8_t *from, size_t size) {
  for (size_t done = 0, count; done < size; done += count) {
    size_t room = boot->ram_room;
    if (done >= room) return WLF_BOOT_BAD_LENGTH;
    count = copy_some(boot->ram + done, from + done, WLF_MIN(size, room) - done);
    if (count == 0) return WLF_BOOT_NO_IMAGE;
  }
  return WLF_BOOT_ACCEPTED;
}

/* Reads the header, and copies the payload if only its signature is left to check. */
APART static wlf_refusal load(wlf_boot *boot, header *h, wlf_public_key *key) {
  if (boot->image_room < sizeof *h || !wlf_read(h, boot->image, sizeof *h)) {
    return WLF_BOOT_NO_IMAGE;
  }
  wlf_refusal refusal = admit(boot, h, key);
  if (refusal != WLF_BOOT_ACCEPTED) return refusal;
  return copy(boot, boot->image + sizeof *h,
              payload_bytes(h) + IS_COPIED(key) * signature_bytes(h, key));
}

static inline bool read_on(void *user, uint8_t *to, size_t size) {
  const uint8_t **at = user;
  return *at += size, wlf_read(to, *at - size, size);
}

/* The verifier reads the copy in RAM, so what runs is what was verified. */
APART static wlf_verdict verify_copy(wlf_boot *boot, const header *h, const wlf_public_key *key) {
  size_t length = payload_bytes(h);
  const uint8_t *signature = (IS_COPIED(key) ? boot->ram : boot->image + sizeof *h) + length;
  wlf_verifier verifier;
  wlf_signature_stream stream;
  if (IS_STREAMED(key)) {
    stream.read = read_on, stream.user = &signature;
    wlf_slh_dsa_verify_stream(&verifier, boot->engine, key, NULL, &stream);
  } else {
    wlf_verify_begin(&verifier, boot->engine, key, signature, signature_bytes(h, key));
  }
  wlf_verify_update(&verifier, h, sizeof *h);
  wlf_verify_update(&verifier, boot->ram, length);
  wlf_verdict verdict = wlf_verify_finish(&verifier);
  bool judged = verifier.status == WLF_ERR_MISMATCH || verifier.status == WLF_ERR_INDEX ||
                verifier.status == WLF_ERR_LENGTH;
  boot->refusal = judged ? WLF_BOOT_BAD_SIGNATURE : WLF_BOOT_FAULT;
  if (verifier.status == WLF_OK) boot->refusal = WLF_BOOT_ACCEPTED;
  return verdict;
}

/* Opens the least version, and says whether the flash has all that the header asks for. */
APART static bool is_stored(const wlf_boot *boot, const header *h, wlf_monotonic_counter *least) {
  wlf_monotonic_open(least, boot->state.start, boot->state.page_bytes);
  for (unsigned key = 0, left = h->revokes & ALL_KEYS; left != 0; key++, left >>= 1) {
    if (left & 1 && !is_revoked(boot, key)) return false;
  }
  return least->value == wlf_load_be32(h->version);
}

/* A wrong version or revocation could lock good images out for ever. So each comes here by two
 * ways, and a revocation's address is traced back to its key. */
APART static void store(const wlf_boot *boot, const header *h, unsigned revokes,
                        wlf_monotonic_counter *least) {
  for (unsigned key = 0, left = h->revokes & ALL_KEYS; left != 0; key++, left >>= 1) {
    if (!(left & 1) || is_revoked(boot, key)) continue;
    const uint8_t *unit = revocation(boot, key);
    uintptr_t reached = ((uintptr_t)unit - (uintptr_t)revocation(boot, 0)) / WLF_FLASH_UNIT;
    if (reached < WLF_BOOT_KEYS && revokes >> reached & 1) wlf_mark(unit);
  }
  wlf_monotonic_raise_paired(least, boot->version, ~(uint64_t)wlf_load_be32(h->version));
}

wlf_verdict wlf_boot_check(wlf_boot *boot) {
  WLF_ALIGNED header h = {0};
  wlf_public_key key;
  boot->refusal = load(boot, &h, &key);
  return boot->refusal == WLF_BOOT_ACCEPTED ? verify_copy(boot, &h, &key) : WLF_INVALID;
}

wlf_verdict wlf_boot_load(wlf_boot *boot) {
  WLF_ALIGNED header h = {0};
  wlf_public_key key;
  boot->refusal = load(boot, &h, &key);
  if (boot->refusal != WLF_BOOT_ACCEPTED) return WLF_INVALID;
  boot->refusal = WLF_BOOT_FAULT;
  if (admit(boot, &h, &key) != WLF_BOOT_ACCEPTED) return WLF_INVALID;

  volatile wlf_verdict first = WLF_INVALID, second = WLF_INVALID;
  first = verify_copy(boot, &h, &key);
  if (boot->refusal != WLF_BOOT_ACCEPTED) return WLF_INVALID;
  second = verify_copy(boot, &h, &key);
  if (boot->refusal != WLF_BOOT_ACCEPTED) return WLF_INVALID;

  boot->refusal = WLF_BOOT_FAULT; /* until all is stored */
  if (first != WLF_VALID || second != WLF_VALID) return WLF_INVALID;
  wlf_monotonic_counter least;
  for (int tries = 0; tries < 2 && !is_stored(boot, &h, &least); tries++) {
    store(boot, &h, h.revokes, &least);
  }
  if (!is_stored(boot, &h, &least)) return WLF_INVALID;
  boot->refusal = WLF_BOOT_ACCEPTED;
  return second;
}
