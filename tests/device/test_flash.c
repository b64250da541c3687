/* Tallies, marks and reads on a model of one part, with the power cut. */
#include "device/flash.h"
#include "tests/device/flash_model.h"
#include "tests/support/fixture.h"

static wlf_tally tally;
static uint64_t wanted;

static void raise_tally(void) { CHECK(wlf_tally_raise(&tally, wanted)); }

static void a_tally_survives_each_cut_through_many_pages(void) {
  flash_reset();
  for (uint64_t round = 1; round < 3000; round++) {
    wlf_tally_open(&tally, flash, PAGE);
    uint64_t before = tally.value;
    wanted = round << 40 | round;
    bool cut = flash_cut(raise_tally, rand() % 5, (unsigned)rand() % 9);
    wlf_tally_open(&tally, flash, PAGE);
    CHECK(tally.value == wanted || (cut && tally.value == before));
  }
}

static void a_tally_survives_the_loss_of_any_unit(void) {
  static flash_cells sound;
  flash_reset(), wlf_tally_open(&tally, flash, PAGE);
  CHECK(!tally.found);
  for (wanted = 1; wanted <= 20; wanted++) raise_tally();
  sound = cells;
  for (size_t unit = 0; unit < 2 * PAGE / WLF_FLASH_UNIT; unit++) {
    cells = sound, cells.bytes[unit * WLF_FLASH_UNIT] ^= 1, cells.units[unit] = UNREADABLE;
    wlf_tally_open(&tally, flash, PAGE);
    CHECK(tally.value == 20 && wlf_tally_raise(&tally, 21));
  }
}

static void a_tally_refuses_pages_that_split_an_entry(void) {
  flash_reset(), wlf_tally_open(&tally, flash, WLF_FLASH_UNIT);
  CHECK(!wlf_tally_raise(&tally, 1));
}

static void mark(void) { CHECK(wlf_mark(flash + WLF_FLASH_UNIT)); }

static void a_mark_that_was_cut_is_set_or_can_be_set(void) {
  for (unsigned eighths = 0; eighths <= 8; eighths++) {
    flash_reset();
    CHECK(wlf_is_erased(flash, PAGE) && flash_cut(mark, 0, eighths));
    if (wlf_is_erased(flash + WLF_FLASH_UNIT, WLF_FLASH_UNIT)) mark();
    CHECK(!wlf_is_erased(flash + WLF_FLASH_UNIT, WLF_FLASH_UNIT));
    CHECK(wlf_is_erased(flash, WLF_FLASH_UNIT));
  }
}

static void any_bytes_read_as_they_were_written(void) {
  uint8_t written[3 * WLF_FLASH_UNIT - 5], read[sizeof written];
  for (size_t i = 0; i < sizeof written; i++) written[i] = (uint8_t)rand();
  flash_reset();
  CHECK(wlf_rewrite(flash, PAGE, written, sizeof written));
  for (size_t at = 0; at < sizeof written; at += 7) {
    CHECK(wlf_read(read, flash + at, sizeof written - at));
    CHECK(memcmp(read, written + at, sizeof written - at) == 0);
  }
  CHECK(wlf_read(read, flash + PAGE + 1, 1) && read[0] == WLF_FLASH_ERASED);
#ifdef WLF_FLASH_READ_FAULTS
  cells.units[1] = UNREADABLE;
  CHECK(wlf_read(read, flash, WLF_FLASH_UNIT) && !wlf_read(read, flash + 1, WLF_FLASH_UNIT));
#endif
}

int main(void) {
  a_tally_survives_each_cut_through_many_pages();
  a_tally_survives_the_loss_of_any_unit();
  a_tally_refuses_pages_that_split_an_entry();
  a_mark_that_was_cut_is_set_or_can_be_set();
  any_bytes_read_as_they_were_written();
}
