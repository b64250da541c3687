/* One flipped bit in a device's RAM. `sign` itself checks each signature that comes out. */
#include "core/layers.h"
#include "tests/c/device_fixture.h"

static bool is_zero(const uint8_t *bytes, size_t size) {
  return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* Returns whether the flip cost a signature. It may cost one, and no more. */
static bool recovers_from_flipping(uint8_t *byte, bool with_reboots) {
  int failures = 0;
  *byte ^= (uint8_t)(1 << rand() % 8);
  for (wlf_status status; (status = sign()) != WLF_ERR_EXHAUSTED;) {
    CHECK((failures += status != WLF_OK) <= 1);
    if (with_reboots) CHECK(reboot() == WLF_OK);
  }
  CHECK(__builtin_popcountll(released.used[0]) >= (1 << set.h) - 1 - failures);
  return failures > 0;
}

static int failures_in(void *memory, size_t size, size_t stride) {
  static flash_cells before;
  before = cells;
  history released_before = released;
  int failures = 0;
  for (size_t at = 0; at < size; at += stride) {
    failures += recovers_from_flipping((uint8_t *)memory + at, at / stride % 2);
    cells = before, released = released_before;
    CHECK(reboot() == WLF_OK);
  }
  return failures;
}

static void no_flip_releases_a_bad_signature_or_outlasts_one(const char *name, size_t stride) {
  start(name, &toy, PAGES);
  CHECK(generate() == WLF_OK && sign() == WLF_OK);
  wlf_private_key *key = &device.grant.key;
  uint8_t *state = ((wlf_traversal *)device.paths)->state;
  CHECK(failures_in(state, wlf_traversal_state_bytes(&set, 2), stride) > 10);
  CHECK(failures_in(key->sk_seed, set.n, 5) > 0 && failures_in(key->pub.root, set.n, 5) > 0);
  CHECK(failures_in(key->pub.pub_seed, set.n, 5) > 0);
  CHECK(failures_in(&device.counter.next, 8, 1) == 0 && failures_in(&device.offset, 8, 1) == 0);
  CHECK(failures_in(&device.tally.value, 8, 1) == 0);
}

/* Rebuilding takes as long as making the key, so a passing fault must not cause it. */
static void a_sound_state_is_kept(void) {
  start("XMSS-SHA2_4_192_w16", &toy, PAGES);
  CHECK(generate() == WLF_OK && sign() == WLF_OK);
  device.grant.key.sk_seed[0] ^= 1;
  CHECK(sign() == WLF_ERR_FAULT && is_zero(signature, wlf_signature_bytes(&set)));
  CHECK(reboot() == WLF_OK);
  CHECK(wlf_traversal_claimed_index(((wlf_traversal *)device.paths)->state) == 1);
  CHECK(sign() == WLF_OK && released.last == 2);
}

int main(void) {
  no_flip_releases_a_bad_signature_or_outlasts_one("XMSS-SHA2_4_192_w16", 3);
  no_flip_releases_a_bad_signature_or_outlasts_one("XMSSMT-SHA2_4/2_192_w16", 13);
  a_sound_state_is_kept();
}
