/* Ids, installing and erasing, mostly in the least area that a key can have, on a model of one
 * part. */
#include "device/flash.h"
#include "tests/device/device_fixture.h"

static uint8_t id[WLF_DEVICE_ID_BYTES];
static file first;

static void new_device(void) { start("XMSS-SHA2_3_192_w4", &toy, 5); }
static void take_id(void) { CHECK(wlf_device_id(&device, entropy, id, id) == WLF_OK); }
static void install_first(void) { CHECK(install(&first) == WLF_OK); }
static void erase(void) { CHECK(wlf_device_erase(&device) == WLF_OK); }

static void give_first_key(void) {
  new_device(), take_id();
  first = file_for(id);
  install_first();
}

static void an_id_is_random_bytes_and_their_crc_and_lasts(void) {
  static const uint8_t expected[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0x92, 0x70, 0xc9, 0x65};
  new_device();
  CHECK(wlf_device_id(&device, entropy, NULL, id) == WLF_ERR_CANCELLED);
  take_id();
  CHECK(memcmp(id, expected, sizeof id) == 0);
  variant = 1, reboot(), take_id();
  CHECK(memcmp(id, expected, sizeof id) == 0);
  erase(), take_id();
  CHECK(id[0] == 1 && generate() == WLF_OK);
  CHECK(wlf_device_id(&device, entropy, id, id) == WLF_ERR_ARGUMENT && sign() == WLF_OK);
}

static void a_file_installs_on_its_own_device_alone(void) {
  give_first_key();
  new_device();
  file unaddressed = file_for((uint8_t[WLF_DEVICE_ID_BYTES]){0});
  CHECK(install(&first) == WLF_ERR_ADDRESSEE && install(&unaddressed) == WLF_ERR_ADDRESSEE);
  variant = 1, take_id();
  CHECK(install(&first) == WLF_ERR_ADDRESSEE && reboot() == WLF_ERR_ABSENT);
}

static void a_changed_file_is_refused(void) {
  give_first_key();
  new_device(), take_id();
  for (size_t i = 0; i < first.size; i++) {
    first.bytes[i] ^= 3;
    CHECK(install(&first) != WLF_OK);
    first.bytes[i] ^= 3;
  }
  install_first();
}

static void install_again(void) {
  if (reboot() == WLF_ERR_ABSENT) install_first();
  CHECK(sign() == WLF_OK && released.last == 0);
}

static void give_a_key_again(void) {
  reboot(), take_id();
  first = file_for(id);
  install_again();
}

static void a_cut_while_giving_a_key_loses_nothing(void) {
  new_device();
  cut_each_write(take_id, give_a_key_again);
  first = file_for(id);
  cut_each_write(install_first, install_again);

  /* Each erasure moves the record on by a page, here through copies that may take two. */
  for (int erasures = 0; erasures < 4; erasures++) {
    start("XMSS-SHA2_6_256_w16", &toy, 7);
    for (int i = 0; i < erasures; i++) erase();
    take_id();
    first = file_for(id);
    cut_each_write(install_first, install_again);
  }
}

static bool holds_a_seed(void) {
  uint8_t seed[16];
  entropy(NULL, seed, sizeof seed);
  for (size_t at = 0; at < PAGE; at++) {
    if (memcmp(cells.bytes + at, seed, sizeof seed) == 0) return true;
  }
  return false;
}

/* The entropy is stuck, so the device even takes the same id again. */
static void try_the_old_key(void) {
  if (reboot() == WLF_OK) {
    CHECK(holds_a_seed() && sign() == WLF_OK);
    erase();
  }
  CHECK(reboot() == WLF_ERR_ABSENT && !holds_a_seed() && install(&first) == WLF_ERR_ADDRESSEE);
  take_id();
  CHECK(install(&first) == WLF_ERR_REUSE && generate() == WLF_ERR_REUSE);
  variant = 1;
  CHECK(generate() == WLF_OK && sign() == WLF_OK && released.last == 0);
}

static void an_erased_key_never_signs_again(void) {
  give_first_key();
  CHECK(sign() == WLF_OK);
  cut_each_write(erase, try_the_old_key);
  cut_each_write(erase, try_the_old_key);
  try_the_old_key();
}

static void generate_another(void) { CHECK(generate() == WLF_OK); }

static void still_refuse_the_old_key(void) {
  if (reboot() == WLF_OK) erase();
  variant = 0;
  CHECK(generate() == WLF_ERR_REUSE);
}

/* Each erasure moves the record on by a page, here into those that the new key will fill. */
static void a_cut_while_making_a_key_forgets_no_earlier_one(void) {
  for (int erasures = 1; erasures <= 4; erasures++) {
    start("XMSS-SHA2_4_192_w4", &toy, 7);
    CHECK(generate() == WLF_OK && sign() == WLF_OK);
    for (int i = 0; i < erasures; i++) erase();
    variant = 1;
    cut_each_write(generate_another, still_refuse_the_old_key);
  }
}

static void refuse_to_sign(void) {
  CHECK(reboot() != WLF_OK && install(&first) != WLF_OK);
  erase();
  variant = 1;
  CHECK(generate() == WLF_OK && sign() == WLF_OK);
}

static void losing_pages_brings_no_key_back(void) {
  for (size_t lost = 0; lost < 2; lost++) {
    start("XMSS-SHA2_3_192_w4", &toy, 9); /* with room for the old record to survive */
    take_id(), first = file_for(id), install_first();
    CHECK(sign() == WLF_OK);
    wlf_flash_erase(flash + lost * PAGE), wlf_flash_erase(flash + 2 * lost * PAGE);
    cut_each_write(erase, refuse_to_sign);
  }
}

static void a_worn_page_does_not_keep_a_key_alive(void) {
  for (size_t page = 3; page < 5; page++) {
    give_first_key();
    CHECK(sign() == WLF_OK);
    worn_page = flash + page * PAGE;
    bool is_blank = keeping == WLF_KEEP_NODES && wlf_is_erased(worn_page, PAGE);
    CHECK(wlf_device_erase(&device) == (is_blank ? WLF_OK : WLF_ERR_STORAGE));
    worn_page = NULL;
    CHECK(!holds_a_seed());
    try_the_old_key();
  }
}

static void tests(void) {
  an_id_is_random_bytes_and_their_crc_and_lasts();
  a_file_installs_on_its_own_device_alone();
  a_changed_file_is_refused();
  a_cut_while_giving_a_key_loses_nothing();
  an_erased_key_never_signs_again();
  a_cut_while_making_a_key_forgets_no_earlier_one();
  losing_pages_brings_no_key_back();
  a_worn_page_does_not_keep_a_key_alive();
}

int main(void) { in_both_ways(tests); }
