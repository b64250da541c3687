/* One flipped bit in a device's RAM. `sign` itself checks each signature that comes out. */
#include "core/merkle_traversal_state.h"
#include "tests/device/device_fixture.h"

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
  if (keeping == WLF_KEEP_NODES) {
    CHECK(failures_in(device.memory, WLF_NODES_MEMORY_BYTES, 1) == 0);
  } else {
    uint8_t *state = ((wlf_traversal *)device.paths)->state;
    CHECK(failures_in(state, wlf_traversal_state_bytes(&set, 2), stride) > 10);
  }
  CHECK(failures_in(&device.stored, sizeof device.stored, 3) == 0);
  CHECK(failures_in(&device.counter, sizeof device.counter, 1) == 0);
  CHECK(failures_in(&device.paths, sizeof device.paths, 1) == 0);
  CHECK(failures_in(&device.offset, 8, 1) == 0);
  CHECK(failures_in(&device.monotonic.value, 8, 1) == 0 && failures_in(&device.newest, 4, 1) == 0);
  CHECK(failures_in(&device.monotonic.pages, sizeof device.monotonic.pages, 1) == 0);
  CHECK(failures_in(&device.monotonic.page, sizeof device.monotonic.page, 1) == 0);
  CHECK(failures_in(&device.monotonic.used, sizeof device.monotonic.used, 1) == 0);
}

static struct {
  uint8_t *byte, mask;
  int writes_left;
} flip;

static void flip_in_time(void) {
  if (flip.writes_left-- == 0) *flip.byte ^= flip.mask;
}

static void flip_after(int writes, void *byte, unsigned mask) {
  flip.byte = byte, flip.mask = (uint8_t)mask, flip.writes_left = writes;
  after_write = flip_in_time;
}

/* With len1 = 0, signing and verifying agree on a "signature" of bare WOTS+ secrets. */
static void damaged_parameters_release_nothing(void) {
  start("XMSS-SHA2_4_256_w16", &toy, PAGES);
  CHECK(generate() == WLF_OK);
  wlf_params *params = &device.stored.key.pub.params;
  uint8_t key[68];
  params->len1 = 0;
  CHECK(wlf_device_public_key(&device, key, sizeof key) == WLF_ERR_FAULT);
  CHECK(sign() == WLF_OK && params->len1 == 64);
  flip_after(1, (uint8_t *)&params->len1 + (wlf_le32(1) != 1), 64);
  CHECK(sign() == WLF_ERR_FAULT && signature_is_zero());
  CHECK(sign() == WLF_OK && released.last == 2);
}

static void a_damaged_size_of_the_area_signs_nothing(void) {
  size_t *sizes[] = {&device.area.page_bytes, &device.area.pages, &device.monotonic.page_bytes};
  start("XMSS-SHA2_4_192_w16", &toy, PAGES);
  CHECK(generate() == WLF_OK);
  for (size_t i = 0; i < WLF_COUNT(sizes); i++) {
    *sizes[i] ^= 8;
    CHECK(sign() != WLF_OK);
    *sizes[i] ^= 8;
    CHECK(reboot() == WLF_OK && sign() == WLF_OK && released.last == i);
  }
}

static void a_damaged_way_of_keeping_signs_nothing(void) {
  start("XMSS-SHA2_4_192_w16", &toy, PAGES);
  CHECK(generate() == WLF_OK);
  for (unsigned bit = 0; bit < 8; bit++) {
    device.keeps = (wlf_keeping)(keeping ^ 1u << bit);
    CHECK(sign() == WLF_ERR_ARGUMENT);
    CHECK(reboot() == WLF_OK && sign() == WLF_OK && released.last == bit);
  }
}

static void two_handles_share_no_index(void) {
  static _Alignas(8) uint8_t memory[8192];
  start("XMSS-SHA2_6_192_w16", &toy, PAGES);
  CHECK(generate() == WLF_OK);
  wlf_device other = {.engine = &toy,
                      .area = device.area,
                      .keeps = keeping,
                      .memory = memory,
                      .memory_bytes = sizeof memory};
  size_t size = wlf_signature_bytes(&set);
  CHECK(wlf_device_open(&other) == WLF_OK);
  for (unsigned index = 0; index < 40; index += 2) {
    CHECK(sign() == WLF_OK && released.last == index);
    CHECK(wlf_device_sign(&other, "", 0, signature, size) == WLF_OK && signature[3] == index + 1);
  }
  CHECK(wlf_device_erase(&other) == WLF_OK && sign() == WLF_ERR_ABSENT);
}

