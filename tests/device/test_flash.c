/* Tallies, marks and reads on a model of one part, with the power cut. */
#include "device/flash.h"
#include "tests/device/flash_model.h"
#include "tests/support/fixture.h"

static wlf_monotonic_counter counter;
static uint64_t wanted;

static void raise_counter(void) { CHECK(wlf_monotonic_raise(&counter, wanted)); }

static void a_counter_survives_each_cut_through_many_pages(void) {
  flash_reset();
  for (uint64_t round = 1; round < 3000; round++) {
    wlf_monotonic_open(&counter, flash, PAGE);
    uint64_t before = counter.value;
    wanted = round << 40 | round;
    bool cut = flash_cut(raise_counter, rand() % 5, (unsigned)rand() % 9);
    wlf_monotonic_open(&counter, flash, PAGE);
    CHECK(counter.value == wanted || (cut && counter.value == before));
  }
}

static void a_counter_survives_the_loss_of_any_unit(void) {
  static flash_cells sound;
  flash_reset(), wlf_monotonic_open(&counter, flash, PAGE);
  CHECK(!counter.found);
  for (wanted = 1; wanted <= 20; wanted++) raise_counter();
  sound = cells;
  for (size_t unit = 0; unit < 2 * PAGE / WLF_FLASH_UNIT; unit++) {
    cells = sound, cells.bytes[unit * WLF_FLASH_UNIT] ^= 1, cells.units[unit] = UNREADABLE;
    wlf_monotonic_open(&counter, flash, PAGE);
    CHECK(counter.value == 20 && wlf_monotonic_raise(&counter, 21));
  }
}

/* The other handle's writes may be cut, and may go round both pages. */
static void a_counter_that_seems_current_is_as_if_opened_anew(void) {
  enum { ENTRIES = PAGE / WLF_FLASH_UNIT };
  int current = 0;
  flash_reset();
  for (int round = 0; round < 1500; round++) {
    wlf_monotonic_open(&counter, flash, PAGE);
    wanted = counter.value + 1, raise_counter();
    wlf_monotonic_counter seen = counter;
    CHECK(wlf_monotonic_is_current(&seen, flash, PAGE));
    for (int raises = rand() % 2 ? rand() % 3 : rand() % (ENTRIES + 2); raises > 0; raises--) {
      wanted = counter.value + 1;
      if (rand() % 8 == 0) counter.used += 2 * WLF_FLASH_UNIT; /* an attempt has left no trace */
      flash_cut(raise_counter, rand() % 8, (unsigned)rand() % 9);
      wlf_monotonic_open(&counter, flash, PAGE);
    }
    if (!wlf_monotonic_is_current(&seen, flash, PAGE)) continue;
    CHECK(seen.value == counter.value && seen.page == counter.page && seen.used == counter.used);
    current++;
  }
  CHECK(current > 100 && current < 1400);
}

static void a_counter_refuses_pages_that_split_an_entry(void) {
  flash_reset(), wlf_monotonic_open(&counter, flash, WLF_FLASH_UNIT);
  CHECK(!wlf_monotonic_raise(&counter, 1));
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
  a_counter_survives_each_cut_through_many_pages();
  a_counter_survives_the_loss_of_any_unit();
  a_counter_that_seems_current_is_as_if_opened_anew();
  a_counter_refuses_pages_that_split_an_entry();
  a_mark_that_was_cut_is_set_or_can_be_set();
  any_bytes_read_as_they_were_written();
}
