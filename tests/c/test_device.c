/* The signer in flash, with the power cut in each write in turn. */
#include <setjmp.h>

#include "tests/c/fixture.h"
#include "winterleaf/device.h"

enum { PAGE = 512, PAGES = 3 + 2 * 9, SIGNATURE_ROOM = 8192 };

static _Alignas(16) uint8_t flash[PAGES * PAGE];
static bool programmed[sizeof flash / WLF_FLASH_UNIT];
static long writes_left = -1;
static unsigned tear; /* how many of every eight bits a cut write has changed */
static const uint8_t *worn_page;
static jmp_buf power_cut;

static uint8_t reached(void) {
  uint8_t bits = 0;
  for (int i = 0; i < 8; i++) bits = (uint8_t)(bits << 1 | ((unsigned)rand() % 8 < tear));
  return writes_left == 0 ? bits : 0xff;
}

void wlf_flash_erase(const uint8_t *page) {
  size_t at = (size_t)(page - flash);
  CHECK(at % PAGE == 0 && at < sizeof flash);
  for (size_t i = 0; i < PAGE && page != worn_page; i++) flash[at + i] |= reached();
  if (writes_left-- == 0) longjmp(power_cut, 1);
  memset(programmed + at / WLF_FLASH_UNIT, false, PAGE / WLF_FLASH_UNIT);
}

void wlf_flash_program(const uint8_t *to, const uint32_t unit[WLF_FLASH_UNIT / 4]) {
  size_t at = (size_t)(to - flash);
  CHECK(at % WLF_FLASH_UNIT == 0 && at < sizeof flash && !programmed[at / WLF_FLASH_UNIT]);
  for (size_t i = 0; i < WLF_FLASH_UNIT; i++) {
    flash[at + i] &= (uint8_t)(((const uint8_t *)unit)[i] | ~reached());
  }
  if (writes_left-- == 0) longjmp(power_cut, 1);
  programmed[at / WLF_FLASH_UNIT] = true;
}

static void erase_all(void) {
  memset(flash, 0xff, sizeof flash), memset(programmed, false, sizeof programmed);
}

static wlf_params params;
static wlf_device device;
static uint8_t signature[SIGNATURE_ROOM];
static uint64_t signed_below; /* every index that has left the device */

static void power_up(void) {
  static _Alignas(8) uint8_t memory[8192];
  memset(memory, 0xa5, sizeof memory);
  device = (wlf_device){.engine = wlf_engine_best(&params), .area = {flash, PAGE, PAGES}};
  device.memory = memory, device.memory_bytes = sizeof memory;
}

static bool entropy(void *available, uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)i;
  return available;
}

static wlf_status generate(void) {
  return wlf_device_generate(&device, &params, 2, entropy, flash);
}

static wlf_status sign(void) {
  size_t size = wlf_signature_bytes(&params);
  wlf_status status = wlf_device_sign(&device, "m", 1, signature, size);
  if (status != WLF_OK) return status;
  CHECK(wlf_verify(device.engine, &device.grant.key.pub, "m", 1, signature, size) == WLF_VALID);
  uint64_t index = signature[params.index_bytes - 1];
  CHECK(index >= signed_below);
  signed_below = index + 1;
  return wlf_device_prepare(&device);
}

static void start(const char *name) {
  CHECK(wlf_params_from_name(&params, name) == WLF_OK);
  erase_all(), power_up();
  signed_below = 0;
}

