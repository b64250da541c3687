/* Secure boot, on the part of flash that this build describes. */
#include "core/bytes.h"
#include "core/set.h"
#include "tests/device/flash_model.h"
#include "tests/support/fixture.h"
#include "winterleaf/boot.h"

enum { HEADER = 32, LENGTH = 37, IMAGE_AT = WLF_BOOT_PAGES * PAGE, ROOM = 8192 };

static fixture signer;
static uint8_t keys[2][4 + 2 * 24], image[ROOM], ram[ROOM];
static size_t key_bytes, image_bytes;
static wlf_boot boot;

/* Key 1 is key 0 with another root. */
static void sign_image(uint8_t version, uint8_t revokes) {
  memset(image, 0, HEADER);
  memcpy(image, "WLF-BOOT\1", 9);
  image[9] = revokes, image[15] = version, image[19] = LENGTH;
  if (signer.key.pub.params.scheme == WLF_HSS) wlf_store_be32(image + 20, (uint32_t)signer.size);
  memcpy(image + 24, signer.key.pub.root, 8);
  for (int i = 0; i < LENGTH; i++) image[HEADER + i] = (uint8_t)(version + i);
  image_bytes = HEADER + LENGTH + signer.size;
  if (wlf_is_stateless(&signer.key.pub.params)) {
    static uint8_t signed_before[HEADER];
    if (memcmp(signed_before, image, HEADER) == 0) return;
    memcpy(signed_before, image, HEADER);
    CHECK(wlf_slh_dsa_sign(signer.engine, &signer.key, signer.paths, NULL, WLF_DETERMINISTIC, image,
                           HEADER + LENGTH, image + HEADER + LENGTH, signer.size) == WLF_OK);
    return;
  }
  wlf_counter counter = fixture_counter(&signer, signer.stored);
  wlf_reservation reservation;
  CHECK(wlf_reserve(&reservation, &signer.key, &counter, 1) == WLF_OK);
  CHECK(wlf_sign(signer.engine, &signer.key, signer.paths, &reservation, image, HEADER + LENGTH,
                 image + HEADER + LENGTH, signer.size) == WLF_OK);
}

static void new_device(void) {
  flash_reset();
  boot = (wlf_boot){.engine = signer.engine,
                    .keys = {keys[0], keys[1]},
                    .key_bytes = key_bytes,
                    .scheme = signer.key.pub.params.scheme,
                    .state = {.start = flash, .page_bytes = PAGE, .pages = WLF_BOOT_PAGES},
                    .image = flash + IMAGE_AT,
                    .image_room = FLASH_BYTES - IMAGE_AT,
                    .ram = ram,
                    .ram_room = sizeof ram};
}

static wlf_refusal attempt(void) {
  memset(ram, 0, sizeof ram);
  wlf_verdict verdict = wlf_boot_load(&boot);
  CHECK((verdict == WLF_VALID) == (boot.refusal == WLF_BOOT_ACCEPTED));
  CHECK(verdict != WLF_VALID || memcmp(boot.ram, image + HEADER, LENGTH) == 0);
  return boot.refusal;
}

static wlf_refusal install_and_boot(uint8_t version, uint8_t revokes) {
  sign_image(version, revokes);
  flash_load(IMAGE_AT, image, image_bytes);
  return attempt();
}

static bool key_1_is_revoked(void) {
  uint8_t header[HEADER];
  memcpy(header, image, HEADER);
  header[9] = 0, header[24] ^= 1;
  flash_load(IMAGE_AT, header, HEADER);
  wlf_refusal refusal = attempt();
  flash_load(IMAGE_AT, image, image_bytes);
  return refusal == WLF_BOOT_REVOKED_KEY;
}

static void a_new_device_boots_and_keeps_its_version_and_revocations(void) {
  new_device();
  CHECK(attempt() == WLF_BOOT_NO_IMAGE);
  CHECK(install_and_boot(5, 0) == WLF_BOOT_ACCEPTED && !key_1_is_revoked());
  CHECK(install_and_boot(4, 2) == WLF_BOOT_OLD_VERSION && !key_1_is_revoked());
  CHECK(install_and_boot(6, 2) == WLF_BOOT_ACCEPTED && key_1_is_revoked());
}

static void a_check_stores_nothing(void) {
  static flash_cells before;
  new_device();
  sign_image(5, 2);
  flash_load(IMAGE_AT, image, image_bytes);
  before = cells;
  CHECK(wlf_boot_check(&boot) == WLF_VALID && boot.version == 5);
  CHECK(memcmp(&before, &cells, sizeof cells) == 0);
}