static void a_flip_while_installing_stores_no_other_key(void) {
  file f = stored_file("format-1/device-44-54.bin");
  wlf_device_key *stored = &device.stored;
  size_t low = wlf_le32(1) == 1 ? 0 : 7;
  void *bytes[] = {(uint8_t *)&stored->first + low, (uint8_t *)&stored->end + low,
                   stored->key.sk_seed, stored->key.pub.root};
  CHECK(wlf_params_from_name(&set, "XMSS-SHA2_6_256_w4") == WLF_OK);
  for (size_t i = 0; i < WLF_COUNT(bytes); i++) {
    start("XMSS-SHA2_6_256_w4", wlf_engine_best(&set), PAGES);
    flip_after(0, bytes[i], 8);
    CHECK(install(&f) == WLF_ERR_FAULT && reboot() == WLF_ERR_ABSENT && install(&f) == WLF_OK);
  }
  device.counter.end ^= 8;
  while (sign() == WLF_OK) continue;
  CHECK(released.used[0] == UINT64_C(0x3ff) << 44);
}

static bool has_erred;

static void erring_chains(wlf_context *ctx, wlf_chains *chains) {
  toy.bind(ctx, &toy);
  ctx->levels.chains(ctx, chains);
  if (!has_erred) chains->values[1] ^= 1, has_erred = true;
}

static wlf_status bind_erring(wlf_context *ctx, const wlf_engine *engine) {
  wlf_status status = toy.bind(ctx, engine);
  ctx->levels.chains = erring_chains;
  return status;
}

static void a_key_that_cannot_sign_is_not_kept(void) {
  static const wlf_engine erring = {"erring", bind_erring};
  has_erred = false;
  start("XMSS-SHA2_4_192_w16", &erring, PAGES);
  CHECK(generate() == WLF_ERR_FAULT && reboot() == WLF_ERR_ABSENT);

  start("XMSS-SHA2_4_192_w16", &toy, PAGES);
  flip_after(keeping == WLF_KEEP_NODES ? 30 : 15, device.stored.key.sk_seed, 1); /* after a leaf */
  CHECK(generate() == WLF_ERR_FAULT && reboot() == WLF_ERR_ABSENT);
  CHECK(generate() == WLF_OK && sign() == WLF_OK && released.last == 0);
}

/* Rebuilding takes as long as making the key, so a passing fault must not cause it. */
static void a_sound_state_is_kept(void) {
  start("XMSS-SHA2_4_192_w16", &toy, PAGES);
  CHECK(generate() == WLF_OK && sign() == WLF_OK);
  flip_after(0, device.stored.key.sk_seed, 1);
  CHECK(sign() == WLF_ERR_FAULT && signature_is_zero());
  CHECK(reboot() == WLF_OK);
  if (keeping == WLF_KEEP_NODES) {
    CHECK(flash[WLF_PAGES_BEFORE_NODES * PAGE] == 'W');
  } else {
    CHECK(wlf_traversal_claimed_index(((wlf_traversal *)device.paths)->state) == 1);
  }
  CHECK(sign() == WLF_OK && released.last == 2);
}

static void tests(void) {
  no_flip_releases_a_bad_signature_or_outlasts_one("XMSS-SHA2_4_192_w16", 3);
  damaged_parameters_release_nothing();
  a_damaged_size_of_the_area_signs_nothing();
  a_damaged_way_of_keeping_signs_nothing();
  two_handles_share_no_index();
  a_flip_while_installing_stores_no_other_key();
  a_key_that_cannot_sign_is_not_kept();
  a_sound_state_is_kept();
}

int main(void) {
  in_both_ways(tests);
  no_flip_releases_a_bad_signature_or_outlasts_one("XMSSMT-SHA2_4/2_192_w16", 13);
  no_flip_releases_a_bad_signature_or_outlasts_one("LMS_SHA256_M24_H5_W8", 13);
}