/* One step of a device's life, from a copy of the flash as it was before that step. */
static void cut_each_write_of(wlf_status (*step)(void)) {
  static uint8_t before[sizeof flash];
  static bool programmed_before[sizeof programmed];
  static long position;
  static uint64_t signed_before;
  memcpy(before, flash, sizeof flash), memcpy(programmed_before, programmed, sizeof programmed);
  signed_before = signed_below;
  for (position = 0;; position++) {
    memcpy(flash, before, sizeof flash), memcpy(programmed, programmed_before, sizeof programmed);
    signed_below = signed_before, tear = (unsigned)position * 5 % 9;
    power_up(), wlf_device_open(&device);
    writes_left = position;
    if (setjmp(power_cut) == 0) {
      CHECK(step() == WLF_OK && position > 0);
      writes_left = -1;
      return;
    }
    power_up();
    wlf_status opened = wlf_device_open(&device);
    CHECK(opened == WLF_OK || (step == generate && opened == WLF_ERR_ABSENT));
    if (opened != WLF_OK) CHECK(generate() == WLF_OK);
    CHECK(device.counter.next <= signed_before + 1); /* no more is lost than was in use */
    CHECK(sign() == WLF_OK);
  }
}

static void no_cut_repeats_an_index(const char *name, uint64_t signatures) {
  start(name);
  cut_each_write_of(generate);
  while (signed_below < signatures) cut_each_write_of(sign);
}

static void a_tally_survives_each_cut_through_many_pages(void) {
  static wlf_tally tally;
  static uint64_t value;
  erase_all();
  for (value = 1; value < 3000; value++) {
    wlf_tally_open(&tally, flash, PAGE);
    uint64_t before = tally.value, wanted = value << 40 | value;
    writes_left = rand() % 5, tear = (unsigned)rand() % 9;
    volatile bool raised = false;
    if (setjmp(power_cut) == 0) CHECK((raised = wlf_tally_raise(&tally, value << 40 | value)));
    wlf_tally_open(&tally, flash, PAGE);
    CHECK(tally.value == wanted || (!raised && tally.value == before));
  }
  writes_left = -1;
}

static void a_changed_byte_gives_an_error_or_a_fresh_index(void) {
  static uint8_t before[sizeof flash];
  start("XMSS-SHA2_3_192_w4");
  CHECK(generate() == WLF_OK && sign() == WLF_OK);
  size_t size = wlf_signature_bytes(&params);
  CHECK(wlf_device_sign(&device, "", 0, signature, size) == WLF_OK); /* the state stays behind */
  memcpy(before, flash, sizeof flash);
  for (size_t i = 0; i < sizeof flash; i++) {
    if (before[i] == 0xff) continue;
    memcpy(flash, before, sizeof flash);
    flash[i] ^= 1;
    power_up();
    if (wlf_device_open(&device) == WLF_OK) CHECK(device.counter.next == 2);
  }
  memcpy(flash, before, sizeof flash);
  memset(flash + PAGE, 0xff, 2 * PAGE);
  CHECK(wlf_device_open(&device) == WLF_ERR_DAMAGED && sign() == WLF_ERR_ARGUMENT);
}

static void a_key_is_used_to_its_end_and_never_replaced(void) {
  start("XMSS-SHA2_5_192_w4");
  CHECK(wlf_device_generate(&device, &params, 2, entropy, NULL) == WLF_ERR_CANCELLED);
  CHECK(wlf_device_open(&device) == WLF_ERR_ABSENT && generate() == WLF_OK);
  worn_page = flash + 5 * PAGE;
  while (signed_below < 32) CHECK(sign() == WLF_OK);
  worn_page = NULL;
  CHECK(sign() == WLF_ERR_EXHAUSTED && generate() == WLF_ERR_ARGUMENT);
  power_up();
  CHECK(wlf_device_open(&device) == WLF_OK && sign() == WLF_ERR_EXHAUSTED);
  CHECK(wlf_device_erase(&device) == WLF_OK && wlf_device_open(&device) == WLF_ERR_ABSENT);
}

int main(void) {
  no_cut_repeats_an_index("XMSS-SHA2_5_192_w4", 18); /* past the end of the tally's page */
  no_cut_repeats_an_index("XMSSMT-SHA2_2/2_192_w4", 2);
  a_tally_survives_each_cut_through_many_pages();
  a_changed_byte_gives_an_error_or_a_fresh_index();
  a_key_is_used_to_its_end_and_never_replaced();
}