static void a_torn_image_is_refused(void) {
  sign_image(5, 0);
  const size_t places[] = {0, HEADER + LENGTH - 1, image_bytes - 1};
  for (size_t i = 0; i < WLF_COUNT(places); i++) {
    size_t unit = places[i] / WLF_FLASH_UNIT;
    new_device();
    flash_load(IMAGE_AT, image, unit * WLF_FLASH_UNIT);
    CHECK(attempt() != WLF_BOOT_ACCEPTED && boot.refusal != WLF_BOOT_FAULT);
#ifdef WLF_FLASH_READ_FAULTS
    flash_load(IMAGE_AT, image, image_bytes);
    cells.units[IMAGE_AT / WLF_FLASH_UNIT + unit] = UNREADABLE;
    bool is_streamed = i == 2 && wlf_is_stateless(&signer.key.pub.params);
    CHECK(attempt() == (is_streamed ? WLF_BOOT_BAD_SIGNATURE : WLF_BOOT_NO_IMAGE));
#endif
  }
}

static void the_copy_keeps_to_its_room_at_any_alignment(void) {
  size_t needed = LENGTH;
#ifdef WLF_FLASH_READ_FAULTS
  if (!wlf_is_stateless(&signer.key.pub.params)) needed += signer.size;
#endif
  new_device();
  CHECK(install_and_boot(5, 0) == WLF_BOOT_ACCEPTED);
  for (size_t offset = 0; offset < 2; offset++) {
    boot.ram = ram + offset, boot.ram_room = needed - 1;
    CHECK(attempt() == WLF_BOOT_BAD_LENGTH);
    boot.ram_room = needed;
    CHECK(attempt() == WLF_BOOT_ACCEPTED && boot.ram[needed] == 0);
  }
}

static void boot_once(void) { attempt(); }

static void a_cut_while_storing_loses_no_version_and_no_image(void) {
  static flash_cells before;
  new_device();
  CHECK(install_and_boot(5, 0) == WLF_BOOT_ACCEPTED);
  sign_image(6, 2);
  flash_load(IMAGE_AT, image, image_bytes);
  before = cells;
  long cuts = 0;
  for (; flash_cut(boot_once, cuts / 2, cuts % 2 ? 4 : 0); cuts++, cells = before) {
    wlf_monotonic_counter least;
    wlf_monotonic_open(&least, flash, PAGE);
    CHECK(least.value == 5 || least.value == 6);
    CHECK(attempt() == WLF_BOOT_ACCEPTED && key_1_is_revoked());
  }
  CHECK(cuts == 6);
}

static void only_its_slot_says_how_a_key_is_read(void) {
  wlf_scheme own = signer.key.pub.params.scheme, other = own == WLF_HSS ? WLF_XMSS : WLF_HSS;
  new_device();
  boot.scheme = other;
  CHECK(install_and_boot(5, 0) == WLF_BOOT_UNKNOWN_KEY);
  boot.slots[0].key_bytes = key_bytes, boot.slots[0].scheme = own;
  CHECK(attempt() == WLF_BOOT_ACCEPTED);
  boot.scheme = own, boot.slots[0].scheme = other;
  CHECK(attempt() == WLF_BOOT_UNKNOWN_KEY);
}

static void a_wrong_length_of_the_signature_is_refused(void) {
  const uint32_t size = (uint32_t)signer.size,
                 lengths[] = {0, 3, size - 1, size + 1, UINT32_MAX - 40, UINT32_MAX};
  new_device();
  sign_image(5, 0);
  for (size_t i = 0; i < WLF_COUNT(lengths); i++) {
    wlf_store_be32(image + 20, lengths[i]);
    flash_load(IMAGE_AT, image, image_bytes + 1);
    CHECK(attempt() == WLF_BOOT_BAD_LENGTH || boot.refusal == WLF_BOOT_BAD_SIGNATURE);
  }
}

static void test_with(const char *name) {
  wlf_params params;
  CHECK(wlf_params_from_name(&params, name) == WLF_OK);
  fixture_open(&signer, name, wlf_engine_best(&params), WLF_SP800_208, NULL);
  key_bytes = wlf_public_key_bytes(&params);
  wlf_public_key other = signer.key.pub;
  other.root[0] ^= 1;
  CHECK(wlf_public_key_encode(&signer.key.pub, keys[0], key_bytes) == WLF_OK);
  CHECK(wlf_public_key_encode(&other, keys[1], key_bytes) == WLF_OK);
  if (!wlf_is_stateless(&params)) { /* which is slow to sign */
    a_new_device_boots_and_keeps_its_version_and_revocations();
    a_check_stores_nothing();
    a_cut_while_storing_loses_no_version_and_no_image();
  }
  a_torn_image_is_refused();
  the_copy_keeps_to_its_room_at_any_alignment();
  only_its_slot_says_how_a_key_is_read();
  if (params.scheme == WLF_HSS) a_wrong_length_of_the_signature_is_refused();
  fixture_close(&signer);
}

int main(void) {
  test_with("XMSS-SHA2_4_192_w4");
  test_with("LMS_SHA256_M24_H5_W2_H5_W2");
  test_with("SLH-DSA-SHA2-128s");
}
