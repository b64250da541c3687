/* Stored files and flash. All but format-1/device.bin are of the key with the seeds 0, 1, 2 and so
 * on. Each flash is 7 pages, and has signed three times: format 1's after installing [54, 64), and
 * format 2's after installing its device.bin. nodes-1's has done the same with its nodes in flash,
 * in 13 pages. */
#include "core/merkle_traversal_state.h"
#include "tests/device/device_fixture.h"

static const char NAME[] = "XMSS-SHA2_6_256_w4";
static const wlf_engine *engine;
static file high, low;

static void install_high(void) { CHECK(install(&high) == WLF_OK); }
static void erase(void) { CHECK(wlf_device_erase(&device) == WLF_OK); }

/* A monotonic counter's words are in the device's own byte order, which here was little-endian. */
static void load_flash(const char *name) {
  file stored = stored_file(name);
  start(NAME, engine, stored.size / PAGE);
  flash_load(0, stored.bytes, stored.size);
  bool has_nodes = stored.size > 7 * PAGE; /* and so a spare count */
  wlf_word *counter = (wlf_word *)(cells.bytes + PAGE);
  for (size_t i = 0; i < (has_nodes ? 4 : 2) * PAGE / 4; i++) counter[i] = wlf_le32(counter[i]);
}

static void load_old_flash(void) {
  load_flash("format-1/flash.bin");
  released.used[0] = UINT64_C(7) << 54;
}

static void old_flash_opens_with_its_key_index_and_state(void) {
  fixture host;
  fixture_open(&host, NAME, engine, WLF_SP800_208, NULL);
  load_old_flash();
  CHECK(reboot() == WLF_OK);
  CHECK(wlf_traversal_claimed_index(((wlf_traversal *)device.paths)->state) == 56);
  for (uint64_t index = 57; index < 64; index++) {
    CHECK(sign() == WLF_OK && released.last == index && reboot() == WLF_OK);
    CHECK(wlf_verify(engine, &host.key.pub, "m", 1, signature, host.size) == WLF_VALID);
  }
  CHECK(sign() == WLF_ERR_EXHAUSTED);
  fixture_close(&host);
}

static void format_2_installs_and_opens(void) {
  file whole = stored_file("format-2/device.bin");
  uint8_t id[WLF_DEVICE_ID_BYTES];
  start(NAME, engine, 7);
  CHECK(wlf_device_id(&device, entropy, id, id) == WLF_OK && install(&whole) == WLF_OK);
  CHECK(sign() == WLF_OK && released.last == 0);
  load_flash("format-2/flash.bin");
  CHECK(reboot() == WLF_OK && sign() == WLF_OK && released.last == 3);
}

static long writes;
static void count_write(void) { writes++; }

static void stored_nodes_are_used_as_they_are(void) {
  load_flash("nodes-1/flash.bin");
  after_write = count_write;
  CHECK(reboot() == WLF_OK && wlf_device_prepare(&device) == WLF_OK && writes == 0);
  after_write = NULL;
  for (uint64_t index = 3; index < 64; index++) CHECK(sign() == WLF_OK && released.last == index);
}

/* Format 1 does not store the size of its area, so that may grow. Format 2's may not. */
static void old_keys_keep_their_nodes_where_there_is_room(void) {
  load_old_flash();
  CHECK(reboot() == WLF_OK && sign() == WLF_OK && released.last == 57);
  load_flash("format-2/flash.bin");
  device.area.pages = 7;
  CHECK(reboot() == WLF_ERR_LENGTH && sign() == WLF_ERR_ARGUMENT);
  device.keeps = WLF_KEEP_BDS;
  CHECK(wlf_device_open(&device) == WLF_OK && sign() == WLF_OK && released.last == 3);
}

static void a_layered_file_installs(void) {
  file layered = stored_file("format-1/device.bin");
  start("XMSSMT-SHA2_9/3_256_w16", engine, PAGES);
  CHECK(install(&layered) == WLF_OK && device.counter.next == 412 && device.counter.end == 512);
  CHECK(sign() == WLF_OK && released.last == 412);
}

static void go_on_with_the_other_range(void) {
  if (reboot() == WLF_OK) erase();
  CHECK(install(&high) == WLF_ERR_REUSE && install(&low) == WLF_OK);
  CHECK(device.counter.next == 44 && device.counter.end == 54);
}

