/* Signing on a model of one part, with the power cut in each write in turn. */
#include "tests/device/device_fixture.h"

static uint64_t next_before;

static void generate_step(void) { CHECK(generate() == WLF_OK); }
static void sign_step(void) { CHECK(sign() == WLF_OK); }

static void sign_again(void) {
  CHECK(reboot() == WLF_OK && sign() == WLF_OK);
  CHECK(released.last <= next_before + 1); /* no more is lost than was in use */
}

static void generate_again(void) {
  if (reboot() == WLF_ERR_ABSENT) generate_step();
  CHECK(sign() == WLF_OK && released.last == 0);
}

static void no_cut_repeats_an_index(const char *name, uint64_t signatures) {
  start(name, &toy, PAGES);
  cut_each_write(generate_step, generate_again);
  for (next_before = 0; next_before < signatures; next_before++) {
    cut_each_write(sign_step, sign_again);
  }
}

static void a_changed_byte_gives_an_error_or_a_fresh_index(void) {
  static flash_cells sound;
  start("XMSS-SHA2_3_192_w4", &toy, 5);
  CHECK(generate() == WLF_OK && sign() == WLF_OK);
  size_t size = wlf_signature_bytes(&set);
  CHECK(wlf_device_sign(&device, "", 0, signature, size) == WLF_OK); /* the state stays behind */
  sound = cells;
  for (size_t i = 0; i < FLASH_BYTES; i++) {
    if (sound.bytes[i] == WLF_FLASH_ERASED) continue;
    cells = sound, cells.bytes[i] ^= 1;
    wlf_status opened = reboot();
    CHECK(opened == WLF_OK ? device.counter.next == 2 : i < PAGE);
  }
  cells = sound;
  wlf_flash_erase(flash + PAGE), wlf_flash_erase(flash + 2 * PAGE);
  CHECK(reboot() == WLF_ERR_DAMAGED && sign() == WLF_ERR_ARGUMENT);
}

static void the_loss_of_a_counter_s_page_repeats_no_index(void) {
  static flash_cells sound;
  start("XMSS-SHA2_6_192_w4", &toy, PAGES);
  CHECK(generate() == WLF_OK);
  for (uint64_t next = 1; next < 63; next++) {
    CHECK(reboot() == WLF_OK && sign() == WLF_OK);
    sound = cells;
    history before = released;
    wlf_flash_erase(flash + (1 + device.monotonic.page) * PAGE);
    wlf_status opened = reboot();
    CHECK(opened == WLF_OK ? sign() == WLF_OK && released.last == next
                           : opened == WLF_ERR_DAMAGED && next < PAGE / WLF_FLASH_UNIT / 2);
    cells = sound, released = before;
  }
}

#ifdef WLF_FLASH_READ_FAULTS
static void an_unreadable_unit_gives_an_error_or_a_fresh_index(void) {
  static flash_cells sound;
  start("XMSS-SHA2_3_192_w4", &toy, 5);
  CHECK(generate() == WLF_OK && sign() == WLF_OK);
  sound = cells;
  history before = released;
  for (size_t unit = 0; unit < device.area.pages * PAGE / WLF_FLASH_UNIT; unit++) {
    cells = sound, released = before, cells.units[unit] = UNREADABLE;
    if (reboot() == WLF_OK) {
      bool in_path = sign() == WLF_ERR_FAULT;
      CHECK(!in_path || (keeping == WLF_KEEP_NODES && sign() == WLF_OK));
      CHECK(released.last == 1u + in_path);
    } else {
      CHECK(unit < PAGE / WLF_FLASH_UNIT && generate() == WLF_ERR_ARGUMENT);
    }
  }
}
#endif

static void a_key_is_used_to_its_end_and_never_replaced(void) {
  start("XMSS-SHA2_5_192_w4", &toy, PAGES);
  CHECK(wlf_device_generate(&device, &set, 2, entropy, NULL) == WLF_ERR_CANCELLED);
  CHECK(reboot() == WLF_ERR_ABSENT && generate() == WLF_OK);
  worn_page = flash + 3 * PAGE;
  for (int i = 0; i < 32; i++) CHECK(sign() == WLF_OK);
  worn_page = NULL;
  CHECK(sign() == WLF_ERR_EXHAUSTED && generate() == WLF_ERR_ARGUMENT);
  CHECK(reboot() == WLF_OK && sign() == WLF_ERR_EXHAUSTED);
  CHECK(wlf_device_erase(&device) == WLF_OK && reboot() == WLF_ERR_ABSENT);
}

static void pages_that_do_not_suit_the_part_are_refused(void) {
  start("XMSS-SHA2_3_192_w4", &toy, 5);
  device.area.page_bytes += WLF_FLASH_UNIT;
  CHECK(generate() == WLF_ERR_LENGTH && reboot() == WLF_ERR_LENGTH);
}

static void tests(void) {
  no_cut_repeats_an_index("XMSS-SHA2_5_192_w4", 17); /* past the end of the counter's page */
  no_cut_repeats_an_index("LMS_SHA256_M24_H5_W8", 2);
  the_loss_of_a_counter_s_page_repeats_no_index();
  a_changed_byte_gives_an_error_or_a_fresh_index();
#ifdef WLF_FLASH_READ_FAULTS
  an_unreadable_unit_gives_an_error_or_a_fresh_index();
#endif
  a_key_is_used_to_its_end_and_never_replaced();
  pages_that_do_not_suit_the_part_are_refused();
}

int main(void) {
  in_both_ways(tests);
  no_cut_repeats_an_index("XMSSMT-SHA2_2/2_192_w16", 2);
  no_cut_repeats_an_index("LMS_SHA256_M24_H5_W8_H5_W8", 1);
}