static void an_erased_file_is_refused_and_another_is_not(void) {
  load_old_flash();
  cut_each_write(erase, go_on_with_the_other_range);

  start(NAME, engine, 7);
  install_high(), erase(), install_high(); /* it has not signed yet */
  CHECK(sign() == WLF_OK);
  go_on_with_the_other_range();
  CHECK(sign() == WLF_OK && released.last == 44);
  erase();
  CHECK(install(&high) == WLF_ERR_REUSE && install(&low) == WLF_ERR_REUSE);
}

static void install_low_instead(void) {
  if (reboot() == WLF_ERR_ABSENT) CHECK(install(&low) == WLF_OK);
  CHECK(device.counter.next == device.stored.first &&
        device.counter.end - device.counter.next == 10);
}

static void a_cut_install_costs_another_file_nothing(void) {
  start(NAME, engine, 7);
  cut_each_write(install_high, install_low_instead);
}

static void a_device_that_has_lost_its_past_takes_no_old_file(void) {
  load_old_flash();
  cells.bytes[0] ^= 1;
  CHECK(reboot() == WLF_ERR_ABSENT && install(&high) == WLF_ERR_REUSE);

  start(NAME, engine, 7);
  install_high();
  CHECK(sign() == WLF_OK && wlf_params_from_name(&set, "XMSS-SHA2_1_256_w4") == WLF_OK);
  for (variant = 1; variant <= 4; variant++) {
    erase();
    CHECK(generate() == WLF_OK && sign() == WLF_OK);
  }
  erase();
  CHECK(install(&high) == WLF_ERR_REUSE && generate() == WLF_OK);
}

static wlf_status open_as(size_t page_bytes, size_t pages) {
  device.area = (wlf_area){flash, page_bytes, pages};
  return reboot();
}

static void a_key_opens_in_its_own_geometry_alone(void) {
  start(NAME, &toy, 16);
  CHECK(generate() == WLF_OK);
  for (int i = 0; i < 40; i++) {
    CHECK(open_as(2 * PAGE, 8) == WLF_ERR_LENGTH && open_as(PAGE / 2, 32) == WLF_ERR_LENGTH);
    CHECK(open_as(PAGE, 15) == WLF_ERR_LENGTH && sign() == WLF_ERR_ARGUMENT);
    CHECK(open_as(PAGE, 16) == WLF_OK && sign() == WLF_OK);
  }
  CHECK(open_as(PAGE, 14) == WLF_ERR_LENGTH);
  erase();
  variant = 1;
  CHECK(generate() == WLF_OK && sign() == WLF_OK);
}

static void old_flash_gives_no_stale_count_in_another_geometry(void) {
  int refusals = 0;
  load_old_flash();
  for (uint64_t next = 58; next < 64; next++) {
    CHECK(open_as(PAGE, 7) == WLF_OK);
    device.monotonic.used = PAGE; /* the next number goes to the monotonic counter's other page */
    CHECK(wlf_monotonic_raise(&device.monotonic, next));
    wlf_status status = open_as(2 * PAGE, 7);
    CHECK(status == WLF_OK ? device.counter.next == next : status == WLF_ERR_LENGTH);
    refusals += status != WLF_OK;
  }
  CHECK(refusals == 3);
}

static void tests(void) {
  a_key_opens_in_its_own_geometry_alone();
  an_erased_file_is_refused_and_another_is_not();
  a_cut_install_costs_another_file_nothing();
  a_device_that_has_lost_its_past_takes_no_old_file();
}

int main(void) {
  CHECK(wlf_params_from_name(&set, NAME) == WLF_OK);
  engine = wlf_engine_best(&set);
  high = stored_file("format-1/device-54-64.bin"), low = stored_file("format-1/device-44-54.bin");
  old_flash_opens_with_its_key_index_and_state();
  format_2_installs_and_opens();
  a_layered_file_installs();
  old_flash_gives_no_stale_count_in_another_geometry();
  in_both_ways(tests);
  keeping = WLF_KEEP_NODES;
  stored_nodes_are_used_as_they_are();
  old_keys_keep_their_nodes_where_there_is_room();
}
